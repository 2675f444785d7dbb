"""Creating a workflow's children. They leave no patch, and only their parent waits for them."""

from collections.abc import Sequence

from pydantic_core import from_json

from taskloom_contract.errors import InvalidRequest
from taskloom_planner.agent import Agent
from taskloom_planner.journal.workflow_calls import ChildWork
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.db.database import Row
from taskloom_service.db.json_columns import ChildTemplate, Input, read_budget, read_spec
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id
from taskloom_service.lifecycle import budgets, call_counts, files
from taskloom_service.lifecycle.creation import NewTask, child_spec, create

MAX_DEPTH = 50
MAX_IN_A_TREE = 1_000_000
MAX_OPEN = 20_000


def child_id_of(parent: TaskRow, key: object) -> str:
    return derived_id("child", parent.id, str(key))


def template_for(
    parent: TaskRow, agent: Agent | Workflow, traceparent: str | None, *, detached: bool = False
) -> ChildTemplate:
    ceiling = parent.spec.max_depth
    spec = child_spec(
        parent,
        agent,
        traceparent,
        ceiling=None if ceiling is None else ceiling + 1,  # A workflow's calls take no level.
        detached=detached,
    )
    budget = agent.budget.model_dump_json()
    return ChildTemplate(agent=agent.name, queue=agent.queue, budget=budget, spec=spec.dump())


async def count_planned(unit: Unit, parent: TaskRow, children: int) -> None:
    root = await call_counts.root_of(unit, parent)
    call_counts.change(root, planned=call_counts.calls_of(root).planned + children)


async def check_limits(unit: Unit, parent: TaskRow, children: int) -> None:
    tree = call_counts.calls_of(await call_counts.root_of(unit, parent))
    if len(parent.spec.ancestors) >= MAX_DEPTH:
        said = f"Its child would be over {MAX_DEPTH} levels deep. Use a loop, and not recursion."
    elif tree.planned + children > MAX_IN_A_TREE:
        said = f"The job would have over {MAX_IN_A_TREE:,} children. Divide it into several jobs."
    elif tree.open >= MAX_OPEN:
        said = f"The job has {MAX_OPEN:,} children under way. Let them take turns in a map."
    else:
        return
    raise InvalidRequest(said, code="too_many_children")


async def inputs_of(
    unit: Unit, parent: TaskRow, agent: Agent | Workflow, works: Sequence[ChildWork]
) -> list[Input]:
    """Raises if a file is missing, before it changes anything. An unfit one fails its child."""
    ids = [*dict.fromkeys(each for work in works for each in work.files)]
    found = {file.id: file for file in await files.find(unit, files.Reader.of(parent), ids)}
    inputs = []
    for given, file_ids in works:
        own = tuple(found[each] for each in dict.fromkeys(file_ids))
        if isinstance(agent, Workflow):
            inputs.append(Input(input=given, files=own))
        else:
            inputs.append(Input(query=str(given), files=own))
    files.link(unit, parent, [*found.values()])
    return inputs


async def create_children(
    unit: Unit,
    parent: TaskRow,
    call_key: str,
    template: ChildTemplate,
    inputs: Sequence[tuple[str, Input]],
) -> None:
    """Each input comes with its child's id."""
    if not inputs:
        return
    cold = await heritage(unit, parent)
    context, spec = from_json(cold["llm_context"]), read_spec(template.spec)
    for child_id, given in inputs:
        new = NewTask(
            id=child_id,
            session=parent.session,
            user_id=parent.user_id,
            agent=template.agent,
            queue=template.queue,
            is_turn=False,
            priority=-parent.precedence,
            spec=spec,
            budget=read_budget(template.budget),
            input=given,
            llm_context=context,
            secrets=cold["secrets"],
            parent=parent,
            call_key=call_key,
        )
        await create(unit, new)
    await call_counts.count_started(unit, parent, len(inputs))


async def heritage(unit: Unit, parent: TaskRow) -> Row:
    """What its children get of its large columns. Its input may be far larger."""
    if (key := ("heritage", parent.id)) not in unit.memo:
        sql = "SELECT llm_context, secrets FROM tasks WHERE id = $1"
        [unit.memo[key]] = await unit.fetch(sql, parent.id)
    found: Row = unit.memo[key]
    return found


async def has_starved(unit: Unit, parent: TaskRow, child: TaskRow) -> bool:
    """Whether the child has failed for a budget that is not its own."""
    if child.finish_reason != "budget_exhausted":
        return False
    left = await budgets.allowance(unit, parent)
    return min(left.hops_left, left.tokens_left, left.cost_left) <= 0
