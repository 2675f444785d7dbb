"""Spans by OpenTelemetry's GenAI conventions. They hold names and numbers, and no payloads.

They wrap work that is really done, so a replayed step has none. While nothing records, each
function costs one check.
"""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from typing import TypeAlias
from urllib.parse import urlsplit

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace import Span, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Usage
from taskloom_contract.traceparent import current_traceparent, valid_traceparent
from taskloom_planner.journal import records
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Job
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import Record

_Attributes: TypeAlias = Mapping[str, str | int | float | None]
_Scope: TypeAlias = AbstractContextManager[Span]

_NO_SPAN = nullcontext(trace.INVALID_SPAN)
# Where the conventions' name for a provider is not Taskloom's.
_PROVIDERS = {
    "azure": "azure.ai.openai",
    "gemini": "gcp.gemini",
    "mistral": "mistral_ai",
    "xai": "x_ai",
}


def has_provider() -> bool:
    return not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)


def trace_for(agent: str, task_id: str, given: object) -> str | None:
    """What a new task's spans hang from: its caller's span, or else a root that is made here.

    Without one, each attempt would begin a trace of its own.
    """
    if (traceparent := valid_traceparent(given)) or not has_provider():
        return traceparent
    with _span(f"submit {agent}", SpanKind.PRODUCER, {"taskloom.task.id": task_id}, Context()):
        return current_traceparent()


def invoke_agent(job: Job, attempt: int, traceparent: str | None) -> _Scope:
    """One attempt. A task that waits is only a row, so no span stays open meanwhile."""
    if not has_provider():
        return _NO_SPAN
    carrier = {"traceparent": traceparent} if traceparent else {}
    attributes: _Attributes = {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": job.agent,
        "gen_ai.conversation.id": job.session_id,
        "taskloom.task.id": job.task_id,
        "taskloom.task.attempt": attempt,
        "taskloom.tenant.id": job.tenant_id,
    }
    parent = TraceContextTextMapPropagator().extract(carrier)
    return _span(f"invoke_agent {job.agent}", SpanKind.INTERNAL, attributes, parent)


def chat(provider: str | None, model: str, url: str, max_tokens: int | None) -> _Scope:
    if not trace.get_current_span().is_recording():
        return _NO_SPAN
    # A server of no known provider is named for the protocol that it speaks.
    provider = provider or "openai"
    attributes: _Attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": _PROVIDERS.get(provider, provider),
        "gen_ai.request.model": model,
        "server.address": urlsplit(url).hostname,
        "gen_ai.request.max_tokens": max_tokens,
    }
    return _span(f"chat {model}", SpanKind.CLIENT, attributes)


def execute_tool(name: str, step: StepKey) -> _Scope:
    if not trace.get_current_span().is_recording():
        return _NO_SPAN
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": name,
        "gen_ai.tool.type": "function",
        "taskloom.step": str(step),
    }
    return _span(f"execute_tool {name}", SpanKind.INTERNAL, attributes)


def note_usage(span: Span, usage: Usage) -> None:
    if not span.is_recording():
        return
    span.set_attribute("gen_ai.usage.input_tokens", usage.input_tokens)
    span.set_attribute("gen_ai.usage.output_tokens", usage.output_tokens)
    span.set_attribute("gen_ai.usage.cache_read.input_tokens", usage.cache_read_tokens)
    span.set_attribute("gen_ai.usage.cache_creation.input_tokens", usage.cache_write_tokens)
    if not usage.unpriced_calls:
        span.set_attribute("taskloom.cost_usd", usage.cost_usd)


def note_result(span: Span, record: Record) -> None:
    if isinstance(record, records.ToolFinished) and record.error:
        note_error(span, record.error_class or record.error.code)


def note_outcome(span: Span, outcome: str) -> None:
    span.set_attribute("taskloom.outcome", outcome)


def note_error(span: Span, kind: str) -> None:
    """Only the kind: a message may quote a payload."""
    span.set_attribute("error.type", kind)
    span.set_status(StatusCode.ERROR)


@contextmanager
def _span(
    name: str, kind: SpanKind, attributes: _Attributes, parent: Context | None = None
) -> Iterator[Span]:
    with _tracer(trace.get_tracer_provider()).start_as_current_span(
        name,
        parent,
        kind,
        {key: value for key, value in attributes.items() if value is not None},
        record_exception=False,
        set_status_on_exception=False,
    ) as span:
        try:
            yield span
        except Halted as halted:
            if isinstance(halted.halt, Failed):
                note_error(span, halted.halt.code)
            else:
                note_outcome(span, "suspended")
            raise
        except Exception as error:
            note_error(
                span, error.code if isinstance(error, TaskloomError) else type(error).__name__
            )
            raise
        except BaseException:
            note_outcome(span, "interrupted")
            raise


@lru_cache(maxsize=1)
def _tracer(provider: trace.TracerProvider) -> trace.Tracer:
    return provider.get_tracer("taskloom")
