"""Whatever the branches, delays and crashes, a call only ever gets its own result."""

import random

import pytest

from taskloom_planner.journal import by_place
from tests.planner.journal.programs import JOINS, RACES, Programs

pytestmark = pytest.mark.slow

SEEDS = 8
BATCHES = range(3)


@pytest.fixture
def play(loom, monkeypatch):
    """Runs a seed's program to its end, through crashes, steering and questions."""
    monkeypatch.setattr(by_place, "PATIENCE_S", 2)
    programs = Programs()
    run = loom(programs.app())
    run.model.default(lambda request: programs.world.reply(request))

    def play(seed, joins, **options):
        programs.load(seed, joins, **options)
        rng, world, crashes = random.Random(seed), programs.world, run.crashes

        def plan_a_crash():
            point = rng.choice(["commit_step.before_commit", "commit_step.after_commit", "*"])
            run.crash_at(point, nth=rng.randint(1, 12))

        plan_a_crash()
        task = run.client.submit("a", "q")
        planned = crashes + 1

        def has_ended():
            nonlocal planned
            if run.crashes == planned < crashes + 3:
                planned += 1
                plan_a_crash()
            if (now := task.get()).pause:
                task.steer(world.result_for("steering"))
                answer = world.result_for(now.pause.payload["question"])
                run.client.resume(now.pause.resume_token, answer)
            return now if now.ended else None

        ended = run.until(has_ended, timeout_s=60)
        for call, results in world.got.items():
            assert [result.partition("#")[0] for result in results] == [call], f"seed {seed}"
        assert all(len(readers) == 1 for readers in world.steering.values()), f"seed {seed}"
        return ended

    return play


@pytest.mark.parametrize("batch", BATCHES)
def test_branches_always_replay_their_own_steps(play, batch):
    for seed in range(batch * SEEDS, (batch + 1) * SEEDS):
        assert (ended := play(seed, JOINS)).status == "complete", (seed, ended.error)


@pytest.mark.parametrize("batch", BATCHES)
def test_named_calls_are_found_whichever_branch_makes_them(play, batch):
    for seed in range(batch * SEEDS, (batch + 1) * SEEDS, 2):
        ended = play(seed, ("named_pool", "gather"))
        assert ended.status == "complete", (seed, ended.error)


@pytest.mark.parametrize("batch", BATCHES)
def test_races_between_results_alone_replay_as_they_first_ran(play, batch):
    for seed in range(batch * SEEDS, (batch + 1) * SEEDS, 2):
        ended = play(seed, ("pool", "gather"), delays=False)
        assert ended.status == "complete", (seed, ended.error)


@pytest.mark.parametrize("batch", BATCHES)
def test_where_timing_decides_the_calls_a_replay_is_right_or_fails(play, batch):
    for seed in range(batch * SEEDS, (batch + 1) * SEEDS):
        ended = play(seed, RACES)
        assert ended.status == "complete" or ended.error.code == "replay_diverged", seed
