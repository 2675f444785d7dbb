"""Each checker must follow these types, and refuse the lines that end in `# wrong`."""

from typing import assert_type

from pydantic import BaseModel

from taskloom import (
    Agent,
    ChildHandle,
    Decision,
    TaskFailed,
    ToolContext,
    WorkflowContext,
    tool,
    workflow,
)


class Invoice(BaseModel):
    total: int


reader = Agent("reader", llm="m", output=Invoice)
writer = Agent("writer", llm="m")


def parse(text: str) -> Invoice:
    return Invoice(total=int(text))


async def fetch(number: int, *, fresh: bool = False) -> bytes:
    return b""


@tool(side_effects="external")
async def pay(cents: int) -> bool:
    return True


@tool(side_effects="read")
def first(ctx: ToolContext, cents: int) -> float:
    return cents


@tool(side_effects="read")
async def last(cents: int, ctx: ToolContext[None]) -> str:
    return ""


@tool(side_effects="read")
def third(cents: int, note: str, ctx: ToolContext) -> bytes:
    return b""


@tool(side_effects="read")
async def slow(ctx: ToolContext[None], cents: int) -> int:
    return cents


@workflow(queue="slow", budget={"cost_usd": 1})
async def total(invoice: Invoice, ctx: WorkflowContext) -> int:
    return invoice.total


@workflow
async def right(ctx: WorkflowContext[dict[str, int]]) -> None:
    invoice = assert_type(await ctx.step("a", parse, "1"), Invoice)
    assert_type(await ctx.step("a", fetch, 1, fresh=True), bytes)
    assert_type(await ctx.step("a", pay, cents=1), bool)
    assert_type(await ctx.step("a", first, 1), float)
    assert_type(await ctx.step("a", last, 1), str)
    assert_type(await ctx.step("a", third, cents=1, note=""), bytes)
    assert_type(await ctx.step("a", slow, 1), int)
    assert_type(await ctx.run("a", reader, "q", ctx.files), Invoice)
    assert_type(await ctx.run("a", writer, "q"), str)
    assert_type(await ctx.run("a", total, invoice), int)
    assert_type(await ctx.start("a", total, invoice), ChildHandle[int])
    assert_type(await ctx.map("a", reader, ctx.files), list[Invoice | TaskFailed])
    assert_type(await ctx.map("a", total, [invoice], concurrency=2), list[int | TaskFailed])
    assert_type(await ctx.approval("a", "Pay?"), Decision)
    assert_type(ctx.resources, dict[str, int])


async def wrong(ctx: WorkflowContext) -> None:
    await ctx.step("a", parse, 1)  # wrong
    await ctx.step("a", pay, cents="1")  # wrong
    await ctx.step("a", first, "1")  # wrong
    await ctx.run("a", total, "text")  # wrong
    await ctx.map("a", total, [1])  # wrong
    await ctx.sleep("a", "3 days")  # wrong
    print((await ctx.map("a", reader, ["q"]))[0].total)  # wrong
    workflow(qeueu="slow")  # wrong
