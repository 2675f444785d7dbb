"""The clients against the real service."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from taskloom import Agent, App, AsyncClient, Client, TaskFailed, WaitTimeout
from taskloom.testing import call, say, use
from taskloom_contract.errors import Conflict, InvalidRequest, NotFound
from tests.harness.stack import PATIENCE_S


@pytest.fixture
def run(loom):
    return loom(App(agents=[Agent("a", llm="any")]))


async def test_many_async_waits_share_one_client(run):
    for n in range(20):
        run.model.script(f"job {n}", say(f"answer {n}", gate="go"))
    async with AsyncClient(run.client.url) as client:
        tasks = await asyncio.gather(*(client.submit("a", f"job {n}") for n in range(20)))
        results = asyncio.gather(*(task.result() for task in tasks))
        with pytest.raises(WaitTimeout):
            await tasks[0].wait(timeout=0.02)
        run.model.open("go")
        assert [result.answer for result in await results] == [f"answer {n}" for n in range(20)]
        streamed = [event async for event in tasks[0].events()]
        assert streamed == (await tasks[0].journal()).items
        fork = await tasks[0].fork(0)
        assert fork.id != tasks[0].id and (await fork.result()).answer == "answer 0"


def test_an_idempotency_key_finds_its_task_and_refuses_another_job(run):
    run.model.default(say("done"))
    first, again = (run.client.submit("a", "q", idempotency_key="bestellung-ü") for _ in "12")
    assert first.id == again.id
    with pytest.raises(Conflict):
        run.client.submit("a", "other", idempotency_key="bestellung-ü")


def test_refusals_keep_their_kind_and_code(run):
    with pytest.raises(InvalidRequest) as refused:
        run.client.submit("nobody", "q")
    assert refused.value.code == "unknown_agent"
    with pytest.raises(NotFound):
        list(run.client.task("nothing").events())


def test_a_cancelled_task_has_no_result(run):
    run.model.default(say("late", gate="never"))
    task = run.client.submit("a", "q")
    task.cancel()
    with pytest.raises(TaskFailed, match="was cancelled"):
        task.result()


@pytest.mark.parametrize("session_id", ["team/7?x#y", "..", "100% ü"])
def test_a_session_is_found_by_any_id(run, session_id):
    run.model.default(say("done"))
    task = run.client.submit("a", "q", session_id=session_id).wait()
    assert [turn.id for turn in run.client.session(session_id).turns] == [task.id]
    assert [session.id for session in run.client.sessions().items] == [session_id]


def test_a_wait_and_an_event_stream_outlive_restarts_of_the_api(stack):
    stack.worker()
    script = stack.model.script("job", call(use("lookup", key="a")), say("done", gate="go"))
    with Client(stack.url, retry_s=0) as client, ThreadPoolExecutor() as pool:
        task = client.submit("lead", "job")
        script.reached(1, PATIENCE_S)
        events = task.events()
        seen = [next(events)]
        rest, result = pool.submit(list, events), pool.submit(task.result, PATIENCE_S)
        try:
            for number in (signal.SIGKILL, signal.SIGTERM):
                stack.api.send_signal(number)
                stack.api.wait()
                stack.start_api()
        finally:
            stack.model.open("go")
        assert result.result().answer == "done"
        stored = [event for event in seen + rest.result() if event.id is not None]
        assert stored == task.journal(limit=500).items
