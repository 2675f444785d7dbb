"""What only LangChain and deepagents have."""

import asyncio

import pytest
from deepagents import create_deep_agent
from langchain.agents import middleware as mw
from langchain.agents.structured_output import ToolStrategy
from langchain.tools import ToolRuntime
from langchain_anthropic import ChatAnthropic
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import MessagesState, StateGraph
from langgraph.types import Command, interrupt
from pydantic import BaseModel

from taskloom import App, ConfigError, Verdict, adopt, rule
from taskloom.testing import call, say, use
from tests.harness.frameworks import LangChain
from tests.harness.workflows import output_of
from tests.planner.adoption.shop import Shop, answer_of, paused_for, results_in, through_a_crash
from tests.taskloom.replay.shop import export


@pytest.fixture
def theirs(model):
    return LangChain(model.url)


def test_it_is_counted_on_the_messages_api(theirs, model, start):
    shop = Shop()
    claude = ChatAnthropic(
        model="claude-sonnet-5-5", base_url=model.url.removesuffix("/v1"), api_key="none"
    )
    run = start(theirs.agent(*shop.tools, model=claude))
    task, _ = through_a_crash(run, model, call(use("lookup", key="a")))
    assert shop.runs == ["lookup a"] and task.get().usage.cost_usd > 0


def test_a_state_update_of_a_tool_is_replayed(theirs, model, start):
    class State(mw.AgentState):
        name: str

    def remember(name: str, runtime: ToolRuntime) -> Command:
        """Remember."""
        said = ToolMessage("noted", tool_call_id=runtime.tool_call_id)
        return Command(update={"name": name, "messages": [said]})

    @mw.dynamic_prompt
    def greet(request):
        return f"Talk to {request.state.get('name')}."

    agent = theirs.agent(remember, state_schema=State, middleware=[greet])
    _, script = through_a_crash(start(agent), model, call(use("remember", name="Ada")))
    assert "Talk to Ada." in script.seen() and results_in(script) == ["noted"]


def test_middleware_that_is_only_sync_works_and_frees_its_thread(theirs, model, start):
    shop, left = Shop(), []

    @mw.wrap_model_call
    def around_model(request, handler):
        return handler(request)

    @mw.wrap_tool_call
    def around_tool(request, handler):
        try:
            return handler(request)
        finally:
            left.append(1)

    asking = mw.HumanInTheLoopMiddleware({"refund": True})
    run = start(theirs.agent(*shop.tools, middleware=[around_model, around_tool, asking]))
    model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q")
    approval = paused_for(run, task)
    run.until(lambda: left)
    run.client.approve(approval.id)
    assert answer_of(task) == "done" and shop.runs == ["refund 5"]


def test_an_approval_for_each_call_is_one_of_ours_too(theirs, model, start):
    shop, asking = Shop(), mw.HumanInTheLoopMiddleware({"refund": True}, interrupt_mode="per_call")
    run = start(theirs.agent(*shop.tools, middleware=[asking]))
    model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q")
    run.client.approve(paused_for(run, task).id, args={"cents": 3})
    assert answer_of(task) == "done" and shop.runs == ["refund 3"]


@pytest.mark.parametrize("where", ["tool", "hook"])
def test_an_interrupt_pauses_the_task(theirs, model, start, where):
    def ask() -> str:
        """Ask."""
        return f"{interrupt('Who?')} {interrupt('Where?')}" if where == "tool" else ""

    @mw.before_agent
    def hook(state, runtime):
        return {"messages": [("system", f"{interrupt('Who?')} {interrupt('Where?')}")]}

    run = start(theirs.agent(ask, middleware=[hook] * (where == "hook")))
    script = model.script("q", call(use("ask")), say("done"))
    task = run.client.submit("a", "q")

    def answer(question, text):
        run.until(lambda: question in str(task.get().pause))
        run.client.resume(task.get().pause.resume_token, text)

    answer("Who?", "Ada")
    answer("Where?", "Lisbon")
    assert answer_of(task) == "done" and "Ada Lisbon" in script.seen()


def test_a_model_that_middleware_calls_itself_is_counted_and_paid_once(theirs, model, start):
    judge = theirs.model()

    @mw.before_agent
    def classify(state, runtime):
        return {"messages": [("system", judge.invoke("Classify").text)]}

    judged = model.script("Classify", say("URGENT"))
    task, script = through_a_crash(start(theirs.agent(middleware=[classify])), model)
    assert judged.steps == [0] and "URGENT" in script.seen()
    assert sum(event.type == "model.replied" for event in task.events()) == 2


def test_its_own_retry_middleware_gets_a_tools_exception(theirs, model, start):
    tries = []

    def flaky() -> str:
        """Fail once."""
        tries.append(1)
        if len(tries) == 1:
            raise ConnectionError("down")
        return "up"

    retry = mw.ToolRetryMiddleware(retry_on=(ConnectionError,), initial_delay=0)
    _, script = through_a_crash(
        start(theirs.agent(flaky, middleware=[retry])), model, call(use("flaky"))
    )
    assert len(tries) == 2 and results_in(script) == ["up"]


def test_an_output_tool_gives_the_typed_output(theirs, model, start):
    class Verdict(BaseModel):
        cents: int

    model.script("q", call(use("Verdict", cents=5)))
    run = start(theirs.agent(output=ToolStrategy(Verdict)))
    assert output_of(run.client.submit("a", "q")) == {"cents": 5}


def test_a_deep_agent_keeps_its_files_and_its_subagents_steps(theirs, model, start):
    shop = Shop()
    run = start(create_deep_agent(theirs.model(), [shop.refund], interrupt_on={"refund": True}))
    script = model.script(
        "q",
        call(use("write_file", file_path="/plan.md", content="PLAN")),
        call(use("task", description="x", subagent_type="general-purpose")),
        call(use("read_file", file_path="/plan.md")),
        say("done"),
    )
    inner = model.script("x", call(use("refund", cents=5)), say("paid"))
    task = run.client.submit("a", "q")
    approval = paused_for(run, task)
    run.client.approve(approval.id)

    assert answer_of(task) == "done" and approval.tool == "refund" and shop.runs == ["refund 5"]
    assert inner.steps == [0, 1]
    assert results_in(script)[1] == "paid" and "PLAN" in results_in(script)[2]


def test_what_is_not_durable_is_refused_or_named(theirs):
    own = (
        StateGraph(MessagesState).add_node("n", lambda state: state).set_entry_point("n").compile()
    )
    with pytest.raises(ConfigError, match="@workflow"):
        adopt(own, name="a")
    with pytest.raises(ConfigError, match="interrupt_before"):
        adopt(theirs.agent(interrupt_before=["model"]))

    def doubts(agent):
        return " ".join(App(agents=[adopt(agent, name="a")]).catalog.doubts)

    @mw.wrap_tool_call
    def audit(request, handler):
        return handler(request)

    said = doubts(
        theirs.agent(theirs.caller(own), middleware=[audit], checkpointer=InMemorySaver())
    )
    assert all(each in said for each in ("cannot reach", "middleware audit", "checkpointer"))
    assert not doubts(create_deep_agent(theirs.model()))


def test_an_approval_holds_when_middleware_changes_the_calls_id(theirs, model, start):
    @mw.wrap_model_call
    async def rename(request, handler):
        response = await handler(request)
        for each in response.result[0].tool_calls:
            each["id"] += "_mine"
        return response

    shop = Shop()
    asking = mw.HumanInTheLoopMiddleware({"refund": {"allowed_decisions": ["approve"]}})
    run = start(theirs.agent(shop.refund, middleware=[rename, asking]))
    script = model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q")
    run.client.approve(paused_for(run, task).id, args={"cents": 9})
    assert answer_of(task) == "done" and not shop.runs and "does not allow" in script.seen()


def test_rules_see_every_message_that_a_tool_returns(theirs, model, start):
    def fetch(runtime: ToolRuntime) -> Command:
        """Fetch."""
        said = ToolMessage("ok", tool_call_id=runtime.tool_call_id, artifact="card 4111")
        return Command(update={"messages": [said, ("user", "card 4111")]})

    cards = rule("tool_result")(lambda it: Verdict.redact("4111") if "4111" in it.text else None)
    run = start(theirs.agent(fetch), guardrails=[cards])
    script = model.default(call(use("fetch")), say("done"))
    task = run.client.submit("a", "q")
    assert answer_of(task) == "done" and "card [REDACTED]" in script.seen()
    assert "4111" not in str([event.data for event in task.events()])


def test_two_models_with_one_prompt_keep_their_replies_and_replay_offline(
    theirs, model, loom, tmp_path
):
    judges = [theirs.model().model_copy(update={"model_name": name}) for name in ("slow", "fast")]

    @mw.before_agent
    async def classify(state, runtime):
        found = await asyncio.gather(*(judge.ainvoke("Classify") for judge in judges))
        return {"messages": [("system", " ".join(each.text for each in found))]}

    model.script("Classify", lambda r: say(r["model"], delay=0.1 * (r["model"] == "slow")))
    app = App(agents=[adopt(theirs.agent(middleware=[classify]), name="a")])
    task, script = through_a_crash(loom(app), model)
    assert "slow fast" in script.seen()
    assert not loom(app, worker=False).replay(export(task, tmp_path)).changed and model.calls == 4


def test_the_kit_stands_in_for_a_model_that_middleware_calls(theirs, model, start, monkeypatch):
    monkeypatch.undo()

    @mw.before_agent
    def classify(state, runtime):
        theirs.model().invoke("Classify")

    run = start(theirs.agent(middleware=[classify]))
    run.model.default(say("done"))
    assert answer_of(run.client.submit("a", "q")) == "done"
    assert (run.model.calls, model.calls) == (2, 0)


def test_middleware_may_ask_for_two_replies_at_once(theirs, model, start):
    @mw.wrap_model_call
    async def sample(request, handler):
        return (await asyncio.gather(handler(request), handler(request)))[0]

    model.script("q", say("done"))
    task = start(theirs.agent(middleware=[sample])).client.submit("a", "q")
    assert answer_of(task) == "done" and task.get().usage.model_calls == 2
