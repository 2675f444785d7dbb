import httpx2
import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from taskloom import Agent, App, BackgroundTasks, tool
from taskloom.testing import call, raw, say, use
from taskloom_planner import spans as tracing
from tests.harness.sql import sql
from tests.task_service.web.console.office import job, thrifty

SAMPLED = f"00-{'a' * 32}-{'b' * 16}-01"


@tool(side_effects="read")
def lookup(key: str) -> str:
    """Look a key up."""
    with trace.get_tracer("mine").start_as_current_span("my query"):
        pass
    return {"private-key": "private-value"}[key]


APP = App(agents=[Agent("lead", llm="any", tools=[lookup], background_tasks=BackgroundTasks())])


@pytest.fixture
def exported(monkeypatch):
    provider, exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    # OpenTelemetry's own setter works only once in a process.
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", provider)

    def exported(prefix=""):
        return [span for span in exporter.get_finished_spans() if span.name.startswith(prefix)]

    return exported


def finish(run, exported, task):
    """The last span ends just after the task's last commit."""
    ended = task.wait()
    wanted = {"taskloom.task.id": task.id, "taskloom.outcome": ended.status}.items()
    run.until(lambda: any(wanted <= span.attributes.items() for span in exported()))
    return ended


def lineage(span, everything):
    parents = [s for s in everything if span.parent and s.context.span_id == span.parent.span_id]
    return [*(lineage(parents[0], everything) if parents else ()), span.name]


def post(run, traceparent):
    job, headers = {"agent": "lead", "query": "q"}, {"traceparent": traceparent}
    reply = httpx2.post(f"{run.url}/v1/tasks", json=job, headers=headers, trust_env=False)
    return run.client.task(reply.json()["id"])


def test_caller_parent_child_and_a_tools_own_span_are_one_trace_across_a_wait(loom, exported):
    run = loom(APP)
    run.model.script("child", call(use("lookup", key="private-key"), gate="go"), say("found"))
    run.model.script(
        "q", call(use("tasks_spawn", query="child")), call(use("tasks_wait")), say("ok")
    )
    with trace.get_tracer("mine").start_as_current_span("checkout"):
        task = run.client.submit("lead", "q")
    run.reaches(task, "waiting")
    run.model.open("go")
    finish(run, exported, task)
    run.until(lambda: len(exported("invoke_agent")) == 3)
    assert len({span.context.trace_id for span in exported()}) == 1
    assert lineage(exported("my query")[0], exported()) == [
        "checkout",
        "invoke_agent lead",
        "execute_tool tasks.spawn",
        "invoke_agent lead",
        "execute_tool lookup",
        "my query",
    ]
    assert len(exported("chat")) == 5
    assert all(span.status.is_ok for span in exported())


def test_without_a_caller_a_crashed_task_is_one_trace_and_no_step_shows_twice(loom, exported):
    run = loom(APP)
    script = run.model.script("q", call(use("lookup", key="private-key")), say("ok", gate="go"))
    task = run.client.submit("lead", "q")
    script.reached(1)
    run.crash()
    run.model.open("go")
    usage = finish(run, exported, task).usage
    assert {lineage(span, exported())[0] for span in exported()} == {"submit lead"}
    assert [s.attributes["taskloom.task.attempt"] for s in exported("invoke_agent")] == [1, 2]
    assert len(exported("execute_tool")) == 1
    first, cut_off, last = (span.attributes for span in exported("chat any"))
    assert cut_off["taskloom.outcome"] == "interrupted"
    assert (first["gen_ai.operation.name"], first["gen_ai.request.model"]) == ("chat", "any")
    tokens = "gen_ai.usage.input_tokens"
    assert first[tokens] + last[tokens] == usage.input_tokens


def test_a_chat_span_counts_the_cache_and_has_no_cost_if_the_price_is_unknown(loom, exported):
    run = loom(thrifty(prices=None))
    task, _ = job(run, "q", call(use("echo", text="a")), say("ok"))
    usage = finish(run, exported, task).usage
    first, second = (span.attributes for span in exported("chat"))
    assert second["gen_ai.usage.cache_read.input_tokens"] == usage.cache_read_tokens > 0
    assert first["gen_ai.usage.cache_creation.input_tokens"] == usage.cache_read_tokens
    assert "taskloom.cost_usd" not in first


def test_a_fork_stays_in_its_origins_trace(loom, exported):
    run = loom(APP)
    run.model.default(say("ok"))
    finish(run, exported, origin := post(run, SAMPLED))
    finish(run, exported, origin.fork(keep_iters=0))
    assert [span.context.trace_id for span in exported("invoke_agent")] == [int("a" * 32, 16)] * 2


def test_a_failure_shows_its_kind_and_no_span_holds_a_payload(loom, exported):
    run = loom(APP)
    uses = use("lookup", key="private-key"), use("lookup", key="private-2"), use("private_tool")
    run.model.script(
        "private query", call(*uses, text="private"), raw('{"error": {"message": "private"}}', 400)
    )
    task = run.client.submit("lead", "private query", tool_context={"token": "private-token"})
    code = finish(run, exported, task).error.code
    assert {s.name: s.attributes["error.type"] for s in exported() if not s.status.is_ok} == {
        "execute_tool lookup": "KeyError",
        "execute_tool unknown": "unknown_tool",
        "chat any": code,
        "invoke_agent lead": code,
    }
    assert "private" not in "".join(span.to_json() for span in exported())


def test_a_caller_that_is_not_sampled_gets_no_spans(loom, exported):
    run = loom(APP)
    run.model.default(say("ok"))
    post(run, SAMPLED.removesuffix("01") + "00").result()
    finish(run, exported, post(run, SAMPLED))
    assert [span.name for span in exported()] == ["chat any", "invoke_agent lead"]


@pytest.mark.parametrize("header", ["nonsense", SAMPLED + "0", SAMPLED.replace("a", "0")])
def test_a_malformed_traceparent_is_ignored(header):
    assert tracing.trace_for("lead", "id", header) is None


def test_with_tracing_off_no_span_is_begun_and_nothing_is_stored(loom, monkeypatch):
    monkeypatch.delattr(tracing, "_span")
    run = loom(APP)
    run.model.script("q", call(use("lookup", key="private-key")), say("ok"))
    assert run.client.submit("lead", "q").wait().usage.tool_calls == 1
    assert "traceparent" not in sql(run, "SELECT spec FROM tasks")[0]["spec"]
