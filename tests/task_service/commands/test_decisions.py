"""What a person decides is what happens."""

from datetime import date
from typing import Literal

import pytest
from pydantic import BaseModel, field_validator

from taskloom import (
    App,
    Confirmation,
    Conflict,
    InvalidRequest,
    PlannerResult,
    TooLarge,
    ToolContext,
    tool,
)
from taskloom.testing import call, say, use
from taskloom_service.scheduling.retention import clear_litter
from tests.harness.agents import journal, planner_of
from tests.task_service.team import lead, pending_approval, rows, spawn, team

SECRET = "sk-proj-" + "a1B2c3D4" * 5
RAN = []


class Address(BaseModel):
    zip: int
    kind: Literal["home", "work"]

    @field_validator("zip")
    @classmethod
    def _exists(cls, zip):
        assert zip > 1000, "there is no such place"
        return zip


@tool(side_effects="read")
async def refund(amount: int, reference: str = "") -> str:
    RAN.append((amount, reference))
    return "refunded"


@tool(side_effects="read")
async def ask_key(ctx: ToolContext) -> str:
    RAN.append(await ctx.pause("await_input"))
    return f"got {RAN[-1]}"


@tool(side_effects="read")
async def ask_address(ctx: ToolContext) -> int:
    return (await ctx.pause("await_input", answer_type=Address)).zip


@tool(side_effects="read", isolated=True)
def ask_apart(ctx: ToolContext) -> int:
    return ctx.run(ctx.pause("await_input", answer_type=Address)).zip


@pytest.fixture
def run(start):
    RAN.clear()
    tools = [refund, ask_key, ask_address, ask_apart]
    return start(App(agents=[lead(tools=tools, confirmation=Confirmation(always=["refund"]))]))


def stored(run):
    return repr(
        [
            [dict(row) for row in rows(run, f"SELECT * FROM {table}")]
            for table in ("journal", "questions", "audit")
        ]
    )


def test_the_model_is_told_of_an_edit_and_of_feedback(run):
    script = run.model.script("job", call(use("refund", amount=900)), say("done"))
    task = run.client.submit("lead", "job")
    run.client.approve(pending_approval(run).id, args={"amount": 17}, feedback="Only postage")
    task.result()
    told = script.requests[-1]["messages"][-1]["content"]
    assert RAN == [(17, "")] and "17" in told and "Only postage" in told and "refunded" in told


@pytest.mark.parametrize("how", ["approval", "answer"])
def test_a_tool_gets_a_typed_secret_and_nothing_else_does(run, how):
    asked = use("refund", amount=1) if how == "approval" else use("ask_key")
    script = run.model.script("job", call(asked), say("done"))
    task = run.client.submit("lead", "job")
    paused = run.reaches(task, "paused")
    if how == "approval":
        run.client.approve(pending_approval(run).id, args={"amount": 1, "reference": SECRET})
    else:
        run.client.resume(paused.pause.resume_token, SECRET)
    task.result()
    assert SECRET in repr(RAN) and SECRET not in script.seen() + stored(run)
    run.call(clear_litter(run.service.store.db, 1000))
    assert not rows(run, "SELECT 1 FROM typed_secrets")


@pytest.mark.parametrize("name", ["ask_address", pytest.param("ask_apart", marks=pytest.mark.slow)])
def test_an_answer_of_the_wrong_shape_is_refused_and_the_token_stays(run, name):
    run.model.script("job", call(use(name)), say("done"))
    task = run.client.submit("lead", "job")
    pause = run.reaches(task, "paused").pause
    assert pause.answer_schema["required"] == ["zip", "kind"]
    for wrong in (None, {"zip": "x", "kind": "home"}, {"zip": 1, "kind": "boat"}):
        with pytest.raises(InvalidRequest, match="does not fit the question"):
            run.client.resume(pause.resume_token, wrong)
    run.client.resume(pause.resume_token, {"zip": 1, "kind": "home"})
    pause = run.until(lambda: (now := task.get().pause) and now.payload and now)
    assert "no such place" in pause.payload["last_answer_was_refused"]
    run.client.resume(pause.resume_token, {"zip": 10115, "kind": "home"})
    task.result()
    assert journal(task, "tool.finished")[0]["result"] == 10115


def test_a_patchs_edit_is_whole_and_without_the_jobs_secrets_or_is_refused(start):
    run = start(team())
    run.model.script("child", say("draft"))
    script = run.model.script("job", call(spawn("child", merge_strategy="human_gated")), say("ok"))
    run.client.submit("lead", "job", session_id="s", tool_context={"token": "hunter2-hunter2"})
    [patch] = run.until(lambda: run.client.patches(status="pending").items)
    script.reached(1)
    with pytest.raises((InvalidRequest, TooLarge), match="20,000"):
        run.client.apply_patch(patch.id, digest="x" * 20_001)
    applied = run.client.apply_patch(patch.id, digest="Use hunter2-hunter2")
    assert (applied.digest, applied.decided_by) == ("Use [REDACTED]", "local")


def test_a_task_that_is_stopping_takes_no_pause_and_no_steering(start):
    run = start(team())
    script = run.model.script("job", say("late", gate="go"))
    task = run.client.submit("lead", "job")
    script.reached(0)
    task.stop()
    for action in (task.pause, task.resume, lambda: task.steer("more")):
        with pytest.raises(Conflict, match="ends after its current step"):
            action()


def test_a_planners_question_takes_a_date_only_in_its_format(loom):
    async def solve(*, interaction, **_):
        return PlannerResult(answer=f"{await interaction.ask('When?', answer_type=date):%d %b}")

    run = loom(App(agents=[lead(planner=planner_of(solve))]))
    token = run.reaches(task := run.client.submit("lead", "job"), "paused").pause.resume_token
    with pytest.raises(InvalidRequest, match="valid date"):
        run.client.resume(token, "12/03/2026")
    run.client.resume(token, "2026-03-12")
    assert task.result().answer == "12 Mar"
