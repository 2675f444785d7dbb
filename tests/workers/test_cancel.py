from taskloom.testing import call, say, use


def test_a_cancel_works_in_every_state_and_outlives_a_restart(stack):
    worker = stack.worker(concurrency=2)
    child = stack.model.script("child", say("late", gate="go"))
    jobs = {"paused": stack.submit("paused", call(use("ask")), say("late"))}
    stack.reaches(jobs["paused"][0], "paused")
    spawn, wait = call(use("tasks.spawn", query="child")), call(use("tasks.wait"))
    jobs["waiting"] = stack.submit("waiting", spawn, wait, say("late"))
    stack.reaches(jobs["waiting"][0], "waiting")
    child.reached(0)

    # With one slot free and its worker frozen, one message is sent and one task stays behind.
    worker.freeze()
    jobs["sent"] = stack.submit("sent", say("late"))
    jobs["queued"] = stack.submit("queued", say("late"))
    assert [task.cancel().status for task, _ in jobs.values()] == ["cancelled"] * 4

    worker.kill()
    stack.api.kill()
    stack.model.open("go")
    stack.start_api()
    stack.worker()
    assert stack.answer(stack.submit("later", say("done"), priority=-1)[0]) == "done"
    assert {name: script.steps for name, (_, script) in jobs.items()} == {
        "paused": [0],
        "waiting": [0, 1],
        "sent": [],
        "queued": [],
    }
    assert child.steps == [0]
    assert sorted(t.status for t in stack.client.tasks().items) == ["cancelled"] * 5 + ["complete"]
