"""An exported job as a test."""

import asyncio
import itertools
import json
from pathlib import Path

import pytest
from pydantic import BaseModel
from structlog.testing import capture_logs

from taskloom import (
    Budget,
    Confirmation,
    ContextLimits,
    InvalidRequest,
    MCPServer,
    Message,
    PlannerResult,
    ToolContext,
    Verdict,
    rule,
    tool,
)
from taskloom.testing import call, raw, say, use
from tests.harness.agents import lookup, planner_of
from tests.task_service.team import WAIT, spawn
from tests.taskloom.replay.shop import FIND, REFUND, export, shop, sources


def test_a_tree_replays_with_no_model_and_no_tool_whatever_its_timing_was(loom, tmp_path):
    runs = []
    run = loom(shop(runs))
    get = call(use("tasks.get", task_id="$task_id"))
    steps = call(spawn("part")), say("interim"), get, REFUND, call(spawn("part")), WAIT, say("done")
    run.model.script("job", *steps)
    run.model.script("part", FIND, say("found", delay=0.2))
    (task := run.client.submit("a", "job")).result()
    ran, calls = list(runs), run.model.calls
    report = run.replay(export(task, tmp_path))
    assert not report.changed and report.after.answer == "done"
    assert {source for _, source in sources(report)} == {"recorded"}
    assert (runs, run.model.calls, len(run.client.tasks().items)) == (ran, calls, 3)


def test_a_tools_bug_is_kept_as_a_test(loom, tmp_path):
    def app_with(key):
        @tool(side_effects="read")
        def price(ctx: ToolContext) -> int:
            return {"cents": ctx.tool_context.get("rate", 1) * 5}[key]

        return shop([], tools=[price])

    run = loom(app_with("price"))
    run.model.script("job", call(use("price")), say("Sorry."))
    (task := run.client.submit("a", "job")).result()
    path = export(task, tmp_path)
    [broken] = run.replay(path, rerun=["price"]).after.tool_calls
    mended = loom(app_with("cents")).replay(path, rerun=["price"], tool_context={"rate": 2})
    assert "KeyError" in broken.traceback and mended.changes == ["tool_calls", "results"]
    assert [(c.result, c.error, c.source) for c in mended.after.tool_calls] == [(10, None, "ran")]


class Refund(BaseModel):
    cents: int


@pytest.mark.parametrize(
    "fields",
    [
        {"output": Refund},
        {"tools": []},
        {"confirmation": Confirmation(always=["find"])},
        {"guardrails": [rule("tool_call", name="mask")(lambda _: Verdict.redact("A"))]},
    ],
)
def test_code_that_no_longer_fits_the_recording_shows(loom, tmp_path, fields):
    run = loom(shop([]))
    run.model.script("job", FIND, say("done"))
    (task := run.client.submit("a", "job")).result()
    assert loom(shop([], **fields)).replay(export(task, tmp_path)).changed


@pytest.mark.parametrize("ending", ["provider", "budget", "cancelled"])
def test_a_job_that_did_not_complete_gets_as_far_as_it_did(loom, tmp_path, ending):
    run = loom(shop([]))
    last = {"provider": raw("{}", 400), "budget": FIND, "cancelled": say("never", gate="never")}[
        ending
    ]
    script = run.model.script("job", FIND, last)
    task = run.client.submit("a", "job", budget=Budget(max_iters=2))
    if ending == "cancelled":
        script.reached(1)
        task.cancel()
    status = task.wait().status
    report = run.replay(export(task, tmp_path))
    assert not report.changed and report.after.status == status != "complete"


def test_branches_get_their_own_replies_in_another_order(loom, tmp_path):
    delays = itertools.cycle([0.1, 0, 0, 0.1])

    async def solve(model, interaction, **_):
        async def ask(name):
            await asyncio.sleep(next(delays))
            said = await interaction.step("upper", lambda: name.upper())
            return (await model.complete([Message("user", said)], output=None)).text

        return PlannerResult(answer=" ".join(await asyncio.gather(ask("a"), ask("b"))))

    run = loom(shop([], planner=planner_of(solve)))
    run.model.default(lambda request: say(f"re-{request['messages'][-1]['content']}"))
    (task := run.client.submit("a", "job")).result()
    assert run.replay(export(task, tmp_path)).after.answer == "re-A re-B"


def test_summaries_and_repairs_are_recorded_too(loom, tmp_path):
    run = loom(shop([], context=ContextLimits(max_messages=6, summarize_every=1)))
    run.model.script("job", call(use("find")), *[FIND] * 5, say("done"))
    run.model.default(say('{"order": "A"}'))
    (task := run.client.submit("a", "job")).result()
    assert task.get().usage.model_calls > 8 and not run.replay(export(task, tmp_path)).changed


def test_no_mcp_server_is_started(loom, tmp_path):
    run = loom(shop([], tools=[tool(side_effects="read", name="s_find")(lambda: "there")]))
    run.model.script("job", call(use("s_find")), say("done"))
    (task := run.client.submit("a", "job")).result()
    server = MCPServer("s", command=["no-such-program"])
    assert not loom(shop([], tools=[server])).replay(export(task, tmp_path)).changed


def test_an_export_has_no_secret_and_no_resume_token(loom):
    @tool(side_effects="read")
    async def ask(ctx: ToolContext) -> object:
        return await ctx.pause("await_input", ctx.tool_context["token"])

    run = loom(shop([], tools=[ask]))
    run.model.script("job", call(use("ask")))
    task = run.client.submit("a", "job", tool_context={"token": "hunter2-hunter2"})
    token = run.reaches(task, "paused").pause.resume_token
    assert not any(each in task.recording().model_dump_json() for each in (token, "hunter2"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_the_first_format_still_replays(loom, tmp_path, encoding):
    text = Path(__file__).with_name("format-1.json").read_text()
    (path := tmp_path / "job.json").write_text(text.replace("\n", "\r\n"), encoding)
    report = loom(shop([])).replay(path)
    assert not report.changed and len(report.after.tool_calls) == 4


@pytest.mark.parametrize(
    ("text", "remedy"),
    [(None, "No such file"), ("{", "tasks export"), (json.dumps({"format": 2}), "upgrade")],
)
def test_a_file_that_is_no_recording_is_named(loom, tmp_path, text, remedy):
    if text:
        (tmp_path / "job.json").write_text(text)
    with pytest.raises(InvalidRequest, match=remedy):
        loom(shop([])).replay(tmp_path / "job.json")


def test_an_answer_goes_only_to_the_question_that_it_was_for(loom, tmp_path):
    def asking(question):
        async def solve(interaction, **_):
            return PlannerResult(answer=await interaction.ask(question))

        return shop([], planner=planner_of(solve))

    run = loom(asking("Keep it?"))
    task = run.client.submit("a", "job")
    run.client.resume(run.reaches(task, "paused").pause.resume_token, "yes")
    task.result()
    assert run.replay(path := export(task, tmp_path)).after.answer == "yes"
    assert loom(asking("Delete it?")).replay(path).after.error.code == "not_recorded"


def test_a_long_result_that_is_the_same_is_no_change(loom, tmp_path):
    run = loom(shop([], tools=[tool(side_effects="read", name="big")(lambda: "word " * 20_000)]))
    run.model.script("job", call(use("big")), say("done"))
    (task := run.client.submit("a", "job")).result()
    assert not run.replay(export(task, tmp_path), rerun=["big"]).changed


@pytest.mark.parametrize("is_old", [False, True])
def test_a_job_keeps_the_planner_that_it_named(loom, tmp_path, is_old):
    run = loom(shop([], planner=planner_of(None)))
    run.model.script("job", say("done"))
    (task := run.client.submit("a", "job", planner="reactive")).result()
    stored = json.loads((path := export(task, tmp_path)).read_text())
    if is_old:
        stored["tasks"][0]["has_own_planner"] = False
        del stored["tasks"][0]["journal"][0]["data"]["sent"]
    path.write_text(json.dumps(stored))
    assert not run.replay(path).changed


@pytest.mark.parametrize("looks", [0, 2])
def test_a_repeated_wait_gives_every_child_when_steps_have_been_added_or_removed(
    loom, tmp_path, looks
):
    def app_with(looks):
        async def solve(toolkit, user_message, **_):
            if user_message == "part":
                return PlannerResult(answer="found")
            counts = []
            for _ in range(13):
                for _ in range(looks):
                    await toolkit.execute_tool("find", {"order": "A"})
                await toolkit.execute_tool("tasks.spawn", {"query": "part"})
                counts.append(len((await toolkit.execute_tool("tasks.wait", {})).data["tasks"]))
            return PlannerResult(answer=str(counts))

        return shop([], planner=planner_of(solve))

    (task := loom(app_with(1)).client.submit("a", "job")).result()
    report = loom(app_with(looks)).replay(export(task, tmp_path))
    assert report.after.answer == str([*range(1, 14)])


def raising(make_error, where):
    def fail(**_):
        raise make_error()

    async def solve(**_):
        fail()

    if where == "planner":
        return shop([], planner=planner_of(solve), tools=[lookup])
    return shop([], tools=[tool(side_effects="read", name="lookup")(lambda: fail())])


@pytest.mark.parametrize(("where", "change"), [("tool", "tool_calls"), ("planner", "status")])
def test_another_failure_is_a_change(loom, tmp_path, where, change):
    def changes(make_error):
        return loom(raising(make_error, where), worker=False).replay(path, rerun=["lookup"]).changes

    first, second = object(), object()
    run = loom(raising(lambda: KeyError(first), where))
    run.model.script("job", call(use("lookup")), say("Sorry."))
    (task := run.client.submit("a", "job")).wait()
    path = export(task, tmp_path)
    assert changes(lambda: KeyError(second)) == []
    assert changes(lambda: KeyError("total")) == changes(ZeroDivisionError) == [change]


def test_a_recorded_error_is_not_logged_again(loom, tmp_path):
    run = loom(raising(KeyError, "tool"))
    run.model.script("job", call(use("lookup")), say("Sorry."))
    (task := run.client.submit("a", "job")).result()
    for rerun in ([], ["lookup"]):
        with capture_logs() as logs:
            run.replay(export(task, tmp_path), rerun=rerun)
        assert [log["tool"] for log in logs if log["event"] == "tool.raised"] == rerun


def test_a_job_that_has_not_ended_is_refused(loom, tmp_path):
    run = loom(shop([]), worker=False)
    with pytest.raises(InvalidRequest, match=r"it is pending.*tasks watch"):
        run.replay(export(run.client.submit("a", "job"), tmp_path))
