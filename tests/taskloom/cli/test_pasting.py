"""What the command line and the console show can be given back to the command line."""

import shlex

import pytest

from taskloom import Agent, App, Confirmation, WorkflowContext, tool, workflow
from taskloom.testing import call, say, use


@pytest.fixture
def run(loom):
    @tool(side_effects="read")
    def look() -> str:
        """Look."""
        return "seen"

    @workflow
    async def listener(ctx: WorkflowContext) -> None:
        await ctx.wait_for("-go")

    lead = Agent("lead", llm="any", tools=[look], confirmation=Confirmation(always=["look"]))
    run = loom(App(agents=[lead, listener]))
    run.model.script("job", call(use("look")), say("done"))
    return run


def suggested(text, beginning):
    line = next(line for line in text.splitlines() if line.strip().startswith(beginning))
    return shlex.split(line)[1:]


@pytest.mark.parametrize("usual", ["", "no address"])
def test_suggested_commands_keep_to_the_api_that_was_named(run, cli, monkeypatch, usual):
    monkeypatch.setenv("TASKLOOM_URL", usual)
    task = run.client.submit("lead", "job")
    run.reaches(task, "paused")
    shown = cli("tasks", "watch", task.id, "--timeout", 0, "--url", run.url, code=5).err
    approve, watch = (suggested(shown, f"taskloom {c}") for c in ("approvals app", "tasks watch"))
    assert approve[-2:] == watch[-2:] == ["--url", run.url]

    cli(*approve)

    assert cli(*watch).out == "done\n"


def test_the_api_is_named_before_a_signal_that_looks_like_an_option(run, cli, monkeypatch):
    monkeypatch.delenv("TASKLOOM_URL")
    task = run.client.submit("listener")
    run.reaches(task, "waiting")
    send = suggested(cli("tasks", "get", task.id, "--url", run.url).out, "taskloom signals")
    assert send[-4:] == ["--url", run.url, "--", "-go"]

    cli(*send)

    assert task.wait().status == "complete"


def test_the_usual_api_is_not_named_however_it_is_written(run, cli, monkeypatch):
    monkeypatch.setenv("TASKLOOM_URL", f"{run.url}/")
    task = run.client.submit("lead", "job")
    assert "--url" not in cli("tasks", "watch", task.id, "--timeout", 0, code=5).err


@pytest.mark.parametrize("words", [("tasks", "get"), ("tasks", "cancel"), ("tasks", "export")])
def test_the_consoles_short_id_is_refused_with_the_way_to_the_whole_one(run, cli, words):
    task = run.client.submit("lead", "job")
    said = cli(*words, task.id[:8], code=1).err
    assert "Give the whole id" in said
    assert task.id in cli("tasks", "list", "--search", task.id[:8]).out
