"""`adopt` itself, and the tools around a task: checks, the console, export and replay."""

import asyncio

import httpx2
import pytest

from taskloom import (
    Agent,
    App,
    Budget,
    Client,
    ConfigError,
    Confirmation,
    InvalidRequest,
    Planner,
    Prices,
    Tenant,
    ToolPolicy,
    adopt,
)
from taskloom.replay.in_flight import faults_of
from taskloom.testing import call, raw, say, use
from taskloom_planner.model_checks import check_models
from taskloom_service.auth import keys
from tests.harness.workflows import error_of
from tests.planner.adoption.shop import READS, Shop, answer_of, paused_for
from tests.taskloom.replay.shop import export

just_one = pytest.mark.parametrize("theirs", ["pydantic-ai"], indirect=True)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"side_effects": {"lokup": "read"}}, "Did you mean 'lookup'"),
        ({"side_effects": {"lookup": "safe"}}, "side_effects"),
        ({"tool_options": {"lookup": {"cache": 1}}}, "no option 'cache'"),
        ({"side_effects": "read"}, "by tool"),
        ({"deps": lambda: None}, "lambda ctx"),
        ({"name": "Support Agent"}, "name="),
        ({"instructions": "Be kind."}, "in its own framework"),
        ({"tool_limits": {"max_arg_failures": 1}}, "framework runs the loop"),
    ],
)
def test_a_wrong_setting_is_refused_when_the_app_loads(theirs, settings, said):
    with pytest.raises(ConfigError, match=said):
        adopt(theirs.agent(*Shop().tools), **settings)


def test_what_is_no_agent_is_refused():
    with pytest.raises(ConfigError, match="Pydantic AI"):
        adopt(print)


@just_one
def test_a_job_cannot_ask_for_what_the_framework_decides(theirs, start):
    with pytest.raises(InvalidRequest, match="tier"):
        start(theirs.agent()).client.submit("a", "q", tier="batch")


@just_one
def test_its_prices_are_those_that_it_is_given(theirs, model, start):
    model.default(say("done"))
    task = start(theirs.agent(), prices=Prices(input=1e6, output=0)).client.submit("a", "q")
    answer_of(task)
    assert task.get().usage.cost_usd == task.get().usage.input_tokens


@just_one
def test_with_no_time_for_an_outage_it_fails(theirs, model, start):
    model.default(raw("{}", 503))
    assert "503" in error_of(start(theirs.agent(), outage_s=0).client.submit("a", "q")).message


@just_one
def test_an_idempotent_tool_runs_again_unasked(theirs, model, start):
    shop = Shop()
    shop.hangs = True
    run = start(theirs.agent(shop.refund), tool_options={"refund": {"idempotent": True}})
    model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q")
    run.until(lambda: shop.runs)
    shop.hangs = False
    run.crash()
    assert answer_of(task) == "done" and len(shop.runs) == 2


@just_one
def test_a_cap_holds_for_its_tool(theirs, model, start):
    inside, most = [], []

    async def scarce(number: int) -> None:
        """One at a time."""
        inside.append(number)
        await asyncio.sleep(0.01)
        most.append(len(inside))
        inside.remove(number)

    run = start(theirs.agent(scarce), tool_options={"scarce": {"max_concurrent": 1}})
    model.script("q", call(*(use("scarce", number=n) for n in range(3))), say("done"))
    assert answer_of(run.client.submit("a", "q")) == "done" and most == [1, 1, 1]


@just_one
@pytest.mark.parametrize("by", ["tags", "auth_scopes"])
def test_a_tenants_policy_and_a_jobs_scopes_bind_it(theirs, model, loom, by):
    shop = Shop()
    agent = adopt(theirs.agent(*shop.tools), name="a", tool_options={"refund": {by: ["money"]}})
    tenants = {"*": Tenant(tool_policy=ToolPolicy(denied_tags={"money"}))}
    model.script("q", call(use("refund", cents=5), use("lookup", key="a")), say("done"))
    run = loom(App(agents=[agent], tenants=tenants))
    with Client(
        run.url, run.call(keys.create_key(run.service.store, "acme", ["other"], None))
    ) as client:
        assert answer_of(client.submit("a", "q")) == "done" and shop.runs == ["lookup a"]


@pytest.mark.parametrize("status", [200, 401])
async def test_the_check_asks_its_own_model(theirs, model, status):
    model.default(say("OK") if status == 200 else raw('{"error": {"message": "Bad key."}}', 401))
    [check] = await check_models(App(agents=[adopt(theirs.agent())]).catalog)
    fault = check.diagnosis.fault
    assert model.calls == 1 and (fault is None if status == 200 else "Bad key" in fault.message)


async def test_a_custom_planner_can_check_its_own_model():
    class Own(Planner):
        async def solve(self, *args, **kwargs):
            raise NotImplementedError

        async def check_model(self):
            raise PermissionError("no key")

    [check] = await check_models(App(agents=[Agent("a", llm="any", planner=Own())]).catalog)
    assert "no key" in check.diagnosis.fault.message


def test_the_console_shows_its_steps_and_requests(theirs, model, start):
    run = start(theirs.agent(*Shop().tools), side_effects=READS)
    model.script("q", call(use("lookup", key="a")), say("done"))
    task = run.client.submit("a", "q")
    answer_of(task)
    url = f"{run.url}/console/tasks/{task.id}"
    [call_seq] = [event.id for event in task.events() if event.type == "tool.finished"]
    assert "lookup" in httpx2.get(url).text
    assert "value-of-a" in httpx2.get(f"{url}/steps/{call_seq}").text
    sent = httpx2.get(f"{url}/conversation").text
    assert "Be brief." in sent and "value-of-a" in sent


def test_an_export_replays_with_no_model_and_no_tool(theirs, model, loom, tmp_path):
    shop = Shop()
    agent = theirs.agent(shop.refund, theirs.caller(theirs.agent(shop.lookup, name="expert")))
    app = App(agents=[adopt(agent, name="a", side_effects=READS | {"ask": "read"})])
    model.script("q", call(use("refund", cents=5), use("ask", question="x")), say("done"))
    model.script("x", call(use("lookup", key="a")), say("found"))
    task = loom(app).client.submit("a", "q")
    answer_of(task)

    report = loom(app, worker=False).replay(export(task, tmp_path))
    assert not report.changed and report.after.answer == "done"
    assert model.calls == 4 and len(shop.runs) == 2


def test_a_release_is_checked_on_its_tasks_in_flight(theirs, model, loom):
    shop = Shop()

    def release(*tools):
        asking = Confirmation(always=["*"])
        return App(agents=[adopt(theirs.agent(*tools), name="a", confirmation=asking)])

    run = loom(release(*shop.tools))
    model.script("q", call(use("refund", cents=5)), call(use("lookup", key="a")), say("done"))
    task = run.client.submit("a", "q", budget=Budget(max_iters=5))
    run.client.approve(paused_for(run, task).id)
    run.until(lambda: model.calls == 2)
    paused_for(run, task)

    recorded = task.recording(tree=False).tasks[0]
    assert run.call(faults_of(release(*shop.tools).catalog, recorded)) == []
    faults = run.call(faults_of(release(shop.lookup).catalog, recorded))
    # LangChain hands on the call of a tool that it does not know, and so finds its result.
    assert bool(faults) == (type(theirs).__name__ != "LangChain")
    assert model.calls == 2 and shop.runs == ["refund 5"]


def test_a_fork_goes_on_from_a_recorded_step(theirs, model, start):
    shop = Shop()
    run = start(theirs.agent(*shop.tools))
    script = model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q")
    answer_of(task)
    assert answer_of(task.fork(1, model="gpt-4.1-mini")) == "done"
    assert script.steps == [0, 1, 1] and shop.runs == ["refund 5"]
    assert [request["model"] for request in script.requests[1:]] == ["gpt-4.1", "gpt-4.1-mini"]
