"""The model of a run: it plays each job's moves, and writes down every request."""

import json
import re
import time
import uuid
from functools import partial

from taskloom.testing import call, raw, say, use
from tests.chaos.evidence import ModelCall

WORKER = re.compile(r"You run on worker (\d+)")
REPLY = re.compile(r"reply-[0-9a-f]{32}")
RESULT = re.compile(r"result-[0-9a-f]{32}")
OUTCOME = re.compile(r"outcome of <(job-[\d.]+)>")


class Witness:
    def __init__(self, model, evidence):
        self.is_down = False
        self._calls = evidence.calls
        for job in evidence.jobs.values():
            model.script(job.name, *(partial(self._reply, job, n) for n in range(len(job.moves))))

    def _reply(self, job, step, request):
        def heard(pattern, *roles):
            texts = (m.get("content") or "" for m in request["messages"] if m["role"] in roles)
            return tuple(pattern.findall("\n".join(texts)))

        reply, is_down = f"reply-{uuid.uuid4().hex}", self.is_down
        self._calls.append(
            ModelCall(
                job=job.name,
                step=step,
                worker=int(heard(WORKER, "system", "developer")[0]),
                at=time.time(),
                reply=reply,
                replies_seen=heard(REPLY, "assistant"),
                results_seen=heard(RESULT, "tool"),
                outcomes_seen=heard(OUTCOME, "tool", "user"),
                failed=is_down,
            )
        )
        if is_down:
            return raw(_error("The model is down."), 503)
        move = job.moves[step]
        delivery = {"delay": move.delay, "fail": move.fail}
        match move.action:
            case "answer":
                return say(f"outcome of <{job.name}>", **delivery)
            case "refuse":
                return raw(_error(f"outcome of <{job.name}>"), 400, **delivery)
            case "spawn":
                uses = [use("tasks.spawn", query=child.name) for child in move.children]
            case "wait":
                uses = [use("tasks.wait")]
            case name:
                uses = [use(name, job=job.name, step=step, reply=reply)]
        return call(*uses, text=reply, **delivery)


def _error(message):
    return json.dumps({"error": {"message": message}})
