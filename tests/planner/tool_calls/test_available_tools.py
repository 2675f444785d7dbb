import pytest

from taskloom import (
    Agent,
    App,
    BackgroundTasks,
    Client,
    Tenant,
    Tool,
    ToolPolicy,
    ToolSource,
    tool,
)
from taskloom.testing import call, say, use
from taskloom_contract.errors import ConfigError
from taskloom_planner.tool_calls import available_tools
from taskloom_service.auth.keys import create_key
from tests.planner.tool_calls.calls import app, codes, finish, offered, results

DONE = say("done")


@tool(side_effects="read", tags=["public"])
def look() -> str:
    return "seen"


@tool(side_effects="write")
def drop() -> str:
    raise AssertionError("a hidden tool ran")


def test_a_hidden_tool_is_unknown_also_to_spawn(loom):
    run = loom(app(look, drop, background_tasks=BackgroundTasks()))
    uses = [u for name in ("look", "drop") for u in (use(name), use("tasks.spawn", tool=name))]
    _, script = finish(run, call(*uses), DONE, tool_visibility=ToolPolicy(denied_tools={"look"}))
    assert codes(script) == ["unknown_tool"] * 4 and not offered(script) & {"look", "drop"}


def test_a_tenants_policy_narrows(loom):
    tenants = {"default": Tenant(tool_policy=ToolPolicy(denied_tags={"public"}))}
    run = loom(App(agents=[Agent("a", llm="any", tools=[look])], tenants=tenants))
    _, script = finish(run, call(use("look")), DONE)
    assert codes(script) == ["unknown_tool"] and offered(script) == set()


def test_under_never_nothing_is_offered_or_run(loom):
    run = loom(app(look, tool_use="never", background_tasks=BackgroundTasks()))
    task, script = finish(run, call(use("look"), use("tasks.list")), DONE)
    assert offered(script) == set() and task.usage.tool_calls == 0


@pytest.mark.parametrize(
    ("own", "job", "spawns"),
    [
        ({"allowed_tools": {"look"}, "required_tags": {"public"}}, {}, True),
        ({"denied_tools": {"tasks.spawn"}}, {}, False),
        ({}, {"allowed_tools": {"look"}}, False),
        ({}, {"allowed_tools": {"look", "tasks.*"}}, True),
    ],
)
def test_only_a_denial_or_anothers_allowlist_hides_the_task_tools(loom, own, job, spawns):
    run = loom(app(look, background_tasks=BackgroundTasks(), tool_policy=ToolPolicy(**own)))
    _, script = finish(run, DONE, tool_visibility=ToolPolicy(**job))
    assert "look" in offered(script) and ("tasks_spawn" in offered(script)) is spawns


class Remote(ToolSource):
    def __init__(self, *failures):
        self.failures = list(failures)

    async def tools(self):
        if self.failures:
            raise self.failures.pop()

        async def echo(args, ctx):
            return args

        return [
            Tool.from_schema({}, echo, side_effects="read"),
            Tool.from_schema({}, echo, name="look", side_effects="read"),
            Tool.from_schema({}, echo, name="unnamed"),
        ]

    async def aclose(self): ...


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr(available_tools, "LISTING_WAITS_S", (0.01, 0.01))


def test_a_source_is_waited_for_and_its_tools_meet_policy(loom, short_waits):
    run = loom(app(Remote(OSError(), OSError()), look))
    _, script = finish(run, call(use("echo", n=1), use("look")), DONE)
    assert offered(script) == {"echo", "look"} and results(script) == [{"n": 1}, "seen"]


@pytest.mark.parametrize(
    ("failures", "code"),
    [
        ([OSError("no route")] * 3, "tool_source_unavailable"),
        ([ConfigError("no route")], "bad_configuration"),
    ],
)
def test_a_source_that_stays_away_fails_the_task_clearly(loom, short_waits, failures, code):
    task, _ = finish(loom(app(Remote(*failures))), DONE)
    assert task.error.code == code and "no route" in task.error.message


def test_a_tool_is_offered_only_to_a_key_with_its_scopes(loom):
    billing = Tool(lambda: "paid", name="pay", side_effects="read", auth_scopes=["billing:pay"])
    run = loom(app(look, billing))
    script = run.model.script("go", call(use("pay")), DONE)
    for scopes, outcome in ((["billing:*"], None), (["mail:*"], "unknown_tool")):
        key = run.call(create_key(run.service.store, "north", scopes, None))
        with Client(run.url, key) as client:
            client.submit("a", "go").result()
        assert codes(script) == [outcome]
