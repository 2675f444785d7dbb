"""What a caller can do with its tenant's schedules. The API and the console both use this."""

import time

from pydantic_core import from_json

from taskloom_contract.errors import Conflict, Forbidden, InvalidRequest
from taskloom_contract.requests import NewSchedule
from taskloom_contract.resources import Schedule
from taskloom_service.auth.audit import Action
from taskloom_service.commands import intake
from taskloom_service.commands.acting import Acting
from taskloom_service.db.database import Queries, as_json
from taskloom_service.ids import lock_key, new_id
from taskloom_service.reads import schedules
from taskloom_service.reads.queries import Reads
from taskloom_service.schedules.cron import Cron

MAX_PER_TENANT = 10_000


class ScheduleCommands(Acting):
    async def create(self, new: NewSchedule) -> Schedule:
        if new.job.run_at:
            raise InvalidRequest("A schedule's job runs at each tick. Leave its `run_at` out.")
        cron, tenant_id = Cron(new.cron, new.timezone), self.caller.tenant_id
        cron.check(time.time())
        draft = intake.new_task_of(self.service, self.caller, new.job)
        job = new.job.model_dump(mode="json", exclude_unset=True, exclude={"tool_context"})
        await intake.with_files(self.service.store.db, draft)
        safe = {**draft.input.model_dump(exclude={"files"}), "llm_context": draft.llm_context}
        job |= {"input": None} if draft.spec.is_workflow else {}
        job |= {field: safe[field] for field in job.keys() & safe.keys()}
        lock = lock_key("schedules", tenant_id, "")
        async with self.service.store.fleet_locks.holding(lock) as tx:
            if not await self.action("schedule.create", new).store(tx, name=new.name):
                return await self._named(tx, new.name)
            now = (await tx.fetch("SELECT now_s() AS now"))[0]["now"]
            await self._check_room(tx, new.name)
            await tx.execute(
                """INSERT INTO schedules (id, tenant_id, name, cron, timezone, overlap, job, scopes,
                                          secrets, paused, next_at, created_at, actor)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, false, $10, $11, $12)""",
                new_id(),
                tenant_id,
                new.name,
                new.cron,
                new.timezone,
                new.overlap,
                as_json(job),
                as_json(self.caller.scopes),
                draft.secrets,
                cron.after(now),
                now,
                self.caller.actor,
            )
            return await self._named(tx, new.name)

    async def pause(self, name: str) -> Schedule:
        async with self.service.store.db.transaction() as tx:
            if await self.action("schedule.pause", name).store(tx, name=name):
                await tx.execute(
                    "UPDATE schedules SET paused = true, next_at = NULL "
                    "WHERE tenant_id = $1 AND name = $2",
                    self.caller.tenant_id,
                    name,
                )
            return await self._named(tx, name)

    async def resume(self, name: str) -> Schedule:
        rows = await self.service.store.db.fetch(
            "SELECT id, cron, timezone, scopes, now_s() AS now FROM schedules "
            "WHERE tenant_id = $1 AND name = $2",
            self.caller.tenant_id,
            name,
        )
        if not rows:
            raise schedules.no_such_schedule(name)
        [row] = rows
        if not self.caller.has(from_json(row["scopes"])):
            raise Forbidden(
                "The schedule runs with scopes that this key lacks. Use a key that has them all.",
                code="missing_scope",
            )
        async with self.service.store.db.transaction() as tx:
            if await self.action("schedule.resume", name).store(tx, name=name):
                await tx.execute(
                    "UPDATE schedules SET paused = false, next_at = $2 WHERE id = $1 AND paused",
                    row["id"],
                    Cron(row["cron"], row["timezone"]).after(row["now"]),
                )
            return await self._named(tx, name)

    async def delete(self, name: str) -> Schedule:
        """Returns the schedule as it was. Its tasks stay."""
        async with self.service.store.db.transaction() as tx:
            schedule = await self._named(tx, name)
            await tx.execute("DELETE FROM schedules WHERE id = $1", schedule.id)
            await Action.plain(self.caller, "schedule.delete").store(tx, name=name)
        return schedule

    async def _check_room(self, tx: Queries, name: str) -> None:
        [found] = await tx.fetch(
            "SELECT count(*) AS schedules, count(*) FILTER (WHERE name = $2) AS namesakes "
            "FROM schedules WHERE tenant_id = $1",
            self.caller.tenant_id,
            name,
        )
        if found["namesakes"]:
            raise Conflict(
                f"There is already a schedule {name!r}. Delete it first, or use another name.",
                code="schedule_exists",
            )
        if found["schedules"] >= MAX_PER_TENANT:
            raise Conflict(
                f"A tenant has at most {MAX_PER_TENANT:,} schedules. Delete some.",
                code="too_many_schedules",
            )

    async def _named(self, db: Queries, name: str) -> Schedule:
        return await schedules.named(Reads(db, self.caller.tenant_id), name)
