"""A task's conversation is what its model was sent."""

import asyncio
import json

import pytest

from taskloom import ContextLimits, Message, NotFound, PlannerResult, Verdict, rule
from taskloom.testing import call, raw, say, use
from tests.harness.agents import journal, lookup, planner_of, start
from tests.harness.sql import sql
from tests.task_service.team import WAIT, pending_approval, spawn, team

LOOK = call(use("lookup", key="a"), use("lookup", key="b"))


def as_sent(request):
    return [
        (
            m["role"],
            m["content"] or "",
            [c["function"]["arguments"] for c in m.get("tool_calls", ())],
            m.get("tool_call_id"),
        )
        for m in request["messages"]
    ]


def as_read(task, turn):
    messages = task.conversation(turn).messages[:-1]
    return [
        (m.role, m.content, [c.arguments for c in m.tool_calls], m.tool_call_id) for m in messages
    ]


def assert_exact(task, requests):
    turns = range(1, task.conversation().turns + 1)
    assert task.conversation().exact and len(turns) == len(requests)
    assert sorted(as_read(task, turn) for turn in turns) == sorted(map(as_sent, requests))


def test_every_message_is_shown_once_and_whole(loom_on_each_database):
    instructions, query = "Rule. " * 2000, "Why? " * 1000
    run = start(loom_on_each_database, instructions=instructions)
    script = run.model.default(LOOK, say("done"))
    (task := run.client.submit("a", query)).result()
    shown = task.conversation()
    assert [(m.turn, m.role, m.step) for m in shown.messages] == [
        (1, "system", None), (1, "user", None), (1, "assistant", "model:0"),
        (2, "tool", "tool:0"), (2, "tool", "tool:1"), (2, "assistant", "model:1"),
    ]  # fmt: skip
    assert [m.content for m in shown.messages[:2]] == [instructions, query]
    assert shown.tools == ["lookup"] and shown.messages[-1].content == "done"
    assert [m.tool for m in shown.messages if m.role == "tool"] == ["lookup"] * 2
    assert task.conversation(2).messages == shown.messages
    assert_exact(task, script.requests)
    with pytest.raises(NotFound, match="2 model turns"):
        task.conversation(3)


@pytest.mark.parametrize("crashes", [False, True])
def test_it_follows_pruning_memory_steering_and_a_changed_context(loom, crashes):
    run = start(loom, context=ContextLimits(max_messages=10), budget={"max_iters": 20})
    run.model.script("first", say("Noted."))
    run.client.submit("a", "first", session_id="s").result()
    steps = [call(use("lookup", key=str(n)), gate="go" if n == 2 else None) for n in range(10)]
    script = run.model.script("second", *steps, say("done"))
    task = run.client.submit("a", "second", session_id="s", llm_context={"plan": "free"})
    script.reached(2)
    task.steer("Be brief.")
    task.change(llm_context={"plan": "paid"})
    if crashes:
        run.crash_at("commit_step.after_commit", 6)
    run.model.open("go")
    task.result()
    assert journal(task, "context.pruned") and run.crashes == crashes
    assert_exact(task, script.requests)
    everything = [m.content for m in task.conversation().messages]
    assert everything.count('"value-of-0"') == everything.count("Be brief.") == 1


def test_branches_keep_their_own_conversations(loom):
    async def solve(model, **_):
        async def talk(name):
            messages = [Message("user", name)]
            for turn in range(3):
                messages += [(await model.complete(messages)).message, Message("user", f"{turn}")]

        await asyncio.gather(*map(talk, "abc"))
        return PlannerResult(answer="done")

    run = start(loom, planner=planner_of(solve), budget={"max_iters": 9})
    script = run.model.default(lambda request: say(f"re {request['messages'][0]['content']}"))
    (task := run.client.submit("a", "job")).result()
    assert_exact(task, script.requests)


def test_a_refused_reply_and_one_that_a_person_has_released_are_exact(loom):
    @rule("output")
    def careful(subject):
        return Verdict.retry("No.") if subject.text == "rude" else Verdict.pause("Look.")

    run = start(loom, guardrails=[careful])
    script = run.model.default(say("rude"), say("kind"))
    task = run.client.submit("a", "job")
    run.client.approve(pending_approval(run).id)
    task.result()
    assert_exact(task, script.requests[-1:])


def test_a_fork_has_the_turns_that_it_kept(loom):
    run = start(loom)
    script = run.model.default(LOOK, say("done"))
    (origin := run.client.submit("a", "job")).result()
    (fork := origin.fork(1, instruction="Again.")).result()
    assert_exact(fork, [script.requests[0], script.requests[-1]])


def test_secrets_that_a_planner_puts_in_a_prompt_are_not_kept(loom):
    async def solve(model, **_):
        reply = await model.complete([Message("user", "x" * 3000 + " hunter2-hunter2")])
        return PlannerResult(answer=reply.text)

    run = start(loom, planner=planner_of(solve))
    run.model.default(say("done"))
    (task := run.client.submit("a", "job", tool_context={"token": "hunter2-hunter2"})).result()
    assert task.conversation().messages[0].content.endswith("x [REDACTED]")


def test_a_turn_stores_no_more_late_in_a_job_that_wakes_often(loom, monkeypatch):
    monkeypatch.setattr("taskloom_service.host.lingering.FROM_ATTEMPT", 1000)  # Each wake replays.
    run = loom(team())
    steps = [step for _ in range(10) for step in (call(spawn("part")), WAIT)]
    script = run.model.script("job", *steps, say("done"))
    run.model.script("part", say("ok", delay=0.02))
    (task := run.client.submit("lead", "job")).result()
    sizes = [len(json.dumps(turn["sent"])) for turn in journal(task, "model.replied")]
    assert task.get().attempt > 3 and max(sizes[1:]) < 80
    assert_exact(task, script.requests)


def test_turns_of_the_first_release_are_inferred_and_said_to_be(loom):
    run = start(loom, tools=[lookup], instructions="Help.")
    script = run.model.default(LOOK, say("done"))
    (task := run.client.submit("a", "job")).result()
    sql(run, "UPDATE journal SET data = json_remove(data, '$.sent') RETURNING seq")
    assert not task.conversation().exact and as_read(task, 2) == as_sent(script.requests[1])


def test_the_results_of_a_request_that_failed_come_last(loom):
    run = start(loom)
    run.model.default(LOOK, raw("{}", 400))
    (task := run.client.submit("a", "job")).wait()
    assert [(m.turn, m.step, m.tool) for m in task.conversation().messages[-2:]] == [
        (2, "tool:0", "lookup"), (2, "tool:1", "lookup"),
    ]  # fmt: skip
