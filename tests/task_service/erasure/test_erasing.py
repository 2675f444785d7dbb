import pytest

from taskloom import App, ToolContext, VectorMemory, tool
from taskloom.testing import call, say, use
from taskloom_service.db.tables import metadata
from tests.harness.processes import free_port
from tests.task_service.team import WAIT, client_for, lead, pending_approval, request, rows, spawn

THEIRS = "Elm-Street-5"


@tool(side_effects="read", cache_ttl_s=600)
async def cached(text: str) -> str:
    return text


@tool(side_effects="read")
async def listen(ctx: ToolContext) -> object:
    return await ctx.wait_for("paid")


@pytest.fixture
def run(start, tmp_path):
    memory = VectorMemory(
        path=tmp_path / "memory", embed=lambda texts: [[1, len(t)] for t in texts]
    )
    agent = lead(vector_memory=memory)
    agent = agent.model_copy(update={"tools": [*agent.tools, cached, listen]})
    hooks = f"http://127.0.0.1:{free_port()}"
    secret = "whsec_" + "a" * 32
    run = start(App(agents=[agent]), webhook_origins=hooks, webhook_secret=secret, lease_s=1.5)
    run.hooks = hooks
    return run


def tables_with(run, *texts):
    dump = {
        name: repr(
            [
                [bytes(v) if isinstance(v, memoryview) else v for v in dict(row).values()]
                for row in rows(run, f"SELECT * FROM {name}")
            ]
        )
        for name in metadata.tables
    }
    return {name for name, stored in dump.items() if any(text in stored for text in texts)}


def erased(run, erasure):
    return run.until(lambda: (now := run.client.erasure(erasure.id)).done and now)


@pytest.mark.parametrize("kind", ["user", "session"])
def test_all_that_is_theirs_goes_while_tasks_run_and_the_rest_stays(run, kind):
    job = {
        "user_id": "user-to-forget",
        "session_id": "session-to-forget",
        "labels": {"plan": "pro"},
    }
    client, said = run.client, say(THEIRS)
    run.model.default(said)
    tools = use("save", text=THEIRS), use("cached", text=THEIRS), use("listen"), spawn(THEIRS)
    run.model.script(f"first {THEIRS}", call(*tools), WAIT, said)
    upload = client.upload(THEIRS.encode(), name=f"{THEIRS}.txt")
    first = client.submit("lead", f"first {THEIRS}", files=[upload], webhook_url=run.hooks, **job)
    client.signal("paid", THEIRS, task_id=first.id)
    first.result()
    client.remember("lead", THEIRS, user_id="user-to-forget") if kind == "user" else None
    client.create_schedule("s", "0 0 1 1 *", "lead", THEIRS, **job)
    run.model.script(f"asks {THEIRS}", call(use("confirmed")), said)
    client.submit("lead", f"asks {THEIRS}", background=True, **job)
    pending_approval(run)
    running = run.model.script(f"runs {THEIRS}", say(THEIRS, gate="go"))
    client.submit("lead", f"runs {THEIRS}", **job).steer(THEIRS)
    running.reached(0)
    run.model.script("other", say("Oak-Lane-9"))
    other = client.submit("lead", "other", user_id="another").wait()
    spent = client.usage("label:plan").items
    assert len(tables_with(run, THEIRS)) >= 8

    erasure = getattr(client, f"erase_{kind}")(f"{kind}-to-forget")
    run.model.open("go")
    assert erased(run, erasure).tasks == 4
    assert not tables_with(run, THEIRS, f"{kind}-to-forget", "session-to-forget")
    assert THEIRS not in repr(client.search_memory("lead", THEIRS, user_id="user-to-forget"))
    assert [task.id for task in client.tasks().items] == [other.id]
    assert client.usage("label:plan").items == spent
    assert client.audit(task_id=first.id).items and client.audit(action=f"{kind}.erase").items


def test_a_chats_user_leaves_the_audit_and_another_tenants_namesake_stays(run):
    run.model.default(say("done"))
    own, other = client_for(run, "own"), client_for(run, "other", tenant="other")
    token = own.create_token("user-to-forget", ["lead"]).token
    message = {"id": "m", "role": "user", "parts": [{"type": "text", "text": THEIRS}]}
    body, headers = {"id": "c", "messages": [message]}, {"Authorization": f"Bearer {token}"}
    assert '"finish"' in request(run, "POST", "/v1/chat/lead", json=body, headers=headers).text
    assert other.erase_user("user-to-forget").tasks == 0 and own.tasks().items
    assert own.erase_user("user-to-forget").done
    assert not tables_with(run, THEIRS, "user-to-forget")
    assert own.audit(action="task.submit").items[0].actor == "erased user"


def test_a_job_that_comes_meanwhile_stays_and_gets_nothing_old_but_a_fork_goes(run):
    job = {"user_id": "u", "session_id": "s"}
    script = run.model.default(say("fine"))
    run.client.submit("lead", THEIRS, **job).result()
    slow = run.model.script(f"slow {THEIRS}", say("late", gate="never"))
    cancelled = run.client.submit("lead", f"slow {THEIRS}", **job)
    slow.reached(0)
    erasure = run.client.erase_user("u")
    assert (erasure.done, erasure.tasks) == (False, 1)
    new = run.client.submit("lead", "new", **job)
    cancelled.fork(0)
    erased(run, erasure)
    assert new.result() and THEIRS not in repr(script.requests[-1])
    assert [task.id for task in run.client.tasks().items] == [new.id]
    assert not tables_with(run, THEIRS)


def test_a_schedules_upload_goes_and_so_does_the_user_as_an_actor(run):
    jane = client_for(run, "portal", actor="user-to-forget")
    files = [jane.upload(THEIRS.encode(), name=f"{THEIRS}.txt")]
    jane.create_schedule("own", "0 0 1 1 *", "lead", "job", files=files, user_id="user-to-forget")
    jane.create_schedule("shared", "0 0 1 1 *", "lead", "job")
    jane.bulk("cancel", agent="lead")
    assert client_for(run, "ops").erase_user("user-to-forget").done
    assert not tables_with(run, THEIRS, "user-to-forget")
