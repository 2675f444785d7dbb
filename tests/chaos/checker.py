"""The promises, checked against what the model and the tools wrote down themselves."""

import time
from collections import Counter, defaultdict

from tests.chaos.evidence import ToolRun
from tests.chaos.stalls import standstills, times_passed_over
from tests.chaos.terms import CAP, CAPPED_TOOL, STALL_S
from tests.chaos.workflow_checks import (
    every_signal_was_taken_once_and_in_order,
    every_workflow_got_its_own_results,
)
from tests.chaos.workload import root_of

# A thawed worker's first act shows within this long, even on a busy machine.
WAKING_S = 5
# Workers take turns at the queue, so only one that has stopped reading it misses this many tasks.
MAX_PASSED_OVER = 100


def violations(evidence):
    """What breaks each promise that is broken, by the promise's name."""
    found = {promise.__name__: list(promise(evidence)) for promise in PROMISES}
    return {name: breaches for name, breaches in found.items() if breaches}


def every_accepted_task_ended_as_scripted(evidence):
    jobs, ids = evidence.jobs, {task.id for task in evidence.tasks}
    for root in evidence.roots:
        if evidence.accepted.get(root.name) not in ids:
            yield f"{root.name} is lost"
    for name, count in Counter(task.query for task in evidence.tasks).items():
        if count > 1:
            yield f"{name} became {count} tasks"
    for task in evidence.tasks:
        expected = {"failed" if jobs[task.query].moves[-1].action == "refuse" else "complete"}
        if root_of(task.query) in evidence.cancels:
            expected = {"cancelled"} if task.parent_id is None else {"cancelled", *expected}
        if task.status not in expected:
            yield f"{task.query} is {task.status}: {task.error}"


def no_finished_step_ran_again(evidence):
    """A step has finished once a later one has begun.

    A worker can be frozen between its last look at its lease and the start of a step. No system
    can hold that one step back, so it is excused. Nothing may follow from it.
    """
    for job, acts in evidence.acts_by_job.items():
        furthest, excused = acts[0], set()
        for act in acts:
            if _place(act) > _place(furthest):
                furthest = act
            elif _place(act) < _place(furthest):
                thaws = {
                    freeze
                    for freeze in evidence.freezes
                    if act.worker != furthest.worker and _is_late_from(freeze, act)
                }
                if not thaws - excused:
                    yield f"{job}: {act} came after {furthest}"
                excused |= thaws


def each_step_had_one_outcome(evidence):
    """Of all the tries at a step, only one was ever acted on."""
    origins = {call.reply: (call.job, call.step, "reply") for call in evidence.calls}
    origins |= {run.result: (run.job, run.step, "result") for run in evidence.runs}
    acted_on = {run.reply for run in evidence.runs}
    for call in evidence.calls:
        acted_on.update(call.replies_seen, call.results_seen)
    for (job, step, kind), count in Counter(origins[outcome] for outcome in acted_on).items():
        if count > 1:
            yield f"{job} went on from {count} versions of the {kind} of step {step}"


def no_effect_ran_unasked(evidence):
    approved = Counter(
        (approval.args["job"], approval.args["step"], approval.reason)
        for approval, approve in evidence.decisions
        if approve
    )
    for (job, step), runs in _runs_by_step(evidence).items():
        tool = runs[0].tool
        if tool == "upsert" and len({run.key for run in runs}) > 1:
            yield f"{job} ran the upsert of step {step} under several keys"
        if tool == "mail" and not approved[job, step, "confirmation"]:
            yield f"{job} sent the mail of step {step} without approval"
        if tool in ("charge", "mail") and len(runs) > 1 + approved[job, step, "uncertain_effect"]:
            yield f"{job} ran the {tool} of step {step} {len(runs)} times"


def no_step_was_skipped(evidence):
    jobs, runs = evidence.jobs, _runs_by_step(evidence)
    denied = {(a.args["job"], a.args["step"]) for a, approve in evidence.decisions if not approve}
    for task in evidence.tasks:
        for step, move in enumerate(jobs[task.query].moves if task.status == "complete" else ()):
            is_tool = move.action not in ("spawn", "wait", "answer")
            if is_tool and (task.query, step) not in runs and (task.query, step) not in denied:
                yield f"{task.query} is complete without the {move.action} of step {step}"


def every_result_merged_once(evidence):
    jobs = evidence.jobs
    for call in evidence.calls:
        job = jobs[call.job]
        children = sorted(child.name for child in job.children)
        # Results from elsewhere in the session are part of a child's briefing.
        below = sorted(name for name in call.outcomes_seen if name.startswith(f"{job.name}."))
        if call.step == len(job.moves) - 1 and below != children:
            yield f"{job.name} was to answer from {children}, and had {below}"
    applied = Counter(patch.task_id for patch in evidence.patches if patch.status == "applied")
    for task in evidence.tasks:
        if applied[task.id] != (task.status == "complete" and task.parent_id is not None):
            yield f"{task.query} is {task.status} and was merged {applied[task.id]} times"


def no_child_outlived_a_cancel(evidence):
    """One step may start after the cancel: the one whose way was cleared just before it."""
    for task in evidence.tasks:
        cancelled_at = evidence.cancels.get(root_of(task.query))
        if cancelled_at and (not task.ended_at or task.ended_at.timestamp() > cancelled_at):
            yield f"{task.query} had not ended when its root's cancel was confirmed"
    for job, acts in evidence.acts_by_job.items():
        if cancelled_at := evidence.cancels.get(root_of(job)):
            later = {(act.worker, _place(act)) for act in acts if act.at > cancelled_at}
            if len(later) > len({worker for worker, _ in later}):
                yield f"{job} began {len(later)} steps after its root was cancelled"


def turns_ran_one_at_a_time_in_order(evidence):
    ends, acts = {task.query: task.ended_at for task in evidence.tasks}, evidence.acts_by_job
    for name, earlier in evidence.earlier_turns.items():
        for turn in earlier if acts[name] else ():
            if not ends.get(turn.name) or ends[turn.name].timestamp() > acts[name][0].at:
                yield f"{name} began before {turn.name} had ended"


def every_tool_ran_for_its_own_tenant(evidence):
    jobs = evidence.jobs
    for run in evidence.runs:
        if run.tenant != jobs[run.job].tenant:
            yield f"{run.job} of {jobs[run.job].tenant} ran {run.tool} for {run.tenant}"


def no_cap_was_exceeded(evidence):
    for run, count in capped_runs_at_once(evidence):
        if count > CAP:
            yield f"at {_clock(run.at)}, {run.job} began one of {count} runs of {run.tool} at once"


def no_stall_outlasted_its_cause(evidence):
    for each in standstills(evidence):
        if each.seconds > STALL_S:
            cause = each.after.kind if each.after else "no fault"
            when = f"from {_clock(each.since)}, after {cause}"
            yield f"{each.job} stood still for {each.seconds:.1f} s {when}"
    for fault in evidence.faults:
        for process, seconds in fault.all_clear_s.items():
            if seconds > STALL_S:
                yield f"{process} was not ready for {seconds:.1f} s after {_name(fault)}"
    for shift, times in times_passed_over(evidence):
        if times > MAX_PASSED_OVER:
            yield f"worker {shift.worker} took none of {times} tasks in a row"


def every_lasting_fault_was_reported(evidence):
    for fault in evidence.faults:
        for alarm, seconds in fault.alarms_s.items():
            if seconds > STALL_S:
                yield f"{alarm} said nothing of {_name(fault)} for {seconds:.1f} s"


def nothing_else_went_wrong(evidence):
    yield from (f"{_name(fault)} hit no work" for fault in evidence.faults if fault.missed)
    yield from evidence.incidents
    yield from (f"the model refused a request: {why}" for why in evidence.refusals)


PROMISES = (
    every_accepted_task_ended_as_scripted,
    no_finished_step_ran_again,
    each_step_had_one_outcome,
    no_effect_ran_unasked,
    no_step_was_skipped,
    every_result_merged_once,
    no_child_outlived_a_cancel,
    turns_ran_one_at_a_time_in_order,
    every_tool_ran_for_its_own_tenant,
    no_cap_was_exceeded,
    every_workflow_got_its_own_results,
    every_signal_was_taken_once_and_in_order,
    no_stall_outlasted_its_cause,
    every_lasting_fault_was_reported,
    nothing_else_went_wrong,
)


def capped_runs_at_once(evidence):
    """Each run of the capped tool, and how many live workers' runs were under way as it began.

    A worker is not live from when it is frozen until it has had the time to learn what it has lost.
    """

    def end(run):
        own = [freeze for freeze in evidence.freezes if freeze.worker == run.worker]
        if run.until is None or any(_is_late_from(freeze, run) for freeze in own):
            return run.at
        return min([run.until, *(freeze.since for freeze in own if freeze.since > run.at)])

    ends = []
    for run in sorted(evidence.runs, key=lambda run: run.at):
        if run.tool == CAPPED_TOOL:
            ends = [at for at in (*ends, end(run)) if at > run.at]
            yield run, len(ends)


def _is_late_from(freeze, act):
    """Whether the freeze may have held the act back. An isolated tool's process is not frozen."""
    since = freeze.since if getattr(act, "tool", None) == "crash" else freeze.until
    return freeze.worker == act.worker and since <= act.at < freeze.until + WAKING_S


def _name(fault):
    return f"the {fault.kind} of {_clock(fault.since)}"


def _clock(at):
    """As in the logs."""
    return time.strftime("%H:%M:%S", time.gmtime(at))


def _place(act):
    return act.step, isinstance(act, ToolRun)


def _runs_by_step(evidence):
    runs = defaultdict(list)
    for run in evidence.runs:
        runs[run.job, run.step].append(run)
    return runs
