"""What the model replies to each request of a job."""

import json
from collections.abc import Sequence
from functools import lru_cache

from benchmarks.jobs import Job
from benchmarks.texts import REMARK_CHARS, passage, prompt, value_of
from taskloom.testing import ScriptedModel, call, say, use
from taskloom.testing.conversation import Message, text_of
from taskloom.testing.steps import Reply, Request, Use

HOLD = "Hold a slot for ever"
WAIT = "Wait for a child for ever"


def script(model: ScriptedModel) -> None:
    """For the testing kit's model, which has all three APIs, their tiers and their bills."""
    model.default(reply)
    model.script(HOLD, say("", gate="never"))
    model.script(WAIT, call(use("tasks_spawn", query=HOLD, agent="backlog"), use("tasks_wait")))


def reply(request: Request) -> Reply:
    job, history = _latest_job(request["messages"])
    if job.large and (fault := _fault(job, request, history)):
        return say(fault)
    step = sum(message["role"] == "assistant" for message in history)
    if step < job.lookups:
        remark = _remark(job.key(step)) if job.large else None
        return call(use("lookup", key=job.key(step)), text=remark, delay=job.delay_s)
    if step < job.wakes:
        return call(*_delegating([job.child(step)], request))
    if job.children and step == 0:
        return call(*_delegating(job.offspring, request))
    answer = job.digest(text_of(message) for message in history if message["role"] != "assistant")
    return Reply(answer, delay=job.delay_s, gate="held" if job.held else None)


def _latest_job(messages: Sequence[Message]) -> tuple[Job, Sequence[Message]]:
    """With the messages after its query. A session's earlier turns come before that."""
    for at in reversed(range(len(messages))):
        if messages[at]["role"] == "user" and (job := Job.of(text_of(messages[at]))):
            return job, messages[at + 1 :]
    raise ValueError("no message describes a job")


def _fault(job: Job, request: Request, history: Sequence[Message]) -> str | None:
    """How a request differs from the one that every system must send."""
    if not request.get("stream"):
        return "The reply is not streamed."
    if not text_of(request["messages"][0]).startswith(prompt()):
        return "The prompt is not whole."
    for at, message in enumerate(history):
        if text_of(message) != (_result if at % 2 else _remark)(job.key(at // 2)):
            return f"Message {at} after the query is another: {text_of(message)[:200]}"
    return None


@lru_cache(maxsize=4096)
def _remark(key: str) -> str:
    return passage(key, REMARK_CHARS)


@lru_cache(maxsize=4096)
def _result(key: str) -> str:
    return json.dumps(value_of(key))


def _delegating(children: Sequence[Job], request: Request) -> list[Use]:
    uses = [
        use("tasks_spawn", query=child.query, agent="solver", context_depth="none")
        for child in children
    ]
    # Where no such tool is offered, a spawn itself returns the child's answer.
    if any(tool["function"]["name"] == "tasks_wait" for tool in request["tools"]):
        uses.append(use("tasks_wait"))
    return uses
