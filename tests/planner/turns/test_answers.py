import pytest
from pydantic import BaseModel, RootModel

from taskloom import LLM, Message, PlannerResult, Verdict, rule, tool
from taskloom.testing import call, say, stall, until, use
from tests.harness.agents import journal, planner_of, start


class Invoice(BaseModel):
    total: int


@rule("output")
def polite(answer):
    return Verdict.retry("Be polite.") if "rude" in answer.text else None


def ends_with(**fields):
    async def solve(**_):
        return PlannerResult(**fields)

    return planner_of(solve)


def watch(run, task):
    """The streamed text by channel, for a reply that is held at the gate "go"."""
    shown = {}
    for event in task.events():
        run.model.open("go")
        if event.id is None:
            channel = event.data["channel"]
            shown[channel] = shown.get(channel, "") + event.data["text"]
    return shown


def test_an_invalid_answer_goes_back_with_its_error_within_one_turn(loom):
    run = start(loom, output=Invoice)
    script = run.model.script("q", say('{"total": "a lot"}'), say('```json\n{"total": 12}\n```'))
    task = run.client.submit("a", "q").wait()
    assert (task.result.output, task.result.answer) == ({"total": 12}, '{"total":12}')
    assert "total: Input should be a valid integer" in script.seen()
    assert (task.usage.turns, task.usage.model_calls) == (1, 2)


@pytest.mark.parametrize(
    ("output", "said", "expected"),
    [
        (RootModel[list[Invoice]], '{"result": [{"total": 1}]}', [{"total": 1}]),
        (RootModel[list[Invoice]], '[{"total": 1}]', [{"total": 1}]),
        (RootModel[int], '{"result": 7}', 7),
        (RootModel[int], "7", 7),
        (RootModel[Invoice | dict[str, str]], '{"result": "a field"}', {"result": "a field"}),
    ],
)
def test_an_output_that_is_no_object_is_asked_for_in_one(loom, output, said, expected):
    run = start(loom, output=output)
    script = run.model.script("q", say(said))
    task = run.client.submit("a", "q").wait()
    assert (task.result.output, task.usage.model_calls) == (expected, 1)
    assert '{"type":"object","properties":{"result":' in script.seen()


def test_answers_that_stay_invalid_end_as_no_path_and_a_retry_asks_afresh(loom):
    run = start(loom, output=Invoice)
    script = run.model.script("q", say("no idea"))
    task = run.client.submit("a", "q")
    assert task.wait().finish_reason == "no_path" and script.steps == [0, 1, 2, 3]
    run.model.script("q", say('{"total": 1}'))
    task.retry()
    assert task.result().output == {"total": 1}


def test_a_crash_between_two_tries_pays_for_the_first_once(loom):
    run = start(loom, output=Invoice)
    script = run.model.script("q", say("no idea"), say('{"total": 1}', gate="go"))
    task = run.client.submit("a", "q")
    script.reached(1)
    run.crash()
    run.model.open("go")
    assert task.result().output == {"total": 1} and script.steps.count(0) == 1


@pytest.mark.parametrize("given", [{"answer": '{"total": "3"}'}, {"output": Invoice(total=3)}])
def test_a_planners_own_answer_is_typed_without_a_model(loom, given):
    run = start(loom, output=Invoice, planner=ends_with(**given))
    result = run.client.submit("a", "q").result()
    assert result.output == {"total": 3} and result.answer


def test_a_planners_prose_is_put_into_the_agents_type_by_the_model(loom):
    run = start(loom, output=Invoice, planner=ends_with(answer="It comes to three."))
    script = run.model.script("q", say('{"total": 3}'))
    assert run.client.submit("a", "q").result().output == {"total": 3}
    assert "It comes to three." in script.seen()


def test_a_planners_invalid_output_fails_the_task(loom):
    run = start(loom, output=Invoice, planner=ends_with(output={"sum": 3}))
    error = run.client.submit("a", "q").wait().error
    assert error.code == "invalid_output" and "total" in error.message


def test_a_guardrails_feedback_gets_another_answer(loom):
    run = start(loom, guardrails=[polite])
    script = run.model.script("q", say("rude"), say("kind"))
    assert run.client.submit("a", "q").result().answer == "kind"
    assert "Be polite." in script.seen()


def test_working_text_meets_the_guardrails_once_it_is_the_answer(loom):
    async def solve(*, model, **_):
        draft = await model.complete([Message("user", "draft")], output=None)
        return PlannerResult(answer=draft.text)

    run = start(loom, guardrails=[polite], planner=planner_of(solve))
    draft = run.model.script("draft", say("rude"))
    revision = run.model.script("q", say("kind"))
    assert run.client.submit("a", "q").result().answer == "kind"
    assert draft.steps == [0] and "Be polite." in revision.seen()


def test_an_answer_from_the_model_is_judged_once_and_costs_no_other_step(loom):
    judged = []
    run = start(loom, guardrails=[rule("output", name="count")(lambda a: judged.append(a.text))])
    run.model.script("q", call(use("lookup", key="a"), text="Let me see."), say("done"))
    task = run.client.submit("a", "q")
    task.result()
    assert judged == ["done"] and not journal(task, "answer.checked")


def test_each_answer_that_is_held_for_a_person_gets_its_own_decision(loom):
    run = start(loom, guardrails=[rule("output", name="all")(lambda _: Verdict.pause("Look."))])
    script = run.model.script("q", say("first"), say("second"))
    task = run.client.submit("a", "q")

    def pending():
        return until(lambda: run.client.approvals(status="pending").items)[0].id

    run.client.deny(pending(), feedback="Shorter.")
    run.client.approve(pending())
    assert task.result().answer == "second" and script.steps == [0, 1]
    assert (task.get().usage.turns, task.get().usage.model_calls) == (1, 2)


def test_the_answer_streams_with_a_secret_across_chunks_redacted(loom):
    run = start(loom)
    run.model.script("q", say("The token is tok-9f3b1c7e5a2d4086, they say.", gate="go"))
    task = run.client.submit("a", "q", tool_context={"api_token": "tok-9f3b1c7e5a2d4086"})
    shown = watch(run, task)["answer"]
    assert shown == task.result().answer and "9f3b" not in shown


def test_an_answer_that_a_rule_may_refuse_does_not_stream(loom):
    run = start(loom, guardrails=[polite])
    run.model.script("q", say("rude", gate="go"), say("kind"))
    assert watch(run, run.client.submit("a", "q")) == {}


def test_streamed_text_is_withdrawn_before_another_try(loom):
    run = start(loom, output=Invoice)
    run.model.script("q", say("no idea", gate="go"), stall('{"total"', ": 1}", gate="later"))
    channels = []
    for event in run.client.submit("a", "q").events():
        run.model.open("go")
        if event.id is None:
            channels.append(event.data["channel"])
            if "reset" in channels[:-1]:
                run.model.open("later")
    assert channels[-1] == "answer" and channels.count("reset") == 1


def test_a_cached_reply_is_a_turn_that_costs_nothing(loom):
    run = start(loom, llm=LLM("any", cache_ttl_s=600))
    script = run.model.script("q", call(use("lookup", key="a")), say("done"))
    run.client.submit("a", "q").result()
    again = run.client.submit("a", "q").wait()
    used = again.usage
    assert (again.result.answer, script.steps) == ("done", [0, 1])
    assert (used.turns, used.cache_hits, used.model_calls, used.input_tokens) == (2, 2, 0, 0)


@pytest.mark.parametrize("differs", ["llm_context", "tool_context"])
def test_the_cache_serves_no_task_with_another_context(loom, differs):
    run = start(loom, llm=LLM("any", cache_ttl_s=600))
    script = run.model.script("q", say("done"))
    for who in ("north", "south"):
        run.client.submit("a", "q", **{differs: {"who": who}}).result()
    assert script.steps == [0, 0]


def test_the_cache_keeps_the_corrected_answer_and_not_the_refused_one(loom):
    run = start(loom, llm=LLM("any", cache_ttl_s=600), output=Invoice)
    script = run.model.script("q", say("no idea"), say('{"total": 1}'))
    outputs = [run.client.submit("a", "q").result().output for _ in range(2)]
    assert outputs == [{"total": 1}] * 2 and script.steps == [0, 1]


@pytest.mark.parametrize("api", ["chat", "responses", "messages"])
def test_every_api_takes_a_tuple_parameter_and_a_recursive_list_output(loom, api):
    class Node(BaseModel):
        children: list["Node"]

    @tool(side_effects="pure")
    def scale(point: tuple[int, float]) -> float:
        return point[0] * point[1]

    run = start(loom, llm=LLM("any", api=api), tools=[scale], output=RootModel[list[Node]])
    steps = call(use("scale", point=[3, 1.5])), say('{"result": [{"children": []}]}')
    script = run.model.script("q", *steps)
    assert run.client.submit("a", "q").result().output == [{"children": []}]
    [offered] = script.requests[0]["tools"]
    assert "items" in offered["function"]["parameters"]["properties"]["point"]
    assert "4.5" in script.seen() and not run.model.refusals
