"""Under the kit, a model keeps the API, the tiers and the price that it has in production."""

import subprocess
import sys

import pytest
from anthropic import AsyncAnthropic, AsyncAnthropicFoundry
from structlog.testing import capture_logs

from taskloom import LLM, Agent, App, Budget
from taskloom.testing import say

CLAUDE = "claude-haiku-5-5"
UNUSED = {"base_url": "http://127.0.0.1:1", "api_key": "none"}


def job_on(loom, llm, **options):
    run = loom(App(agents=[Agent("a", llm=llm)]))
    script = run.model.default(say("done"))
    return run.client.submit("a", "job", **options).wait(), script


@pytest.mark.parametrize(
    ("llm", "is_messages"),
    [
        (LLM(CLAUDE), True),
        (LLM(f"anthropic/{CLAUDE}"), True),
        (LLM(f"global.anthropic.{CLAUDE}", client=lambda: 1 / 0), True),
        (LLM("mine", client=AsyncAnthropic(**UNUSED)), True),
        (LLM(CLAUDE, params={"seed": 1}), False),
        (LLM(CLAUDE, api="chat"), False),
        (LLM(CLAUDE, base_url="http://gateway.invalid/v1"), False),
    ],
)
def test_claude_is_called_through_messages(loom, llm, is_messages):
    task, script = job_on(loom, llm)
    assert task.status == "complete" and ("native" in script.requests[0]) == is_messages


@pytest.mark.parametrize(
    ("llm", "cause"),
    [
        (LLM(CLAUDE, tier="flex"), "through the messages API"),
        (LLM(CLAUDE, client=lambda: 1 / 0, tier="background"), "through the messages API"),
        (LLM(CLAUDE, client=AsyncAnthropicFoundry(**UNUSED), tier="batch"), "only the standard"),
        (LLM(CLAUDE, client=AsyncAnthropic(**UNUSED), api="chat"), "does not speak"),
        (LLM("ollama:small", tier="batch"), "only the standard"),
        (LLM("small", provider_tools=[{"type": "file_search"}]), "no tool of the type"),
    ],
)
def test_what_fails_in_production_fails_here(loom, llm, cause):
    assert cause in job_on(loom, llm)[0].error.message


def test_ollama_is_free(loom):
    task, _ = job_on(loom, "ollama:qwen3:8b", budget=Budget(cost_usd=1))
    assert (task.status, task.usage.cost_usd, task.usage.unpriced_calls) == ("complete", 0, 0)


def test_a_jobs_tier_that_a_model_lacks_saves_nothing_and_is_logged(loom):
    with capture_logs() as logs:
        task, _ = job_on(loom, CLAUDE, tier="flex")
    assert task.status == "complete" and task.usage.tier_saved_usd == 0
    assert [log["tier"] for log in logs if log["event"] == "model.tier_not_used"] == ["flex"]


@pytest.mark.parametrize(("level", "is_logged"), [("info", True), ("warning", False)])
def test_a_log_level_applies(level, is_logged):
    program = (
        "from taskloom import Agent, App; from taskloom.testing import Loom, say\n"
        f"with Loom(App(agents=[Agent('a', llm='m')]), log_level={level!r}) as run:\n"
        "    run.model.default(say('done')); run.client.submit('a', 'job').result()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert (b"task.started" in done.stdout + done.stderr) == is_logged
