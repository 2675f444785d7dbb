"""A tenant at its cap, with a typed secret, a bulk action and an erasure under way."""

from unittest.mock import patch

from taskloom import LLM, Agent, App, Confirmation, Prices, tool
from taskloom.testing import call, say, use
from taskloom_service.bulk import running
from taskloom_service.erasure import erasing
from tests.harness.sql import sql
from tests.task_service.team import client_for

TYPED = "sk-proj-" + "a1B2c3D4" * 5


@tool(side_effects="read")
async def measure(text: str) -> str:
    return f"{len(text)} characters"


def build():
    llm = LLM("any", prices=Prices(input=1000, output=1000), max_output_tokens=100)
    rules = Confirmation(always=["measure"], approvers=["manager"])
    return App(agents=[Agent("lead", llm=llm, tools=[measure], confirmation=rules)])


def script(model):
    model.default(say("done"))
    return model.script("typed", call(use("measure", text="")), say("done"))


def fill(run, client):
    script(run.model)
    client.submit("lead", "billed", user_id="u", labels={"plan": "pro"}).result()
    client.submit("lead", "to erase", user_id="gone").result()
    run.reaches(typed := client.submit("lead", "typed", labels={"held": "yes"}), "paused")
    typed.pause()
    manager = client_for(run, "manager", "approver", tenant="acme")
    manager.approve(client.approvals().items[0].id, args={"text": TYPED})
    client.set_caps(daily_usd=0.5 + client.caps().spent_today_usd, monthly_usd=None)
    run.reaches(client.submit("lead", "capped " * 200), "waiting")
    client.set_caps(daily_usd=None, monthly_usd=0.1)
    with patch.object(running, "run_batch"), patch.object(erasing, "_go_on"):
        client.bulk("resume", label="held:yes")
        client.erase_user("gone")
        sql(run, "UPDATE bulk_actions SET next_at = now_s() + 10")
