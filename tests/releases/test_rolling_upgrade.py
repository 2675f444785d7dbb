"""A worker of the first release goes on beside this version's API, on this version's schema."""

from taskloom.in_process.database import migrate
from taskloom.testing import call, say, use
from taskloom_service.db.schema import VERSION
from tests.harness.stack import Stack

APP = """
import taskloom
from taskloom import Agent, App, BackgroundTasks, Confirmation, ToolContext, ToolPolicy, tool

@tool(side_effects="read")
def whose_code(ctx: ToolContext) -> str:
    "Where Taskloom was loaded from."
    return f"{taskloom.__file__} {ctx.tool_context['token']}"

@tool(side_effects="external")
def mail(to: str) -> str:
    "Send a mail."
    return f"sent to {to}"

app = App(agents=[Agent(
    "lead",
    llm="scripted",
    tools=[whose_code, mail],
    tool_policy=ToolPolicy(allowed_tools={"*", "mail"}),
    confirmation=Confirmation(always=["mail"]),
    background_tasks=BackgroundTasks(),
)])
"""


def test_a_worker_of_the_first_release_runs_jobs_after_the_migration(
    postgres, first_release, tmp_path
):
    first_release.migrate(url := postgres.create())
    version = "SELECT version_num FROM public.taskloom_version"
    assert postgres.sql(url, version) == "0001"
    migrate(url)
    assert postgres.sql(url, version) == VERSION
    (tmp_path / "mailing.py").write_text(APP)
    with Stack(tmp_path, url, "mailing:app") as stack:
        stack.worker(**first_release.env)
        child = stack.model.script("child", call(use("whose_code")), say("found"))
        task, parent = stack.submit(
            "parent",
            call(*[use("tasks.spawn", query="child")] * 2),
            call(use("tasks.wait")),
            call(use("mail", to="all")),
            say("merged"),
            tool_context={"token": "t"},
        )
        [approval] = stack.until(lambda: stack.client.approvals(status="pending").items)
        stack.client.approve(approval.id, args={"to": "ada"})
        assert stack.answer(task) == "merged"
        assert [each.result.answer for each in stack.children(task)] == ["found"] * 2
        assert "sent to ada" in parent.seen()
        assert f"{first_release.folder}/taskloom/__init__.py t" in child.seen()


BRANCHING = """
import asyncio
from taskloom import Agent, App, Budget, Message, Planner, PlannerResult

class Rounds(Planner):
    async def solve(self, *, model, inbox, interaction, **_):
        async def branch(name):
            first = await model.complete([Message("user", name), *await inbox.take()], output=None)
            step = await interaction.step("same", lambda: first.text.upper())
            return (await model.complete([Message("user", step)], output=None)).text

        said = []
        for round in "123":
            said += await asyncio.gather(branch(f"a{round}"), branch(f"b{round}"))
            await interaction.ask(round)
        return PlannerResult(answer=" ".join(said))

app = App(agents=[Agent("lead", llm="scripted", planner=Rounds(), budget=Budget(max_iters=12))])
"""


def test_a_task_with_branches_goes_back_and_forth_between_the_releases(
    postgres, first_release, tmp_path
):
    first_release.migrate(url := postgres.create())
    migrate(url)
    (tmp_path / "branching.py").write_text(BRANCHING)
    with Stack(tmp_path, url, "branching:app") as stack:
        stack.model.default(lambda request: say(request["messages"][-1]["content"] + "r"))
        task = stack.client.submit("lead", "q")
        for env in (first_release.env, {}, first_release.env):
            worker = stack.worker(**env)
            token = stack.until(lambda: task.get().pause).resume_token
            worker.terminate()
            worker.wait()
            stack.client.resume(token, "yes")
        stack.worker()
        assert stack.answer(task) == "A1Rr B1Rr A2Rr B2Rr A3Rr B3Rr"
        assert stack.model.calls == 12


def test_a_worker_of_the_first_release_never_runs_a_job_without_its_files(
    postgres, first_release, tmp_path
):
    first_release.migrate(url := postgres.create())
    migrate(url)
    (tmp_path / "mailing.py").write_text(APP)
    with Stack(tmp_path, url, "mailing:app") as stack:
        old = stack.worker(**first_release.env)
        task, script = stack.submit(
            "read", say("read"), files=[stack.client.upload(b"TEXT", name="a")]
        )
        assert stack.answer(stack.submit("plain", say("done"))[0]) == "done"
        assert task.get().status == "pending" and old.alive
        old.kill()  # Or Redis might hand it the task's message each time.
        stack.worker()
        assert (
            stack.answer(task) == "read" and len(script.requests) == 1 and "TEXT" in script.seen()
        )
