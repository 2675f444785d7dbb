"""An app with something for every page, and the scenes that the tests look at."""

from typing import Literal

from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    Confirmation,
    Prices,
    ToolContext,
    ToolPolicy,
    tool,
)
from taskloom.testing import call, say, use
from taskloom_service.auth.keys import create_key

MARKUP = "<marquee>moving</marquee>"


@tool(side_effects="external")
def mail(to: str) -> str:
    return f"mailed {to}"


@tool(side_effects="read")
async def echo(text: str) -> str:
    return f"echoed {text}"


@tool(side_effects="read")
async def inquire(ctx: ToolContext) -> str:
    return f"heard {await ctx.pause('await_input', {'question': 'Which one?', 'of': [1, 2]})}"


@tool(side_effects="read")
async def choose(ctx: ToolContext) -> str:
    answer = await ctx.pause("await_input", {"question": "Size?"}, answer_type=Literal[1, "L"])
    return f"chose {answer!r}"


@tool(side_effects="read")
async def keep(ctx: ToolContext) -> str:
    return (await ctx.artifacts.upload(MARKUP, name="page.html")).id


def thrifty(**fields):
    """An app whose prompts are long enough to be cached."""
    prices = Prices(input=100, output=100, cached_input=10)
    llm = LLM("any", **{"api": "messages", "prices": prices, "poll_s": 0.05, **fields})
    return office(llm, instructions="Be exact. " * 1000)


def office(llm="any", **fields):
    clerk = Agent(
        "clerk",
        llm=llm,
        tools=[mail, echo, inquire, choose, keep],
        tool_policy=ToolPolicy(allowed_tools={"*", "mail"}),
        confirmation=Confirmation(always=["mail"]),
        background_tasks=BackgroundTasks(),
        **fields,
    )
    return App(agents=[clerk])


def job(run, query, *steps, **options):
    script = run.model.script(query, *steps)
    return run.client.submit("clerk", query, **options), script


def asking(run, query, asked):
    handle, script = job(run, query, call(asked), say("done"))
    run.reaches(handle, "paused")
    return handle, script


def holding(run, draft):
    run.model.script("write it", say(draft))
    spawn = use("tasks.spawn", query="write it", merge_strategy="human_gated")
    handle, _ = job(run, "delegate", call(spawn), call(use("tasks.wait")), say("done"))
    return handle, run.until(lambda: run.client.patches(status="pending").items)[0]


def new_key(run, tenant="default", scopes=("*",), name=None, roles=()):
    return run.call(create_key(run.service.store, tenant, scopes, name, roles))


def sign_in(page, key, path="/console/tasks"):
    page.goto(f"/console/sign-in?next={path}")
    page.get_by_label("API key").fill(key)
    press(page, "Sign in")
    page.wait_for_url(f"**{path}")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()
