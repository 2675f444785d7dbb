import json
import re

from taskloom import LLM, ShortTermMemory, Verdict, rule
from taskloom.testing import call, raw, say, use
from tests.harness.agents import journal, start

ROLLING = {"strategy": "rolling_summary", "full_turns": 2}


class Chat:
    def __init__(self, loom, **settings):
        self.run = start(loom, short_term_memory=ShortTermMemory(**settings))
        self.summariser = self.run.model.default(say("THE-SUMMARY"))
        self.turns = 0

    def turn(self, padding="", **key):
        """Take a turn, and return the numbers of the earlier answers that the model saw."""
        query = f"question {self.turns}"
        self.script = self.run.model.script(query, say(f"ANSWER-{self.turns} {padding}"))
        self.task = self.run.client.submit("a", query, **{"session_id": "s", **key})
        self.task.result()
        self.turns += 1
        return answers_in(self.script.seen())


def answers_in(text):
    return [int(number) for number in re.findall(r"ANSWER-(\d+)", text)]


def test_truncation_shows_the_latest_turns_and_asks_no_summariser(loom):
    chat = Chat(loom, full_turns=2)
    assert [chat.turn() for _ in range(4)] == [[], [0], [0, 1], [1, 2]]
    assert not chat.summariser.requests


def test_none_remembers_nothing(loom):
    chat = Chat(loom, strategy="none")
    assert [chat.turn(), chat.turn()] == [[], []]


def test_the_total_budget_drops_old_turns_and_cuts_the_last_one_short(loom):
    chat = Chat(loom, total_max_tokens=300)
    assert [chat.turn("x" * 300) for _ in range(4)][-1] == [1, 2]
    chat.turn("x" * 9000)
    assert chat.turn() == [4] and len(chat.script.seen()) < 1000


def test_older_turns_are_each_summarised_once_by_the_summariser(loom):
    chat = Chat(loom, **ROLLING, summarizer="cheap")
    assert [chat.turn() for _ in range(6)][-1] == [3, 4] and "THE-SUMMARY" in chat.script.seen()
    asked = chat.summariser.requests
    assert [answers_in(json.dumps(request)) for request in asked] == [[0], [1], [2]]
    assert {request["model"] for request in asked} == {"cheap"}
    assert "THE-SUMMARY" in chat.summariser.seen()
    assert (chat.task.get().usage.turns, chat.task.get().usage.model_calls) == (1, 2)


def test_a_summary_keeps_to_its_budget(loom):
    chat = Chat(loom, strategy="rolling_summary", full_turns=0, summary_max_tokens=50)
    chat.run.model.default(say("word " * 500))
    assert [chat.turn(), chat.turn()] == [[], []]
    assert 10 < chat.script.seen().count("word") <= 30


def test_a_failing_summariser_degrades_visibly_and_loses_no_turn(loom):
    chat = Chat(loom, **ROLLING, summarizer=LLM("cheap", max_retries=0))
    chat.run.model.default(raw('{"error": {"message": "down"}}', 503))
    assert [chat.turn() for _ in range(5)][-1] == [2, 3]
    assert "down" in journal(chat.task, "memory.degraded")[0]["message"]
    recovered = chat.run.model.default(say("THE-SUMMARY"))
    chat.turn()
    assert answers_in(recovered.seen()) == [0, 1, 2]


def test_users_of_one_session_do_not_see_each_others_turns(loom):
    chat = Chat(loom)
    assert [chat.turn(user_id=user) for user in ("u1", "u2", "u1", None)] == [[], [], [0], []]


def test_require_explicit_key_gives_a_job_without_a_user_no_memory(loom):
    chat = Chat(loom, require_explicit_key=True)
    assert [chat.turn(user_id=user) for user in (None, None, "u", "u")] == [[], [], [], [2]]


def test_a_resumed_turn_sees_the_same_memory_and_pays_for_no_second_summary(loom):
    chat = Chat(loom, **ROLLING)
    for _ in range(3):
        chat.turn()
    script = chat.run.model.script("last", call(use("lookup", key="a")), say("done", gate="go"))
    task = chat.run.client.submit("a", "last", session_id="s")
    script.reached(1)
    chat.run.crash()
    chat.run.model.open("go")
    task.result()
    assert script.steps == [0, 1, 1] and script.requests[1] == script.requests[2]
    assert len(chat.summariser.requests) == 1


def test_steering_is_remembered_as_guardrails_left_it(loom):
    @rule("input")
    def screen(subject):
        if "forbidden" in subject.text:
            return Verdict.retry("No.")
        return Verdict.redact("1234")

    run = start(loom, guardrails=[screen])
    first = run.model.script("first", say("noted", gate="go"))
    run.model.default(say("noted"))
    task = run.client.submit("a", "first", session_id="s")
    first.reached(0)
    task.steer("something forbidden")
    task.steer("I live in Elm Street 1234", kind="add_context")
    run.model.open("go")
    task.result()
    task.fork(2).result()
    second = run.model.script("second", say("ok"))
    run.client.submit("a", "second", session_id="s").result()
    assert second.seen().count("Elm Street [REDACTED]") == 2
    assert "forbidden" not in second.seen()
