"""A signal is never lost, and never taken twice."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from taskloom import App, Client, Conflict, NotFound, Overloaded, WaitTimeout, workflow
from taskloom_service.auth.keys import create_key
from taskloom_service.scheduling.retention import clear_litter
from tests.harness.workflows import count, output_of, waits_for


@workflow
async def waiter(timeout_s: float | None, ctx):
    with suppress(WaitTimeout):
        return await ctx.wait_for("go", timeout_s)


@workflow
async def collector(wanted: int, ctx):
    return [await ctx.wait_for("go") for _ in range(wanted)]


APP = App(agents=[waiter, collector])


@pytest.fixture
def run(loom_on_each_database):
    return loom_on_each_database(APP, skip_time=False)


def unclaimed(run):
    return sorted(s.payload for s in run.client.signals(status="unclaimed", limit=500).items)


def test_signals_are_taken_oldest_first_whether_early_or_late(run):
    for number in range(3):
        run.client.signal("go", number)
    task = run.client.submit("collector", input=4)
    waits_for(run, task, "go")
    run.client.signal("go", 3)
    run.client.signal("go", 4)
    assert output_of(task) == [0, 1, 2, 3] and unclaimed(run) == [4]
    assert count(run, "signal_waits") == 0


def test_a_signal_for_one_task_or_tenant_reaches_no_other(run):
    first, second = run.client.submit("waiter"), run.client.submit("waiter")
    waits_for(run, first, "go")
    run.client.signal("go", "own", task_id=second.id)
    assert output_of(second) == "own"
    keys = [run.call(create_key(run.service.store, t, ["*"], None)) for t in ("default", "other")]
    with Client(run.url, keys[0]) as ours, Client(run.url, keys[1]) as theirs:
        foreign = theirs.signal("go", "foreign")
        with pytest.raises(NotFound):
            theirs.signal("go", task_id=first.id)
        with pytest.raises(NotFound):
            ours.delete_signal(foreign.id)
        ours.signal("go", "ours")
        assert output_of(ours.task(first.id)) == "ours"
        assert [signal.payload for signal in theirs.signals().items] == ["foreign"]


def test_an_id_counts_once_even_after_its_signal_was_taken(run):
    task = run.client.submit("waiter")
    sent = run.client.signal("go", 1, task_id=task.id, id="event")
    output_of(task)
    again = run.client.signal("go", 1, task_id=task.id, id="event")
    assert (again.id, again.taken_by) == (sent.id, task.id) and unclaimed(run) == []
    with pytest.raises(Conflict, match="another signal"):
        run.client.signal("go", 2, id="event")
    with pytest.raises(Conflict, match="is complete"):
        run.client.signal("go", task_id=task.id)
    with pytest.raises(Conflict, match="cannot be undone"):
        run.client.delete_signal(sent.id)


@pytest.mark.parametrize(("sent_after_s", "outcome"), [(50, ("sent", [])), (70, (None, ["sent"]))])
def test_what_counts_is_when_it_was_sent_and_not_when_a_worker_comes(run, sent_after_s, outcome):
    task = run.client.submit("waiter", input=60)
    waits_for(run, task, "go")
    task.pause()
    run.skip(sent_after_s)
    run.client.signal("go", "sent")
    run.skip(100)
    task.resume()
    assert (output_of(task), unclaimed(run)) == outcome


@pytest.mark.parametrize("seed", range(2))
def test_signals_race_with_waiters_timeouts_cancels_and_crashes(run, seed):
    rng = random.Random(seed)

    def one(number, timeout_s, pause_s, cancel):
        task = run.client.submit("waiter", input=timeout_s)
        time.sleep(pause_s)
        run.client.signal("go", number)
        if cancel:
            task.cancel()
        return task.wait(60)

    plans = [(n, rng.random() / 5, rng.random() / 4, rng.random() < 0.4) for n in range(80)]
    run.crash_at("*", rng.randint(20, 100))
    with ThreadPoolExecutor(8) as pool:
        tasks = list(pool.map(lambda plan: one(*plan), plans))
    taken = [task.result.output for task in tasks if task.status == "complete"]
    assert sorted([*(n for n in taken if n is not None), *unclaimed(run)]) == [*range(80)]


def test_no_waiter_is_left_asleep_beside_a_signal(run):
    def one(number):
        task = run.client.submit("waiter")
        time.sleep(number % 5 / 300)
        run.client.signal("go", number)
        return task

    with ThreadPoolExecutor(8) as pool:
        assert sorted(map(output_of, list(pool.map(one, range(60))))) == [*range(60)]


def test_a_signal_survives_a_crash_at_every_point(loom):
    run, nth = loom(APP), 0
    while run.crashes == nth:
        nth += 1
        run.crash_at("*", nth)
        task = run.client.submit("collector", input=2)
        run.client.signal("go", "early")
        waits_for(run, task, "go")
        run.client.signal("go", "late")
        assert output_of(task) == ["early", "late"] and unclaimed(run) == []
    assert nth > 10


def test_unclaimed_signals_have_a_bound_and_a_lifetime(loom_on_each_database):
    run = loom_on_each_database(APP, max_signals=2, keep_signals_days=1)
    first = run.client.signal("go", 1)
    run.client.signal("go", 2)
    with pytest.raises(Overloaded, match="TASKLOOM_MAX_SIGNALS"):
        run.client.signal("go", 3)
    run.client.delete_signal(first.id)
    run.until(lambda: _is_accepted(run, 3))
    run.skip(86_401)
    assert output_of(run.client.submit("waiter", input=1)) is None and unclaimed(run) == []
    run.call(clear_litter(run.service.store.db))
    assert count(run, "signals") == count(run, "signal_offers") == 0


def _is_accepted(run, payload):
    with suppress(Overloaded):
        return run.client.signal("go", payload)
