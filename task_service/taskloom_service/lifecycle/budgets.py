"""What a task and its payers have spent, have reserved, and have left."""

import math
import time
from functools import partial

from pydantic_core import from_json

from taskloom_contract.resources import Usage
from taskloom_planner.journal.host import Allowance
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import Reserved, Waits
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import transitions

HURRY_S = 600
"""A task uses the standard tier for this long before its deadline: for at least a quarter of the
time that it is allowed, and at most half."""

_NOTHING = Reserved()


async def allowance(unit: Unit, task: TaskRow) -> Allowance:
    hops = tokens = cost = unhurried_s = math.inf
    all_reserved = False
    own, payers = task.budget, task.spec.payers
    for payer in (task, *await unit.find_all(payers)) if payers else (task,):
        budget = own if payer is task else payer.budget
        if budget.deadline_s is not None:
            unhurried_s = min(unhurried_s, _unhurried_s(payer, budget.deadline_s, unit.now))
        if (budget.hop_budget, budget.token_budget, budget.cost_usd) == (None, None, None):
            continue
        spent, reserved = Usage.model_validate_json(payer.tree_usage), _reserved(payer)
        if budget.hop_budget is not None:
            hops = min(hops, budget.hop_budget - spent.tool_calls)
        if budget.token_budget is not None:
            left = budget.token_budget - spent.input_tokens - spent.output_tokens
            tokens, all_reserved = min(tokens, left), all_reserved or 0 < left <= reserved.tokens
        if budget.cost_usd is not None:
            usd = budget.cost_usd - spent.cost_usd
            cost, all_reserved = min(cost, usd), all_reserved or 0 < usd <= reserved.cost_usd
    max_iters = own.max_iters
    return Allowance(
        control=task.control,
        unread=task.unread > 0,
        has_children=task.descendants > 0,
        max_iters=max_iters,
        turns_left=max_iters - from_json(task.usage)["turns"],
        hops_left=hops,
        tokens_left=tokens,
        cost_left=cost,
        all_reserved=all_reserved,
        hurry_at=time.monotonic() + unhurried_s,
    )


async def charge(unit: Unit, task: TaskRow, usage: Usage | None) -> None:
    """Add to the usage of the task, and of all who pay for it."""
    if usage:
        alone = task.tree_usage == task.usage
        task.usage = _plus(task.usage, usage)
        task.tree_usage = task.usage if alone else _plus(task.tree_usage, usage)
        for payer in await unit.find_all(task.spec.payers):
            payer.tree_usage = _plus(payer.tree_usage, usage)


async def reserve(unit: Unit, task: TaskRow, amount: Reserved, sign: int = 1) -> None:
    for payer in (task, *await unit.find_all(task.spec.payers)):
        before = _reserved(payer)
        after = Reserved(
            calls=before.calls + sign * amount.calls,
            tokens=before.tokens + sign * amount.tokens,
            cost_usd=before.cost_usd + sign * amount.cost_usd,
        )
        payer.reserved = after.dump() if after.calls > 0 else None


async def release(unit: Unit, task: TaskRow, amount: Reserved) -> None:
    """Call this after charging what the call has cost. It wakes the tasks that wait for budget."""
    await reserve(unit, task, amount, -1)
    left = await allowance(unit, task)
    if math.isfinite(min(left.tokens_left, left.cost_left)) and not left.all_reserved:
        unit.at_the_end(("budget", task.session), partial(_wake_for_budget, unit, task))


async def _wake_for_budget(unit: Unit, task: TaskRow) -> None:
    for other in await unit.under_way(task.session):
        if other.waits and '"budget":true' in other.waits:
            await transitions.wake(unit, other)


async def reconsider(unit: Unit, task: TaskRow) -> None:
    """After a change of its budget, wake the tasks whose waiting depends on that."""
    for other in await unit.under_way(task.session):
        if other.waits and (other is task or task.id in other.spec.payers):
            waits = Waits.model_validate_json(other.waits)
            if waits.budget or waits.calls:
                await transitions.wake(unit, other)


def _reserved(task: TaskRow) -> Reserved:
    return Reserved.model_validate_json(task.reserved) if task.reserved else _NOTHING


def _unhurried_s(payer: TaskRow, allowed_s: float, now: float) -> float:
    margin_s = max(allowed_s / 4, min(allowed_s / 2, HURRY_S))
    if payer.deadline_at is not None:
        return payer.deadline_at - margin_s - now
    if payer.held_at is None or payer.started_at is None:
        return math.inf
    # Its clock stands still, and may start again at any moment.
    return max(payer.started_at + payer.held_s + allowed_s - payer.held_at - margin_s, margin_s / 2)


def _plus(stored: str, usage: Usage) -> str:
    total = from_json(stored)
    for name, amount in vars(usage).items():
        if amount:
            total[name] = total.get(name, 0) + amount
    return as_json(total)
