from taskloom.testing import call, say, use
from taskloom_service.auth.rotation import reencrypt
from tests.task_service.team import request, team

OLD, NEW = "the old key, long enough", "the new key, long enough"
JOB = {"tool_context": {"token": "123456789"}, "idempotency_key": "once"}


def test_the_secret_key_is_rotated_with_a_task_in_flight(start):
    old = start(team(), secret_key=OLD, worker=False)
    task_id = old.client.submit("lead", "job", **JOB).id
    old.client.create_schedule("s", "0 0 1 1 *", "lead", "job", tool_context={"token": "t"})
    chat = {"Authorization": f"Bearer {old.client.create_token('u', ['lead']).token}"}
    old.close()

    both = start(team(), secret_key=NEW, secondary_secret_key=OLD, worker=False)
    assert both.client.submit("lead", "job", **JOB).id == task_id
    assert request(both, "GET", "/v1/chat/lead/c", headers=chat).is_success
    rounds = [both.call(reencrypt(both.service.store.db, both.settings)) for _ in range(2)]
    assert [(each.values, each.unreadable) for each in rounds] == [(2, 0), (0, 0)]
    both.close()

    new = start(team(), secret_key=NEW, worker=False)
    script = new.model.script("job", call(use("secret")), say("done"))
    new.start_worker()
    assert new.client.task(task_id).result().answer == "done" and "token-of-9" in script.seen()
    assert request(new, "GET", "/v1/chat/lead/c", headers=chat).status_code == 401


def test_a_value_that_neither_key_opens_is_counted(start):
    start(team(), secret_key="a third key, long enough", worker=False).client.submit(
        "lead", "j", **JOB
    )
    both = start(team(), secret_key=NEW, secondary_secret_key=OLD, worker=False)
    assert both.call(reencrypt(both.service.store.db, both.settings)).unreadable == 1
