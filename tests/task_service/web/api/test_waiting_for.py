from taskloom import LLM, Agent, App, Budget
from taskloom.testing import call, say, use
from tests.task_service.batches.tiers import app_on
from tests.task_service.team import WAIT, spawn


def test_a_fork_waits_for_its_own_call_and_not_for_one_that_it_kept(loom_on_each_database):
    run = loom_on_each_database(app_on("background"))
    look = call(use("lookup", key="k"))
    run.model.script("job", look, say("done"))
    origin = run.client.submit("a", "job")
    origin.result()
    run.model.script("job", look, say("again", gate="never"))
    fork = run.reaches(origin.fork(1, model="other"), "waiting")
    assert fork.waiting_for.model == "other" and fork.waiting_for.since >= fork.created_at


def test_a_list_tells_the_waits_of_a_tree_apart(loom):
    run = loom(app_on("background", max_output_tokens=100_000))
    run.model.script("job", call(spawn("part"), spawn("part")), WAIT, say("done"))
    run.model.script("part", say("found", gate="never"))
    run.client.submit("a", "job", budget=Budget(token_budget=50_000))

    def reasons():
        return {task.waiting_for and task.waiting_for.reason for task in run.client.tasks().items}

    assert run.until(lambda: {"budget", "provider"} <= reasons() and None not in reasons())


def test_a_wait_shows_whether_its_call_has_been_sent(loom_on_each_database):
    for wait_s, shown in ((3600, "not yet sent"), (0, "sent as batch_1")):
        run = loom_on_each_database(app_on("batch", batch_wait_s=wait_s))
        run.model.default(say("done", gate="never"))
        task = run.client.submit("a", "job")
        assert run.until(lambda: str(task.get().waiting_for).endswith(shown))  # noqa: B023
        task.cancel()


def test_a_wait_for_a_models_outage_names_the_error(loom):
    run = loom(App(agents=[Agent("a", llm=LLM("any", max_retries=0))]), skip_time=False)
    run.model.default(say("late", fail=[503] * 9, headers={"Retry-After": "50"}))
    wait = run.reaches(run.client.submit("a", "job"), "waiting").waiting_for
    assert "503" in wait.error and wait.until > wait.since and "503" in str(wait)
