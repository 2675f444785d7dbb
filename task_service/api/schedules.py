"""Routes for cron schedules."""

from typing import Annotated

from fastapi import APIRouter, Depends

from task_service.api.parameters import Acting, Paging
from task_service.schedules.timetable import Timetable
from taskloom_contract.requests import NewSchedule
from taskloom_contract.resources import Page, Schedule
from taskloom_contract.values import Key

router = APIRouter(tags=["schedules"])


async def _timetable(acting: Acting) -> Timetable:
    return Timetable(acting.service, acting.caller)


Scheduling = Annotated[Timetable, Depends(_timetable)]


@router.post("/schedules", status_code=201)
async def create_schedule(timetable: Scheduling, schedule: NewSchedule) -> Schedule:
    """The job is checked now, and runs with this key's scopes."""
    return await timetable.create(schedule)


@router.get("/schedules")
async def list_schedules(timetable: Scheduling, window: Paging) -> Page[Schedule]:
    return await timetable.list(window)


@router.get("/schedules/{name}")
async def get_schedule(timetable: Scheduling, name: Key) -> Schedule:
    return await timetable.get(name)


@router.delete("/schedules/{name}")
async def delete_schedule(timetable: Scheduling, name: Key) -> Schedule:
    """Its tasks stay."""
    return await timetable.delete(name)


@router.post("/schedules/{name}/pause")
async def pause_schedule(timetable: Scheduling, name: Key) -> Schedule:
    """No tick fires until it is resumed, and none is made up for."""
    return await timetable.pause(name)


@router.post("/schedules/{name}/resume")
async def resume_schedule(timetable: Scheduling, name: Key) -> Schedule:
    """From the next tick on."""
    return await timetable.resume(name)
