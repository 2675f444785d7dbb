"""What reaches an adopted agent from outside, and what rules keep from it."""

import base64

import pytest

from taskloom import Agent, BackgroundTasks, Guardrails, VectorMemory, Verdict, rule
from taskloom.testing import call, say, use
from tests.harness.workflows import error_of
from tests.planner.adoption.shop import READS, Shop, answer_of, results_in

PNG = b"\x89PNG\r\n\x1a\n" + bytes(300)
SECRET = "sk-" + "a1B2" * 12


@pytest.mark.parametrize("has_tools", [True, False])
def test_it_starts_children_and_reads_their_results(theirs, model, start, has_tools):
    agent = theirs.agent(*Shop().tools * has_tools)
    run = start(agent, background_tasks=BackgroundTasks())
    model.script("child", say("FOUND"))
    steps = call(use("tasks.spawn", query="child")), call(use("tasks.wait")), say("done")
    script = model.script("q", *steps)
    assert answer_of(run.client.submit("a", "q")) == "done"
    assert "FOUND" in script.seen() and script.steps == [0, 1, 2]


def test_a_result_that_comes_after_its_answer_is_patched_in(theirs, model, start):
    run = start(theirs.agent(), background_tasks=BackgroundTasks())
    model.script("child", say("FOUND", gate="go"))
    script = model.script("q", call(use("tasks.spawn", query="child")), say("early"), say("late"))
    task = run.client.submit("a", "q")
    run.reaches(task, "waiting")
    model.open("go")
    assert answer_of(task) == "late" and script.steps == [0, 1, 2]
    assert script.seen().count("FOUND") == script.seen().count("Be brief.") == 1


def test_it_is_the_child_of_a_native_agent(theirs, model, start):
    boss = Agent("boss", llm="any", background_tasks=BackgroundTasks(agents=["a"]))
    run = start(theirs.agent(), boss)
    model.default(say("FOUND"))
    steps = call(use("tasks.spawn", query="child", agent="a")), call(use("tasks.wait")), say("done")
    script = run.model.script("q", *steps)
    assert answer_of(run.client.submit("boss", "q")) == "done" and "FOUND" in script.seen()


def test_steering_stays_in_its_place_through_a_crash(theirs, model, start):
    run = start(theirs.agent(*Shop().tools), side_effects=READS)
    first, second = call(use("lookup", key="a"), gate="one"), call(use("lookup", key="b"))
    script = model.script("q", first, second, say("done", gate="two"))
    task = run.client.submit("a", "q")
    script.reached(0)
    task.steer("Hurry.")
    model.open("one")
    script.reached(2)
    run.crash()
    model.open("two")

    assert answer_of(task) == "done" and script.seen().count("Hurry.") == 1
    assert script.requests[-1]["messages"] == script.requests[-2]["messages"]
    assert (
        script.seen().index("value-of-a")
        < script.seen().index("Hurry.")
        < script.seen().index("value-of-b")
    )


def test_cancel_stops_its_tool(theirs, model, start):
    shop = Shop()
    shop.hangs = True
    run = start(theirs.agent(*shop.tools))
    script = model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q")
    run.until(lambda: shop.runs)
    task.cancel()
    assert task.wait().status == "cancelled" and script.steps == [0]


def test_it_sees_earlier_turns_the_context_and_files(theirs, model, start):
    run = start(theirs.agent())
    model.script("one", say("FIRST"))
    answer_of(run.client.submit("a", "one", session_id="s"))
    script, image = model.default(say("again")), run.client.upload(PNG, name="a.png")
    job = {"session_id": "s", "llm_context": {"plan": "gold"}, "files": [image]}
    model.script("two", lambda request: script.requests.append(request) or say("again"))

    assert answer_of(run.client.submit("a", "two", **job)) == "again"
    sent = str(script.requests[-1]["messages"])
    assert all(
        part in sent for part in ("Be brief.", "FIRST", "gold", base64.b64encode(PNG).decode())
    )


def test_a_secret_in_a_result_reaches_neither_the_model_nor_the_journal(theirs, model, start):
    def fetch() -> dict:
        """Get the settings."""
        return {"key": SECRET}

    run = start(theirs.agent(fetch))
    script = model.script("q", call(use("fetch")), say("done"))
    task = run.client.submit("a", "q")
    assert answer_of(task) == "done" and "REDACTED" in results_in(script)[0]
    assert SECRET not in task.recording().model_dump_json()


@pytest.mark.parametrize("stage", ["input", "tool_call", "tool_result"])
def test_a_guardrail_stops_it(theirs, model, start, stage):
    shop = Shop()
    halt = rule(stage)(lambda subject: Verdict.stop("No."))
    run = start(theirs.agent(*shop.tools), guardrails=Guardrails(rules=[halt]))
    script = model.script("q", call(use("lookup", key="zed")), say("done"))
    assert error_of(run.client.submit("a", "q")).code == "guardrail"
    assert 1 not in script.steps and bool(shop.runs) == (stage == "tool_result")


def test_an_answer_that_a_rule_refuses_is_revised(theirs, model, start):
    @rule("output")
    def manners(answer):
        return Verdict.retry("Be kind.") if "rude" in answer.text else None

    run = start(theirs.agent(), guardrails=Guardrails(rules=[manners]))
    model.script("q", say("rude"), say("kind"))
    task = run.client.submit("a", "q")
    assert answer_of(task) == "kind"
    assert "rude" not in str(next(e.data for e in task.events() if e.type == "model.replied"))


def test_a_long_result_is_cut_and_can_be_read_on(theirs, model, start):
    def dump() -> str:
        """Everything."""
        return "word " * 100_000

    script = model.script("q", call(use("dump")), say("done"))
    assert answer_of(start(theirs.agent(dump)).client.submit("a", "q")) == "done"
    offered = [tool["function"]["name"] for tool in script.requests[-1]["tools"]]
    assert len(script.seen()) < 100_000 and "artifacts_read" in offered


def test_its_memory_of_the_session_is_as_it_is_set(theirs, model, start):
    run = start(theirs.agent(), short_term_memory={"strategy": "none"})
    script = model.default(say("FIRST"))
    for query in ("one", "two"):
        answer_of(run.client.submit("a", query, session_id="s"))
    assert "FIRST" not in script.seen()


@pytest.mark.slow
def test_it_remembers_and_recalls_across_sessions(theirs, model, start, tmp_path):
    def embed(texts):
        return [[1.0, 0.0] for _ in texts]

    memory = VectorMemory(remember={"session"}, recall=1, path=tmp_path, embed=embed)
    run = start(theirs.agent(), vector_memory=memory)
    model.script("first", say("Miso eats salmon."))
    script = model.script("second", call(use("memory_search", query="cat")), say("done"))
    answer_of(run.client.submit("a", "first"))
    answer_of(run.client.submit("a", "second"))
    assert "salmon" in str(script.requests[0]["messages"]) and "salmon" in results_in(script)[0]


def test_its_cap_holds_its_second_job_back(theirs, model, start):
    run = start(theirs.agent(), max_concurrent=1, queue="slow")
    script = model.script("q", say("done", gate="go"))
    first, second = run.client.submit("a", "q"), run.client.submit("a", "q")
    script.reached(0)
    assert (second.get().status, second.get().queue) == ("pending", "slow")
    model.open("go")
    assert answer_of(first) == answer_of(second) == "done"
