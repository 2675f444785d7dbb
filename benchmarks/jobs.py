"""The jobs, and the outcome that each must have.

A query describes its job, so the model keeps no state. An answer is a digest of all the tool
results in the last request, so only a system that ran every step and kept its result gets it right.
"""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from uuid import uuid4

from benchmarks.texts import LARGE, value_of

WORKFLOWS = ("mapper", "sleeper")

_PREFIX = "Job "
_FINDING = re.compile(r"(?:value|answer)-[0-9a-f]{16}")


class Invalid(Exception):
    """A measurement that does not count."""


@dataclass(frozen=True)
class Job:
    """It does one of these things, and then answers."""

    lookups: int = 0
    """Tool calls, one after another."""
    children: int = 0
    """Children that it starts in one reply."""
    wakes: int = 0
    """Children that it starts and waits for, one after another."""
    mapped: int = 0
    """Children of a workflow, each of which only returns the value of its key."""
    wake_at: float = 0
    """The time until which a workflow sleeps."""
    delay_s: float = 0
    """Before each reply."""
    large: bool = False
    """It has a long prompt, long results, and streamed replies with a remark."""
    held: bool = False
    """The model ends no reply until all the jobs have been submitted."""
    agent: str = ""
    tenant: str = ""
    session: str = ""
    name: str = field(default_factory=lambda: uuid4().hex[:12])

    @staticmethod
    @lru_cache(maxsize=16_384)
    def of(text: str) -> "Job | None":
        return Job(**json.loads(text[len(_PREFIX) :])) if text.startswith(_PREFIX + "{") else None

    @property
    def query(self) -> str:
        return _PREFIX + json.dumps({name: value for name, value in vars(self).items() if value})

    def key(self, step: int) -> str:
        return f"{LARGE if self.large else ''}{self.name}/{step}"

    def child(self, number: int) -> "Job":
        name = f"{self.name}.{number}"
        # With a delay, the parent is waiting by the time that its child ends.
        return Job(delay_s=0.02, name=name) if self.wakes else Job(lookups=1, name=name)

    @property
    def offspring(self) -> list["Job"]:
        return [self.child(number) for number in range(self.children + self.wakes)]

    @property
    def model_calls(self) -> int:
        if self.agent in WORKFLOWS:
            return 0
        own = self.lookups + self.wakes + bool(self.children) + 1
        return own + sum(child.model_calls for child in self.offspring)

    @property
    def answer(self) -> str:
        return self.digest([*map(value_of, self.keys), *(child.answer for child in self.offspring)])

    @property
    def keys(self) -> list[str]:
        return [self.key(step) for step in range(self.lookups + self.mapped)]

    def on_waking(self, began_at: float, now: float) -> str:
        if self.wake_at and not began_at + 1 < self.wake_at < now + 0.1:
            return "It was not asleep until then."
        return self.answer

    def digest(self, texts: Iterable[str]) -> str:
        findings = sorted(set(_FINDING.findall("\n".join(texts))))
        return f"answer-{sha256(' '.join([self.name, *findings]).encode()).hexdigest()[:16]}"


def verify(
    jobs: Sequence[Job], answers: Sequence[str], model_calls: int, may_repeat: bool = False
) -> None:
    if len(answers) != len(jobs):
        raise Invalid(f"{len(jobs)} jobs gave {len(answers)} answers")
    for job, answer in zip(jobs, answers, strict=True):
        if answer != job.answer:
            raise Invalid(f"{job.query!r} was answered {answer!r}, not {job.answer!r}")
    due = sum(job.model_calls for job in jobs)
    if model_calls < due or (model_calls > due and not may_repeat):
        raise Invalid(f"the model was called {model_calls} times, not {due}")


def job_of(query: str) -> Job:
    job = Job.of(query)
    assert job
    return job
