"""The faults. Each strikes, and sets about its own repair."""

import threading
import time

from tests.chaos.evidence import Freeze
from tests.harness.stack import LEASE_S

KINDS = (
    "kill_worker",
    "freeze_worker",
    "restart_worker",
    "flush_redis",
    "restart_redis",
    "restart_postgres",
    "restart_api",
    "fail_model",
)
WORKERS = 3
CONCURRENCY = 50


class Faults:
    def __init__(self, stack, postgres, witness, evidence, rng):
        self._stack = stack
        self._postgres = postgres
        self._witness = witness
        self._evidence = evidence
        self._rng = rng
        self._healthy = {self._start_worker() for _ in range(WORKERS)}
        self._thaws = []

    def strike(self, kind):
        # Drawn for every kind, so that the same seed gives the same lengths.
        self._outage_s = self._rng.uniform(0, 1.5 * LEASE_S)
        getattr(self, kind)()
        self._evidence.faults.append(kind)

    def heal(self):
        for thaw in self._thaws:
            thaw.join()

    def supervise(self):
        """Replace the workers that have ended unasked, as an init system would."""
        for worker in self._healthy.copy():
            if not worker.alive:
                self._healthy.remove(worker)
                self._healthy.add(self._start_worker())
                # One that starts while the database is away says so and exits, as it should.
                if not worker.output().startswith("error: The database"):
                    self._evidence.incidents.append(f"a worker ended unasked: see {worker.log}")

    def kill_worker(self):
        self._victim().kill()
        self._healthy.add(self._start_worker())

    def restart_worker(self):
        self._victim().terminate()
        self._healthy.add(self._start_worker())

    def freeze_worker(self):
        def thaw():
            self._evidence.freezes.append(Freeze(worker.pid, since, time.time()))
            worker.thaw()
            self._healthy.add(worker)

        worker, since = self._victim(), time.time()
        worker.freeze()
        self._thaws.append(threading.Timer(2 * LEASE_S + self._outage_s, thaw))
        self._thaws[-1].start()

    def flush_redis(self):
        self._stack.broker.redis.flushall()

    def restart_redis(self):
        self._stack.broker.stop()
        time.sleep(self._outage_s)
        self._stack.broker.start()

    def restart_postgres(self):
        self._postgres.crash()
        time.sleep(self._outage_s)
        self._postgres.start()

    def restart_api(self):
        self._stack.api.kill()
        self._stack.start_api()

    def fail_model(self):
        self._witness.down_until = time.time() + self._outage_s

    def _start_worker(self):
        return self._stack.worker(concurrency=CONCURRENCY)

    def _victim(self):
        """The worker that asked the model last, since a fault in an idle one proves nothing."""

        def busiest():
            healthy = {worker.pid: worker for worker in self._healthy.copy()}
            askers = (call.worker for call in reversed(self._evidence.calls))
            return next((healthy[pid] for pid in askers if pid in healthy), None)

        worker = busiest() or self._stack.until(lambda: next(iter(self._healthy.copy()), None))
        self._healthy.remove(worker)
        return worker
