"""What users may write besides the manual's forms. This file is both checked and run."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import assert_type

import numpy
from anthropic import AsyncAnthropic
from openai import AsyncOpenAI
from pydantic import BaseModel, JsonValue, SecretStr

from taskloom import (
    LLM,
    Agent,
    App,
    AsyncClient,
    BackgroundTasks,
    Client,
    Confirmation,
    ConfirmationRequest,
    Decision,
    Guardrails,
    ShortTermMemory,
    Subject,
    Task,
    Tenant,
    ToolPolicy,
    VectorMemory,
    Verdict,
    rule,
)
from taskloom.client import AsyncTaskHandle, TaskHandle
from taskloom.testing import LoomFixture, say


class Invoice(BaseModel):
    total: int


@rule("tool_call")
async def small_sums(call: Subject) -> Verdict | None:
    return Verdict.stop("Too much.") if call.value["amount"] > 500 else None


def decide(request: ConfirmationRequest) -> Decision:
    smaller = {"amount": 100}
    return Decision(approve=True, args=smaller if request.args["amount"] > 100 else None)


def embed(texts: list[str]) -> numpy.ndarray[tuple[int, int], numpy.dtype[numpy.float32]]:
    return numpy.ones((len(texts), 3), numpy.float32)


@asynccontextmanager
async def lifespan() -> AsyncIterator[int]:
    yield 1


names = ["a", "b"]
ToolPolicy(allowed_tools=names, denied_tools=("c",), denied_tags=frozenset(names))
ToolPolicy(allowed_tools=(name for name in names), required_tags=dict.fromkeys(names).keys())
BackgroundTasks(agents=set(names))
Confirmation(always=names, callback=decide)
Guardrails(rules=[small_sums])
ShortTermMemory(summarizer="m")
VectorMemory(remember=["session"], path="memory", embed=embed)

effort = {"reasoning_effort": "low"}
LLM("m", api_key="key", params=effort, prices={"input": 1, "output": 2.5})
LLM("m", api_key=SecretStr("key"), fallbacks=["n", LLM("o"), {"model": "p", "tier": "flex"}])
LLM(model="m", provider_tools=["web_search", {"type": "code_interpreter"}])
LLM("m", client=AsyncOpenAI)
LLM("m", client=lambda: AsyncAnthropic(api_key="key"))
LLM("m", client=AsyncOpenAI(api_key="key", base_url="http://127.0.0.1:1"))

agent = Agent(
    name="a",
    llm={"model": "m", "temperature": None},
    output=Invoice,
    budget={"max_iters": 3},
    background_tasks={"agents": ["a"]},
    tool_policy={"denied_tags": ["slow"]},
    tool_limits={"clamp_chars": 1000},
    confirmation={"default": "confirm"},
    guardrails={"rules": [small_sums], "redact_secrets": False},
    short_term_memory={"summarizer": "m"},
    context={"pruning": "aggressive"},
    vector_memory={"recall": 2},
)
Agent("b", llm="m", guardrails=[small_sums], tools=())
app = App([agent], tenants={"*": Tenant(tool_policy={"denied_tools": names})}, lifespan=lifespan)

# Whatever form was given, a field is read in one.
assert_type(agent.llm, LLM)
assert_type(agent.budget.max_iters, int)
assert_type(agent.tool_policy.allowed_tools, frozenset[str])


def blocking(client: Client) -> None:
    task = client.submit("a", "q", output=Invoice, budget={"cost_usd": 1})
    assert_type(task, TaskHandle[Invoice])
    assert_type(task.result().output, Invoice)
    assert_type(task.fork(1, budget={"max_iters": 2}).result().output, Invoice)
    assert_type(task.retry(), Task)
    assert_type(client.task("t", output=list[Invoice]).result().output, list[Invoice])
    assert_type(client.submit("a", "q", tool_visibility={"denied_tags": names}), TaskHandle)
    assert_type(client.task("t").result().output, JsonValue)


async def awaiting(client: AsyncClient) -> None:
    task = await client.submit("a", "q", output=Invoice)
    assert_type(task, AsyncTaskHandle[Invoice])
    assert_type((await (await task.fork(1)).result()).output, Invoice)
    assert_type((await client.task("t", output=Invoice).result()).output, Invoice)
    assert_type(await client.submit("a", "q"), AsyncTaskHandle)


def kit(loom: LoomFixture) -> None:
    run = loom(app, worker=False, max_backlog=10, webhook_origins=["https://example.com"])
    run.model.script("q", say("{}", fail=[503]), lambda request: say(request["model"]))
    assert_type(run.reaches(run.client.submit("a", "q", output=Invoice), "pending"), Task)
