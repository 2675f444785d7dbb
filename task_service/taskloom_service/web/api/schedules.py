"""Routes for cron schedules."""

from typing import Annotated

from fastapi import Depends

from taskloom_contract.requests import NewSchedule
from taskloom_contract.resources import Page, Schedule
from taskloom_contract.values import Key
from taskloom_service.reads.schedules import listed, named
from taskloom_service.schedules.commands import ScheduleCommands
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding, Paging, Reading

router = v1_router("schedules", strict=False)


async def _commands(commands: Commanding) -> ScheduleCommands:
    return ScheduleCommands(commands.service, commands.caller)


Scheduling = Annotated[ScheduleCommands, Depends(_commands)]


@router.post("/schedules", status_code=201)
async def create_schedule(schedules: Scheduling, schedule: NewSchedule) -> Schedule:
    """The job is checked now, and runs with this key's scopes."""
    return await schedules.create(schedule)


@router.get("/schedules")
async def list_schedules(reads: Reading, paging: Paging) -> Page[Schedule]:
    return await listed(reads, paging)


@router.get("/schedules/{name}")
async def get_schedule(reads: Reading, name: Key) -> Schedule:
    return await named(reads, name)


@router.delete("/schedules/{name}")
async def delete_schedule(schedules: Scheduling, name: Key) -> Schedule:
    """Its tasks stay."""
    return await schedules.delete(name)


@router.post("/schedules/{name}/pause")
async def pause_schedule(schedules: Scheduling, name: Key) -> Schedule:
    """No tick fires until it is resumed, and none is made up for."""
    return await schedules.pause(name)


@router.post("/schedules/{name}/resume")
async def resume_schedule(schedules: Scheduling, name: Key) -> Schedule:
    """From the next tick on."""
    return await schedules.resume(name)
