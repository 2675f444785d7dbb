"""An app of agents that delegate, for the service's tests."""

import httpx2

from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    Budget,
    Client,
    Confirmation,
    Prices,
    ToolContext,
    tool,
)
from taskloom.testing import call, use
from taskloom_service.auth.keys import create_key
from tests.harness.agents import lookup

WAIT = call(use("tasks.wait"))


@tool(side_effects="read")
async def ask(ctx: ToolContext) -> object:
    """Ask a person."""
    return await ctx.pause("await_input", {"question": "Which?"})


@tool(side_effects="read")
async def confirmed() -> str:
    """Needs an approval."""
    return "went-ahead"


@tool(side_effects="read")
async def save(ctx: ToolContext, text: str) -> str:
    """Store an artifact."""
    return (await ctx.artifacts.upload(text, name="notes.html")).id


@tool(side_effects="read")
async def files(ctx: ToolContext) -> str:
    """Count the session's artifacts."""
    return f"{len(await ctx.artifacts.list())}-files"


@tool(side_effects="read")
async def secret(ctx: ToolContext) -> str:
    """Tell the length of the token."""
    return f"token-of-{len(ctx.tool_context.get('token', ''))}"


def lead(name="lead", children=None, **fields):
    defaults = {
        "tools": [lookup, ask, confirmed, save, files, secret],
        "budget": Budget(max_iters=50),
        "confirmation": Confirmation(always=["confirmed"]),
    }
    rules = BackgroundTasks(**(children or {}))
    return Agent(name, llm="any", background_tasks=rules, **{**defaults, **fields})


def team(**children):
    return App(agents=[lead(children=children)])


def spawn(query, **options):
    return use("tasks.spawn", query=query, **options)


def children(run, parent):
    """Handles by query."""
    found = run.client.tasks(parent_id=parent.id, limit=500).items
    return {task.query: run.client.task(task.id) for task in found}


def digests(run, session_id="s"):
    return [patch.digest for patch in run.client.session(session_id).results]


def pending_approval(run, **filters):
    def found():
        return run.client.approvals(status="pending", **filters).items

    return run.until(found, "an approval is pending")[0]


def types(task):
    return [event.type for event in task.journal(limit=500).items]


def rows(run, sql, *args):
    return run.call(run.service.store.db.fetch(sql, *args))


def request(run, method, path, **options):
    with httpx2.Client(base_url=run.url, trust_env=False, verify=False, timeout=30) as http:
        return http.request(method, path, **options)


def key_for(run, name, *roles, tenant="default", scopes=("*",)):
    return run.call(create_key(run.service.store, tenant, scopes, name, roles))


def client_for(run, name, *roles, actor=None, **options):
    client = Client(run.url, key_for(run, name, *roles, **options), actor=actor)
    run._opened.callback(client.close)
    return client


def priced(name="lead", **fields):
    """A token costs a tenth of a cent."""
    llm = LLM("any", prices=Prices(input=1000, output=1000), max_output_tokens=100)
    return Agent(name, **{"llm": llm, "tools": [lookup], **fields})
