import asyncio

from taskloom import Agent, App, BackgroundTasks, ToolContext, ToolPolicy, tool
from taskloom.testing import call, say, use


def test_a_dump_taken_under_load_restores_and_every_task_in_it_finishes(loom, postgres):
    ran = []

    @tool(side_effects="read")
    def lookup(key: str, ctx: ToolContext) -> str:
        """Look a key up."""
        ran.append(f"{key} with {ctx.tool_context['token']}")
        return key

    @tool(side_effects="write")
    async def pay() -> str:
        """Move money."""
        ran.append("pay")
        await asyncio.Future()

    policy = ToolPolicy(allowed_tools={"*", "pay"})
    agent = Agent(
        "a", llm="any", tools=[lookup, pay], tool_policy=policy, background_tasks=BackgroundTasks()
    )

    def start(url, **options):
        run = loom(App(agents=[agent]), database_url=url, concurrency=2, **options)
        first, second = call(use("lookup", key="1")), call(use("lookup", key="2"), gate="go")
        child = run.model.script("child", first, second, say("found"))
        spawn = call(use("tasks_spawn", query="child"))
        run.model.script("parent", spawn, call(use("tasks_wait")), say("merged"))
        run.model.script("pay", call(use("pay")), say("not twice"))
        run.model.script("queued", say("served"))
        return run, child

    old, child = start(source := postgres.migrated(), lease_s=2)
    parent = old.client.submit("a", "parent", tool_context={"token": "t"})
    child.reached(1)
    old.reaches(parent, "waiting")
    paying = old.client.submit("a", "pay")
    old.until(lambda: "pay" in ran)
    queued = old.client.submit("a", "queued")
    postgres.run("pg_dump", "--format=custom", "--file=taskloom.dump", source)
    assert [task.get().status for task in (paying, queued)] == ["running", "pending"]
    old.close()

    target = postgres.create()
    options = ("--no-owner", "--single-transaction", f"--dbname={target}")
    postgres.run("pg_restore", *options, "taskloom.dump")
    new, child = start(target, lease_s=2)
    new.model.open("go")
    [approval] = new.until(lambda: new.client.approvals(status="pending").items)
    assert (approval.task_id, approval.reason) == (paying.id, "uncertain_effect")
    new.client.deny(approval.id)
    answers = [new.client.task(task.id).result(60).answer for task in (parent, paying, queued)]
    assert answers == ["merged", "not twice", "served"]
    assert ran == ["1 with t", "pay", "2 with t"]
    assert child.steps == [1, 2]
