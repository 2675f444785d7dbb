"""A worker of the first release goes on beside this version's API, on this version's schema."""

from taskloom.testing import call, say, use
from taskloom.testing.database import migrate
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
