"""Tests that every planner must pass. Subclass `PlannerConformance` in a test module."""

import asyncio
import json
import re
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from taskloom.app import App
from taskloom.testing.steps import Reply, Request, call, say, use
from taskloom.testing.waiting import until
from taskloom_contract.resources import Task
from taskloom_contract.restrictions import Budget
from taskloom_planner.agent import Agent
from taskloom_planner.strategies.interface import Planner, PlannerResult
from taskloom_planner.strategies.registry import find_planner
from taskloom_planner.tools.definition import Tool, tool

if TYPE_CHECKING:
    from taskloom.client.handles import TaskHandle

_QUERY = "What is stored under key-{}?"
_ENDINGS = ("answer", "done", "finish", "complete")
_STEPS = {
    "model": ("complete",),
    "toolkit": ("execute_tool", "execute_calls"),
    "inbox": ("take", "drain"),
    "interaction": ("progress", "ask", "step"),
}


class PlannerConformance:
    """Runs `planner` on the real service, with a stand-in model and one tool, `lookup(key)`."""

    planner: ClassVar[Planner | str]
    tools: ClassVar[Sequence[Tool]] = ()
    """More tools, for a planner that calls its own by name."""
    steerable: ClassVar[bool] = True
    """False for a planner that takes no steering on purpose."""

    def reply(self, request: Request) -> Reply:
        """The stand-in model: it looks the key up once, and fills in any schema."""
        text = json.dumps(request["messages"])
        found = re.search(r"value-of-key-\d+", text)
        if not found and request.get("tools") and request.get("tool_choice") != "none":
            key = re.search(r"key-\d+", text)
            return call(use("lookup", key=key[0] if key else "key-0"))
        finding = f"Found {found[0]}" if found else "Look the key up"
        if wanted := request.get("response_format"):
            schema = wanted["json_schema"]["schema"]
            return say(json.dumps(_instance(schema, schema, finding, ended=bool(found))))
        return say(finding)

    def answer(self, question: Any) -> object:
        """What the person says to `interaction.ask`."""
        return "yes"

    def test_it_answers(self, loom: Any) -> None:
        run = _PlannerRun(self, loom)
        assert _answer(run.finish(run.submit()))

    def test_a_crash_after_every_step_repeats_none_and_changes_no_answer(self, loom: Any) -> None:
        run = _PlannerRun(self, loom)
        uncrashed = run.finish(run.submit())
        requests, lookups = len(run.script.requests), len(run.lookups)

        run.wrapper.armed = True
        crashed = run.finish(run.submit())
        assert _answer(crashed) == _answer(uncrashed), "The crashes changed the answer."
        assert len(run.script.requests) == 2 * requests, "The model was asked more or less often."
        assert len(run.lookups) == 2 * lookups, "The tool was run more or less often."
        assert crashed.attempt > uncrashed.attempt, "The planner took no step to crash after."

    def test_one_instance_keeps_its_tasks_apart(self, loom: Any) -> None:
        run = _PlannerRun(self, loom)
        run.wrapper.released.clear()
        tasks = [run.submit(number) for number in range(3)]
        until(lambda: run.wrapper.started == len(tasks), "all tasks have started")
        run.wrapper.released.set()
        answers = [_answer(run.finish(task)) for task in tasks]
        for text in [*answers, *map(json.dumps, run.script.requests)]:
            assert len(set(re.findall(r"key-\d+", text))) <= 1, (
                f"Two tasks are mixed in {text[:500]!r}. Keep a task's state in local variables."
            )

    def test_steering_reaches_the_model_once(self, loom: Any) -> None:
        if not self.steerable:
            import pytest

            pytest.skip("the planner takes no steering")
        run = _PlannerRun(self, loom)
        run.wrapper.released.clear()
        task = run.submit()
        until(lambda: run.wrapper.started, "the task has started")
        task.steer("Mind the gap")
        run.wrapper.released.set()
        _answer(run.finish(task))
        most = max((json.dumps(r).count("Mind the gap") for r in run.script.requests), default=0)
        assert most == 1, "Add what `inbox.take()` and `inbox.drain()` return to the conversation."


class _BlockAfterSteps(Planner):
    """Wraps a planner. When armed, it blocks after each new step, so that a test can crash it."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._passed = 0
        self.armed = False
        self.started = 0
        self.released = threading.Event()
        self.released.set()
        self.blocked = threading.Event()
        """Set when a new step has returned and no other is in flight: the moment to crash."""

    async def solve(self, **given: Any) -> PlannerResult:
        self.started += 1
        await asyncio.to_thread(self.released.wait, 30)
        if not self.armed:
            return await self._planner.solve(**given)
        done = in_flight = 0
        holding = False

        def watched(method: Callable[..., Any]) -> Callable[..., Any]:
            async def watch(*args: Any, **options: Any) -> Any:
                nonlocal done, in_flight, holding
                if not holding:
                    in_flight += 1
                    outcome = await method(*args, **options)
                    in_flight -= 1
                    # An empty read of the inbox, or an empty list of calls, does not count as a
                    # step.
                    done += outcome != []
                    if not holding and done <= self._passed:
                        return outcome
                    holding = True
                    if not in_flight:
                        self._passed = done
                        self.blocked.set()
                return await asyncio.Future()

            return watch

        for name, methods in _STEPS.items():
            for method in methods:
                setattr(given[name], method, watched(getattr(given[name], method)))
        return await self._planner.solve(**given)


class _PlannerRun:
    def __init__(self, suite: PlannerConformance, loom: Any) -> None:
        self.lookups: list[str] = []

        @tool(side_effects="read")
        async def lookup(key: str) -> str:
            """The value that is stored under a key."""
            self.lookups.append(key)
            return f"value-of-{key}"

        self._suite = suite
        self.wrapper = _BlockAfterSteps(find_planner(suite.planner))
        agent = Agent(
            "subject",
            llm="stand-in",
            tools=[lookup, *suite.tools],
            planner=self.wrapper,
            budget=Budget(max_iters=100),
        )
        self._loom = loom(App(agents=[agent]))
        self.script = self._loom.model.default(suite.reply)

    def submit(self, number: int = 0) -> "TaskHandle":
        task: TaskHandle = self._loom.client.submit("subject", _QUERY.format(number))
        return task

    def finish(self, task: "TaskHandle") -> Task:
        """Run the task to its end: crash the worker at each block, and answer each question."""

        def needs_us() -> Task | None:
            now = task.get()
            return now if now.ended or now.pause or self.wrapper.blocked.is_set() else None

        while not (now := until(needs_us, "the task takes its next step")).ended:
            if self.wrapper.blocked.is_set():
                self.wrapper.blocked.clear()
                self._loom.crash()
            else:
                assert now.pause and now.pause.resume_token, f"The task waits for {now.pause}."
                answer = self._suite.answer(now.pause.payload)
                self._loom.client.resume(now.pause.resume_token, answer)
        return now


def _answer(task: Task) -> str:
    assert task.status == "complete" and task.result, f"The task is {task.status}: {task.error}"
    return task.result.answer


def _instance(schema: dict[str, Any], root: dict[str, Any], text: str, *, ended: bool) -> object:
    """A small value that matches the schema. With `ended`, an enum gets a value such as "done"."""
    match schema:
        case {"$ref": str(path)}:
            return _instance(root["$defs"][path.rpartition("/")[2]], root, text, ended=ended)
        case {"anyOf": [first, *_]} | {"oneOf": [first, *_]}:
            return _instance(first, root, text, ended=ended)
        case {"const": value}:
            return value
        case {"enum": choices}:
            return next((c for c in choices if ended and c in _ENDINGS), choices[0])
        case {"type": "object"}:
            fields = {name: schema["properties"][name] for name in schema.get("required", ())}
            return {name: _instance(f, root, text, ended=ended) for name, f in fields.items()}
        case {"type": "array"}:
            item = _instance(schema.get("items", {}), root, text, ended=ended)
            return [item] * schema.get("minItems", 1)
        case {"type": "integer" | "number"}:
            return schema.get("minimum", 1)
        case {"type": "boolean"}:
            return ended
        case _:
            return text
