"""A small app whose tools note each run, and ways to record and replay its jobs."""

from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    Budget,
    Confirmation,
    ToolPolicy,
    Verdict,
    rule,
    tool,
)
from taskloom.in_process.stack import run_aside
from taskloom.replay.options import Options
from taskloom.replay.runs import replay_on_model
from taskloom.testing import call, use

PRICES = {"input": 1, "output": 1}
FIND = call(use("find", order="A"))
REFUND = call(use("refund", order="A", cents=500))


def shop(runs, url="http://127.0.0.1:1/v1", prices=PRICES, app=None, **fields):
    @tool(side_effects="read")
    def find(order: str, limit: int = 10) -> str:
        """Look an order up."""
        runs.append(f"find {order}")
        return f"order {order}, look {len(runs)}"

    @tool(side_effects="external")
    def refund(order: str, cents: float) -> str:
        """Pay an order back."""
        runs.append(f"refund {order}")
        return f"refunded {cents:g}"

    defaults = {
        "llm": LLM("any", base_url=url, prices=prices),
        "tools": [find, refund],
        "tool_policy": ToolPolicy(allowed_tools={"*", "refund"}),
        "confirmation": Confirmation(never=["refund"]),
        "background_tasks": BackgroundTasks(),
        "budget": Budget(max_iters=20),
    }
    return App([Agent("a", **defaults | fields)], **(app or {}))


def pausing(stage):
    return [rule(stage, name="hold")(lambda _: Verdict.pause("Look."))]


def export(task, folder):
    path = folder / f"{task.id}.json"
    path.write_text(task.recording().model_dump_json())
    return path


def replayed(app, *tasks, **options):
    def fetch_of(recording):
        async def fetch():
            return recording

        return fetch

    fetches = [fetch_of(task.recording()) for task in tasks]
    return run_aside(lambda: replay_on_model(app, fetches, Options(**options), lambda _: None))


def sources(report):
    return [(each.tool, each.source) for each in report.after.tool_calls]
