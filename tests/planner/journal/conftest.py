import itertools

import pytest

from taskloom import PlannerResult
from taskloom.testing import say
from tests.harness.agents import planner_of, start


@pytest.fixture
def resumed(loom):
    """Runs `solve(attempt, ...)` to a question and on from there. The model echoes its prompt."""

    def resumed(solve, between=lambda run: None, **fields):
        attempts = itertools.count()

        async def planner(**given):
            answer = await solve(next(attempts), **given)
            await given["interaction"].ask("Go on?")
            return PlannerResult(answer=str(answer))

        run = start(loom, planner=planner_of(planner), **fields)
        run.model.default(lambda request: say(f"re:{request['messages'][-1]['content']}"))
        task = run.client.submit("a", "q")
        token = run.reaches(task, "paused").pause.resume_token
        calls = run.model.calls
        between(run)
        run.client.resume(token, "yes")
        ended = task.wait()
        resumed.new_calls, resumed.task = run.model.calls - calls, task
        return ended.result.answer if ended.status == "complete" else ended.error.code

    return resumed
