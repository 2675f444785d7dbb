"""The list of tasks, and starting one."""

from typing import get_args

from fastapi import Response

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.requests import Submission, Tier
from taskloom_contract.resources import Page, Status
from taskloom_contract.values import Key
from taskloom_planner.catalog import planner_of
from taskloom_planner.strategies.registry import planner_names
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.commands import intake
from taskloom_service.reads import task_lists
from taskloom_service.reads.task_lists import Line
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.console.search import Searching, Typed
from taskloom_service.web.parameters import Paging, respond
from taskloom_service.web.permissions import needs
from taskloom_service.web.transfers import take_upload

router = pages()


@router.get("")
@router.get("/")
@router.get("/tasks")
async def list_tasks(page: CurrentPage, paging: Paging, search: Searching) -> Response:
    found, fault = Page[Line](items=[]), None
    try:
        found = await task_lists.find(page.reads, search.filter, paging)
    except InvalidRequest as error:
        fault = error.message
    statuses = get_args(Status)
    return await page.render("tasks", search=search, found=found, fault=fault, statuses=statuses)


@router.get("/new")
@needs("submit")
async def new_job(
    page: CurrentPage, agent: Typed = "", session_id: Typed = "", user_id: Typed = ""
) -> Response:
    agents = page.service.catalog.agents.values()
    return await page.render(
        "new",
        agents=[(each, planner_of(each)) for each in agents],
        planners=planner_names(),
        tiers=get_args(Tier),
        chosen=agent if agent in page.service.catalog.agents else next(iter(agents)).name,
        session_id=session_id,
        user_id=user_id,
    )


@router.post("/new")
@needs("submit")
async def start_job(page: CurrentPage, form: Posted) -> Response:
    is_workflow = isinstance(page.service.catalog.agents.get(form.text("agent") or ""), Workflow)
    if not (is_workflow or form.text("query")):
        raise InvalidRequest("The query is empty. Say what the agent is to do.")
    texts = ("agent", "query", "planner", "tier", "session_id", "user_id", "priority")
    job = build(
        Submission,
        **{name: form.text(name) for name in texts},
        labels=form.labels(),
        files=(form.text("files") or "").split(),
        llm_context=form.json("llm_context"),
        tool_context=form.json("tool_context"),
        budget=form.budget(),
    )
    key = page.caller.idempotency_key
    accepted = await intake.submit(page.service, page.caller, job, idempotency_key=key)
    return go(page.request, link("tasks", accepted.task.id))


@router.post("/artifacts")
@needs("submit")
async def upload(page: CurrentPage, name: Key) -> Response:
    """The page's script sends each file of a new job here first."""
    return respond(await take_upload(page.commands, page.request, name), 201)
