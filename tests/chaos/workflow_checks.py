"""The promises about workflows."""

from collections import Counter

from tests.chaos.terms import PARTS

CALLS = ["a", "b", *PARTS, "last"]


def every_workflow_got_its_own_results(evidence):
    """From each of its calls, in their order, and from one run of each."""
    acted_on = {result for run in evidence.flow_runs for result in run["seen"]}
    for name, task in evidence.flows_by_name.items():
        if task is None or task.status != "complete":
            yield f"{name} is {task.status if task else 'lost'}: {task and task.error}"
            continue
        acted_on.update(results := task.result.output[0])
        if [result.split()[:2] for result in results] != [[name, call] for call in CALLS]:
            yield f"{name} got {results}"
    for call, count in Counter(result.rpartition(" ")[0] for result in acted_on).items():
        if count > 1:
            yield f"{call} had {count} results that were acted on"
    children = Counter(task.parent_id for task in evidence.flow_tasks if task.parent_id)
    yield from (f"{id} had {n} children" for id, n in children.items() if n != len(PARTS) + 1)


def every_signal_was_taken_once_and_in_order(evidence):
    takers = Counter((signal.name, signal.taken_by) for signal in evidence.signals)
    for name, task in evidence.flows_by_name.items():
        payloads = task.result.output[1] if task and task.status == "complete" else None
        if payloads != [1, 2] or takers[name, task.id] != 2:
            yield f"{name} got the signals {payloads}"
    if len(evidence.signals) != 2 * len(evidence.flows):
        yield f"{len(evidence.flows)} workflows were sent {len(evidence.signals)} signals"
