"""Who is calling, and what its roles allow. The API, the console and MCP all ask here."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Self, get_args

from taskloom_contract.access import ACTOR_HEADER, Permission, Role
from taskloom_contract.errors import Forbidden

OPERATOR_SCOPE = "taskloom:operate"
"""For what a tenant must not see or change: workers, Flower, models' endpoints, and its caps."""

END_USER = "user:"
"""Begins the actor of a chat token."""

ADMIN: frozenset[str] = frozenset({"admin"})

_ALLOWED: dict[str, frozenset[Permission]] = {
    "viewer": frozenset({"read"}),
    "submitter": frozenset({"read", "submit", "control", "answer"}),
    "approver": frozenset({"read", "answer", "decide"}),
    "admin": frozenset(get_args(Permission)),
}


@dataclass(frozen=True)
class Caller:
    tenant_id: str = "default"
    scopes: frozenset[str] | None = None
    """Globs. `None` is every scope."""
    roles: frozenset[str] = ADMIN
    actor: str | None = "local"
    """`None` is Taskloom itself, which leaves no audit entry."""
    via: str | None = None
    """The key's own name, where it acts for somebody else."""
    key_id: str | None = None
    idempotency_key: str | None = None
    """Of the request that it is making."""

    def has(self, scopes: Iterable[str] | None) -> bool:
        held = self.scopes
        needed = ["*"] if scopes is None else scopes
        return held is None or all(any(fnmatchcase(s, glob) for glob in held) for s in needed)

    def may(self, permission: Permission) -> bool:
        return any(permission in _ALLOWED.get(role, ()) for role in self.roles)

    def require(self, permission: Permission) -> None:
        if not self.may(permission):
            roles = ", ".join(role for role in get_args(Role) if permission in _ALLOWED[role])
            raise Forbidden(
                f"This takes one of the roles {roles}, and this key is only "
                f"{' and '.join(sorted(self.roles))}. Use another key.",
                code="missing_role",
            )

    @property
    def is_operator(self) -> bool:
        return self.has([OPERATOR_SCOPE])

    def require_operator(self) -> None:
        if not self.is_operator:
            raise Forbidden(
                f"This is for operators. Use a key that has the scope {OPERATOR_SCOPE}.",
                code="missing_scope",
            )

    def refusal_to_control(self, submitters: Collection[str]) -> Forbidden | None:
        if self.may("administer") or (self.may("control") and self.actor in submitters):
            return None
        return Forbidden(
            "A submitter controls only the tasks that it has started. Use the key that started "
            "this one, or an admin's.",
            code="not_own_task",
        )

    def refusal_to_answer(self, submitters: Collection[str]) -> Forbidden | None:
        return None if self.may("decide") else self.refusal_to_control(submitters)

    def refusal_to_decide(
        self, approvers: Collection[str], submitters: Collection[str]
    ) -> Forbidden | None:
        """With no `approvers`, the role is enough."""
        if not self.may("decide"):
            return Forbidden("Only an approver or an admin decides.", code="missing_role")
        if approvers and self.actor not in approvers:
            return Forbidden(
                f"This is for {' or '.join(sorted(approvers))} to decide. You are {self.actor}.",
                code="not_an_approver",
            )
        if approvers and (self.actor in submitters or f"{END_USER}{self.actor}" in submitters):
            return Forbidden(
                "You have started this job, so another of its approvers must decide.",
                code="own_job",
            )
        return None

    def acting_for(self, actor: str) -> Self:
        if not self.may("administer"):
            raise Forbidden(
                f"Only an admin's key may send {ACTOR_HEADER}. Leave it out.", code="missing_role"
            )
        return replace(self, actor=actor, via=self.actor)

    @property
    def submitters(self) -> tuple[str, ...]:
        """Of a job that it starts. A service that hands out tokens can control their jobs."""
        if self.via and self.actor and self.actor.startswith(END_USER):
            return self.via, self.actor
        return (self.actor,) if self.actor else ()
