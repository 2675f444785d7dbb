import copy
import math
import random
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.chaos.checker import capped_runs_at_once, violations
from tests.chaos.evidence import Shift
from tests.chaos.faults import KINDS
from tests.chaos.plan import draw_rounds
from tests.chaos.run import run
from tests.chaos.summary import summary
from tests.chaos.terms import CAP, STALL_S
from tests.chaos.workload import sure_tasks

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    return run(tmp_path_factory.mktemp("chaos"), tasks=400, faults=len(KINDS), seed=1)


def test_every_promise_holds_through_every_kind_of_fault(evidence):
    assert violations(evidence) == {}
    assert sorted(fault.kind for fault in evidence.faults) == sorted(KINDS)


def test_the_run_has_every_kind_of_work(evidence):
    assert len(evidence.tasks) >= 400 and len({run.tenant for run in evidence.runs}) > 50
    assert max(count for _, count in capped_runs_at_once(evidence)) == CAP
    assert max(task.attempt for task in evidence.tasks) > 2 and any(evidence.earlier_turns.values())
    assert any(run.tool == "crash" and run.until is None for run in evidence.runs)
    assert len(evidence.flows) >= 2 * len(KINDS)
    assert evidence.cancels and evidence.decisions and evidence.patches
    assert any(len({c.worker for c in evidence.calls if c.job == job}) > 1 for job in evidence.jobs)


def test_the_summary_names_every_fault_and_each_verdict(evidence):
    text = summary(evidence, {"no_cap_was_exceeded": ["one", "two"]})
    assert all(f"| `{kind}` | 1 |" in text for kind in KINDS)
    assert "| No cap was exceeded | BROKEN 2 times |" in text
    assert "| No step was skipped | held |" in text


@pytest.mark.parametrize("seed", range(3))
def test_a_long_run_has_the_tasks_that_were_asked_for_whatever_is_cancelled(seed):
    rounds = draw_rounds(random.Random(seed), KINDS, faults=200, tasks=10_000)
    assert 10_000 <= sum(sure_tasks(each.before + each.during) for each in rounds) < 10_200
    assert len(rounds) == 200 and any(each.follows_closely for each in rounds)


def test_the_checker_fails_on_a_stall_that_ends_well_and_on_a_probe_that_hides_one(tmp_path):
    options = {"kinds": ["silence_postgres", "block_loop"], "app": "tests.chaos.sluggish:app"}
    broken = violations(run(tmp_path, tasks=20, faults=2, seed=1, **options))
    assert broken.keys() == {"no_stall_outlasted_its_cause", "every_lasting_fault_was_reported"}
    stalls = broken["no_stall_outlasted_its_cause"]
    assert any("stood still" in stall and "silence_postgres" in stall for stall in stalls)


def test_the_checker_fails_when_fencing_is_removed(tmp_path):
    options = {"kinds": ["freeze_worker"], "app": "tests.chaos.unfenced:app"}
    unbroken = {"no_finished_step_ran_again", "each_step_had_one_outcome"}
    for seed in range(1, 6):  # A freeze may catch no task that has several steps to go.
        (folder := tmp_path / str(seed)).mkdir()
        broken = violations(run(folder, tasks=60, faults=1, seed=seed, **options))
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
    evidence.runs[:] = [replace(run, step=0) for run in evidence.runs]


def merge_twice(evidence):
    evidence.patches *= 2


def tell_the_parent_twice(evidence):
    evidence.calls = [replace(c, outcomes_seen=c.outcomes_seen * 2) for c in evidence.calls]


def cancel_earlier(evidence):
    evidence.cancels = {name: at - 1000 for name, at in evidence.cancels.items()}


def reverse_the_turns(evidence):
    evidence.roots.reverse()


def mix_up_the_tenants(evidence):
    evidence.runs[0] = replace(evidence.runs[0], tenant="another")


def hold_the_permits_longer(evidence):
    evidence.runs = [replace(run, until=run.at + 60) for run in evidence.runs]


def end_one_task_late(evidence):
    last = max(evidence.tasks, key=lambda task: task.ended_at)
    late = last.model_copy(update={"ended_at": last.ended_at + timedelta(seconds=2 * STALL_S)})
    evidence.tasks[evidence.tasks.index(last)] = late


def leave_a_worker_idle(evidence):
    evidence.shifts.append(Shift(worker=0, since=0))


def swap_two_results(evidence):
    evidence.flows_by_name["flow-0"].result.output[0].reverse()


def act_on_another_result(evidence):
    evidence.flow_runs[0]["seen"].append("flow-0 a another")


def lose_a_signal(evidence):
    evidence.signals.pop()


def stay_unready(evidence):
    evidence.faults[0].all_clear_s["the API"] = math.inf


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
        (reverse_the_turns, "turns_ran_one_at_a_time_in_order"),
        (mix_up_the_tenants, "every_tool_ran_for_its_own_tenant"),
        (hold_the_permits_longer, "no_cap_was_exceeded"),
        (end_one_task_late, "no_stall_outlasted_its_cause"),
        (leave_a_worker_idle, "no_stall_outlasted_its_cause"),
        (swap_two_results, "every_workflow_got_its_own_results"),
        (act_on_another_result, "every_workflow_got_its_own_results"),
        (lose_a_signal, "every_signal_was_taken_once_and_in_order"),
        (stay_unready, "no_stall_outlasted_its_cause"),
    ],
)
def test_the_checker_notices_each_kind_of_breach(evidence, tamper, promise):
    tampered = copy.deepcopy(evidence)
    tamper(tampered)
    assert promise in violations(tampered)
