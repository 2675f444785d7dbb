"""Real workers share batches, and one takes over when all others have been killed."""

from taskloom.testing import say
from tests.task_service.batches.tiers import share_of_full_price


def test_the_fleets_calls_share_a_batch_that_outlives_its_workers(new_stack):
    with new_stack("tests.task_service.batches.fleet_app:app") as stack:
        workers = [stack.worker(concurrency=2) for _ in range(2)]
        warm, _ = stack.submit("warm", say("up"), agent="a", tier="standard")
        stack.answer(warm)
        jobs = [stack.submit(f"job {n}", say(str(n), gate="go"), agent="a") for n in range(20)]
        stack.until(lambda: stack.model.in_flight == 20, "all calls are with the provider")
        for worker in workers:
            worker.kill()
        stack.model.open("go")
        stack.worker()
        assert [stack.answer(task) for task, _ in jobs] == list(map(str, range(20)))
        assert all(script.steps == [0] for _, script in jobs) and len(stack.model.batches) <= 3
        assert share_of_full_price(jobs[0][0].get().usage) == 0.5
        stack.until(lambda: not stack.model.stored, "the provider's copies are deleted")
