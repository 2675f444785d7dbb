"""`ctx.map`: one step, however many children it has."""

import asyncio
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from pydantic_core import to_json

from taskloom_contract.errors import InvalidRequest
from taskloom_planner.journal import parts
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import MapCollected, MapEnded, MapListed, MapStarted
from taskloom_planner.journal.step import Step
from taskloom_planner.journal.workflow_calls import ChildWork
from taskloom_planner.workflows.children import Callee, Files
from taskloom_planner.workflows.typed import Misfit, typed

T = TypeVar("T")

DEFAULT_CONCURRENCY = 50
MAX_CONCURRENCY = 5000
MAX_ITEMS = 1_000_000
MAX_RESULT_CHARS = 500_000_000

_FEW = 500


async def run_map(
    callee: Callee,
    name: str,
    items: Iterable[object],
    files: Iterable[Files] | None,
    concurrency: int,
) -> list[Any]:
    calls = callee.calls
    given = _listed(name, items, "items")
    attached = [()] * len(given) if files is None else _listed(name, files, "files")
    _check(name, len(given), len(attached), concurrency)

    def prepare() -> tuple[list[ChildWork], list[str]]:
        works = [callee.work(item, own) for item, own in zip(given, attached, strict=True)]
        return works, [*map(_digest, works)]

    with calls.journal.in_order():
        works, digests = await _aside(prepare, len(given))
    plan = MapStarted(
        name=calls.shown(name),
        agent=callee.name,
        total=len(works),
        concurrency=concurrency,
        items=hashlib.sha256("".join(digests).encode()).hexdigest()[:16],
    )
    work = partial(_perform, callee, plan, works, digests)
    entry = await calls.make("map", name, work, callee.name, plan.items, is_wait=True)
    await calls.journal.expect(entry, MapEnded)
    step = Step(calls.host, entry.header)
    try:
        _expect_same_items(calls.host, step, plan, digests)
        with calls.journal.in_order():
            return await _aside(partial(_outcomes, callee, works, [*_pages(step)]), len(works))
    except Halted as halted:
        await calls.journal.halt(halted.halt)
    except Misfit as misfit:
        await calls.misfit(f"A result of the map {name!r}", callee.output or "str", str(misfit))


async def _perform(
    callee: Callee, plan: MapStarted, works: list[ChildWork], digests: list[str], step: Step
) -> Entry:
    host = callee.calls.host
    if step.recorded(parts.MAP_STARTED) is None:
        await _aside(partial(_check_each, callee, works), len(works))
        await host.calls.start_map(step.header.part(parts.MAP_STARTED.name), plan, works)
    _expect_same_items(host, step, plan, digests)
    if step.recorded(parts.MAP_LISTED) is None:
        await step.record(parts.MAP_LISTED, MapListed(digests=" ".join(digests)))
    collected = sum(len(page.results) for page in _pages(step))
    chars = sum(page.chars for page in _pages(step))
    while collected < plan.total and chars <= MAX_RESULT_CHARS:
        header = step.header.part(parts.map_page(collected).name)
        page = (await host.calls.collect(header, collected, typed=bool(callee.output))).record
        assert isinstance(page, MapCollected)
        collected, chars = collected + len(page.results), chars + page.chars
    if collected < plan.total:
        raise InvalidRequest(
            f"Its results have over {MAX_RESULT_CHARS:,} characters. They stay in its children. "
            "Have such children store their results with `ctx.artifacts`, and return the ids.",
            code="too_large",
        )
    return await host.calls.end_map(step.header)


def _pages(step: Step) -> Iterator[MapCollected]:
    first = 0
    while page := step.recorded(parts.map_page(first)):
        yield page
        first += len(page.results)


def _outcomes(callee: Callee, works: Sequence[ChildWork], pages: list[MapCollected]) -> list[Any]:
    kind, found = callee.output or typed(str), list[Any]()
    for page in pages:
        for at, result in enumerate(page.results):
            task = page.failed.get(at)
            try:
                found.append(
                    callee.failure(task, works[len(found)]) if task else kind.restore(result)
                )
            except Misfit as misfit:
                raise Misfit(f"item {len(found)}: {misfit}") from None
    return found


def _expect_same_items(host: Host, step: Step, now: MapStarted, digests: list[str]) -> None:
    """A release may reword them all. After any other change, results would be misplaced."""
    then, listed = step.recorded(parts.MAP_STARTED), step.recorded(parts.MAP_LISTED)
    assert then
    if then.total != now.total:
        change = f"had {then.total:,} items, and now has {now.total:,}"
    elif then.items == now.items:
        return
    elif not listed or _has_moved(listed.digests.split(), digests):
        change = "now has its items in another order"
    elif set(listed.digests.split()).isdisjoint(digests) or host.job.all_failures:
        return
    else:
        change = "now has some other items"
    said = (
        f"The map {now.name!r} {change}. Make its items the same each time, with `ctx.step` if "
        "they come from outside, or give the new map another name. Then retry the task."
    )
    raise Halted(Failed("replay_diverged", said))


def _has_moved(then: list[str], now: list[str]) -> bool:
    known = set(then)
    return any(new != old and new in known for old, new in zip(then, now, strict=True))


def _listed(name: str, given: Iterable[T], what: str) -> list[T]:
    if isinstance(given, str | bytes | set | frozenset) or not isinstance(given, Iterable):
        raise InvalidRequest(
            f"The map {name!r} has a {type(given).__name__} as its `{what}`. Give it a list, whose "
            "order is the same each time."
        )
    return list(islice(given, MAX_ITEMS + 1))


def _check(name: str, items: int, files: int, concurrency: object) -> None:
    if items > MAX_ITEMS:
        fault = f"has over {MAX_ITEMS:,} items. Give each child several"
    elif files != items:
        fault = f"has {items:,} items and {files:,} in `files`. Give one entry for each item"
    elif not (isinstance(concurrency, int) and 1 <= concurrency <= MAX_CONCURRENCY):
        fault = f"has a `concurrency` of {concurrency!r:.40}. Choose 1 to {MAX_CONCURRENCY:,}"
    else:
        return
    raise InvalidRequest(f"The map {name!r} {fault}.")


def _check_each(callee: Callee, works: Sequence[ChildWork]) -> None:
    for at, work in enumerate(works):
        try:
            callee.check(work)
        except InvalidRequest as error:
            raise InvalidRequest(f"Item {at}: {error.message}", code=error.code) from None


async def _aside(work: Callable[[], T], items: int) -> T:
    """A long list would block the event loop."""
    return work() if items <= _FEW else await asyncio.to_thread(work)


def _digest(work: ChildWork) -> str:
    return hashlib.blake2b(to_json(work), digest_size=6).hexdigest()
