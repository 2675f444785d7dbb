"""The states of a task, and which may follow which."""

from typing import Literal

from taskloom_contract.resources import FinishReason, Status

State = Literal[
    "scheduled",  # before its `run_at`; every task starts here
    "blocked",  # behind its session's current turn, or its parent's `max_concurrent`
    "ready",  # in the backlog
    "admitted",  # a Celery message is on its way
    "running",
    "waiting",
    "paused",
    "complete",
    "failed",
    "cancelled",
]

TRANSITIONS: dict[State, set[State]] = {
    "scheduled": {"blocked", "failed", "cancelled"},
    "blocked": {"ready", "paused", "failed", "cancelled"},
    "ready": {"admitted", "paused", "failed", "cancelled"},
    "admitted": {"running", "ready", "waiting", "paused", "failed", "cancelled"},
    "running": {"ready", "waiting", "paused", "complete", "failed", "cancelled"},
    "waiting": {"ready", "paused", "failed", "cancelled"},
    "paused": {"ready", "failed", "cancelled"},
    "complete": set(),
    "failed": {"blocked"},  # a retry
    "cancelled": {"blocked"},  # the retry of the ancestor whose failure cancelled it
}

PENDING: tuple[State, ...] = ("scheduled", "blocked", "ready", "admitted")
ENDED: tuple[State, ...] = ("complete", "failed", "cancelled")
UNENDED: tuple[State, ...] = tuple(state for state in TRANSITIONS if state not in ENDED)
ACTIVE: tuple[State, ...] = ("ready", "admitted", "running", "waiting", "paused")
"""A task in one of these is its session's current turn, or counts against its parent's cap."""

ENDINGS: dict[FinishReason, State] = {
    "answer_complete": "complete",
    "no_path": "failed",
    "budget_exhausted": "failed",
    "error": "failed",
    "cancelled": "cancelled",
    "stopped": "cancelled",
}


def status_of(state: State) -> Status:
    match state:
        case "scheduled" | "blocked" | "ready" | "admitted":
            return "pending"
        case _:
            return state


def in_state(*states: State) -> str:
    """A condition on `tasks`. SQLite uses a partial index only if its own words are repeated."""
    listed = ", ".join(f"'{state}'" for state in states)
    indexed = "" if "complete" in states else " AND state <> 'complete'"
    return f"state IN ({listed}){indexed}"
