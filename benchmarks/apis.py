"""Taskloom's throughput on each of the three APIs."""

from benchmarks import works
from benchmarks.entrants import TASKLOOM
from benchmarks.rig import running
from tests.harness.postgres import Postgres

APIS = ("chat", "responses", "messages")


def apis(postgres: Postgres, sizes: works.Sizes) -> works.Figures:
    figures = {}
    for api in APIS:
        with running(TASKLOOM, postgres, postgres.migrated(), BENCH_API=api) as rig:
            works.warm_up(rig, sizes)
            figures[api] = works.throughput(rig, sizes)
    return figures
