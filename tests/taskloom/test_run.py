"""`App.run`, `App(lifespan=...)` and `App(version=...)`."""

from contextlib import asynccontextmanager

import pytest
from pydantic import BaseModel
from structlog.testing import capture_logs

from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    Budget,
    ConfigError,
    Confirmation,
    Conflict,
    InvalidRequest,
    TaskFailed,
    ToolContext,
    tool,
)
from taskloom.testing import call, say, use
from tests.harness.agents import journal, lookup
from tests.task_service.team import WAIT, ask, save, spawn


@tool(side_effects="read")
def company(ctx: ToolContext[dict[str, str]]) -> str:
    """Whose app this is."""
    return f"{ctx.resources['name']} for {ctx.tool_context.get('user')}"


def app_on(model, fields=None, **options):
    llm, tools = LLM("any", base_url=model.url), [lookup, ask, save, company]
    rules = BackgroundTasks()
    agent = Agent("a", llm=llm, tools=tools, background_tasks=rules, **(fields or {}))
    return App([agent], **options)


async def test_a_tree_runs_inside_a_running_event_loop_and_reads_no_setting(model, monkeypatch):
    monkeypatch.setenv("TASKLOOM_DATABASE_URL", "postgresql://127.0.0.1:1/production")
    model.script("job", call(spawn("part"), spawn("aside", retain_turn=False)), WAIT, say("done"))
    model.script("part", call(use("lookup", key="k")), say("found"))
    model.default(say("ok"))
    app = app_on(model)
    assert app.run(app.agents[0], "job").answer == "done"
    assert app.run("a", tool="lookup", args={"key": "k"}).output == "value-of-k"


def test_an_output_has_the_class_that_is_named(model):
    class Invoice(BaseModel):
        total: int

    model.default(say('{"total": 5}'))
    assert app_on(model, {"output": Invoice}).run("a", "job", output=Invoice).output.total == 5


def test_a_failure_is_raised(model):
    model.default(call(use("lookup", key="k"), times=5))
    with pytest.raises(TaskFailed) as caught:
        app_on(model).run("a", "job", budget=Budget(max_iters=1))
    assert caught.value.task.finish_reason == "budget_exhausted"


@pytest.mark.parametrize(
    ("step", "whom"),
    [
        (use("lookup", key="k"), "approve lookup"),
        (use("ask"), "answer"),
        (spawn("part", merge_strategy="human_gated"), "release"),
    ],
)
def test_a_job_that_needs_a_person_says_so_and_does_not_hang(model, step, whom):
    model.script("job", call(step), say("done"))
    model.script("part", say("found"))
    with pytest.raises(Conflict, match=whom):
        app_on(model, {"confirmation": Confirmation(always=["lookup"])}).run("a", "job")


def test_artifacts_are_saved_where_asked(model, tmp_path):
    model.default(call(use("save", text="NOTES")), say("done"))
    [made] = app_on(model).run("a", "job", artifacts=tmp_path / "out").artifacts
    assert (tmp_path / "out" / f"{made.id}-notes.html").read_text() == "NOTES"


def test_wrong_arguments_are_named(model):
    with pytest.raises(InvalidRequest, match="takes no 'session_id'"):
        app_on(model).run("a", "job", session_id="s")
    with pytest.raises(InvalidRequest, match="no agent 'b'"):
        app_on(model).run("b", "job")
    with pytest.raises(ConfigError, match="another 'a'"):
        app_on(model).run(Agent("a", llm="other"), "job")


def test_resources_are_opened_once_given_unredacted_and_closed(model):
    log = []

    @asynccontextmanager
    async def lifespan():
        log.append("opened")
        yield {"name": "Acme Industries", "user": "u-1"}
        log.append("closed")

    script = model.default(call(use("company"), use("company")), say("done"))
    app = app_on(model, lifespan=lifespan, tool_context=lambda t: {"user": len(t.resources)})
    app.run("a", "job")
    assert script.seen().count("Acme Industries for 2") == 2 and log == ["opened", "closed"]


def test_a_lifespan_that_is_missing_or_broken_is_named(model):
    async def undecorated():
        yield {}

    @asynccontextmanager
    async def failing():
        yield {}["pool"]

    script = model.default(call(use("company")), say("done"))
    app_on(model).run("a", "job")
    assert "App(lifespan=...)" in script.seen()
    for lifespan, cause in ((undecorated, "asynccontextmanager"), (failing, "KeyError: 'pool'")):
        with pytest.raises(ConfigError, match=cause):
            app_on(model, lifespan=lifespan).run("a", "job")


def test_a_task_records_the_version_that_accepted_it_and_each_that_ran_it(loom, model):
    app = app_on(model, version="v1")
    run = loom(app, worker=False)
    run.model.default(call(use("ask")), say("done"))
    task = run.client.submit("a", "job")
    assert task.get().version == "v1"
    run.start_worker()
    token = run.reaches(task, "paused").pause.resume_token
    app.catalog.version = "v2"
    run.client.resume(token, "yes")
    assert task.wait().version == "v2"
    assert [start["version"] for start in journal(task, "task.started")] == ["v1", "v2"]
    with pytest.raises(ConfigError, match="1 to 200"):
        app_on(model, version="a\nb")


def test_a_tool_that_no_policy_allows_is_pointed_out(model):
    model.default(say("done"))
    pay = tool(side_effects="external", name="pay")(lambda: "paid")
    with capture_logs() as logs:
        App([Agent("a", llm=LLM("any", base_url=model.url), tools=[pay])]).run("a", "job")
    [doubt] = [log["message"] for log in logs if log["event"] == "app.doubtful"]
    assert "'pay'" in doubt and "allowed_tools" in doubt
