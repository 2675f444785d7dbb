"""Running the jobs on each API and tier, and collecting what was billed and what was booked."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from benchmarks.bench import Bench
from benchmarks.cost.prices import billed_usd, uncached_usd
from benchmarks.cost.workload import MODELS, REPLY_S, TURNS
from benchmarks.jobs import Invalid, Job
from benchmarks.rig import Figures, Rig, Setup, request
from taskloom_planner.providers.llm import APIS_OF_TIER

CASES = [(api, tier) for api in MODELS for tier, apis in APIS_OF_TIER.items() if api in apis]

_AT_ONCE = 2
"""No time is measured, so runs can share the machine."""


def cost(bench: Bench, jobs: int) -> Figures:
    runs = [(api, tier, kill) for api, tier in CASES for kill in (False, True)]
    urls = [bench.postgres.migrated() for _ in runs]
    abandoned = Event()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        try:
            pending = [
                pool.submit(measure, bench, url, *run, jobs, abandoned)
                for url, run in zip(urls, runs, strict=True)
            ]
            return {"jobs": jobs, "runs": [run.result() for run in pending]}
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)


def measure(
    bench: Bench, url: str, api: str, tier: str, kill: bool, count: int, abandoned: Event
) -> Figures:
    jobs = [Job(lookups=TURNS - 1, delay_s=REPLY_S) for _ in range(count)]
    env = {
        "BENCH_API": api,
        "BENCH_TIER": tier,
        "TASKLOOM_APP": "benchmarks.cost.app:app",
        "TASKLOOM_LEASE_S": "5",
    }
    with bench.running(Setup(script="benchmarks.cost.workload:script", env=env), url) as rig:
        rig.patience_s += count
        kill_is_due = kill

        def watch() -> None:
            nonlocal kill_is_due
            if abandoned.is_set():
                raise Invalid("the run was abandoned")
            if kill_is_due and rig.model()["calls"] >= count * TURNS // 2:
                kill_is_due = False
                rig.replace_worker()

        try:
            seconds = rig.run(jobs, watch, may_repeat=kill)
        except Invalid as invalid:
            raise Invalid(f"{api}, {tier}: {invalid}") from None
        bill, booked = rig.bill(), _booked_usd(rig)
    bench.postgres.drop(url)
    if kill_is_due:
        raise Invalid(f"{api}, {tier}: the jobs ended before the worker was killed")
    print(f"  {api}, {tier}{', killed' if kill else ''}: {seconds:.0f} s", flush=True)
    return {
        "api": api,
        "tier": tier,
        "killed": kill,
        "model": MODELS[api],
        "billed_usd": billed_usd(MODELS[api], bill),
        "booked_usd": booked,
        "uncached_usd": uncached_usd(MODELS[api], bill),
        "bill": bill,
    }


def _booked_usd(rig: Rig) -> float:
    dollars, after = 0.0, ""
    while True:
        page = request(rig.port, f"/v1/tasks?limit=500{after}")
        dollars += sum(task["usage"]["cost_usd"] for task in page["items"])
        if not page["next_cursor"]:
            return dollars
        after = f"&cursor={page['next_cursor']}"
