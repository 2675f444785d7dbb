import os
import sys

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from taskloom_contract.errors import ConfigError
from taskloom_service.telemetry.traces import exporting_traces


@pytest.fixture
def provider_for(monkeypatch):
    for name in [name for name in os.environ if name.startswith("OTEL_")]:
        monkeypatch.delenv(name)
    made = []
    monkeypatch.setattr(trace, "set_tracer_provider", made.append)

    def provider_for(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"OTEL_{name}", value)
        with exporting_traces("taskloom-worker"):
            return made[-1] if made else None

    yield provider_for
    for provider in made:
        provider.shutdown()


@pytest.mark.parametrize(
    "variables",
    [
        {},
        {"TRACES_EXPORTER": "none", "EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:1"},
        {"TRACES_EXPORTER": "console", "SDK_DISABLED": "true"},
    ],
)
def test_nothing_is_set_up_unless_asked_for(provider_for, variables):
    assert provider_for(**variables) is None


def test_the_service_is_named_for_the_process_unless_the_operator_names_it(provider_for):
    def name(**variables):
        return provider_for(TRACES_EXPORTER="console", **variables).resource.attributes

    assert name()["service.name"] == "taskloom-worker"
    assert name(SERVICE_NAME="billing")["service.name"] == "billing"


def test_the_apps_own_provider_is_kept_and_flushed(provider_for, monkeypatch):
    own, exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    own.add_span_processor(BatchSpanProcessor(exporter, schedule_delay_millis=3_600_000))
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", own)
    own.get_tracer("mine").start_span("last").end()
    assert provider_for(TRACES_EXPORTER="console") is None
    assert [span.name for span in exporter.get_finished_spans()] == ["last"]
    own.shutdown()


@pytest.mark.parametrize(
    ("variables", "remedy"),
    [
        ({"TRACES_EXPORTER": "carrier-pigeon"}, "one of: console"),
        ({"TRACES_EXPORTER": "otlp", "EXPORTER_OTLP_PROTOCOL": "smoke"}, "http/protobuf or grpc"),
    ],
)
def test_a_wrong_variable_is_told_with_its_remedy(provider_for, variables, remedy):
    with pytest.raises(ConfigError, match=remedy):
        provider_for(**variables)


def test_without_the_sdk_the_extra_is_named(provider_for, monkeypatch):
    monkeypatch.setitem(sys.modules, "opentelemetry.sdk.trace", None)
    with pytest.raises(ConfigError, match="`otel` extra"):
        provider_for(TRACES_EXPORTER="console")
