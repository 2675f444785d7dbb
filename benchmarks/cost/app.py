"""The agent of the cost benchmark. Caching is left at its defaults."""

import os

from benchmarks.cost import workload
from benchmarks.cost.workload import prose
from benchmarks.texts import value_of
from taskloom import LLM, Agent, App, Budget, tool

_API, _TIER = os.environ["BENCH_API"], os.environ["BENCH_TIER"]


async def lookup(key: str) -> str:
    return f"{value_of(key)[:22]} {prose(workload.RESULT_TOKENS)}"


_llm = LLM(
    workload.MODELS[_API],
    api=_API,
    base_url=os.environ["OPENAI_BASE_URL"],
    tier=_TIER,
    completion_window=workload.WINDOW if _TIER == "background" else "soonest",
    # On chat completions, this model takes tools only if it does not reason.
    params={"reasoning_effort": "none"} if _API == "chat" else {},
    # These change how long the run takes, and no price.
    stream=False,
    batch_wait_s=0.5,
    poll_s=1,
)
_names = ["lookup", *(f"lookup_{number}" for number in range(1, workload.TOOLS))]
_tools = [
    tool(side_effects="read", name=name, desc=prose(workload.TOOL_TOKENS))(lookup)
    for name in _names
]

app = App(
    agents=[
        Agent(
            "solver",
            llm=_llm,
            instructions=prose(workload.INSTRUCTION_TOKENS),
            tools=_tools,
            budget=Budget(max_iters=2 * workload.TURNS),
        )
    ]
)
