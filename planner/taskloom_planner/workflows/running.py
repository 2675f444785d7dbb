"""One attempt at a workflow, from its input to its output."""

from collections.abc import Mapping

from pydantic_core import from_json, to_json

from taskloom_contract.errors import TaskloomError
from taskloom_contract.restrictions import ToolPolicy
from taskloom_contract.task_errors import CallTimeout, StepFailed, TaskFailed
from taskloom_contract.values import Json
from taskloom_planner.agent import Agent
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.halts import Failed
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import AnswerChecked
from taskloom_planner.journal.replay import Journal
from taskloom_planner.journal.step import Step
from taskloom_planner.workflows.calls import Calls
from taskloom_planner.workflows.context import WorkflowContext
from taskloom_planner.workflows.definition import Workflow
from taskloom_planner.workflows.retries import failed_steps
from taskloom_planner.workflows.steps import Steps
from taskloom_planner.workflows.typed import Misfit

_CODES = {StepFailed: "step_failed", TaskFailed: "child_failed", CallTimeout: "wait_timeout"}


async def run_workflow(
    host: Host,
    journal: Journal,
    guard: Guard,
    workflow: Workflow,
    app: Mapping[str, Agent | Workflow],
    tenant_policy: ToolPolicy | None,
) -> tuple[str, Json]:
    """Its answer, which is its output as text, and its output."""
    calls, signature = Calls(host, journal, guard.redactor), workflow.signature
    ctx = WorkflowContext[object](
        calls, Steps(calls, guard, workflow.confirmation, tenant_policy), app
    )
    try:
        given = signature.read_input(await _judged_input(host, guard, workflow))
    except Misfit as misfit:
        await calls.misfit("The workflow's input", signature.input, str(misfit))
    by_position, by_name = signature.arguments(given, ctx)
    try:
        with journal.following_tasks(True):
            returned = await workflow.function(*by_position, **by_name)
    except Exception as error:
        if isinstance(first := _first_of(error), StepFailed | TaskFailed | CallTimeout):
            raise _with_remedy(first, host) from None
        raise
    await calls.expect_awaited(of_all=True)
    try:
        output = guard.redactor.value(signature.output.dump(returned))
        signature.output.read(output)
    except (Misfit, ValueError) as fault:
        said = (
            f"The workflow's result is not a valid {signature.output}: {fault}. Correct its code, "
            "then retry the task."
        )
        await journal.halt(Failed("invalid_output", said))
    checked = AnswerChecked(text=_as_text(output), output=output)
    if guard.judges_output:
        checked = await _judged_output(calls, guard, checked)
    await guard.finish()
    return checked.text, checked.output


async def _judged_input(host: Host, guard: Guard, workflow: Workflow) -> Json:
    given = host.job.input
    if given is None or not (workflow.guardrails.rules or host.entries):
        return given
    text = _as_text(given)
    if (judged := await guard.check_query(text)) == text:
        return given
    try:
        masked: Json = judged if isinstance(given, str) else from_json(judged)
    except ValueError:
        raise Misfit("it is no longer JSON, now that a guardrail has masked a part") from None
    return masked


async def _judged_output(calls: Calls, guard: Guard, given: AnswerChecked) -> AnswerChecked:
    async def check(step: Step) -> AnswerChecked:
        await guard.apply_slow_verdicts()
        checked = await guard.check_work(step, guard.held(step, AnswerChecked) or given)
        if checked.refusal is not None:
            said = f"A guardrail refused the workflow's result: {checked.refusal}"
            raise TaskloomError(said, code="guardrail")
        return checked.value

    return await calls.journal.expect(await calls.make("answer", "result", check), AnswerChecked)


def _first_of(error: Exception) -> Exception:
    """A `TaskGroup` wraps what is raised in it."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    return error


def _with_remedy(error: TaskloomError, host: Host) -> TaskloomError:
    last, every = (failed_steps(host.entries, all_failures=each) for each in (False, True))
    if every and not last:
        remedy = (
            "Other calls have followed it, so only a retry with `all_failures` runs it again. If "
            "they have undone earlier steps, submit a new job instead."
        )
    else:
        remedy = "A retry makes that call again." if last else ""
    said = f"{error.message.removesuffix('.')}. {remedy}".strip()
    return TaskloomError(said, code=_CODES.get(type(error), error.code))


def _as_text(value: Json) -> str:
    return "" if value is None else value if isinstance(value, str) else to_json(value).decode()
