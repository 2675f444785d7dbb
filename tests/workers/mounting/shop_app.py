"""A Celery app with habits of its own, and Taskloom mounted on it."""

import os
import time
from datetime import date
from pathlib import Path

from celery import Celery, shared_task
from kombu import Queue
from pydantic import BaseModel

from taskloom import Agent, App, ToolContext, WorkflowContext, celery_tool, tool, workflow
from tests.harness.ledger import record

url = os.environ.get("SHOP_URL")
celery = Celery(
    "shop", broker=url, backend=os.environ.get("SHOP_BACKEND", url), set_as_current=False
)
celery.conf.update(
    broker_transport_options={"global_keyprefix": "shop:"},
    task_queues=[Queue("work")],
    task_default_queue="work",
    task_routes={"*": {"queue": "work"}},
    task_create_missing_queues=False,
    result_extended=True,
)


@celery.task
def echo(value):
    record(f"echo {value}")
    return value


@celery.task
def shout(text):
    return text.upper()


@celery.task
def alarm(task_id):
    record(f"alarm {task_id}")


@celery.task(bind=True)
def weekday(self, day: date, short: bool = False) -> dict[str, str]:
    """The name of a day."""
    return {"name": f"{day:%a}" if short else f"{day:%A}", "ran_on": self.request.hostname}


@celery.task
def slow(until_file: str) -> str:
    record(f"slow {until_file}")
    while not Path(until_file).exists():
        time.sleep(0.02)
    return "at last"


@celery.task(bind=True)
def flaky(self, marker: str) -> str:
    record(f"flaky {self.request.id}")
    if not Path(marker).exists():
        Path(marker).touch()
        raise ValueError("not yet")
    return "now"


@celery.task
def broken():
    raise ValueError("out of stock")


@shared_task(ignore_result=True)
def notify(text: str) -> None:
    record(f"notify {text}")


@tool(side_effects="read")
def send_notice(text: str, ctx: ToolContext) -> int:
    notify.delay(text)
    return len(ctx.tool_context.get("token", ""))


class Verdict(BaseModel):
    score: int


@workflow
async def better(verdict: Verdict, ctx: WorkflowContext) -> Verdict:
    await ctx.sleep("think", 0.1)
    return Verdict(score=verdict.score + 1)


tools = [
    celery_tool(weekday, side_effects="pure"),
    celery_tool(slow, side_effects="read"),
    celery_tool(flaky, side_effects="read", retries=1),
    celery_tool(broken, side_effects="read"),
    celery_tool(celery.tasks[f"{__name__}.notify"], side_effects="read"),
    send_notice,
]
agents = [Agent("lead", llm="any", tools=tools), Agent("judge", llm="any", output=Verdict)]
app = App(agents=[*agents, better], celery=celery)
