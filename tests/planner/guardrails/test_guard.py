import asyncio
import threading

import pytest

from taskloom import (
    Agent,
    App,
    BackgroundTasks,
    Guardrails,
    InvalidRequest,
    TaskloomError,
    ToolPolicy,
    Verdict,
    rule,
    tool,
    tool_allowlist,
)
from taskloom.testing import call, say, stall, use

KEY = "sk-" + "a1B2c3" * 5
LOOK, SEND = call(use("look", key="alpha")), call(use("send", to="bob"))


class Desk:
    """An agent with a read tool and an effect, and a record of what they were asked."""

    def __init__(self, loom, guardrails, **fields):
        self.ran = []

        @tool(side_effects="read")
        async def look(key: str) -> str:
            self.ran.append(key)
            return f"found {key}, card 4111"

        @tool(side_effects="external")
        async def send(to: str) -> str:
            self.ran.append(to)
            return "sent"

        policy = ToolPolicy(allowed_tools={"*", "send"})
        agent = Agent(
            "a", llm="any", tools=[look, send], tool_policy=policy, guardrails=guardrails, **fields
        )
        self.run = loom(App(agents=[agent]))
        self.client = self.run.client

    def start(self, *steps, query="q", **fields):
        self.script = self.run.model.default(*steps)
        self.task = self.client.submit("a", query, **fields)
        return self.task

    def approval(self):
        self.run.reaches(self.task, "paused")
        [approval] = self.client.approvals(status="pending").items
        return approval

    def events(self, type=None):
        return [e.data for e in self.task.journal(limit=500).items if type in (None, e.type)]


@pytest.fixture
def desk(loom):
    return lambda *rules, **fields: Desk(loom, list(rules), **fields)


def always(verdict, *stages, name="always", **options):
    return rule(*stages, name=name, **options)(lambda _: verdict)


class Held:
    """A slow rule that gives its verdict once it is let go."""

    def __init__(self, verdict, *stages):
        self.go, self.asked = threading.Event(), 0

        async def held(_):
            self.asked += 1
            while not self.go.is_set():
                await asyncio.sleep(0.005)
            return verdict

        self.rule = rule(*stages, slow=True)(held)


def test_rule_sees_each_stage_with_secrets_redacted(desk):
    seen = []
    at = desk(rule("input", "tool_call", "tool_result", "output")(seen.append))
    at.start(LOOK, say("done"), query=f"q {KEY}", user_id="u").result()
    assert [(s.stage, s.tool, s.value) for s in seen] == [
        ("input", None, "q [REDACTED]"),
        ("tool_call", "look", {"key": "alpha"}),
        ("tool_result", "look", "found alpha, card 4111"),
        ("output", None, "done"),
    ]
    assert {(s.agent, s.task_id, s.user_id) for s in seen} == {("a", at.task.id, "u")}


def test_agent_without_rules_journals_nothing_for_guardrails(desk):
    at = desk()
    at.start(LOOK, say("done")).result()
    assert not [e for e in at.task.journal().items if e.type.startswith("guardrail")]


@pytest.mark.parametrize(
    ("stage", "ran", "asked"),
    [
        ("input", [], 0),
        ("tool_call", [], 1),
        ("tool_result", ["alpha"], 1),
        ("output", ["alpha"], 2),
    ],
)
def test_stop_fails_the_task_and_nothing_more_runs(desk, stage, ran, asked):
    at = desk(always(Verdict.stop("no way"), stage))
    task = at.start(LOOK, say("done")).wait()
    assert (task.status, task.error.code) == ("failed", "guardrail")
    assert "no way" in task.error.message
    assert not (task.result and task.result.answer)
    assert (at.ran, len(at.script.requests)) == (ran, asked)
    assert (task.usage.tool_calls, task.usage.model_calls) == (len(ran), asked)
    assert at.events("guardrail.decided") == [
        {"rule": "always", "stage": stage, "verdict": "stop", "mode": "enforce", "reason": "no way"}
    ]


def test_passages_of_all_rules_are_masked_before_storage(desk):
    at = desk(
        always(Verdict.redact("4111", reason="saw 4111"), "tool_result", "output"),
        always(Verdict.redact("found"), "tool_result", "output"),
    )
    assert at.start(LOOK, say("found 4111!")).result().answer == "[REDACTED] [REDACTED]!"
    assert "[REDACTED] alpha, card [REDACTED]" in at.script.seen()
    assert "card 4111" not in str(at.events()) and "saw 4111" not in str(at.events())


def test_masked_arguments_are_what_the_tool_gets(desk):
    at = desk(always(Verdict.redact("lph"), "tool_call"))
    at.start(LOOK, say("done")).result()
    assert at.ran == ["a[REDACTED]a"]


def test_masked_query_stays_masked_in_later_turns(loom_on_each_database):
    at = Desk(loom_on_each_database, [always(Verdict.redact("4111"), "input")])
    at.start(say("noted"), query="card 4111", session_id="s").result()
    at.start(say("again"), query="which?", session_id="s").result()
    assert "card [REDACTED]" in at.script.seen() and "4111" not in at.script.seen()


@pytest.mark.parametrize(("stage", "ran"), [("tool_call", []), ("tool_result", ["alpha"])])
def test_retry_gives_the_model_feedback_in_place_of_a_result(desk, stage, ran):
    at = desk(always(Verdict.retry("try another way"), stage))
    at.start(LOOK, say("done")).result()
    assert at.ran == ran
    assert "try another way" in at.script.seen() and "4111" not in at.script.seen()


def test_retry_makes_the_model_answer_again(desk):
    at = desk(rule("output")(lambda s: Verdict.retry("be polite") if s.text == "no" else None))
    answer = at.start(lambda request: say("sorry" if "be polite" in str(request) else "no"))
    assert answer.result().answer == "sorry"
    assert at.task.get().usage.model_calls == 2


def test_strictest_verdict_wins(desk):
    verdicts = [Verdict.redact("x"), Verdict.pause("look at it"), Verdict.retry("again")]
    at = desk(*(always(verdict, "tool_call") for verdict in verdicts))
    at.start(SEND, say("done"))
    approval = at.approval()
    assert (approval.reason, approval.tool, approval.args) == ("guardrail", "send", {"to": "bob"})
    assert "look at it" in approval.detail and at.ran == []
    at.client.approve(approval.id, args={"to": "eve"})
    assert at.task.result().answer == "done" and at.ran == ["eve"]


@pytest.mark.parametrize("stage", ["input", "tool_call", "tool_result", "output"])
def test_approval_after_a_crash_repeats_no_work_and_counts_it_once(desk, stage):
    verdicts = iter([Verdict.pause("check")])
    at = desk(rule(stage, name="once")(lambda _: next(verdicts, Verdict.stop("asked twice"))))
    at.start(SEND, say("done"))
    approval = at.approval()
    at.run.crash()
    at.client.approve(approval.id)
    assert at.task.result().answer == "done"
    usage = at.task.get().usage
    assert (at.ran, at.script.steps) == (["bob"], [0, 1])
    assert (usage.tool_calls, usage.model_calls, usage.turns) == (1, 2, 2)


@pytest.mark.parametrize("stage", ["input", "tool_result", "output"])
def test_an_edit_of_what_is_held_is_refused_and_it_stays_held(desk, stage):
    at = desk(always(Verdict.pause("check"), stage))
    at.start(LOOK, say("done"))
    approval = at.approval()
    with pytest.raises(InvalidRequest, match="no arguments to edit"):
        at.client.approve(approval.id, args={stage: "edited"})
    assert not approval.editable and at.client.approval(approval.id).status == "pending"


def test_denied_result_is_withheld_from_the_model(desk):
    at = desk(always(Verdict.pause("check"), "tool_result"))
    at.start(LOOK, say("done"))
    approval = at.approval()
    assert approval.args == {"tool_result": "found alpha, card 4111"}
    at.client.deny(approval.id, feedback="not for you")
    at.task.result()
    assert "not for you" in at.script.seen() and "4111" not in at.script.seen()


@pytest.mark.parametrize("stage", ["input", "output"])
def test_denied_query_or_answer_stops_the_task(desk, stage):
    at = desk(always(Verdict.pause("check"), stage))
    at.start(say("done"))
    at.client.deny(at.approval().id)
    assert at.task.wait().error.code == "guardrail"


def broken(_):
    raise ValueError(f"bad key {KEY}")


async def endless(_):
    await asyncio.Event().wait()


async def cancelled(_):
    raise asyncio.CancelledError


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize(
    ("check", "said"),
    [
        (broken, "ValueError: bad key [REDACTED]"),
        (endless, "no verdict within 0.2 s"),
        (cancelled, "CancelledError"),
        (lambda _: next(iter(())), "StopIteration"),
        (lambda _: True, "returned bool"),
    ],
)
def test_faulty_rule_fails_closed(desk, check, said, slow):
    at = desk(rule("input", slow=slow, timeout_s=0.2 if check is endless else 30)(check))
    task = at.start(SEND, say("done")).wait()
    assert (task.error.code, at.ran) == ("guardrail", [])
    assert said in task.error.message


@pytest.mark.parametrize("slow", [False, True])
def test_retry_after_a_rules_outage_asks_it_again_and_repeats_no_effect(desk, slow):
    down = [True]
    at = desk(rule("tool_result", slow=slow)(lambda s: broken(s) if down else None))
    assert at.start(SEND, say("done")).wait().status == "failed"
    down.clear()
    at.task.retry()
    assert (at.task.result().answer, at.ran) == ("done", ["bob"])


@pytest.mark.parametrize("slow", [False, True])
def test_shadow_rules_only_report(desk, slow):
    at = desk(
        always(Verdict.stop("would stop"), "tool_result", mode="shadow", slow=slow),
        always(Verdict.redact("done"), "output", mode="shadow", slow=slow),
        rule("input", mode="shadow", slow=slow)(broken),
    )
    assert at.start(SEND, say("done")).result().answer == "done"
    assert sorted(
        (e["stage"], e["verdict"], e["mode"]) for e in at.events("guardrail.decided")
    ) == [
        ("input", "stop", "shadow"),
        ("output", "redact", "shadow"),
        ("tool_result", "stop", "shadow"),
    ]


def test_slow_rule_lets_reads_go_on_and_stops_the_effect(desk):
    held = Held(Verdict.stop("injection"), "input")
    at = desk(held.rule)
    at.start(LOOK, SEND, say("done"))
    at.run.until(lambda: at.task.get().usage.model_calls == 2)
    held.go.set()
    assert (at.task.wait().error.code, at.ran) == ("guardrail", ["alpha"])


def test_slow_rule_is_awaited_before_a_child_starts(desk):
    held = Held(Verdict.stop("injection"), "input")
    at = desk(held.rule, background_tasks=BackgroundTasks())
    at.start(call(use("tasks_spawn", query="child")), say("done"))
    at.run.until(lambda: at.task.get().usage.model_calls == 1)
    held.go.set()
    assert at.task.wait().error.code == "guardrail"
    assert at.client.tasks(parent_id=at.task.id).items == []


def test_slow_check_outlives_a_crash_and_holds_back_the_end(desk):
    held = Held(Verdict.stop("injection"), "tool_result")
    at = desk(held.rule)
    at.start(LOOK, say("done"))
    at.run.until(lambda: at.task.get().usage.model_calls == 2)
    at.run.crash()
    at.run.until(lambda: held.asked == 2)
    held.go.set()
    task = at.task.wait()
    assert (task.error.code, at.ran, at.script.steps) == ("guardrail", ["alpha"], [0, 1])
    assert not (task.result and task.result.answer)


def test_slow_verdict_takes_effect_at_the_next_step(desk):
    held = Held(Verdict.stop("injection"), "input")
    at = desk(held.rule)
    at.start(call(use("look", key="alpha"), gate="go"), say("done"))
    at.script.reached(0)
    held.go.set()
    at.run.until(lambda: at.events("guardrail.decided"))
    at.run.model.open("go")
    assert (at.task.wait().error.code, at.ran) == ("guardrail", [])


@pytest.mark.parametrize("approve", [True, False])
def test_slow_pause_asks_a_person_before_the_effects(desk, approve):
    held = Held(Verdict.pause("odd"), "input")
    at = desk(held.rule)
    at.start(call(use("send", to="bob"), use("send", to="eve")), say("done"))
    at.run.until(lambda: at.task.get().usage.model_calls == 1)
    held.go.set()
    (at.client.approve if approve else at.client.deny)(at.approval().id)
    assert at.task.wait().status == ("complete" if approve else "failed")
    assert (sorted(at.ran), held.asked) == (["bob", "eve"] if approve else [], 1)


def test_late_redaction_stops_the_task(desk):
    at = desk(always(Verdict.redact("4111"), "tool_result", slow=True))
    assert "came too late" in at.start(LOOK, say("done")).wait().error.message


def test_slow_rule_may_still_redact_the_answer(desk):
    at = desk(always(Verdict.redact("4111"), "output", slow=True))
    assert at.start(say("is 4111")).result().answer == "is [REDACTED]"


def test_steering_is_masked_or_dropped(desk):
    @rule("input")
    def screen(subject):
        return Verdict.retry("rude") if "fool" in subject.text else Verdict.redact("4111")

    at = desk(screen)
    at.start(call(use("look", key="a"), gate="go"), say("done"))
    at.script.reached(0)
    at.task.steer("you fool")
    at.task.steer("use 4111 now")
    at.run.model.open("go")
    at.task.result()
    assert "use [REDACTED] now" in at.script.seen() and "fool" not in at.script.seen()


@pytest.mark.parametrize(("mode", "streams"), [("enforce", False), ("shadow", True)])
def test_answer_streams_only_if_no_rule_can_refuse_it(desk, mode, streams):
    at = desk(always(None, "output", mode=mode))
    events = at.start(
        call(use("look", key="a"), gate="go"), stall("one ", "two", gate="go")
    ).events()
    next(events)
    at.run.model.open("go")
    assert any(event.id is None and "one" in str(event.data) for event in events) is streams


@pytest.mark.parametrize(("otherwise", "status"), [("stop", "failed"), ("retry", "complete")])
def test_allowlist_refuses_other_tools(desk, otherwise, status):
    at = desk(tool_allowlist("lo*", otherwise=otherwise))
    assert (at.start(LOOK, SEND, say("done")).wait().status, at.ran) == (status, ["alpha"])


def test_tool_job_is_guarded_too(desk):
    at = desk(tool_allowlist("look"))
    task = at.client.submit("a", tool="send", args={"to": "bob"}).wait()
    assert (task.error.code, at.ran) == ("guardrail", [])


def test_guarded_task_can_be_forked(desk):
    at = desk(always(None, "input", "tool_result"), always(None, "input", slow=True))
    at.start(LOOK, say("done")).result()
    assert at.task.fork(1).result().answer == "done"
    assert at.ran == ["alpha"]


@pytest.mark.slow
def test_crash_at_any_commit_loses_no_slow_stop(desk):
    rules = always(None, "input"), always(Verdict.stop("no"), "tool_result", slow=True)
    at = desk(*rules)
    for nth in range(1, 13):
        at.run.crash_at("commit_step.*", nth)
        assert at.start(LOOK, SEND, say("done")).wait().error.code == "guardrail"
    assert "bob" not in at.ran and at.run.crashes >= 8


@pytest.mark.parametrize("shapes", [True, False])
def test_secrets_reach_neither_the_model_nor_the_journal(loom, shapes):
    at = Desk(loom, Guardrails(redact_secrets=shapes))
    steps = call(use("look", key="hunter2-hunter2")), say(f"{KEY} hunter2-hunter2")
    answer = at.start(*steps, tool_context={"db": "hunter2-hunter2"}).result().answer
    assert answer == f"{'[REDACTED]' if shapes else KEY} [REDACTED]"
    assert "hunter2" not in str([at.events(), at.script.requests])
    assert (KEY in str(at.events())) is not shapes


@pytest.mark.parametrize(
    "declare",
    [
        lambda: rule(broken),
        lambda: rule("answer")(broken),
        lambda: rule("input", timeout_s=0)(broken),
        lambda: tool_allowlist(["a", "b"]),
        lambda: tool_allowlist("a", otherwise="allow"),
    ],
)
def test_wrong_rule_is_a_clear_error(declare):
    with pytest.raises(TaskloomError):
        declare()


def test_undecorated_function_is_refused_with_the_remedy():
    with pytest.raises((TaskloomError, ValueError), match="@rule"):
        Agent("a", llm="any", guardrails=[broken])
