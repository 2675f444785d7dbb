import copy
from dataclasses import replace

import pytest

from tests.chaos.checker import violations
from tests.chaos.faults import KINDS
from tests.chaos.run import run

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def evidence(tmp_path_factory, postgres):
    return run(tmp_path_factory.mktemp("chaos"), postgres, tasks=240, faults=len(KINDS), seed=1)


def test_every_promise_holds_through_every_kind_of_fault(evidence):
    assert violations(evidence) == {}
    assert sorted(evidence.faults) == sorted(KINDS)
    assert evidence.cancels and evidence.decisions and evidence.patches
    assert any(len({c.worker for c in evidence.calls if c.job == job}) > 1 for job in evidence.jobs)


def test_the_checker_fails_when_fencing_is_removed(tmp_path, postgres):
    options = {"kinds": ["freeze_worker"], "app": "tests.chaos.unfenced:app"}
    unbroken = {"no_finished_step_ran_again", "each_step_had_one_outcome"}
    for seed in range(1, 6):  # A freeze may catch no task that has several steps to go.
        (folder := tmp_path / str(seed)).mkdir()
        broken = violations(run(folder, postgres, tasks=60, faults=1, seed=seed, **options))
        if not (unbroken := unbroken - broken.keys()):
            break
    assert not unbroken


def lose_a_task(evidence):
    evidence.tasks = [task for task in evidence.tasks if task.query != "job-0"]


def repeat_a_first_step(evidence):
    later = next(call for call in evidence.calls if call.step > 0)
    evidence.calls.append(replace(later, step=0, at=later.at + 1000, reply="another"))


def charge_again(evidence):
    charge = next(run for run in evidence.runs if run.tool == "charge")
    evidence.runs += [charge] * 5


def forget_the_approvals(evidence):
    evidence.decisions = []


def skip_the_tools(evidence):
    evidence.runs[:] = [replace(run, step=99) for run in evidence.runs]


def merge_twice(evidence):
    evidence.patches *= 2


def tell_the_parent_twice(evidence):
    evidence.calls = [replace(c, outcomes_seen=c.outcomes_seen * 2) for c in evidence.calls]


def cancel_earlier(evidence):
    evidence.cancels = {name: at - 1000 for name, at in evidence.cancels.items()}


@pytest.mark.parametrize(
    ("tamper", "promise"),
    [
        (lose_a_task, "every_accepted_task_ended_as_scripted"),
        (repeat_a_first_step, "no_finished_step_ran_again"),
        (charge_again, "no_effect_ran_unasked"),
        (forget_the_approvals, "no_effect_ran_unasked"),
        (skip_the_tools, "no_step_was_skipped"),
        (merge_twice, "every_result_merged_once"),
        (tell_the_parent_twice, "every_result_merged_once"),
        (cancel_earlier, "no_child_outlived_a_cancel"),
    ],
)
def test_the_checker_notices_each_kind_of_breach(evidence, tamper, promise):
    tampered = copy.deepcopy(evidence)
    tamper(tampered)
    assert promise in violations(tampered)
