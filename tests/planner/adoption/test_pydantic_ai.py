"""What only Pydantic AI has."""

import asyncio
from dataclasses import dataclass, field

import pydantic_ai as ai
import pytest
from pydantic import BaseModel, Field
from pydantic_ai.capabilities import Hooks, NativeTool, Toolset
from pydantic_ai.direct import model_request
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.models.fallback import FallbackModel
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.providers.anthropic import AnthropicProvider
from pydantic_ai.providers.openai import OpenAIProvider

from taskloom import App, ConfigError, Confirmation, Verdict, adopt, rule
from taskloom.testing import ScriptedModel, call, raw, say, use
from taskloom_planner.adoption import tool_steps
from tests.harness.frameworks import PydanticAI
from tests.planner.adoption.shop import Shop, answer_of, paused_for, through_a_crash


@pytest.fixture
def theirs(model):
    return PydanticAI(model.url)


@pytest.mark.parametrize("api", ["responses", "messages"])
def test_it_is_counted_on_the_other_apis(theirs, model, start, api):
    anthropic = AnthropicProvider(base_url=model.url.removesuffix("/v1"), api_key="none")
    other = {
        "responses": OpenAIResponsesModel(
            "gpt-6-luna", provider=OpenAIProvider(openai_client=theirs.client())
        ),
        "messages": AnthropicModel("claude-sonnet-5-5", provider=anthropic),
    }[api]
    shop = Shop()
    task, _ = through_a_crash(
        start(theirs.agent(*shop.tools, model=other)), model, call(use("lookup", key="a"))
    )
    assert shop.runs == ["lookup a"] and task.get().usage.cost_usd > 0


@pytest.mark.parametrize("kind", ["bare", "prefixed", "dynamic", "capability"])
def test_any_toolset_is_durable_without_an_id(theirs, model, start, kind):
    shop = Shop()
    toolset = ai.FunctionToolset([shop.refund])
    given = {
        "bare": {"toolsets": [toolset]},
        "prefixed": {"toolsets": [toolset.prefixed("bank")]},
        "dynamic": {"toolsets": [lambda ctx: toolset]},
        "capability": {"capabilities": [Toolset(toolset)]},
    }[kind]
    name = "bank_refund" if kind == "prefixed" else "refund"
    task, _ = through_a_crash(start(theirs.agent(**given)), model, call(use(name, cents=5)))
    assert shop.runs == ["refund 5"]
    assert [e.data["tool"] for e in task.events() if e.type == "tool.finished"] == [name]


def test_a_retry_prompt_a_rich_return_and_a_validator_are_replayed(theirs, model, start):
    runs = []

    def check(ctx, cents):
        runs.append("check")

    def draw(cents: int) -> ai.ToolReturn:
        """Draw."""
        runs.append(cents)
        if cents == 1:
            raise ai.ModelRetry("Too little.")
        image = ai.BinaryContent(b"\x89PNG\r\n\x1a\n" + bytes(900), media_type="image/png")
        return ai.ToolReturn("drawn", content=["A chart:", image], metadata={"own": 1})

    agent = ai.Agent(theirs.model(), tools=[ai.Tool(draw, args_validator=check)])
    steps = call(use("draw", cents=1)), call(use("draw", cents=2))
    _, script = through_a_crash(start(agent), model, *steps)
    assert runs == ["check", 1, "check", 2] and "Too little." in script.seen()
    assert "data:image/png;base64,iVBOR" in str(script.requests[-1])


def test_a_tool_may_ask_for_its_approval_as_it_runs(theirs, model, start):
    paid = []

    def pay(ctx: ai.RunContext, cents: int) -> str:
        """Pay."""
        if cents > 100 and not ctx.tool_call_approved:
            raise ai.ApprovalRequired
        paid.append(cents)
        return "paid"

    run = start(theirs.agent(pay))
    model.script("q", call(use("pay", cents=5), use("pay", cents=500)), say("done"))
    task = run.client.submit("a", "q")
    approval = paused_for(run, task)
    assert (approval.args, paid) == ({"cents": 500}, [5])
    run.client.approve(approval.id)
    assert answer_of(task) == "done" and paid == [5, 500]


def test_a_deferred_call_pauses_for_its_result(theirs, model, start):
    def locate() -> str:
        """Ask the browser."""
        raise ai.CallDeferred

    run = start(theirs.agent(locate))
    script = model.script("q", call(use("locate")), say("done"))
    task = run.client.submit("a", "q")
    run.client.resume(run.reaches(task, "paused").pause.resume_token, "Lisbon")
    assert answer_of(task) == "done" and "Lisbon" in script.seen()


class Order(BaseModel):
    cents: int
    key: str = Field(default_factory=lambda: str(id(object())))


def test_an_edit_reaches_a_tool_that_takes_a_model_and_keeps_what_a_hook_adds(theirs, model, start):
    got, hooks = [], Hooks()

    @hooks.on.before_tool_execute
    async def add(ctx, *, call, args, **_):
        return {**args, "by": "hook"} if call.tool_name == "note" else args

    def place(order: Order) -> None:
        """Order."""
        got.append(order.cents)

    def note(text: str, by: str = "nobody") -> None:
        """Note."""
        got.append((text, by))

    run = start(
        theirs.agent(place, note, capabilities=[hooks]), confirmation=Confirmation(always=["*"])
    )
    model.script("q", call(use("place", cents=5)), call(use("note", text="a")), say("done"))
    task = run.client.submit("a", "q")
    run.client.approve(paused_for(run, task).id, args={"cents": 3})
    run.until(lambda: got)
    run.client.approve(paused_for(run, task).id, args={"text": "b"})
    assert answer_of(task) == "done" and got == [3, ("b", "hook")]


def test_its_own_fallback_model_is_used(theirs, model, start):
    with ScriptedModel() as down:
        down.default(raw("{}", 503))
        model.script("q", say("second"))
        run = start(theirs.agent(model=FallbackModel(PydanticAI(down.url).model(), theirs.model())))
        task = run.client.submit("a", "q")
        assert answer_of(task) == "second" and task.get().usage.cost_usd > 0


def test_a_hook_may_choose_another_model_object(theirs, model, start):
    hooks = Hooks()

    with ScriptedModel() as other:

        @hooks.on.before_model_request
        async def choose(ctx, request):
            request.model = PydanticAI(other.url).model()
            return request

        other.script("q", say("other"))
        run = start(theirs.agent(capabilities=[hooks]))
        assert answer_of(run.client.submit("a", "q")) == "other"


@dataclass
class Basket:
    user: str
    items: list[str] = field(default_factory=list)


def test_what_tools_change_in_its_deps_is_there_after_a_crash(theirs, model, start):
    def add(ctx: ai.RunContext[Basket], item: str) -> None:
        """Add."""
        ctx.deps.items.append(item)

    agent = theirs.agent(
        add, deps_type=Basket, instructions=lambda ctx: f"{ctx.deps.user}: {ctx.deps.items}"
    )
    with pytest.raises(ConfigError, match="needs its Basket"):
        adopt(agent)
    run = start(agent, deps=lambda ctx: Basket(ctx.tenant_id))
    _, script = through_a_crash(run, model, call(use("add", item="tea")))
    assert "default: ['tea']" in script.seen()


def test_a_change_too_large_to_keep_is_the_calls_error(theirs, model, start, monkeypatch):
    def fill(ctx: ai.RunContext[Basket]) -> str:
        """Fill the basket."""
        ctx.deps.items.append("x" * 2000)
        return "filled"

    monkeypatch.setattr(tool_steps, "MAX_KEPT_BYTES", 1000)
    run = start(theirs.agent(fill, deps_type=Basket), deps=lambda ctx: Basket("u"))
    script = model.script("q", call(use("fill")), say("done"))
    assert answer_of(run.client.submit("a", "q")) == "done"
    assert "are over 1,000 bytes" in script.seen()


def test_a_replay_leaves_secrets_and_shared_data_in_its_deps_alone(theirs, model, start):
    shared, seen = {"other tenant": 1}, []

    def turn(ctx: ai.RunContext[dict]) -> None:
        """Turn a page."""
        seen.append(dict(ctx.deps["own"]))
        ctx.deps["own"]["page"] = ctx.deps["shared"]["page"] = len(seen)

    def deps(ctx):
        return {"own": {"token": ctx.tool_context["token"]}, "shared": shared}

    run = start(theirs.agent(turn, approve=["turn"]), deps=deps)
    model.script("q", call(use("turn")), call(use("turn")), say("done"))
    task = run.client.submit("a", "q", tool_context={"token": "x" * 20})
    for done in (1, 2):
        run.client.approve(paused_for(run, task).id)
        run.until(lambda: len(seen) == done)  # noqa: B023
    answer_of(task)
    assert seen[1] == {"token": "x" * 20, "page": 1} and shared["page"] == 2
    assert "other tenant" not in task.recording().model_dump_json()


@pytest.mark.parametrize("where", ["built in a tool", "instructions"])
def test_an_agent_has_steps_however_it_is_reached(theirs, model, start, where):
    shop = Shop()

    async def think() -> str:
        """Think."""
        return (await ai.Agent(tools=[shop.refund]).run("x", model=theirs.model())).output

    inner = model.script("x", call(use("refund", cents=5)), say("paid"))
    if where == "instructions":
        through_a_crash(start(theirs.agent(instructions=think)), model)
    else:
        through_a_crash(start(theirs.agent(think)), model, call(use("think")))
    assert shop.runs == ["refund 5"] and inner.steps == [0, 1]


def test_runs_with_one_prompt_are_told_apart_by_their_deps(theirs, model, start):
    expert, order = theirs.agent(deps_type=str, instructions=lambda ctx: ctx.deps), ["A", "B"]

    async def ask(ctx: ai.RunContext) -> dict:
        """Ask both."""
        found = {key: (await expert.run("x", deps=key)).output for key in order}
        if order == ["A", "B"]:
            order.reverse()
            await asyncio.Event().wait()
        return found

    model.script("x", lambda request: say("about-" + "AB"["'B'" in str(request["messages"])]))
    run = start(theirs.agent(ask), side_effects={"ask": "read"})
    script = model.script("q", call(use("ask")), say("done"))
    task = run.client.submit("a", "q")
    run.until(lambda: order == ["B", "A"])
    run.crash()
    assert answer_of(task) == "done" and '"A":"about-A"' in script.seen() and model.calls == 4


def test_an_output_function_is_a_step(theirs, model, start):
    sent = []

    def submit(cents: int) -> Order:
        """Submit."""
        sent.append(cents)
        if cents == 1:
            raise ai.ModelRetry("Too little.")
        return Order(cents=cents, key="k")

    holding = rule("output")(lambda answer: Verdict.pause("Look."))
    run = start(theirs.agent(output=submit), guardrails=[holding])
    model.script("q", call(use("final_result", cents=1)), call(use("final_result", cents=5)))
    task = run.client.submit("a", "q")
    run.client.approve(paused_for(run, task).id)
    assert task.result().output == {"cents": 5, "key": "k"} and sent == [1, 5]


def test_a_policy_binds_an_external_tool(theirs, model, start):
    outside = ai.ExternalToolset([ai.ToolDefinition(name="locate")])
    run = start(theirs.agent(toolsets=[outside]), tool_policy={"denied_tools": ["locate"]})
    model.script("q", call(use("locate")), say("done"))
    assert answer_of(run.client.submit("a", "q")) == "done"


def test_the_model_reads_a_result_by_its_aliases(theirs, model, start):
    class User(BaseModel):
        user_name: str = Field(alias="userName")

    def who() -> list[User]:
        """Who."""
        return [User(userName="x")]

    _, script = through_a_crash(start(theirs.agent(who)), model, call(use("who")))
    assert "userName" in script.seen()


def test_what_is_not_durable_is_refused_or_named(theirs):
    async def think() -> str:
        """Think."""
        return str(await model_request("test", []))

    with pytest.raises(ConfigError, match="durable=False"):
        adopt(ai.Agent(theirs.model(), name="a", tools=[ai.Tool(think, durable=False)]))
    hosted = NativeTool(ai.MCPServerTool(id="docs", url="http://127.0.0.1:1"))
    agent = theirs.agent(think, theirs.caller(theirs.agent()), capabilities=[Hooks(), hosted])
    said = " ".join(App(agents=[adopt(agent)]).catalog.doubts)
    assert all(each in said for each in ("direct", "'ask' runs another", "Hooks", "'docs'"))
