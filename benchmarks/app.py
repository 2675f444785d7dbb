"""The agents as Taskloom runs them. Only limits that the jobs would exceed are changed."""

from benchmarks.agent import lookup
from taskloom import Agent, App, BackgroundTasks, Budget, tool

_children = BackgroundTasks(agents=("solver", "backlog"), max_concurrent=100, max_total=100)

app = App(
    agents=[
        Agent(
            "solver",
            llm="scripted",
            tools=[tool(side_effects="read")(lookup)],
            budget=Budget(max_iters=2000),
        ),
        Agent("parent", llm="scripted", background_tasks=_children),
        Agent("backlog", llm="scripted", max_concurrent=1),
    ]
)
