"""A small app of workflows, for the tests of each way to reach one."""

from pydantic import BaseModel

from taskloom import Agent, App, TaskFailed, WorkflowContext, workflow


class Order(BaseModel):
    id: str
    parcels: int = 0


@workflow
async def parcel(name: str, ctx: WorkflowContext) -> float:
    return 1 / await ctx.wait_for(name)


@workflow
async def ship(order: Order, ctx: WorkflowContext) -> dict[str, object]:
    """Ship an order."""
    sent = await ctx.map("parcels", parcel, [f"parcel {n}" for n in range(order.parcels)])
    texts = [await ctx.step("read", ctx.artifacts.read_text, file.id) for file in ctx.files]
    paid = await ctx.wait_for(f"paid:{order.id}")
    for failure in (each for each in sent if isinstance(each, TaskFailed)):
        raise failure
    return {"paid": paid, "texts": texts}


app = App(agents=[ship, parcel, Agent("clerk", llm="any")])
