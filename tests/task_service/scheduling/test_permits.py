"""A tool's cap holds for as long as a live worker runs the call, whatever happens to its task."""

import asyncio
import threading

import pytest

from taskloom import Agent, App, tool
from taskloom.testing import call, say, use
from taskloom_service.pubsub.bus import Bus
from taskloom_workers.runtime.runner import Runner
from tests.harness.agents import journal


class Scarce:
    """An app whose tool has one permit, and runs until `may_end` is set."""

    def __init__(self):
        self.calls = 0
        self.may_end = threading.Event()

        @tool(side_effects="read", max_concurrent=1)
        async def scarce() -> None:
            """Hold the permit."""
            self.calls += 1
            while not self.may_end.is_set():
                await asyncio.sleep(0.01)

        self.app = App(agents=[Agent("a", llm="any", tools=[scarce])])

    def occupy(self, run):
        run.model.default(call(use("scarce")), say("done"))
        holder = run.client.submit("a", "first")
        run.until(lambda: self.calls)
        return holder

    def assert_is_occupied(self, run):
        second = run.client.submit("a", "second")
        run.until(lambda: self.calls > 1 or second.get().status == "waiting")
        assert self.calls == 1
        self.may_end.set()
        assert second.result().answer == "done"

    def assert_is_passed_on_without_parking(self, run):
        second = run.client.submit("a", "second")
        run.until(lambda: journal(second, "model.replied"))
        self.may_end.set()
        assert second.result().answer == "done" and second.get().attempt == 1


def test_a_cancelled_call_counts_until_its_worker_has_heard(loom_on_each_database, monkeypatch):
    monkeypatch.setattr(Runner, "_interrupt", lambda runner, item: None)
    scarce = Scarce()
    run = loom_on_each_database(scarce.app, lease_s=60)
    scarce.occupy(run).cancel()
    scarce.assert_is_occupied(run)


@pytest.mark.slow
def test_a_permit_outlives_a_crash_of_the_database(loom, postgres, last_of_all):
    last_of_all.callback(postgres.drop, url := postgres.migrated())
    scarce = Scarce()
    run = loom(scarce.app, database_url=url, lease_s=60)
    scarce.occupy(run)
    postgres.crash()
    postgres.start()
    scarce.assert_is_occupied(run)


def test_a_caller_that_is_not_told_of_its_permit_finds_it_before_it_parks(loom, monkeypatch):
    monkeypatch.setattr("taskloom_service.scheduling.permits.news_for", lambda _: "lost")
    monkeypatch.setattr("taskloom_service.host.limits._PATIENCE_S", 1)
    scarce = Scarce()
    run = loom(scarce.app)
    scarce.occupy(run)
    scarce.assert_is_passed_on_without_parking(run)


def test_while_redis_is_away_a_caller_looks_for_its_permit_often(loom, monkeypatch):
    monkeypatch.setattr("taskloom_service.scheduling.permits.news_for", lambda _: "lost")
    monkeypatch.setattr("taskloom_service.host.limits._PATIENCE_S", 3600)
    scarce = Scarce()
    run = loom(scarce.app)
    scarce.occupy(run)
    monkeypatch.setattr(Bus, "connected", property(lambda _: False))
    scarce.assert_is_passed_on_without_parking(run)
