"""Each framework's example, through a crash at every point, with its tools and hooks delayed."""

import asyncio
import random
import runpy

import pytest

from examples.adopted import shop
from taskloom.testing import ScriptedModel, call, say, use
from taskloom_planner.providers.client import ModelClient
from tests.harness.workflows import output_of

OUTCOME = {"reply": "Sorry.", "refunded": ["7"]}


@pytest.fixture
def model(monkeypatch):
    import tests.harness.frameworks  # noqa: F401  It switches tracing off.

    rng = random.Random(7)
    with ScriptedModel() as served:
        monkeypatch.setenv("OPENAI_BASE_URL", served.url)
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        monkeypatch.setattr(ModelClient, "is_scripted", False)
        monkeypatch.setattr(shop, "network", lambda: asyncio.sleep(rng.random() / 50))
        yield served


def follow(run, task, customer):
    """As a manager who approves, and an operator who looks whether the money has gone out."""
    for approval in run.client.approvals(task_id=task.id, status="pending").items:
        is_paid = approval.reason == "uncertain_effect" and (customer, "7") in shop.refunds
        (run.client.deny if is_paid else run.client.approve)(approval.id)
    return task.get().ended


@pytest.mark.slow
@pytest.mark.parametrize("example", ["with_pydantic_ai", "with_openai_agents", "with_langchain"])
def test_a_crash_at_any_point_swaps_no_result_and_repeats_no_effect(loom, model, example):
    run, nth = loom(runpy.run_module(f"examples.adopted.{example}")["app"]), 0
    while run.crashes == nth:
        nth += 1
        shop.refunds.clear()
        script = model.script(
            f"Case {nth}",
            call(*(use("find_order", order=order) for order in "789")),
            call(use("refund", order="7"), use("find_order", order="8")),
            say('{"reply": "Sorry.", "refunded": ["7"]}'),
        )
        run.crash_at("*", nth)
        task = run.client.submit("support", f"Case {nth}", user_id=str(nth))
        run.until(lambda: follow(run, task, str(nth)))  # noqa: B023

        assert (output_of(task), shop.refunds) == (OUTCOME, [(str(nth), "7")]), f"crash {nth}"
        found = [m["content"] for m in script.requests[-1]["messages"] if m["role"] == "tool"]
        assert found[:3] == [*shop.ORDERS.values(), "There is no such order."]
        assert found[4] == shop.ORDERS["8"] and len(script.steps) <= 4
    assert nth > 20
