import pytest

from taskloom import Confirmation, Decision, ToolPolicy, Verdict, rule, tool
from taskloom.testing import call, say, use
from tests.planner.tool_calls.calls import app, approvals, codes, finish, paused, results, start

DONE = say("done")


@pytest.fixture
def sent():
    return []


@pytest.fixture
def mailer(sent):
    @tool(side_effects="external")
    def mail(to: str) -> str:
        sent.append(to)
        return "sent"

    @tool(side_effects="read")
    def look() -> str:
        sent.append("looked")
        return "seen"

    def mailer(guardrails=(), **rules):
        policy = ToolPolicy(allowed_tools={"*", "mail"})
        confirmation = Confirmation(**{"always": ["mail"], **rules})
        return app(mail, look, tool_policy=policy, confirmation=confirmation, guardrails=guardrails)

    return mailer


def test_parallel_calls_with_one_id_get_an_approval_each_and_none_runs_twice(loom, mailer, sent):
    run = loom(mailer())
    uses = use("mail", to="sales"), use("mail", to="press"), use("look")
    handle, script = start(run, call(*uses, call_id="same"), DONE)
    asked = {approval.args["to"]: approval.id for approval in approvals(run, 2)}
    paused(handle)
    run.client.approve(asked["sales"], args={"to": "support"})
    run.crash()
    run.client.deny(asked["press"], feedback="not before Monday")
    assert handle.result().answer == "done" and sorted(sent) == ["looked", "support"]
    assert codes(script) == [None, "denied", None] and "not before Monday" in script.seen()
    assert script.steps == [0, 1] and not run.model.refusals


def test_a_turn_that_is_cancelled_at_an_approval_leaves_no_unanswered_call(loom, mailer, sent):
    run = loom(mailer())
    handle, _ = start(run, call(use("mail", to="x"), use("look")), session_id="s")
    paused(handle)
    handle.cancel()
    task, _ = finish(run, DONE, query="next", session_id="s")
    assert task.status == "complete" and not run.model.refusals and sent == ["looked"]


def test_nobody_is_asked_about_invalid_arguments(loom, mailer):
    run = loom(mailer())
    _, script = finish(run, call(use("mail", to=5)), DONE)
    assert codes(script) == ["invalid_arguments"] and not run.client.approvals().items


@rule("tool_call")
def no_rivals(call):
    return Verdict.retry("not to rivals") if "rival" in call.text else None


def test_edited_arguments_meet_validation_and_guardrails(loom, mailer, sent):
    edits = {"a": {"to": 5}, "b": {"to": "rival"}}
    run = loom(
        mailer([no_rivals], callback=lambda r: Decision(approve=True, args=edits[r.args["to"]]))
    )
    _, script = finish(run, call(use("mail", to="a"), use("mail", to="b")), DONE)
    assert codes(script) == ["invalid_arguments", "guardrail"] and sent == []


def test_an_edit_outranks_what_a_guardrail_approval_showed(loom, mailer, sent):
    ask = rule("tool_call", name="ask")(lambda c: Verdict.pause("?") if "old" in c.text else None)
    run = loom(mailer([ask], callback=lambda _: Decision(approve=True, args={"to": "new"})))
    handle, _ = start(run, call(use("mail", to="old")), DONE)
    run.client.approve(approvals(run)[0].id)
    assert handle.wait().status == "complete" and sent == ["new"]


def test_an_expired_approval_denies(loom, mailer, sent):
    run = loom(mailer(expires_in_s=0.05))
    _, script = finish(run, call(use("mail", to="x")), DONE)
    assert codes(script) == ["denied"] and "in time" in script.seen() and sent == []


async def refuses(request):
    return Decision(approve=False, feedback=f"no mail to {request.args['to']}")


@pytest.mark.parametrize(
    ("callback", "told"),
    [
        (lambda _: True, "sent"),
        (lambda _: False, "was denied"),
        (refuses, "no mail to x"),
        (lambda _: 1 / 0, "failed with ZeroDivisionError"),
        (lambda _: "no", "failed with TypeError"),
    ],
)
def test_a_callback_decides_in_place_of_a_person(loom, mailer, sent, callback, told):
    _, script = finish(loom(mailer(callback=callback)), call(use("mail", to="x")), DONE)
    assert told in str(results(script)) and sent == (["x"] if told == "sent" else [])


@pytest.mark.slow
def test_a_callback_is_asked_once_however_often_its_call_resumes(loom):
    asked = []

    @tool(side_effects="read")
    async def wait(ctx):
        return await ctx.pause("await_input")

    rules = Confirmation(default="confirm", callback=lambda request: not asked.append(request))
    run = loom(app(wait, confirmation=rules))
    handle, _ = start(run, call(use("wait")), DONE, user_id="u")
    run.client.resume(paused(handle).resume_token)
    handle.wait()
    assert [(r.tool, r.task_id, r.user_id) for r in asked] == [("wait", handle.id, "u")]


@pytest.mark.parametrize("approve", [True, False])
def test_an_effect_whose_result_a_guardrail_holds_does_not_run_again(loom, mailer, sent, approve):
    hold = rule("tool_result", name="hold")(lambda _: Verdict.pause("look first"))
    run = loom(mailer([hold], always=[]))
    handle, script = start(run, call(use("mail", to="x")), DONE)
    [asked] = approvals(run)
    (run.client.approve if approve else run.client.deny)(asked.id)
    assert handle.wait(30).usage.tool_calls == 1 and sent == ["x"]
    assert codes(script) == [None if approve else "guardrail"]


def test_a_tool_job_from_the_api_is_confirmed_too(loom, mailer, sent):
    run = loom(mailer())
    handle = run.client.submit("a", tool="mail", args={"to": "x"})
    run.client.deny(approvals(run)[0].id, feedback="never")
    task = handle.wait()
    assert task.error.code == "tool_failed" and "never" in task.error.message and sent == []


def test_an_edit_of_a_guardrails_approval_is_judged_too(loom):
    paid = []

    @tool(side_effects="stateful")
    def transfer(cents: int) -> None:
        paid.append(cents)

    @rule("tool_call")
    def capped(call):
        return Verdict.retry("Too much.") if call.value["cents"] > 100 else Verdict.pause("Look.")

    run = loom(app(transfer, guardrails=[capped]))
    handle, script = start(run, call(use("transfer", cents=5), use("transfer", cents=6)), DONE)
    for asked in approvals(run, 2):
        run.client.approve(asked.id, args={"cents": 500 if asked.args["cents"] == 5 else 50})
    handle.wait()
    assert paid == [50] and codes(script) == ["guardrail", None]
