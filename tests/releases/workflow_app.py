"""Workflows that were written against schema 0005. It is never edited: it must keep working."""

import asyncio

from pydantic import BaseModel

from taskloom import App, WorkflowContext, workflow


class Price(BaseModel):
    cents: int


def build():
    """The app, and the record of its steps' runs."""
    runs = []

    def price(cents: int) -> Price:
        runs.append(cents)
        return Price(cents=cents)

    @workflow
    async def part(number: int, ctx: WorkflowContext) -> int:
        return number * await ctx.wait_for(f"part {number}")

    @workflow
    async def order(ctx: WorkflowContext) -> list[object]:
        prices = await asyncio.gather(*(ctx.step("price", price, cents) for cents in (1, 2)))
        parts, child, decision, _, paid = await asyncio.gather(
            ctx.map("parts", part, [1, 2, 3, 4], concurrency=2),
            ctx.run("child", part, 5),
            ctx.approval("large", "Pay?"),
            ctx.sleep("rest", 86_400),
            ctx.wait_for("paid"),
        )
        text = await ctx.step("read", ctx.artifacts.read_text, ctx.files[0].id)
        early = await ctx.wait_for("early")
        return [[each.cents for each in prices], parts, child, decision.approve, paid, text, early]

    return App(agents=[order, part]), runs
