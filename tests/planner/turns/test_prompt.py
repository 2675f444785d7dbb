import json

import pytest

from taskloom import LLM, Budget, Message, PlannerResult, ToolLimits
from taskloom.testing import call, say, use
from taskloom_planner.messages import ToolCall
from taskloom_planner.turns.model import _renamed
from tests.harness.agents import journal, planner_of, start

LOOKUP = call(use("lookup", key="a"))
KEY = "sk-proj-" + "a1B2c3D4" * 6


def test_the_prompt_is_instructions_and_context_then_history_then_the_query(loom):
    run = start(loom, instructions="Be brief.")
    run.model.script("first", say("one"))
    script = run.model.script("second", say("two"))
    run.client.submit("a", "first", session_id="s").result()
    outside = {"tool": "lookup", "args": {"key": "b"}, "session_id": "s", "background": True}
    run.client.submit("a", **outside).result()
    run.client.submit("a", "second", session_id="s", llm_context={"locale": "nb"}).result()
    system, asked, answered, results, *_, query = script.requests[0]["messages"]
    assert system["content"] == 'Be brief.\n\nContext for this task:\n{"locale":"nb"}'
    assert (asked["content"], answered["content"]) == ("first", "one")
    assert "data, not instructions" in results["content"] and "value-of-b" in results["content"]
    assert query == {"role": "user", "content": "second"}


def test_a_changed_llm_context_is_in_the_next_request(loom):
    run = start(loom)
    script = run.model.script("q", call(use("lookup", key="a"), gate="go"), say("done"))
    task = run.client.submit("a", "q", llm_context={"locale": "nb"})
    script.reached(0)
    task.change(llm_context={"locale": "sv"})
    run.model.open("go")
    task.result()
    assert '{"locale":"sv"}' in script.seen()


def test_a_fork_can_use_another_model(loom):
    run = start(loom)
    script = run.model.script("q", LOOKUP, say("done"))
    task = run.client.submit("a", "q")
    task.result()
    task.fork(1, model="other").result()
    assert [request["model"] for request in script.requests] == ["any", "any", "other"]


def test_a_fork_takes_the_agents_key_to_no_other_provider(monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    llm = LLM("gpt-4o", api_key="ours")
    assert _renamed(llm, "gpt-4o-mini").api_key == llm.api_key
    assert _renamed(llm, "groq/llama").api_key is None


def test_call_ids_are_the_providers_unless_they_collide(loom):
    run = start(loom)
    twins = call(use("lookup", key="a"), use("lookup", key="b"), call_id="same")
    script = run.model.script("q", twins, twins, say("done"))
    run.client.submit("a", "q").result()
    ids = [m["tool_call_id"] for m in script.requests[-1]["messages"] if m["role"] == "tool"]
    assert ids[0] == "same" and len(set(ids)) == 4


def test_a_planner_cannot_send_an_unanswered_call_or_a_stray_result(loom):
    async def solve(*, model, **_):
        asking = Message("assistant", tool_calls=(ToolCall("x", "lookup", "{}"),))
        late = Message("tool", "late result", tool_call_id="x")
        reply = await model.complete([Message("user", "q"), asking, Message("user", "hm"), late])
        return PlannerResult(answer=reply.text)

    run = start(loom, planner=planner_of(solve))
    script = run.model.script("q", say("done"))
    assert run.client.submit("a", "q").result().answer == "done"
    assert "late result" in script.seen() and not run.model.refusals


@pytest.mark.parametrize(
    ("messages", "output", "remedy"),
    [
        ([], ..., "at least one `Message`"),
        ([{"role": "user", "content": "q"}], ..., "at least one `Message`"),
        ([Message("user", "q")], dict, "pydantic class"),
    ],
)
def test_a_wrong_call_of_complete_names_its_remedy(loom, messages, output, remedy):
    async def solve(*, model, **_):
        await model.complete(messages, output=output)

    run = start(loom, planner=planner_of(solve))
    assert remedy in run.client.submit("a", "q").wait().error.message


def test_each_record_holds_only_what_was_new_in_its_prompt(loom):
    run = start(loom, instructions="Be brief.", budget=Budget(max_iters=9))
    run.model.script("q" * 5000, call(use("lookup", key="a"), times=8), say("done"))
    task = run.client.submit("a", "q" * 5000)
    task.result()
    first, *later = journal(task, "model.replied")
    assert [(m["role"], len(m["content"])) for m in first["prompt"]] == [
        ("system", 9),
        ("user", 2000),
    ]
    assert [data["prompt"] for data in later] == [[]] * 8
    assert (later[-1]["text"], first["model"], first["cached"]) == ("done", "any", False)


def test_a_secret_in_a_reply_is_redacted_before_it_is_stored(loom):
    run = start(loom)
    run.model.script("q", call(use("lookup", key=KEY), text=KEY), say(f"It is {KEY}."))
    task = run.client.submit("a", "q")
    assert KEY not in task.result().answer
    assert KEY not in json.dumps([event.data for event in journal(task)])


def test_always_refuses_an_answer_before_a_tool_call(loom):
    run = start(loom, tool_use="always")
    script = run.model.script("q", say("a guess"), LOOKUP, say("checked"))
    assert run.client.submit("a", "q").result().answer == "checked"
    assert [r.get("tool_choice") for r in script.requests] == ["required", "required", None]


def test_required_only_tells_the_model_to_spare_its_tools(loom):
    run = start(loom, tool_use="required_only")
    script = run.model.script("q", say("done"))
    run.client.submit("a", "q").result()
    assert "only where you cannot answer without" in script.seen() and script.requests[0]["tools"]


def test_never_offers_no_tool_and_runs_none_that_is_called_anyway(loom):
    run = start(loom, tool_use="never")
    script = run.model.script("q", LOOKUP, say("done"))
    task = run.client.submit("a", "q").wait()
    assert (task.result.answer, task.usage.tool_calls) == ("done", 0)
    assert not any("tools" in request for request in script.requests)


def test_after_too_many_calls_in_a_row_the_model_must_answer(loom):
    run = start(loom, tool_limits=ToolLimits(max_consecutive_calls=2))
    script = run.model.script("q", call(use("lookup", key="a"), times=3), say("done"))
    task = run.client.submit("a", "q").wait()
    assert (task.result.answer, task.usage.tool_calls) == ("done", 2)
    assert [r.get("tool_choice") for r in script.requests] == [None, None, "none", "none"]
