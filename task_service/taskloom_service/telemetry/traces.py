"""Exporting spans as the standard `OTEL_*` variables say, unless the app has its own provider."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from typing import Any

from opentelemetry import trace

from taskloom_contract.errors import ConfigError
from taskloom_planner.spans import has_provider

_FLUSH_S = 5
_OTLP = {"http/protobuf": "otlp_proto_http", "grpc": "otlp_proto_grpc"}


@contextmanager
def exporting_traces(service_name: str) -> Iterator[None]:
    """Leaving sends the spans that are left: a worker ends without Python's exit handlers."""
    if not has_provider() and (names := _exporter_names()):
        trace.set_tracer_provider(_provider(service_name, names))
    try:
        yield
    finally:
        if flush := getattr(trace.get_tracer_provider(), "force_flush", None):
            # The SDK ignores the timeout of a flush, and a collector may be down.
            flushing = threading.Thread(target=flush, name="flush", daemon=True)
            flushing.start()
            flushing.join(_FLUSH_S)


def _exporter_names() -> list[str]:
    """Unlike the SDK, export nothing until an exporter or an endpoint is named."""
    if _variable("OTEL_SDK_DISABLED").lower() == "true":
        return []
    listed = _variable("OTEL_TRACES_EXPORTER") or ("otlp" if _otlp("ENDPOINT") else "none")
    names = [name for part in listed.split(",") if (name := part.strip()) not in ("", "none")]
    protocol = _otlp("PROTOCOL") or "http/protobuf"
    if "otlp" in names and protocol not in _OTLP:
        raise ConfigError(
            f"OTEL_EXPORTER_OTLP_PROTOCOL cannot be {protocol!r}. Use http/protobuf or grpc."
        )
    return [_OTLP[protocol] if name == "otlp" else name for name in names]


def _provider(service_name: str, names: list[str]) -> trace.TracerProvider:
    try:
        from opentelemetry.sdk.resources import OTELResourceDetector, Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        raise ConfigError(
            "The OTEL_* variables ask for traces, and the OpenTelemetry SDK is not installed. "
            "Install Taskloom with its `otel` extra, or set OTEL_SDK_DISABLED=true."
        ) from None
    named = "service.name" in OTELResourceDetector().detect().attributes
    resource = Resource.create({} if named else {"service.name": service_name})
    try:
        provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        for name in names:
            provider.add_span_processor(BatchSpanProcessor(_exporter(name)))
    except ValueError as error:
        raise ConfigError(f"An OTEL_* variable is not valid: {error}. Correct it.") from None
    return provider


def _exporter(name: str) -> Any:
    installed = entry_points(group="opentelemetry_traces_exporter")
    if name not in installed.names:
        raise ConfigError(
            f"The trace exporter {name!r} is not installed. Install its package, or set "
            f"OTEL_TRACES_EXPORTER to one of: {', '.join(sorted(installed.names))}."
        )
    return installed[name].load()()


def _otlp(option: str) -> str:
    for_traces = _variable(f"OTEL_EXPORTER_OTLP_TRACES_{option}")
    return for_traces or _variable(f"OTEL_EXPORTER_OTLP_{option}")


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
