"""Counters of the events that this process has committed. Each event is counted in one process."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)

from taskloom_planner.catalog import Catalog
from taskloom_planner.providers.llm import LLM
from taskloom_service.db.states import ENDINGS
from taskloom_service.telemetry.events import TaskEvent

OTHER = "other"
# An MCP server names its tools only when a task runs, so they are bounded by number.
MAX_TOOLS = 500

_STEP_S = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160, 600)
_TASK_S = (0.01, 0.05, 0.25, 1, 2.5, 5, 15, 30, 60, 120, 300, 900, 3600, 21_600, 86_400)


class Counters:
    """An `Observer`. A label's value is a name from the app, or else `other`."""

    def __init__(self, catalog: Catalog) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self._agents = set(catalog.agents)
        self._queues = set(catalog.queues)
        self._models = set(_models_of(catalog))
        self._tools: set[str] = set()
        counter, histogram = partial(self._add, Counter), partial(self._add, Histogram)
        self._submitted = counter("tasks_submitted", "Tasks created, children included.", "agent")
        self._ended = counter("tasks_ended", "Tasks ended.", "agent", "status", "reason")
        self._recovered = counter("recoveries", "Tasks taken back from a dead worker.", "agent")
        self._calls = counter("model_calls", "Model calls by outcome.", "model", "outcome")
        self._tokens = counter("tokens", "Tokens paid for.", "agent", "model", "type")
        self._cost = counter("cost_usd", "Cost of models with a known price.", "agent", "model")
        self._cache_tokens = counter(
            "cache_tokens", "Input read from or written to prompt caches.", "agent", "model", "type"
        )
        self._unpriced = counter("unpriced_calls", "Calls with no known price.", "agent", "model")
        self._tier_saved = counter("tier_saved_usd", "What slower tiers saved.", "agent", "model")
        self._tool_calls = counter("tool_calls", "Tool calls by outcome.", "tool", "outcome")
        self._wait = histogram(
            "queue_wait_seconds", "From ready to running.", "queue", buckets=_TASK_S
        )
        self._duration = histogram(
            "task_duration_seconds", "From submitted to ended.", "agent", buckets=_TASK_S
        )
        self._step = histogram(
            "step_duration_seconds", "Model and tool steps.", "kind", "name", buckets=_STEP_S
        )
        # Prometheus sees no increase in a series whose first sample is already 1.
        for agent in self._agents:
            self._submitted(agent)
            self._recovered(agent)
            for reason, status in ENDINGS.items():
                self._ended(agent, status, reason)

    def __call__(self, event: TaskEvent) -> None:
        details: dict[str, Any] = dict(event.details)
        agent = _among(self._agents, event.agent)
        seconds = details["latency_ms"] / 1000 if "latency_ms" in details else None
        match event.type:
            case "tool.finished":
                tool = self._tool(details)
                self._tool_calls(tool, _outcome(details, "error")).inc()
                if seconds is not None:
                    self._step("tool", tool).observe(seconds)
            case "task.submitted":
                self._submitted(agent).inc()
            case "task.started":
                self._wait(_among(self._queues, event.queue)).observe(seconds or 0)
            case "task.ended":
                self._ended(agent, details["status"], details["finish_reason"]).inc()
                self._duration(agent).observe(seconds or 0)
            case "task.recovered":
                self._recovered(agent).inc()
            case "model.returned":
                # The call itself is counted when its task reads the reply.
                self._count_usage(agent, details)
            case _ if "usage" in details or event.type in ("model.failed", "model.refused"):
                self._count_call(details, seconds)
                self._count_usage(agent, details)

    def _count_call(self, details: dict[str, Any], seconds: float | None) -> None:
        if "model" in details:
            model = _among(self._models, details["model"])
            self._calls(model, _outcome(details, details.get("error_class"))).inc()
            was_at_hand = details.get("cached") or details.get("tier") in ("background", "batch")
            if seconds is not None and not was_at_hand:
                self._step("model", model).observe(seconds)

    def _count_usage(self, agent: str, details: dict[str, Any]) -> None:
        model, usage = _among(self._models, details.get("model")), details.get("usage", {})
        for kind in ("input", "output"):
            if (tokens := usage.get(f"{kind}_tokens", 0)) > 0:
                self._tokens(agent, model, kind).inc(tokens)
        if (cost := usage.get("cost_usd", 0)) > 0:
            self._cost(agent, model).inc(cost)
        if (tokens := usage.get("cache_read_tokens", 0)) > 0:
            self._cache_tokens(agent, model, "read").inc(tokens)
        if (tokens := usage.get("cache_write_tokens", 0)) > 0:
            self._cache_tokens(agent, model, "write").inc(tokens)
        if (calls := usage.get("unpriced_calls", 0)) > 0:
            self._unpriced(agent, model).inc(calls)
        if (saved := usage.get("tier_saved_usd", 0)) > 0:
            self._tier_saved(agent, model).inc(saved)

    def _tool(self, details: dict[str, Any]) -> str:
        # A call that ran nothing has no usage, and its name may be one that the model made up.
        if "usage" in details and len(self._tools) < MAX_TOOLS:
            self._tools.add(details["tool"])
        return _among(self._tools, details.get("tool"))

    def _add(self, kind: Any, name: str, text: str, *labels: str, **options: Any) -> Any:
        """A function from label values to their series. `labels` alone is several times slower."""
        metric = kind(f"taskloom_{name}", text, labels, registry=self.registry, **options)
        return cache(metric.labels)


def _among(known: set[str], name: object) -> str:
    return name if isinstance(name, str) and name in known else OTHER


def _outcome(details: dict[str, Any], failure: str | None) -> str | None:
    return failure if "error_class" in details else "cached" if details.get("cached") else "ok"


def _models_of(catalog: Catalog) -> Iterator[str]:
    def names(llms: Iterable[LLM | None]) -> Iterator[str]:
        for llm in filter(None, llms):
            yield llm.model
            yield from names(llm.fallbacks)

    for agent in catalog.with_models:
        yield from names([agent.llm, agent.short_term_memory.summarizer])
