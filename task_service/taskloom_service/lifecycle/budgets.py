"""What a task and its payers have spent, have reserved, and have left."""

import math
import time
from collections.abc import Collection

from pydantic_core import from_json

from taskloom_contract.resources import Usage
from taskloom_planner.journal.host import Allowance
from taskloom_planner.journal.spending import Amount
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import Reserved, read_waits
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import ledger

HURRY_S = 600
"""A task changes to the standard tier this long before its deadline. That margin is kept between a
quarter and a half of its `deadline_s`."""

_NOTHING = Reserved()


async def allowance(unit: Unit, task: TaskRow) -> Allowance:
    hops = tokens = cost = tokens_free = cost_free = unhurried_s = math.inf
    own, payers = task.budget, task.spec.payers
    for payer in (task, *await unit.find_all(payers)) if payers else (task,):
        budget = own if payer is task else payer.budget
        if budget.deadline_s is not None:
            unhurried_s = min(unhurried_s, _unhurried_s(payer, budget.deadline_s, unit.now))
        if (budget.hop_budget, budget.token_budget, budget.cost_usd) == (None, None, None):
            continue
        spent, reserved = from_json(payer.tree_usage), _reserved(payer)
        if budget.hop_budget is not None:
            hops = min(hops, budget.hop_budget - spent.get("tool_calls", 0))
        if budget.token_budget is not None:
            left = (
                budget.token_budget - spent.get("input_tokens", 0) - spent.get("output_tokens", 0)
            )
            tokens, tokens_free = min(tokens, left), min(tokens_free, left - reserved.tokens)
        if budget.cost_usd is not None:
            usd = budget.cost_usd - spent.get("cost_usd", 0)
            cost, cost_free = min(cost, usd), min(cost_free, usd - reserved.cost_usd)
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
        tokens_free=tokens_free,
        cost_free=cost_free,
        hurry_at=time.monotonic() + unhurried_s,
    )


async def charge(unit: Unit, task: TaskRow, usage: Usage | None, model: str) -> None:
    """Add to the usage of the task, of all who pay for it, and of the ledger."""
    if usage:
        ledger.book(unit, task, usage, model)
        alone = task.tree_usage == task.usage
        task.usage = _plus(task.usage, usage)
        task.tree_usage = task.usage if alone else _plus(task.tree_usage, usage)
        for payer in await unit.find_all(task.spec.payers):
            payer.tree_usage = _plus(payer.tree_usage, usage)


async def reserve(unit: Unit, task: TaskRow, amount: Amount, sign: int = 1) -> bool:
    """With a `sign` of -1 it is released. Returns whether a task waits for that."""
    is_awaited = False
    for payer in (task, *await unit.find_all(task.spec.payers)):
        before = _reserved(payer)
        after = {
            "calls": before.calls + sign,
            "tokens": before.tokens + sign * amount.tokens,
            "cost_usd": before.cost_usd + sign * amount.cost_usd,
        }
        payer.reserved = before.model_copy(update=after).dump() if after["calls"] > 0 else None
        is_awaited = is_awaited or before.awaited
    return is_awaited


async def hold(unit: Unit, task: TaskRow, hold_id: str, amount: Amount) -> None:
    """Reserve for a call of the running attempt, once."""
    if hold_id not in (own := _reserved(task).own):
        await reserve(unit, task, amount)
        _change(task, own=own | {hold_id: tuple(amount)})


async def drop_holds(unit: Unit, task: TaskRow, hold_ids: Collection[str] | None = None) -> bool:
    """Release these, or else all of the attempt's. Returns whether a task waits for that."""
    own, is_awaited = dict(_reserved(task).own), False
    for hold_id in [each for each in own if hold_ids is None or each in hold_ids]:
        is_awaited |= await reserve(unit, task, Amount(*own.pop(hold_id)), -1)
        _change(task, own=own)
    return is_awaited


async def await_release(unit: Unit, task: TaskRow) -> None:
    """Mark its reservations as awaited. Only then does a release look for tasks to wake."""
    for payer in (task, *await unit.find_all(task.spec.payers)):
        _change(payer, awaited=True)


async def cleared_to_go(unit: Unit, session: SessionKey) -> list[TaskRow]:
    """Of the tasks that wait for budget, as many as now fit, oldest first."""
    waiting = [t for t in await unit.under_way(session) if t.waits and '"budget":true' in t.waits]
    cleared, taken = [], Amount(0, 0)
    for task in sorted(waiting, key=lambda task: task.created_at):
        needs = read_waits(task.waits or "{}").needs
        wanted = needs and Amount(taken.tokens + needs[0], taken.cost_usd + needs[1])
        if (await allowance(unit, task)).must_wait(wanted):
            await await_release(unit, task)
        else:
            cleared.append(task)
            taken = wanted or taken
    return cleared


def _change(task: TaskRow, **fields: object) -> None:
    if task.reserved:
        task.reserved = _reserved(task).model_copy(update=fields).dump()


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
