"""Pydantic AI's own suite for durable engines."""

import asyncio

import pytest
from pydantic_ai import UserError
from pydantic_ai.durable_exec.conformance import DurableEngineSuite, EngineRun

from taskloom import App, adopt
from taskloom_planner.adoption.pydantic_ai.durability import Durability
from taskloom_planner.providers.client import ModelClient
from tests.harness.sql import sql

pytestmark = pytest.mark.slow

UNITS = ("model.replied", "tool.finished", "step.finished")


class Engine:
    """A run is a task that fails at its very end, so that a retry recovers it."""

    name = "Taskloom"

    def __init__(self, loom):
        self._loom = loom
        self._outputs = []

    def durability(self):
        return Durability()

    async def run(self, agent, prompt):
        adopted = adopt(agent, name="a", side_effects={"*": "read"})
        converse = adopted.adapter.converse

        async def then_fail(*args):
            try:
                self._outputs.append((await converse(*args)).output)
            except UserError as error:
                self._outputs.append(error)
            raise RuntimeError("The run is over.")

        adopted.adapter.converse = then_fail
        self._run = await asyncio.to_thread(self._loom, App(agents=[adopted]))
        return await self._ended(await asyncio.to_thread(self._run.client.submit, "a", prompt))

    async def recover(self, run, *, after=None):
        task = self._run.client.task(run.id)
        if after is not None:
            last = (await self._units())[after - 1]["seq"]
            forget = f"UPDATE journal SET key = NULL WHERE seq > {last}"
            await asyncio.to_thread(sql, self._run, forget)
        await asyncio.to_thread(task.retry)
        return await self._ended(task)

    async def _ended(self, task):
        ended = await asyncio.to_thread(task.wait, timeout=30)
        assert self._outputs, ended.error
        return EngineRun(task.id, self._outputs.pop(), [row["key"] for row in await self._units()])

    async def _units(self):
        query = (
            f"SELECT seq, key FROM journal WHERE key IS NOT NULL AND type IN {UNITS} ORDER BY seq"
        )
        return await asyncio.to_thread(sql, self._run, query)


class TestTaskloom(DurableEngineSuite):
    pytestmark = pytest.mark.asyncio  # In place of anyio, which would run each test twice.

    @pytest.fixture
    def engine(self, loom, monkeypatch):
        monkeypatch.setattr(ModelClient, "is_scripted", False)
        monkeypatch.setenv("PYDANTIC_AI_REQUIRE_CONFORMANCE_EXTRAS", "1")  # Or it would skip.
        return Engine(loom)
