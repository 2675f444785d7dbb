"""Tools that count their runs."""

import asyncio
import random

from taskloom.testing import say
from tests.task_service.team import pending_approval

READS = {"lookup": "read"}


class Shop:
    def __init__(self):
        self.runs = runs = []
        self.hangs = False
        rng = random.Random(1)

        async def lookup(key: str) -> str:
            """Look a key up."""
            await asyncio.sleep(rng.random() / 100)
            runs.append(f"lookup {key}")
            return f"value-of-{key}"

        async def refund(cents: int) -> str:
            """Pay money back."""
            runs.append(f"refund {cents}")
            if self.hangs:
                await asyncio.Event().wait()
            return "refunded"

        self.lookup, self.refund = lookup, refund
        self.tools = lookup, refund


def answer_of(task):
    return task.result(timeout=30).answer


def results_in(script):
    return [m["content"] for m in script.requests[-1]["messages"] if m["role"] == "tool"]


def paused_for(run, task):
    run.reaches(task, "paused")
    return pending_approval(run)


def through_a_crash(run, model, *steps):
    """Run a job whose worker dies during its last turn, which must then be sent just as before."""
    script = model.script("q", *steps, say("done", gate="go"))
    task = run.client.submit("a", "q")
    run.until(lambda: len(steps) in script.steps or task.get().ended)
    run.crash()
    model.open("go")
    assert answer_of(task) == "done"
    assert script.steps == [*range(len(steps)), len(steps), len(steps)]
    assert script.requests[-1]["messages"] == script.requests[-2]["messages"]
    return task, script
