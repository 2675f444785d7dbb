"""The workers of a run, kept at their number as an init system would."""

import threading
import time

from tests.chaos.evidence import Freeze, Shift
from tests.chaos.probes import Probes
from tests.harness.processes import free_port

WORKERS = 3
# One worker has room for all the work, so a task that waits for a slot has stalled.
CONCURRENCY = 250


class Fleet:
    def __init__(self, stack, evidence):
        self._stack = stack
        self._evidence = evidence
        self._starting = set()
        self._shifts = {}
        self._thaws = []
        self.probes = {}
        for _ in range(WORKERS):
            self.add_worker()

    @property
    def serving(self):
        """The workers that have been ready, and that no fault has singled out."""
        return set(self._shifts.copy())

    def add_worker(self):
        port = free_port()
        worker = self._stack.worker("--metrics-port", port, concurrency=CONCURRENCY)
        self.probes[worker] = Probes(f"http://127.0.0.1:{port}")
        self._starting.add(worker)

    def take_busiest(self):
        """The worker that asked the model last, since a fault in an idle one proves nothing."""
        serving = {worker.pid: worker for worker in self._stack.until(self._supervised)}
        askers = (call.worker for call in reversed(self._evidence.calls))
        worker = serving[next((pid for pid in askers if pid in serving), min(serving))]
        self._end_shift(worker)
        return worker

    def freeze(self, worker, seconds):
        """It thaws by itself, whatever else is going on by then."""

        def thaw():
            self._evidence.freezes.append(Freeze(worker.pid, since, time.time()))
            worker.thaw()
            self._begin_shift(worker)

        since = time.time()
        worker.freeze()
        self._thaws.append(threading.Timer(seconds, thaw))
        self._thaws[-1].start()

    def await_starts(self):
        self._stack.until(lambda: self._supervised() and not self._starting, "new workers start")

    def await_thaws(self):
        for thaw in self._thaws:
            thaw.join()

    def supervise(self):
        for worker in self._starting | self.serving:
            if not worker.alive:
                # One that starts while the database is away says so and exits, as it should.
                if worker in self._shifts or "error: The database" not in worker.output():
                    self._evidence.incidents.append(f"a worker ended unasked: see {worker.log}")
                self._starting.discard(worker)
                self._end_shift(worker)
                self.add_worker()
            elif worker in self._starting and self.probes[worker].is_ready():
                self._starting.remove(worker)
                self._begin_shift(worker)

    def _begin_shift(self, worker):
        self._evidence.shifts.append(shift := Shift(worker.pid, time.time()))
        self._shifts[worker] = shift

    def _end_shift(self, worker):
        if shift := self._shifts.pop(worker, None):
            shift.until = time.time()

    def _supervised(self):
        self.supervise()
        return self.serving
