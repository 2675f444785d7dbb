"""A batch of invoices, from the files to the payment and its receipt.

    taskloom dev --app examples.invoices:app
    taskloom run invoices --input '{"id": "march"}' --file acme.pdf --file globex.png
    taskloom signals send booked:march --payload '{"entry": "4711"}'

It may wait for weeks, and has no code for crashes, restarts or releases.
"""

from contextlib import suppress
from datetime import timedelta

from pydantic import BaseModel

from taskloom import Agent, App, Budget, StepFailed, WaitTimeout, WorkflowContext, tool, workflow

DAY_S = 86_400
APPROVE_OVER_CENTS = 1_000_000

# These stand in for your bank and your mail server.
payments: dict[str, int] = {}
outbox: list[str] = []


class Batch(BaseModel):
    id: str


class Invoice(BaseModel):
    supplier: str
    cents: int


class Report(BaseModel):
    paid_cents: int = 0
    entry: str | None = None
    unread: list[str]


@tool(side_effects="external", idempotent=True, retries=3)
def pay(batch: str, cents: int) -> None:
    """Pay a batch. The bank takes each reference once."""
    payments.setdefault(batch, cents)


@tool(side_effects="external")
def mail(to: str, text: str) -> None:
    """Send a mail. If a crash cuts this off, a person decides whether it is sent again."""
    outbox.append(f"{to}: {text}")


extractor = Agent(
    "extractor",
    llm="gpt-6-luna",
    instructions="Read the supplier and the total from the invoice.",
    output=Invoice,
)


@workflow(budget=Budget(cost_usd=5))
async def invoices(batch: Batch, ctx: WorkflowContext) -> Report:
    """Pay the invoices that come as files."""
    found = await ctx.map("extract", extractor, ctx.files, concurrency=20)
    cents = sum(each.cents for each in found if isinstance(each, Invoice))
    unread = [f.name for f, it in zip(ctx.files, found, strict=True) if not isinstance(it, Invoice)]
    if not cents or (cents > APPROVE_OVER_CENTS and not await is_approved(cents, ctx)):
        return Report(unread=unread)

    await ctx.step("pay", pay, batch.id, cents)
    receipt = await ctx.wait_for(f"booked:{batch.id}", timeout_s=30 * DAY_S)
    await ctx.sleep("grace", timedelta(days=3))
    await notify("accounts", f"File the invoices of entry {receipt['entry']}.", ctx)
    return Report(paid_cents=cents, entry=receipt["entry"], unread=unread)


async def is_approved(cents: int, ctx: WorkflowContext) -> bool:
    question = f"Pay {cents / 100:,.2f} euros?"
    with suppress(WaitTimeout):
        return (await ctx.approval("manager", question, timeout_s=2 * DAY_S)).approve
    await notify("director", f"No answer in two days: {question}", ctx)
    return (await ctx.approval("director", question)).approve


async def notify(to: str, text: str, ctx: WorkflowContext) -> None:
    with suppress(StepFailed):  # A mail is not worth stopping the batch for.
        await ctx.step(f"mail {to}", mail, to, text)


app = App(agents=[invoices, extractor])
