"""Each checker must refuse every line that ends in `# wrong`, and no other. Nothing runs this."""

from openai import OpenAI
from pydantic import BaseModel

import taskloom
from taskloom import (
    LLM,
    Agent,
    App,
    AsyncClient,
    BackgroundTasks,
    Budget,
    Client,
    Confirmation,
    ContextLimits,
    Decision,
    Guardrails,
    MCPServer,
    Message,
    PlannerResult,
    Prices,
    ShortTermMemory,
    Subject,
    Tenant,
    ToolLimits,
    ToolPolicy,
    VectorMemory,
    Verdict,
    rule,
    tool,
    tool_allowlist,
)
from taskloom.testing import Loom, LoomFixture, ScriptedModel, call, raw, say, stall, use


class Invoice(BaseModel):
    total: int


def undecorated(subject: Subject) -> Verdict:
    return Verdict.allow()


def says_yes(subject: Subject) -> bool:
    return True


def settings(agent: Agent) -> None:
    taskloom.Agnet("a", llm="m")  # wrong
    Agent("a")  # wrong
    Agent("a", llm="m", instrutions="x")  # wrong
    Agent("a", llm=1)  # wrong
    Agent("a", llm={"modle": "m"})  # wrong
    Agent("a", llm="m", tools=[undecorated])  # wrong
    Agent("a", llm="m", guardrails=[undecorated])  # wrong
    Agent("a", llm="m", tool_use="sometimes")  # wrong
    Agent("a", llm="m", output=Invoice(total=1))  # wrong
    Agent("a", llm="m", budget={"max_iter": 3})  # wrong
    Agent("a", llm="m", budget={"max_iters": "many"})  # wrong
    Agent("a", llm="m", context=ToolLimits())  # wrong
    LLM("m", max_tokens=10)  # wrong
    LLM("m", tier="cheap")  # wrong
    LLM("m", fallbacks="n")  # wrong
    LLM("m", prices={"input": 1})  # wrong
    LLM("m", provider_tools=["web_serach"])  # wrong
    LLM("m", client=OpenAI())  # wrong
    Prices(input=1, ouptut=2)  # wrong
    BackgroundTasks(max_dept=1)  # wrong
    BackgroundTasks(agents="a")  # wrong
    BackgroundTasks(agents=[agent])  # wrong
    Confirmation(allways=["a"])  # wrong
    Confirmation(always="a")  # wrong
    Confirmation(callback=says_yes)  # wrong
    Decision(feedback="no")  # wrong
    ToolPolicy(allowed={"a"})  # wrong
    ToolPolicy(allowed_tools="*")  # wrong
    tool(side_effects="read", tags="slow")  # wrong
    tool(side_effects="read", retry=1)  # wrong
    ToolLimits(clamp=1)  # wrong
    Budget(cost=1)  # wrong
    Budget(max_iters=1.5)  # wrong
    Guardrails(rule=[])  # wrong
    rule("outptu")  # wrong
    rule("output")(says_yes)  # wrong
    tool_allowlist(["a"])  # wrong
    ContextLimits(pruning="hard")  # wrong
    ShortTermMemory(turns=3)  # wrong
    ShortTermMemory(strategy="summary")  # wrong
    VectorMemory(colection="c")  # wrong
    VectorMemory(remember={"sessions"})  # wrong
    Tenant(max_backlog="few")  # wrong
    MCPServer("s", comand=["s"])  # wrong
    MCPServer("s", side_effects={"search": "reads"})  # wrong
    MCPServer("s", options={"search": {"retry": 1}})  # wrong
    App(agent=[agent])  # wrong
    App(agents=["a"])  # wrong
    App([agent], tenants={"*": Budget()})  # wrong
    Message("human", "x")  # wrong
    PlannerResult(anwser="x")  # wrong


def blocking(client: Client) -> None:
    Client(key="k")  # wrong
    client.submit("a", "q", sesion_id="s")  # wrong
    client.submit("a", "q", budget={"cost": 1})  # wrong
    client.submit("a", "q", output=Invoice(total=1))  # wrong
    client.task("t", ouptut=Invoice)  # wrong
    client.tasks(status="done")  # wrong
    client.webhooks(status="sent")  # wrong
    client.create_schedule("n", "* * * * *", "a", "q", output=Invoice)  # wrong
    task = client.submit("a", "q", output=Invoice)
    task.result(timeout="1")  # wrong
    task.steer("x", kind="hint")  # wrong
    print(task.result().output.totl)  # wrong
    print(task.fork(1).result().output.totl)  # wrong


async def awaiting(client: AsyncClient) -> None:
    await client.submit("a", "q", priority="high")  # wrong
    client.submit("a", "q").result()  # wrong
    task = await client.submit("a", "q", output=Invoice)
    await task.fork(keep=1)  # wrong
    print((await task.result()).output.totl)  # wrong


def kit(loom: LoomFixture, app: App) -> None:
    loom(app, max_backlg=1)  # wrong
    Loom(app, max_backlg=1)  # wrong
    loom(app, lease_s="long")  # wrong
    loom(app.agents[0])  # wrong
    run = loom(app)
    run.reaches(run.client.task("t"), "done")  # wrong
    run.model.script("q", "an answer")  # wrong
    run.model.script("q", use("a"))  # wrong
    ScriptedModel(prot=1)  # wrong
    say("x", dealy=1)  # wrong
    call("a")  # wrong
    raw("x", status="500")  # wrong
    stall("x", gates="go")  # wrong
