"""A run's figures and verdicts, as Markdown tables for docs/contributing.md."""

from collections import Counter, defaultdict

from tests.chaos.checker import PROMISES, capped_runs_at_once
from tests.chaos.stalls import standstills
from tests.chaos.terms import CAP, STALL_S


def summary(evidence, broken):
    return "\n\n".join(
        (
            _table(("", ""), _figures(evidence).items()),
            _table(
                ("Fault", "Times", "Slowest alarm", f"Longest standstill after it, of {STALL_S} s"),
                _faults(evidence),
            ),
            _table(("Promise", ""), _verdicts(broken)),
        )
    )


def _figures(evidence):
    jobs, tasks, flows = evidence.jobs, evidence.tasks, len(evidence.flows)
    workers = Counter(job for job, _ in {(call.job, call.worker) for call in evidence.calls})
    waits = Counter(job.name for job in jobs.values() for m in job.moves if m.action == "wait")
    capped = [count for _, count in capped_runs_at_once(evidence)]
    return {
        "Tasks": _tally(task.status for task in tasks),
        "Workflows, besides": f"{flows:,}, with {len(evidence.flow_tasks) - flows:,} children and "
        f"{len(evidence.signals):,} signals",
        "Tenants": f"{len({jobs[task.query].tenant for task in tasks}):,}",
        "Turns that queued in a session": f"{sum(map(bool, evidence.earlier_turns.values())):,}",
        "Parents that waited again and again": f"{sum(n > 1 for n in waits.values()):,}",
        "Tasks that ran on several workers": f"{sum(n > 1 for n in workers.values()):,}",
        "Model requests": _with_repeats(evidence.calls),
        "Tool runs": _with_repeats(evidence.runs),
        "Runs of the capped tool": f"{len(capped):,}, at most {max(capped, default=0)} at once "
        f"with a cap of {CAP}",
        "Crashes of the isolated tool": f"{sum(run.tool == 'crash' for run in evidence.runs):,}",
        "Approvals": _tally(approval.reason for approval, _ in evidence.decisions),
        "Trees cancelled": f"{len(evidence.cancels):,}",
        "Results merged": f"{sum(patch.status == 'applied' for patch in evidence.patches):,}",
        "Faults": f"{len(evidence.faults):,}",
        "Database replies lost": f"{sum(fault.lost_replies for fault in evidence.faults):,}",
    }


def _faults(evidence):
    alarms, stood = defaultdict(list), defaultdict(list)
    for fault in evidence.faults:
        alarms[fault.kind] += fault.alarms_s.values()
        stood[fault.kind] += fault.all_clear_s.values()
    for each in standstills(evidence):
        if each.after:
            stood[each.after.kind].append(each.seconds)
    for kind, times in sorted(Counter(fault.kind for fault in evidence.faults).items()):
        yield f"`{kind}`", times, _longest(alarms[kind]), _longest(stood[kind])


def _verdicts(broken):
    for promise in PROMISES:
        breaches = broken.get(promise.__name__)
        verdict = f"BROKEN {len(breaches):,} times" if breaches else "held"
        yield promise.__name__.replace("_", " ").capitalize(), verdict


def _tally(names):
    counts = Counter(name.replace("_", " ") for name in names)
    parts = ", ".join(f"{count:,} {name}" for name, count in counts.most_common())
    return f"{counts.total():,}: {parts}" if counts else "0"


def _with_repeats(acts):
    return f"{len(acts):,} for {len({(act.job, act.step) for act in acts}):,} steps"


def _longest(seconds):
    return f"{max(seconds):.1f} s" if seconds else ""


def _table(head, rows):
    lines = (head, ["---"] * len(head), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |".replace("  ", " ") for line in lines)
