"""The jobs, the model's script for them, and the outcome that each must have.

A query describes its job, so the model keeps no state. An answer is a digest of all the tool
results in the last request, so only a system that ran every step and kept its result gets it right.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256, sha512
from uuid import uuid4

from taskloom.testing import ScriptedModel, call, say, use
from taskloom.testing.conversation import text_of
from taskloom.testing.steps import Reply, Request

_QUERY = re.compile(r"Job (\S+): (\d+) lookups, (\d+) children, ([\d.]+) s")
_FINDING = re.compile(r"(?:value|answer)-[0-9a-f]{16}")

HOLD = "Hold a slot for ever"
WAIT = "Wait for a child for ever"


def value_of(key: str) -> str:
    """What the one tool returns."""
    return f"value-{sha512(key.encode()).hexdigest()}"


@dataclass(frozen=True)
class Job:
    """It makes its lookups one after another, or starts all its children in one reply."""

    lookups: int = 0
    children: int = 0
    delay_s: float = 0.0
    name: str = field(default_factory=lambda: uuid4().hex[:12])

    @classmethod
    def of(cls, query: str) -> "Job | None":
        found = _QUERY.fullmatch(query)
        return cls(int(found[2]), int(found[3]), float(found[4]), found[1]) if found else None

    @property
    def query(self) -> str:
        counts = f"{self.lookups} lookups, {self.children} children"
        return f"Job {self.name}: {counts}, {self.delay_s:g} s"

    @property
    def offspring(self) -> list["Job"]:
        return [Job(lookups=1, name=f"{self.name}.{number}") for number in range(self.children)]

    @property
    def model_calls(self) -> int:
        if self.children:
            return 2 + sum(child.model_calls for child in self.offspring)
        return self.lookups + 1

    @property
    def answer(self) -> str:
        values = [value_of(f"{self.name}/{number}") for number in range(self.lookups)]
        return _digest([*values, *(child.answer for child in self.offspring)])


def script(model: ScriptedModel) -> None:
    model.default(reply)
    model.script(HOLD, say("", gate="never"))
    model.script(WAIT, call(use("tasks_spawn", query=HOLD, agent="backlog"), use("tasks_wait")))


def reply(request: Request) -> Reply:
    messages = request["messages"]
    job = next(job for m in messages if m["role"] == "user" and (job := Job.of(text_of(m))))
    step = sum(message["role"] == "assistant" for message in messages)
    if step < job.lookups:
        return call(use("lookup", key=f"{job.name}/{step}"), delay=job.delay_s)
    if job.children and step == 0:
        uses = [
            use("tasks_spawn", query=child.query, agent="solver", context_depth="none")
            for child in job.offspring
        ]
        # Where no such tool is offered, a spawn itself returns the child's answer.
        if any(tool["function"]["name"] == "tasks_wait" for tool in request["tools"]):
            uses.append(use("tasks_wait"))
        return call(*uses)
    return say(_digest(text_of(m) for m in messages if m["role"] != "assistant"), delay=job.delay_s)


def _digest(texts: Iterable[str]) -> str:
    findings = sorted(set(_FINDING.findall("\n".join(texts))))
    return f"answer-{sha256(' '.join(findings).encode()).hexdigest()[:16]}"
