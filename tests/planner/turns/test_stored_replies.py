import json

from pydantic import BaseModel, field_validator

from taskloom import Verdict, rule
from taskloom.testing import raw, say
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.records import ModelReplied
from taskloom_planner.messages import Message, ToolCall
from taskloom_planner.turns import stored_replies
from tests.planner.tool_calls.calls import app, finish

PIN = Redactor.of({"pin": "4711"})


def sent_back(message):
    return stored_replies.restored(
        ModelReplied(**stored_replies.stored(message, "", PIN), model="any")
    ).message


def test_a_calls_provider_fields_are_redacted_and_its_signature_is_whole():
    extra = {"extra_content": {"google": {"thought_signature": "Cq4711Zx", "note": "pin 4711"}}}
    [call] = sent_back(Message("assistant", "", (ToolCall("1", "t", "{}", extra),))).tool_calls
    google = {"thought_signature": "Cq4711Zx", "note": "pin [REDACTED]"}
    assert call.extra == {"extra_content": {"google": google}}


def test_signed_reasoning_goes_back_as_it_came_or_not_at_all():
    whole = [
        {"type": "reasoning.text", "text": "I will look.", "signature": "Er4711Qw"},
        {"type": "reasoning.encrypted", "data": "gAAA4711Bx"},
    ]
    signed = {"type": "reasoning.text", "text": "It is 4711.", "signature": "Ab"}
    unsigned = {"type": "reasoning.text", "text": "It is 4711."}
    message = Message("assistant", "x", extra={"reasoning_details": [*whole, signed, unsigned]})
    kept = [*whole, {**unsigned, "text": "It is [REDACTED]."}]
    assert sent_back(message).extra == {"reasoning_details": kept}


def test_a_passage_that_a_rule_masks_is_not_kept_in_the_reasoning(loom):
    message = {"role": "assistant", "content": "the salary", "reasoning_content": "the salary"}
    reply = raw(json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}))
    masking = rule("output", name="mask")(lambda _: Verdict.redact("salary"))
    run = loom(app(guardrails=[masking]))
    task, _ = finish(run, reply)
    [row] = run.call(run.service.store.db.fetch("SELECT data FROM journal WHERE key = 'model:0'"))
    assert task.result.answer == "the [REDACTED]" and "salary" not in row["data"]


def test_a_validator_that_crashes_on_an_answer_refuses_it_and_the_reply_is_counted(loom):
    class Grade(BaseModel):
        letter: str

        @field_validator("letter")
        @classmethod
        def known(cls, letter):
            return {"a": "A"}[letter]

    task, _ = finish(loom(app(output=Grade)), say('{"letter": "z"}'), say('{"letter": "a"}'))
    assert (task.result.output, task.usage.model_calls) == ({"letter": "A"}, 2)
