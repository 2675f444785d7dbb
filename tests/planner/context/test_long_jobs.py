import json
from itertools import pairwise

import pytest

from taskloom import LLM, Budget, ContextLimits, tool
from taskloom.testing import call, raw, say, use
from tests.harness.agents import journal, start

pytestmark = pytest.mark.slow

LONG = Budget(max_iters=600)


def lookups(times, **delivery):
    return call(use("lookup", key="a"), times=times, **delivery)


def test_500_steps_fit_4000_tokens_and_the_prefix_changes_only_at_a_pruning(loom):
    run = start(loom, budget=LONG, context=ContextLimits(max_messages=40, max_tokens=4000))
    script = run.model.script("q", lookups(500), say("done"))
    task = run.client.submit("a", "q")
    assert task.result().answer == "done" and script.steps == list(range(501))
    prompts = [request["messages"] for request in script.requests]
    assert max(map(len, prompts)) <= 40
    assert max(len(json.dumps(request)) for request in script.requests) <= 4 * 4000
    changes = sum(later[: len(earlier)] != earlier for earlier, later in pairwise(prompts))
    assert changes == len(journal(task, "context.pruned")) < 70
    sizes = [len(json.dumps(data)) for data in journal(task, "model.replied")]
    assert sum(sizes[400:500]) < 1.1 * sum(sizes[100:200])


def test_the_mode_decides_how_often_the_prompt_is_pruned(loom):
    def prunings(mode):
        run = start(loom, budget=LONG, context=ContextLimits(max_tokens=600, pruning=mode))
        run.model.script("q", lookups(40), say("done"))
        task = run.client.submit("a", "q")
        task.result()
        return len(journal(task, "context.pruned"))

    assert prunings("conservative") > prunings("aggressive") > 0


def test_an_overflow_teaches_the_window_also_to_the_next_worker(loom):
    run = start(loom, budget=LONG)
    run.model.context_chars = 5000
    script = run.model.script("q", lookups(30), lookups(30, gate="go"), say("done"))
    task = run.client.submit("a", "q")
    script.reached(30)
    run.crash()
    run.model.open("go")
    assert task.result().answer == "done" and len(run.model.refusals) == 1


def test_a_resumed_task_sends_the_prompt_that_it_would_have_sent(loom):
    run = start(loom, budget=LONG, context=ContextLimits(max_messages=12, summarize_every=5))
    summariser = run.model.default(say("So far, lookups."))
    script = run.model.script("q", lookups(22), say("done", gate="go"))
    task = run.client.submit("a", "q")
    script.reached(22)
    summaries = len(summariser.requests)
    run.crash()
    run.model.open("go")
    task.result()
    assert script.steps[-2:] == [22, 22] and script.requests[-1] == script.requests[-2]
    assert "So far, lookups." in script.seen() and len(summariser.requests) == summaries


def test_summaries_come_at_most_every_n_turns_and_miss_nothing(loom):
    run = start(loom, budget=LONG, context=ContextLimits(max_messages=10, summarize_every=10))
    summariser = run.model.default(say("So far, lookups."))
    run.model.script("q", *(call(use("lookup", key=f"k{n}.")) for n in range(35)), say("done"))
    usage = run.client.submit("a", "q").wait().usage
    assert (len(summariser.requests), usage.turns, usage.model_calls) == (3, 36, 39)
    read = json.dumps(summariser.requests)
    assert [read.count(f"value-of-k{n}.") for n in range(25)] == [1] * 25
    assert "So far, lookups." in summariser.seen()


def test_a_failing_summariser_is_reported_and_stops_nothing(loom):
    limits = ContextLimits(max_messages=8, summarize_every=1)
    run = start(loom, llm=LLM("any", max_retries=0), budget=LONG, context=limits)
    run.model.default(raw('{"error": {"message": "down"}}', 503))
    run.model.script("q", lookups(6), say("done"))
    task = run.client.submit("a", "q")
    assert task.result().answer == "done"
    assert "down" in journal(task, "context.degraded")[0]["message"]


def test_one_result_that_overflows_the_window_is_cut_short(loom):
    @tool(side_effects="read")
    def dump() -> str:
        """Much text."""
        return "row " * 4000

    run = start(loom, tools=[dump])
    run.model.context_chars = 4000
    script = run.model.script("q", call(use("dump")), say("done"))
    assert run.client.submit("a", "q").result().answer == "done"
    assert "characters in all" in script.seen()


def test_a_query_that_no_window_holds_fails_in_the_providers_words(loom):
    run = start(loom)
    run.model.context_chars = 2000
    error = run.client.submit("a", "q" * 3000).wait().error
    assert error.code == "context_overflow" and "maximum context length" in error.message
    assert len(run.model.refusals) == 1


def test_a_query_over_max_tokens_is_never_sent(loom):
    run = start(loom, context=ContextLimits(max_tokens=300))
    error = run.client.submit("a", "q" * 3000).wait().error
    assert error.code == "context_overflow" and "`max_tokens` is 300" in error.message
    assert not run.model.refusals
