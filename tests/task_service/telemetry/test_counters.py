import pytest

from taskloom import LLM, Agent, App, tool
from taskloom.testing import call, raw, say, use
from tests.harness.metrics import Scrape
from tests.task_service.web.console.office import job, thrifty


@tool(side_effects="read")
def lookup(key: str) -> str:
    """Look a key up."""
    return {"a": "found"}[key]


@pytest.fixture
def run(loom):
    return loom(App(agents=[Agent("clerk", llm=LLM("gpt-4o-mini"), tools=[lookup])]))


def test_the_counters_agree_with_the_task(run):
    run.model.script("q", call(use("lookup", key="a"), use("lookup", key="b")), say("done"))
    usage = run.client.submit("clerk", "q").wait().usage
    metric = Scrape(run.url)
    assert metric("tokens_total", model="gpt-4o-mini", type="input") == usage.input_tokens
    assert metric("tokens_total", agent="clerk", type="output") == usage.output_tokens
    assert metric("cost_usd_total", agent="clerk") == pytest.approx(usage.cost_usd)
    assert metric("model_calls_total", outcome="ok") == 2
    assert metric("tool_calls_total", tool="lookup", outcome="ok") == 1
    assert metric("tool_calls_total", tool="lookup", outcome="error") == 1
    assert metric("step_duration_seconds_count", kind="model", name="gpt-4o-mini") == 2
    assert metric("step_duration_seconds_count", kind="tool", name="lookup") == 2
    assert metric("queue_wait_seconds_count", queue="default") == 1
    assert metric("task_duration_seconds_count") == metric("tasks_submitted_total") == 1
    assert metric("tasks_ended_total") == metric("tasks_ended_total", status="complete") == 1


@pytest.mark.parametrize("tier", ["standard", "batch"])
def test_cache_and_tier_are_counted_and_each_call_only_once(loom, tier):
    run = loom(thrifty(tier=tier, batch_wait_s=0))
    usage = job(run, "q", call(use("echo", text="a")), say("done"))[0].wait().usage
    metric = Scrape(run.url)
    assert metric("model_calls_total") == 2
    assert metric("tokens_total", type="input") == usage.input_tokens
    assert metric("cache_tokens_total", type="read") == usage.cache_read_tokens
    assert metric("cache_tokens_total", type="write") == usage.cache_write_tokens
    assert metric("cost_usd_total") == pytest.approx(usage.cost_usd)
    assert (metric("tier_saved_usd_total") or 0) == pytest.approx(usage.tier_saved_usd)
    assert metric("unpriced_calls_total") is None


def test_a_recovery_is_counted_and_its_replayed_steps_are_not(run):
    assert Scrape(run.url)("recoveries_total", agent="clerk") == 0
    script = run.model.script("q", call(use("lookup", key="a")), say("done", gate="go"))
    task = run.client.submit("clerk", "q")
    script.reached(1)
    run.crash()
    run.model.open("go")
    task.result()
    metric = Scrape(run.url)
    assert metric("recoveries_total", agent="clerk") == 1
    assert (metric("model_calls_total"), metric("tool_calls_total")) == (2, 1)


def test_a_failed_model_call_is_counted_by_its_kind(run):
    run.model.script("q", raw("{}", 401))
    error = run.client.submit("clerk", "q").wait().error
    metric = Scrape(run.url)
    assert metric("model_calls_total") == metric("model_calls_total", outcome=error.code) == 1
    assert metric("tasks_ended_total", status="failed", reason="error") == 1


def test_no_label_holds_what_a_caller_or_a_model_wrote(run):
    run.model.script("private", call(use("private_tool")), say("private"))
    task = run.client.submit("clerk", "private", session_id="private", user_id="private")
    task.result()
    task.fork(keep_iters=0, model="private-model").result()
    metric = Scrape(run.url)
    assert "private" not in metric.text
    assert "tenant" not in metric.text
    assert metric("unpriced_calls_total", model="other") == 2
    assert metric("tool_calls_total", tool="other") == metric("model_calls_total", model="other")
    assert metric("tool_calls_total", tool="other") == 2
