"""The agents as Taskloom runs them. Only limits that the jobs would exceed are changed."""

import os

from benchmarks.agent import lookup
from taskloom import LLM, Agent, App, BackgroundTasks, Budget, tool

_llm = LLM("scripted", api=os.environ["BENCH_API"], base_url=os.environ["OPENAI_BASE_URL"])
_children = BackgroundTasks(agents=("solver", "backlog"), max_concurrent=100, max_total=100)

app = App(
    agents=[
        Agent(
            "solver",
            llm=_llm,
            tools=[tool(side_effects="read")(lookup)],
            budget=Budget(max_iters=2000),
        ),
        Agent("parent", llm=_llm, background_tasks=_children),
        Agent("backlog", llm=_llm, max_concurrent=1),
    ]
)
