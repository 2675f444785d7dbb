"""The list of tasks, and starting one."""

import hashlib
import secrets
from typing import Annotated, Literal, get_args

from fastapi import Query, Response
from pydantic import StringConstraints

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.requests import Submission, Tier
from taskloom_contract.resources import Status
from taskloom_contract.values import Key
from taskloom_planner.catalog import planner_of
from taskloom_planner.strategies.registry import planner_names
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.commands import intake
from taskloom_service.reads import task_lists
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.parameters import Paging, respond
from taskloom_service.web.transfers import take_upload

_Field = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f]*$", max_length=200)]

router = pages()


@router.get("")
@router.get("/")
@router.get("/tasks")
async def list_tasks(
    page: CurrentPage,
    paging: Paging,
    q: _Field = "",
    status: Literal[Status, ""] = "",
    agent: _Field = "",
    session_id: _Field = "",
    root_id: _Field = "",
    children: bool = False,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
) -> Response:
    search = task_lists.Search(
        q=q.strip() or None,
        status=status or None,
        agent=agent or None,
        session_id=session_id or None,
        root_id=root_id or None,
        children=children,
        before=before,
    )

    def varied(**changes: object) -> str:
        kept = {name: value or None for name, value in vars(search).items()}
        return link("tasks", **(kept | changes))

    return await page.render(
        "tasks",
        search=search,
        found=await task_lists.find(page.reads, search, paging),
        searched=task_lists.SEARCHED_TASKS,
        statuses=get_args(Status),
        varied=varied,
    )


@router.get("/new")
async def new_job(
    page: CurrentPage, agent: _Field = "", session_id: _Field = "", user_id: _Field = ""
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
        once=secrets.token_hex(12),
    )


@router.post("/new")
async def start_job(page: CurrentPage, form: Posted) -> Response:
    is_workflow = isinstance(page.service.catalog.agents.get(form.text("agent") or ""), Workflow)
    if not (is_workflow or form.text("query")):
        raise InvalidRequest("The query is empty. Say what the agent is to do.")
    texts = ("agent", "query", "planner", "tier", "session_id", "user_id", "priority")
    job = build(
        Submission,
        **{name: form.text(name) for name in texts},
        files=(form.text("files") or "").split(),
        llm_context=form.json("llm_context"),
        tool_context=form.json("tool_context"),
        budget=form.budget(),
    )
    # The same form sent twice, as after a lost reply, is one job.
    digest = hashlib.sha256(await page.request.body()).hexdigest()
    key = f"console:{digest}" if form.text("once") else None
    accepted = await intake.submit(page.service, page.commands.caller, job, idempotency_key=key)
    return go(page.request, link("tasks", accepted.task.id))


@router.post("/artifacts")
async def upload(page: CurrentPage, name: Key) -> Response:
    """The page's script sends each file of a new job here first."""
    return respond(await take_upload(page.commands, page.request, name), 201)
