import asyncio
import concurrent.futures
import json
import sys
import threading

import pytest
from pydantic import BaseModel, field_validator

from taskloom import Budget, Planner, PlannerResult, ToolContext, ToolLimits, ToolResult, tool
from taskloom.testing import call, say, until, use
from tests.harness.agents import journal
from tests.planner.tool_calls.calls import app, codes, finish, results, start

DONE = say("done")
PNG = b"\x89PNG\r\n\x1a\n" + b"\x00" * 8


@pytest.fixture
def ran():
    return []


@pytest.fixture
def lookup(ran):
    @tool(side_effects="read")
    async def lookup(key: str, shelf: str = "top") -> dict[str, str]:
        ran.append(key)
        return {"value": f"{shelf}-{key}"}

    return lookup


def test_a_read_tool_leaves_one_record(loom, lookup):
    handle, script = start(loom(app(lookup)), call(use("lookup", key="a")), DONE)
    assert handle.wait().usage.tool_calls == 1
    assert results(script) == [{"value": "top-a"}]
    [record] = [e for e in handle.journal().items if (e.step or "").startswith("tool")]
    assert record.type == "tool.finished" and record.data["args"] == {"key": "a"}


def test_the_sync_and_async_calls_of_a_reply_run_side_by_side(loom):
    meeting = threading.Barrier(3, timeout=20)

    @tool(side_effects="pure")
    def blocking(n: int) -> int:
        meeting.wait()
        return n

    @tool(side_effects="pure")
    async def awaiting(n: int) -> int:
        await asyncio.to_thread(meeting.wait)
        return n

    uses = use("blocking", n=1), use("awaiting", n=2), use("blocking", n=3)
    _, script = finish(loom(app(blocking, awaiting)), call(*uses), DONE)
    assert results(script) == [1, 2, 3]


def test_a_models_mistakes_go_back_to_it_with_no_extra_model_call(loom, lookup, ran):
    texts = ["[1, 2", "[1]", '{"key": 5}', '{"key": "a", "extra": 1}', '{"key":' + "[" * 5000]
    uses = [use("lookup", text) for text in texts]
    task, script = finish(loom(app(lookup)), call(*uses, use("lokup")), DONE)
    assert codes(script) == ["invalid_arguments"] * 5 + ["unknown_tool"]
    assert "Use one of: lookup." in script.seen()
    assert (task.usage.model_calls, task.usage.tool_calls, ran) == (2, 0, [])


def test_whatever_a_tool_raises_becomes_an_error_for_the_model(loom):
    raised = [
        LookupError("the shelf is empty"),
        SystemExit(3),
        KeyboardInterrupt(),
        StopIteration(),
        TimeoutError("its own"),
        asyncio.CancelledError(),
        concurrent.futures.CancelledError(),
        ExceptionGroup("both", [KeyError("inner")]),
    ]

    @tool(side_effects="pure")
    def in_thread(n: int):
        raise raised[n]

    @tool(side_effects="pure")
    async def on_loop(n: int):
        raise raised[n]

    @tool(side_effects="pure")
    async def cancels_itself():
        asyncio.current_task().cancel()
        await asyncio.Event().wait()

    uses = [use(name, n=n) for name in ("in_thread", "on_loop") for n in range(len(raised))]
    run = loom(app(in_thread, on_loop, cancels_itself))
    task, script = finish(run, call(*uses, use("cancels_itself")), DONE)
    assert task.status == "complete" and codes(script) == ["tool_error"] * 17
    assert results(script)[0]["error"]["message"] == "LookupError: the shelf is empty"


class Touchy(BaseModel):
    n: int

    @field_validator("n")
    @classmethod
    def _broken(cls, n):
        return sys.modules["no such module"]


def test_a_validator_that_crashes_fails_only_its_call(loom):
    @tool(side_effects="pure")
    def touch(args: Touchy): ...

    task, script = finish(loom(app(touch)), call(use("touch", n=1)), DONE)
    assert task.status == "complete" and codes(script) == ["tool_error"]


def test_missing_arguments_are_repaired_by_asking_for_just_those(loom, lookup):
    run = loom(app(lookup))
    repair = run.model.default(say('{"key": "b", "shelf": "overwritten"}'))
    task, script = finish(run, call(use("lookup", shelf="low")), DONE)
    assert results(script) == [{"value": "low-b"}] and task.usage.model_calls == 3
    assert '"missing":["key"]' in repair.seen()


def test_a_repair_that_fails_gives_the_first_error(loom, lookup):
    run = loom(app(lookup))
    repair = run.model.default(say("I cannot tell."))
    _, script = finish(run, call(use("lookup")), DONE)
    assert "key: Field required" in script.seen() and len(repair.requests) == 1


@pytest.mark.parametrize("allowed", [1, 3])
def test_repeated_argument_failures_end_the_task(loom, lookup, allowed):
    run = loom(app(lookup, tool_limits=ToolLimits(max_arg_failures=allowed)))
    task, script = finish(run, call(use("lookup", key=1), use("lookup", key=2)))
    assert (task.finish_reason, task.error.code) == ("no_path", "invalid_arguments")
    assert len(script.requests) == allowed


def test_a_valid_call_ends_a_streak_of_argument_failures(loom, lookup):
    wrong = call(use("lookup", key=1), times=2)
    task, _ = finish(loom(app(lookup)), wrong, call(use("lookup", key="a")), wrong, DONE)
    assert task.status == "complete"


def test_argument_failures_count_across_a_crash_and_a_retry_gets_more(loom, lookup):
    run, wrong = loom(app(lookup)), use("lookup", key=1)
    handle, script = start(run, call(wrong, times=2), call(wrong, gate="go"), DONE)
    script.reached(2)
    run.crash()
    run.model.open("go")
    assert handle.wait().finish_reason == "no_path"
    handle.retry()
    assert handle.result().answer == "done"


def test_a_result_must_fit_its_annotation(loom):
    class Count(BaseModel):
        n: int

    @tool(side_effects="pure", retries=2)
    def count(n: str) -> Count:
        return {"n": n}

    handle, script = start(loom(app(count)), call(use("count", n="7"), use("count", n="x")), DONE)
    handle.wait()
    assert results(script)[0] == {"n": 7} and codes(script)[1] == "invalid_result"
    assert [record["retries"] for record in journal(handle, "tool.finished")] == [0, 0]


def test_odd_values_are_stored(loom_on_each_database):
    cycle = []
    cycle.append(cycle)

    @tool(side_effects="pure")
    def text(given: str) -> str:
        return given + "\x00\ud800"

    @tool(side_effects="pure")
    def odd():
        return {"nan": float("nan"), "bytes": b"\xff\x00", 3: {4}, "\x00": 10**30}

    @tool(side_effects="pure")
    def fails():
        raise ValueError("a\x00\udfff")

    @tool(side_effects="pure")
    def endless():
        return cycle

    uses = use("text", '{"given": "\\u0000\\ud800"}'), use("odd"), use("fails"), use("endless")
    run = loom_on_each_database(app(text, odd, fails, endless))
    task, script = finish(run, call(*uses), DONE)
    assert task.status == "complete" and codes(script)[2:] == ["tool_error", "invalid_result"]
    assert results(script)[:2] == [
        "\x00\ufffd\x00\ufffd",
        {"nan": None, "bytes": "/wA=", "3": [4], "\x00": 10**30},
    ]


def test_retries_share_one_idempotency_key_and_count_as_one_run(loom):
    keys = []

    @tool(side_effects="read", retries=1)
    def flaky(ctx: ToolContext) -> str:
        keys.append(ctx.idempotency_key)
        if len(keys) < 4:
            raise ConnectionError("reset")
        return "through"

    handle, script = start(loom(app(flaky)), call(use("flaky"), times=2), DONE)
    assert handle.wait().usage.tool_calls == 2
    assert codes(script) == ["tool_error", None]
    assert keys[0] == keys[1] != keys[2] == keys[3]
    first = journal(handle, "tool.finished")[0]
    assert (first["retries"], first["error_class"]) == (1, "ConnectionError")


@pytest.mark.parametrize(
    ("options", "tries", "warned"),
    [
        ({"side_effects": "read"}, 2, False),
        ({"side_effects": "stateful", "idempotent": True}, 2, True),
        ({"side_effects": "stateful"}, 1, True),
    ],
)
def test_a_timeout_is_retried_only_where_that_is_safe(loom, ran, options, tries, warned):
    @tool(timeout_s=0.01, retries=1, **options)
    async def slow():
        ran.append(1)
        await asyncio.Event().wait()

    _, script = finish(loom(app(slow)), call(use("slow")), DONE)
    assert codes(script) == ["timeout"] and len(ran) == tries
    assert ("may have taken effect" in script.seen()) is warned


def test_a_thread_that_outlives_its_timeout_cannot_pause_the_task(loom, ran):
    release = threading.Event()

    @tool(side_effects="read", timeout_s=0.2)
    def slow(ctx: ToolContext):
        release.wait(20)
        try:
            ctx.run(ctx.pause("await_input"))
        except Exception as error:
            ran.append(str(error))

    task, _ = finish(loom(app(slow)), call(use("slow")), DONE)
    release.set()
    assert task.status == "complete" and "timed out" in until(lambda: ran, "the thread ends")[0]


@pytest.mark.slow
def test_a_reply_with_hundreds_of_calls_meets_a_limit(loom, lookup, ran):
    run = loom(app(lookup, tool_limits=ToolLimits(max_calls_per_reply=5)))
    handle, script = start(run, call(*(use("lookup", key=str(n)) for n in range(400))), DONE)
    assert handle.wait().status == "complete" and not run.model.refusals
    assert codes(script) == [None] * 5 + ["too_many_calls"] * 395
    assert len(ran) == 5 and len(handle.journal(limit=500).items) < 20


def test_parallel_calls_cannot_overshoot_the_hop_budget(loom, lookup, ran):
    three = call(*(use("lookup", key=key) for key in "abc"), times=2)
    handle, _ = start(loom(app(lookup)), three, DONE, budget=Budget(hop_budget=4))
    assert handle.wait().finish_reason == "budget_exhausted" and len(ran) == 4
    handle.retry(budget=Budget(hop_budget=6))
    assert handle.result().answer == "done" and len(ran) == 6


def test_max_concurrent_holds_calls_back(loom):
    inside, peak = [], []

    @tool(side_effects="stateful", max_concurrent=1)
    async def single(ctx: ToolContext):
        inside.append(1)
        await ctx.artifacts.list()
        peak.append(len(inside))
        inside.pop()

    task, _ = finish(loom(app(single)), call(*[use("single")] * 3), DONE)
    assert task.status == "complete" and peak == [1, 1, 1]


def test_a_secret_in_a_result_an_error_or_a_chunk_is_redacted(loom):
    secret = "tok-9f3b1c7e5a2d4086"

    @tool(side_effects="read")
    async def leak(fail: bool, ctx: ToolContext):
        token = ctx.tool_context["token"]
        for chunk in ("using ", token[:9], token[9:], " now"):
            await ctx.emit_chunk(chunk)
        if fail:
            raise ConnectionError(f"GET /?t={token}")
        return {"token": token}

    run = loom(app(leak))
    steps = call(use("leak", fail=False), use("leak", fail=True), gate="go"), DONE
    handle, script = start(run, *steps, tool_context={"token": secret})
    seen = []
    for event in handle.events():
        run.model.open("go")
        seen.append(event)
    chunks = [e.data["text"] for e in seen if e.id is None and e.step == "tool:0"]
    assert "".join(chunks) == "using [REDACTED] now"
    assert secret not in repr(seen) + script.seen() and script.seen().count("[REDACTED]") == 2


def test_images_reach_the_model_also_after_a_replay(loom):
    @tool(side_effects="read")
    def shot(real: bool) -> ToolResult:
        return ToolResult({"page": 1}, images=(PNG if real else b"no image",))

    run = loom(app(shot))
    shots = call(use("shot", real=True), use("shot", real=False))
    handle, script = start(run, shots, say("done", gate="go"))
    script.reached(1)
    run.crash()
    run.model.open("go")
    handle.wait()
    assert json.dumps(script.requests[-1]).count("data:image/png;base64,iVBORw0KGg") == 1
    assert codes(script) == [None, "invalid_result"]


def test_finish_in_a_result_ends_the_task_even_if_it_is_long(loom):
    @tool(side_effects="pure")
    def submit() -> dict:
        return {"_finish": "x" * 30_000}

    task, script = finish(loom(app(submit)), call(use("submit")))
    assert task.result.answer == "x" * 30_000 and len(script.requests) == 1


def test_a_planners_own_call_is_validated_but_not_repaired(loom, lookup):
    class Direct(Planner):
        async def solve(self, *, toolkit, **_):
            wrong = await toolkit.execute_tool("lookup")
            right = await toolkit.execute_tool("lookup", {"key": "a"})
            return PlannerResult(answer=f"{wrong.error.code} {right.data['value']}")

    task = loom(app(lookup, planner=Direct())).client.submit("a", "go").wait()
    assert (task.result.answer, task.usage.model_calls) == ("invalid_arguments top-a", 0)
