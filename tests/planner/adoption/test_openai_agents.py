"""What only the OpenAI Agents SDK has."""

import agents
import pytest
from agents.tracing import TracingProcessor
from pydantic import BaseModel

from taskloom import App, ConfigError, adopt
from taskloom.testing import call, say, use
from tests.harness.frameworks import MODEL, OpenAIAgents
from tests.harness.workflows import error_of
from tests.planner.adoption.shop import Shop, answer_of, paused_for, results_in, through_a_crash


@pytest.fixture
def theirs(model):
    return OpenAIAgents(model.url)


def test_it_is_counted_on_chat_completions(theirs, model, start):
    shop, chat = Shop(), agents.OpenAIChatCompletionsModel(MODEL, theirs.client())
    run = start(theirs.agent(*shop.tools, model=chat))
    task, _ = through_a_crash(run, model, call(use("lookup", key="a")))
    assert shop.runs == ["lookup a"] and task.get().usage.cost_usd > 0


@pytest.mark.parametrize("wrap", [lambda agent: agent, agents.handoff])
def test_the_agent_that_it_hands_off_to_is_durable(theirs, model, start, wrap):
    shop = Shop()
    billing = theirs.agent(shop.refund, name="billing", instructions="Do billing.")
    triage = theirs.agent(handoffs=[wrap(billing)])
    billing.handoffs.append(triage)
    steps = call(use("transfer_to_billing")), call(use("refund", cents=5))
    _, script = through_a_crash(start(triage), model, *steps)
    assert shop.runs == ["refund 5"] and "Do billing." in script.seen()


@pytest.mark.parametrize("on_stream", [None, lambda event: None])
def test_an_agent_as_a_tool_waits_for_its_own_approval(theirs, model, start, on_stream):
    shop = Shop()
    expert = theirs.agent(shop.refund, approve=["refund"], name="expert")
    run = start(theirs.agent(expert.as_tool("ask", "Ask.", on_stream=on_stream)))
    script = model.script("q", call(use("ask", input="x")), say("done"))
    inner = model.script("x", call(use("refund", cents=5)), say("paid"))
    task = run.client.submit("a", "q")
    run.client.approve(paused_for(run, task).id)
    assert answer_of(task) == "done" and results_in(script) == ["paid"]
    assert shop.runs == ["refund 5"] and inner.steps == [0, 1]


def test_a_rule_decides_which_calls_need_approval(theirs, model, start):
    async def is_large(context, args, call_id):
        return args["cents"] > 100

    shop = Shop()
    run = start(theirs.agent(agents.function_tool(shop.refund, needs_approval=is_large)))
    model.script("q", call(use("refund", cents=5), use("refund", cents=500)), say("done"))
    assert paused_for(run, run.client.submit("a", "q")).args == {"cents": 500}
    assert shop.runs == ["refund 5"]


@pytest.mark.parametrize("verdict", ["fine", "bad"])
def test_a_guardrails_own_agent_is_paid_once(theirs, model, start, verdict):
    judge = theirs.agent(name="judge")

    @agents.input_guardrail
    async def check(context, agent, given):
        said = (await agents.Runner.run(judge, f"Judge {given}")).final_output
        return agents.GuardrailFunctionOutput(None, tripwire_triggered=said == "bad")

    run = start(theirs.agent(input_guardrails=[check]))
    judged = model.script("Judge q", say(verdict))
    if verdict == "bad":
        task = run.client.submit("a", "q")
        assert error_of(task).code == "guardrail" and task.get().result is None
    else:
        through_a_crash(run, model)
    assert judged.steps == [0]


class Price(BaseModel):
    cents: int


def test_hooks_and_the_model_get_a_result_as_they_would_without_taskloom(theirs, model, start):
    got = []

    class Watch(agents.AgentHooks):
        async def on_tool_end(self, context, agent, tool, result):
            got.append(result)

    def price() -> Price:
        """The price."""
        return Price(cents=5)

    _, script = through_a_crash(
        start(theirs.agent(price, hooks=Watch())), model, call(use("price"))
    )
    assert got == [Price(cents=5)] * 2 and results_in(script) == ["cents=5"]


def test_a_replay_sends_no_trace_again(theirs, model, start):
    ended = []

    class Recorder(TracingProcessor):
        on_trace_start = on_trace_end = on_span_start = lambda self, item: None
        shutdown = force_flush = lambda self: None

        def on_span_end(self, span):
            ended.append(span.span_data.type)

    agents.set_trace_processors([Recorder()])
    agents.set_tracing_disabled(False)
    try:
        through_a_crash(start(theirs.agent(*Shop().tools)), model, call(use("lookup", key="a")))
    finally:
        agents.set_tracing_disabled(True)
    assert ended.count("function") == 1


def test_what_is_not_durable_is_refused_or_named(theirs):
    with pytest.raises(ConfigError, match="LocalShellTool"):
        adopt(theirs.agent(handoffs=[agents.Agent("shell", tools=[agents.LocalShellTool(str)])]))
    server = {"type": "mcp", "server_label": "docs", "require_approval": "always"}
    with pytest.raises(ConfigError, match="mcp_servers"):
        adopt(theirs.agent(agents.HostedMCPTool(server)))

    def doubts(agent):
        return " ".join(App(agents=[adopt(agent)]).catalog.doubts)

    other = theirs.agent(name="other")
    assert "callback" in doubts(
        theirs.agent(handoffs=[agents.handoff(other, on_handoff=lambda c: None)])
    )
    assert not doubts(theirs.agent(other.as_tool("ask", "Ask."), handoffs=[agents.handoff(other)]))


def test_a_tools_own_guardrail_judges_an_edit(theirs, model, start):
    @agents.tool_input_guardrail
    def at_most(data):
        verdict = agents.ToolGuardrailFunctionOutput
        return (
            verdict.reject_content("Too much.")
            if "5000" in data.context.tool_arguments
            else verdict.allow()
        )

    shop = Shop()
    refund = agents.function_tool(shop.refund, needs_approval=True, tool_input_guardrails=[at_most])
    run = start(theirs.agent(refund))
    script = model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q")
    run.client.approve(paused_for(run, task).id, args={"cents": 5000})
    assert answer_of(task) == "done" and not shop.runs and "Too much." in script.seen()


def test_a_tool_that_is_declared_fatal_ends_the_task(theirs, model, start):
    def check() -> None:
        """Check."""
        raise PermissionError("not yours")

    model.script("q", call(use("check")), say("done"))
    run = start(theirs.agent(agents.function_tool(check, failure_error_function=None)))
    assert "not yours" in error_of(run.client.submit("a", "q")).message
