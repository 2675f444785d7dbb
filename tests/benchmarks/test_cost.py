from threading import Event

import pytest
from genai_prices import Usage, calc_price

from benchmarks.bench import Bench
from benchmarks.cost import tables
from benchmarks.cost.measure import measure
from benchmarks.cost.prices import billed_usd, uncached_usd
from benchmarks.cost.workload import MODELS, TURNS
from benchmarks.sizes import QUICK
from tests.harness.processes import require


@pytest.mark.parametrize(
    ("api", "tier", "kill"), [("responses", "standard", False), ("messages", "batch", True)]
)
def test_taskloom_books_what_the_provider_bills(postgres, api, tier, kill):
    require("redis-server")
    run = measure(
        Bench(postgres, QUICK), postgres.migrated(), api, tier, kill, QUICK.priced_jobs, Event()
    )

    assert list(run["bill"]) == [tier]
    assert run["bill"][tier]["calls"] == QUICK.priced_jobs * TURNS
    assert run["booked_usd"] == pytest.approx(run["billed_usd"], rel=0.001)
    assert 0 < run["billed_usd"] < run["uncached_usd"] / 3


@pytest.mark.parametrize("model", sorted(set(MODELS.values())))
def test_the_bill_is_priced_as_the_table_prices_a_call(model):
    plain = {"input_tokens": 9000, "output_tokens": 500}
    tokens = {**plain, "calls": 1, "cache_read_tokens": 6000, "cache_write_5m_tokens": 2000}
    cached = Usage(**plain, cache_read_tokens=6000, cache_write_tokens=2000)
    standard = float(calc_price(cached, model).total_price)

    assert billed_usd(model, {"standard": tokens}) == pytest.approx(standard)
    assert billed_usd(model, {"batch": tokens}) == pytest.approx(standard / 2)
    uncached = float(calc_price(Usage(**plain), model).total_price)
    assert uncached_usd(model, {"batch": tokens}) == pytest.approx(uncached)


def test_a_missed_target_is_reported_as_missed():
    def run(tier, killed, billed, calls):
        dollars = {"billed_usd": billed, "booked_usd": billed, "uncached_usd": 100}
        bill = {tier: {"calls": calls}}
        return {"api": "chat", "tier": tier, "killed": killed, "bill": bill, **dollars}

    runs = [
        run("standard", False, 20, 10),
        run("standard", True, 22, 11),
        run("batch", False, 12, 10),
        run("batch", True, 15, 12),
    ]
    assert [verdict for _, verdict in tables.verdicts({"runs": runs})] == [
        "**met**: 20.0%",
        "**missed**: 60.0% of the cached standard price",
        "**missed**: 2 calls paid twice, +25.0%",
    ]
