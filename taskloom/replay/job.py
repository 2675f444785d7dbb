"""One recorded job while it runs again: what it has been given, and the report on it."""

from collections.abc import Iterator, Sequence

from taskloom.replay.calls import Call, RecordedCalls, calls_of, canonical
from taskloom.replay.options import Options
from taskloom.replay.recorded import Original
from taskloom.replay.report import ReplayReport, ReplayRun, RunCall, RunChild, Source, compare
from taskloom_contract.recordings import Recording
from taskloom_contract.resources import Result, Task, Usage
from taskloom_planner.journal.host import Job
from taskloom_planner.journal.keys import StepKey

NOT_RECORDED = "not_recorded"
END_OF_RECORDING = "end_of_recording"


class ReplayedJob:
    def __init__(self, recording: Recording, options: Options) -> None:
        self.options = options
        self.originals = [Original(task) for task in recording.tasks]
        self.calls = RecordedCalls(self.originals)
        self.matches: dict[tuple[str, StepKey], Call] = {}
        """The recorded call that each new one has repeated, by the new task and step."""
        self.used_answers: set[tuple[str, StepKey]] = set()
        self._paired: dict[str, Original | None] = {}

    def original_of(self, job: Job) -> Original | None:
        """The recorded task that was given the same work, if any."""
        if job.task_id not in self._paired:
            work, taken = _work(job), self._paired.values()
            alike = [each for each in self.originals if _work(each.task) == work]
            alike.sort(key=lambda each: (each in taken, each.task.id != job.task_id))
            self._paired[job.task_id] = next(iter(alike), None)
        return self._paired[job.task_id]

    def report(self, replayed: Sequence[Original]) -> ReplayReport:
        top, tasks = self.originals[0].task, [each.task for each in replayed]
        if self.options.offline:
            pairs = zip(self.originals, tasks, strict=True)
            tasks = [_as_far_as_recorded(original.task, task) for original, task in pairs]
        before = _run([each.task for each in self.originals], self._calls(self.originals, None))
        after = _run(tasks, self._calls(replayed, self.matches))
        return compare(top.id, top.agent, before, after, offline=self.options.offline)

    @staticmethod
    def _calls(
        tasks: Sequence[Original], matches: dict[tuple[str, StepKey], Call] | None
    ) -> list[RunCall]:
        """In an order that timing does not affect."""
        by_task = [(_work(each.task)[:3], [*_calls_in_order(each, matches)]) for each in tasks]
        top, *children = by_task
        children.sort(key=lambda each: repr((each[0], [call.looks for call in each[1]])))
        return [call for _, calls in (top, *children) for call in calls]


def _calls_in_order(
    task: Original, matches: dict[tuple[str, StepKey], Call] | None
) -> Iterator[RunCall]:
    """A model's calls of one turn run side by side, as do all of a planner with branches."""
    placed: list[tuple[int, str, str, RunCall]] = []
    for call in calls_of(task):
        match, record = (matches or {}).get((task.task.id, call.key)), call.record
        source: Source = "recorded" if match else "ran"
        if record.error and record.error.code == NOT_RECORDED:
            source = "not_run"
        shown = RunCall(
            agent=task.task.agent,
            tool=record.tool,
            args=(match or call).args,
            result=record.result,
            error=record.error,
            traceback=record.traceback,
            needs_approval=call.was_confirmed,
            source=source,
        )
        turn = 0 if task.is_branched else call.round
        placed.append((turn, shown.tool, canonical(shown.args), shown))
    return (each[3] for each in sorted(placed, key=lambda each: each[:3]))


def _work(task: Task | Job) -> tuple[object, ...]:
    return task.agent, task.query, task.tool, task.args, task.input, [*task.files]


def _as_far_as_recorded(original: Task, replayed: Task) -> Task:
    """A task that was cancelled, or still going, has ended no differently by getting that far."""
    got_there = replayed.error is None or replayed.error.code == END_OF_RECORDING
    ran_out = replayed.error is not None and got_there
    if (original.status == "failed" and ran_out) or (
        original.status not in ("complete", "failed") and got_there
    ):
        ending = {name: getattr(original, name) for name in ("status", "result", "error")}
        return replayed.model_copy(update=ending)
    return replayed


def _run(tasks: Sequence[Task], calls: list[RunCall]) -> ReplayRun:
    top, *children = tasks
    return ReplayRun(
        query=top.query,
        status=top.status,
        answer=_result(top).answer,
        output=_result(top).output,
        error=top.error,
        tool_calls=calls,
        children=[
            RunChild(
                agent=child.agent,
                query=child.query,
                status=child.status,
                answer=_result(child).answer,
                error=child.error,
            )
            for child in children
        ],
        usage=sum((task.usage for task in tasks), Usage()),
        version=top.version,
    )


def _result(task: Task) -> Result:
    return task.result or Result()
