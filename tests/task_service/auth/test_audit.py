import pytest

from taskloom import Budget, Conflict, InvalidRequest
from taskloom.testing import call, say, use
from taskloom_service.scheduling.retention import remove_tasks
from tests.task_service.team import client_for, request, team


def test_each_change_has_one_entry_and_a_refusal_or_a_repeat_has_none(start):
    run = start(team(), worker=False)
    client = client_for(run, "ops")
    task = client.submit("lead", "Elm Street")
    task.pause(), task.pause(), task.resume(), task.steer("Elm Street")
    task.change(budget=Budget(cost_usd=5), llm_context={"at": "Elm Street"})
    with pytest.raises(Conflict):
        task.retry()
    task.cancel(), task.cancel()
    client.delete_signal(client.signal("paid", "Elm Street").id)
    client.delete_upload(client.upload(b"Elm Street", name="Elm Street.txt").id)
    client.create_schedule("s", "0 0 * * *", "lead", "Elm Street")
    client.pause_schedule("s"), client.resume_schedule("s"), client.delete_schedule("s")
    entries = client.audit(actor="ops").items[::-1]
    assert " ".join(entry.action for entry in entries) == (
        "task.submit task.pause task.resume task.steer task.change task.cancel signal.send "
        "signal.delete artifact.upload artifact.delete schedule.create schedule.pause "
        "schedule.resume schedule.delete"
    )
    assert entries[4].details["budget"] == {"cost_usd": 5} and "Elm" not in repr(entries)
    assert len(client.audit(task_id=task.id).items) == 6
    assert not client_for(run, "x", tenant="other").audit(actor="ops").items


def test_the_audit_and_usage_outlive_retention(start):
    run = start(team())
    run.model.default(say("done"))
    task = run.client.submit("lead", "job").wait()

    async def remove():
        async with run.service.store.db.transaction() as tx:
            await remove_tasks(tx, [task.id])

    run.call(remove())
    assert not run.client.tasks().items
    assert [entry.action for entry in run.client.audit(task_id=task.id).items] == ["task.submit"]
    assert run.client.usage().total.input_tokens == task.usage.input_tokens > 0


def test_an_action_with_a_key_happens_once_however_late_it_comes_again(start):
    run = start(team())
    script = run.model.script("job", call(use("lookup", key="k")), say("done", gate="go"))
    task = run.client.submit("lead", "job")
    script.reached(1)

    def post(verb, key, **body):
        path = f"/v1/tasks/{task.id}/{verb}"
        return request(run, "POST", path, json=body, headers={"Idempotency-Key": key})

    post("pause", "p"), post("resume", "r"), post("pause", "p")
    assert all(post("steer", "s", text="once-only").is_success for _ in range(2))
    assert post("steer", "s", text="other").json()["code"] == "idempotency_conflict"
    assert len({post("fork", "f", keep_iters=0).json()["id"] for _ in range(2)}) == 1
    kinds = [event.type for event in task.journal().items]
    assert (kinds.count("pause.requested"), kinds.count("steering.received")) == (1, 1)
    assert len(run.client.tasks().items) == 2


def test_one_key_serves_different_actions_and_the_audit_knows_its_actions(loom):
    run = loom(team(), worker=False)
    task = run.client.submit("lead", "job")
    for verb in ("pause", "resume", "cancel"):
        path, headers = f"/v1/tasks/{task.id}/{verb}", {"Idempotency-Key": "the same"}
        assert request(run, "POST", path, headers=headers).is_success
    assert len(run.client.audit(action="task").items) == 4
    with pytest.raises(InvalidRequest, match=r"task\.cancel"):
        run.client.audit(action="task.cancle")
