import pytest

from benchmarks import verdicts
from benchmarks.entrants import BY_KEY, TASKLOOM
from benchmarks.results import Results
from benchmarks.turns import Case


@pytest.fixture
def recorded(tmp_path):
    def recorded(work, cases):
        Results(tmp_path / "results.json").record({"started": "now"}, work, cases)
        return Results(tmp_path / "results.json")

    return recorded


def timed(key, *seconds, error=None):
    return Case(BY_KEY[key], 200, [{"seconds": each} for each in seconds], error)


def bound(work, results):
    return next(bound for bound in verdicts.BOUNDS if bound.work == work).verdict(results)


@pytest.mark.parametrize(
    ("client", "changed", "verdict"),
    [
        ("sdk", timed("langgraph/sdk", 1, 9, 9), "**met**: 4.50 times as fast as LangGraph"),
        ("sdk", timed("langgraph/sdk", 8), "**missed**: 4.00 times as fast as LangGraph"),
        ("ours", timed("langgraph/ours", 8), "**met**: 4.00 times as fast as LangGraph"),
        ("sdk", timed("temporal/ours", 1), "**missed**: 2.00 times as slow as Temporal"),
        ("sdk", timed("temporal/ours", 30, error="crash"), "not measured: Temporal failed"),
        ("sdk", timed("taskloom/ours", 1, error="crash"), "**missed**: the measurement failed"),
    ],
)
def test_the_fastest_durable_alternative_sets_the_target(recorded, client, changed, verdict):
    cases = {key: timed(key, 20 if each.system.durable else 0.1) for key, each in BY_KEY.items()}
    cases |= {TASKLOOM.key: timed(TASKLOOM.key, 2), changed.entrant.key: changed}
    assert verdicts.RACES[0].verdict(recorded("throughput", cases.values()), client) == verdict


def test_a_verdict_names_the_alternatives_that_were_left_out(recorded):
    keys = (TASKLOOM.key, "dbos/sdk", "dbos_inline/sdk", "langgraph/sdk")
    results = recorded("throughput", [timed(key, 1) for key in keys])
    assert verdicts.RACES[0].verdict(results, "sdk").endswith("(without Temporal)")


def costing(size, worker=100, postgres=10, stored=1000):
    cpu = {"worker": worker, "api": 10, "postgres": postgres}
    return Case(TASKLOOM, size, [{"cpu_ms": cpu, "bytes": stored}])


@pytest.mark.parametrize(
    ("large", "verdict"),
    [
        (costing(500, worker=130), "**met**: 1.30 times at worst, for worker CPU"),
        (costing(500, worker=50, postgres=14), "**missed**: 1.40 times at worst, for PostgreSQL"),
        (costing(500, stored=2000), "**missed**: 2.00 times at worst, for stored bytes"),
    ],
)
def test_no_cost_may_grow_even_if_another_falls(recorded, large, verdict):
    assert bound("wakes", recorded("wakes", [costing(50), large])).startswith(verdict)


def test_every_number_of_workers_is_held_to_the_cpu_of_one(recorded):
    results = recorded("workers", [costing(1), costing(2, postgres=12.5), costing(8, worker=110)])
    assert bound("workers", results) == (
        "**missed**: 1.25 times at worst, for PostgreSQL CPU at 2 against 1"
    )


@pytest.mark.parametrize(
    ("change", "met"),
    [({}, True), ({"peak_jobs": 9999}, False), ({"seconds": 76}, False), ({"peak_mb": 700}, False)],
)
def test_slow_jobs_must_meet_all_three_bounds(recorded, change, met):
    run = {"peak_jobs": 10_000, "seconds": 75, "peak_mb": 699} | change
    results = recorded("in_flight", [Case(TASKLOOM, 10_000, [run])])
    assert bound("in_flight", results).startswith("**met**") == met
