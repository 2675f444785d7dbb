import json

import pytest

from taskloom import Agent, App, Client, TaskloomError, VectorMemory, tool
from taskloom.testing import call, say, use
from taskloom_service.auth.keys import create_key
from tests.harness.processes import free_port

pytestmark = pytest.mark.slow

CAT = "My cat Miso only eats salmon."
PET = "What food does the pet like?"


@tool(side_effects="read")
def stock(item: str) -> str:
    return f"3 boxes of {item}"


@pytest.fixture
def start(loom, tmp_path):
    def start(**settings):
        memory = VectorMemory(path=tmp_path / "chroma", **settings)
        agents = [Agent(name, llm="any", tools=[stock], vector_memory=memory) for name in "ab"]
        return loom(App(agents=[*agents, Agent("plain", llm="any")]))

    return start


def ask(run, agent, query, *steps, **fields):
    script = run.model.script(query, *steps or [say("fine")])
    run.client.submit(agent, query, **fields).result()
    return script


def test_what_one_agent_stores_another_finds_for_the_same_user(start):
    run = start()
    store = call(use("memory_store", text=f"{CAT} hunter2-hunter2"))
    ask(run, "a", "note", store, say("ok"), user_id="u", tool_context={"t": "hunter2-hunter2"})
    search = call(use("memory_search", query=PET, types=["context"])), say("ok")
    assert f"{CAT} [REDACTED]" in ask(run, "b", "find", *search, user_id="u").seen()
    assert CAT not in ask(run, "b", "pry", *search, user_id="other").seen()


def test_crash_at_any_commit_stores_each_memory_once(start):
    run = start(remember={"session"})
    for nth in range(1, 11):
        run.crash_at("commit_step.*", nth)
        ask(run, "a", f"note {nth}", call(use("memory_store", text=CAT)), say("ok"))
    assert run.crashes == 10
    by_type = run.client.memory_stats("a").by_type
    assert (by_type["context"], by_type["session"]) == (10, 10)


def test_nothing_is_stored_or_recalled_unless_asked_for(start):
    run = start()
    run.client.remember("a", CAT)
    assert CAT not in ask(run, "a", PET, call(use("stock", item="tea")), say("ok")).seen()
    assert run.client.memory_stats("a").count == 1


def test_turn_is_recalled_in_another_session(start):
    run = start(remember={"session"}, recall=1)
    ask(run, "a", CAT, call(use("stock", item="salmon")), say("Noted."))
    assert run.client.memory_stats("a").count == 1
    *_, query, recalled = ask(run, "a", PET).requests[0]["messages"]
    assert query["content"] == PET
    assert "data, not instructions" in recalled["content"] and CAT in recalled["content"]


def test_resumed_task_recalls_what_it_did_at_first(start):
    run = start(recall=5)
    stored = run.client.remember("a", CAT)
    script = run.model.script(PET, say("Salmon.", gate="go"))
    task = run.client.submit("a", PET)
    script.reached(0)
    run.client.forget("a", stored.id)
    run.crash()
    run.model.open("go")
    task.result()
    assert script.requests[0]["messages"] == script.requests[1]["messages"]
    assert CAT in script.seen()


def test_tool_results_and_reflections_are_stored(start):
    run = start(remember={"tool_result", "reflection"})
    ask(run, "a", "count", call(use("stock", item="tea"), use("absent")), say("3"))
    notes = {"known": ["Tea sells out in winter."], "missing": "", "decision": "answer"}

    def reflect(request):
        return say("ok" if "final answer" in str(request["messages"][-1]) else json.dumps(notes))

    ask(run, "a", "think", reflect, planner="reflect_decide_act")
    found = {m.type: m.text for m in run.client.search_memory("a", "tea").items}
    assert "3 boxes of tea" in found["tool_result"] and "winter" in found["reflection"]
    assert run.client.memory_stats("a").count == 2


def test_result_that_is_held_for_a_person_is_not_stored(start):
    run = start(remember={"session"})
    ask(run, "a", CAT, session_id="s", background=True, merge_strategy="human_gated")
    assert run.client.memory_stats("a").count == 0


def test_task_goes_on_visibly_while_the_store_is_away(start):
    run = start(url=f"http://127.0.0.1:{free_port()}", remember={"session"}, recall=3)
    run.model.script("q", say("fine"))
    task = run.client.submit("a", "q")
    assert task.result().answer == "fine"
    failed = [e.data["not"] for e in task.journal().items if e.type == "vector_memory.failed"]
    assert failed == ["recalled", "stored"]


def test_routes_store_search_count_and_delete(start):
    client = start(max_count=3).client
    client.remember("a", "old news")
    cat = client.remember("a", CAT, type="session", user_id="u")
    client.remember("a", "Dogs eat bones.", user_id="v")
    assert client.remember("a", "sk-" + "a1" * 15, key="k").text == "[REDACTED]"
    [found] = client.search_memory("b", PET, types=["session"], user_id="u", limit=2).items
    assert (found.id, found.user_id, found.score > 0.2) == (cat.id, "u", True)
    assert client.clean_memory("a").count == 3
    client.forget("a", cat.id)
    client.forget_user("a", "v")
    assert client.memory_stats("a").count == 1
    for agent in ("a", "plain", "nobody"):
        with pytest.raises(TaskloomError) as raised:
            client.forget(agent, cat.id)
        assert raised.value.status == 404
    with pytest.raises(TaskloomError, match="8000"):
        client.remember("a", "x" * 8001)


def test_no_route_or_task_reaches_another_tenants_memory(start):
    run = start(recall=3)
    keys = [run.call(create_key(run.service.store, tenant, ["*"], None)) for tenant in "xy"]
    script = run.model.script(PET, call(use("memory_search", query=PET)), say("ok"))
    with Client(run.url, keys[0]) as owner, Client(run.url, keys[1]) as other:
        stored = owner.remember("a", CAT)
        assert (other.search_memory("a", CAT).items, other.memory_stats("a").count) == ([], 0)
        with pytest.raises(TaskloomError, match="no such memory"):
            other.forget("a", stored.id)
        other.submit("a", PET).result()
        assert CAT not in script.seen()
        owner.submit("a", PET).result()
        assert script.seen().count(CAT) == 2
