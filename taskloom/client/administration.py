"""The API's operations on callers, money, many tasks at once, and end users."""

from collections.abc import Mapping
from typing import Any, Unpack

from taskloom.client.connection import Connection, checked, route
from taskloom.client.filters import Paging, TaskFilters, UsageFilters, as_query
from taskloom.client.styles import operation
from taskloom_contract.access import AuditEntry, Erasure, Identity, NewToken, Token
from taskloom_contract.listing import BulkAction, BulkVerb, NewBulkAction, TaskFilter
from taskloom_contract.many import Many
from taskloom_contract.resources import Page
from taskloom_contract.spending import Caps, Spending, UsageFilter, UsageReport


class Administration:
    _api: Connection

    @operation
    async def identity(self) -> Identity:
        """The key's tenant, actor and roles."""
        return await self._api.get(Identity, "/v1/me")

    @operation
    async def audit(
        self,
        *,
        actor: str | None = None,
        task_id: str | None = None,
        action: str | None = None,
        **paging: Unpack[Paging],
    ) -> Page[AuditEntry]:
        """Each change by a caller, newest first."""
        return await self._api.get(
            Page[AuditEntry], "/v1/audit", actor=actor, task_id=task_id, action=action, **paging
        )

    @operation
    async def usage(self, by: str = "day", **filters: Unpack[UsageFilters]) -> UsageReport:
        """What was spent, by `agent`, `model`, `user_id`, `day` or `label:NAME`."""
        given: dict[str, Any] = {**filters}
        paging = {name: given.pop(name, None) for name in ("limit", "cursor")}
        wanted = as_query(checked(UsageFilter, by=by, **given))
        return await self._api.get(UsageReport, "/v1/usage", **wanted, **paging)

    @operation
    async def caps(self) -> Spending:
        """The tenant's spending caps, and what it has spent."""
        return await self._api.get(Spending, "/v1/caps")

    @operation
    async def set_caps(self, *, daily_usd: float | None, monthly_usd: float | None) -> Spending:
        """Replace the app's caps for this tenant. `None` is no cap."""
        caps = checked(Caps, daily_usd=daily_usd, monthly_usd=monthly_usd)
        # `checked` leaves `None` unset, and a cap that is lifted is to be sent as null.
        return await self._api.write("PUT", Spending, "/v1/caps", Caps(**caps.model_dump()))

    @operation
    async def reset_caps(self) -> Spending:
        """Go back to the app's caps."""
        return await self._api.write("DELETE", Spending, "/v1/caps", None)

    @operation
    async def bulk(
        self, action: BulkVerb, *, dry_run: bool = False, **filters: Unpack[TaskFilters]
    ) -> BulkAction:
        """Have the workers act on all the tasks that match now. A dry run only counts them."""
        wanted = checked(TaskFilter, **filters)
        body = checked(NewBulkAction, action=action, filter=wanted, dry_run=dry_run)
        return await self._api.post(BulkAction, "/v1/tasks/bulk", body)

    @operation
    async def bulk_action(self, bulk_id: str) -> BulkAction:
        return await self._api.get(BulkAction, route("/v1/tasks/bulk/{}", bulk_id))

    @operation
    async def bulk_actions(self, **paging: Unpack[Paging]) -> Page[BulkAction]:
        return await self._api.get(Page[BulkAction], "/v1/tasks/bulk", **paging)

    @operation
    async def stop_bulk_action(self, bulk_id: str) -> BulkAction:
        return await self._api.post(BulkAction, route("/v1/tasks/bulk/{}/stop", bulk_id))

    @operation
    async def erase_user(self, user_id: str) -> Erasure:
        """Cancel and erase all that is theirs. Until it is `done`, workers go on with it."""
        return await self._api.write("DELETE", Erasure, route("/v1/users/{}", user_id), None)

    @operation
    async def erase_session(self, session_id: str) -> Erasure:
        return await self._api.write("DELETE", Erasure, route("/v1/sessions/{}", session_id), None)

    @operation
    async def erasure(self, erasure_id: str) -> Erasure:
        return await self._api.get(Erasure, route("/v1/erasures/{}", erasure_id))

    @operation
    async def create_token(
        self,
        user_id: str,
        agents: Many[str],
        *,
        ttl_s: float | None = None,
        labels: Mapping[str, str] | None = None,
        llm_context: Mapping[str, object] | None = None,
        tool_context: Mapping[str, object] | None = None,
    ) -> Token:
        """For one end user's browser. The last three go into each job that it starts."""
        body = checked(
            NewToken, user_id=user_id, agents=agents, ttl_s=ttl_s, labels=labels,
            llm_context=llm_context, tool_context=tool_context,
        )  # fmt: skip
        return await self._api.post(Token, "/v1/tokens", body)
