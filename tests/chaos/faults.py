"""The faults. Each strikes, stands for a while, and returns once its cause has gone."""

import threading
import time
from functools import partial

from tests.chaos.evidence import Fault
from tests.chaos.probes import Probes
from tests.chaos.terms import BLOCK_FLAG, BLOCKED_FLAG, HANG_FLAG, LEASE_S, STALL_S
from tests.chaos.watching import time_of, times_of

KINDS = (
    "kill_worker",
    "freeze_worker",
    "restart_worker",
    "block_loop",
    "hang_threads",
    "restart_api",
    "restart_postgres",
    "fail_over_postgres",
    "make_postgres_read_only",
    "silence_postgres",
    "black_hole_postgres",
    "lose_acknowledgements",
    "flush_redis",
    "restart_redis",
    "silence_redis",
    "black_hole_redis",
    "add_latency",
    "fail_model",
    "silence_model",
)

# Most commits are one statement, which holds its records. The others end with `COMMIT`.
COMMITS = (
    b"task.submitted", b"task.started", b"model.replied", b"tool.intended", b"tool.finished",
    b"child.spawned", b"task.waiting", b"approval.decided", b"task.ended", b"INSERT INTO permits",
)  # fmt: skip
_COMMIT = b"COMMIT\0"


class Faults:
    def __init__(self, deployment, fleet, witness, rng):
        self._deployment = deployment
        self._stack = deployment.stack
        self._database = deployment.database
        self._fleet = fleet
        self._witness = witness
        self._rng = rng
        self._api = Probes(self._stack.url)

    def strike(self, round):
        self._round = round
        self._fault = fault = Fault(round.kind, since=time.time())
        getattr(self, round.kind)()
        fault.until = time.time()
        return fault

    def kill_worker(self):
        self._fleet.take_busiest().kill()
        self._fleet.add_worker()

    def freeze_worker(self):
        """Others take over its work, so nothing may wait for the thaw."""
        self._fleet.freeze(self._fleet.take_busiest(), 2 * LEASE_S + 2 * self._round.outage_s)

    def restart_worker(self):
        self._fleet.take_busiest().terminate()
        self._fleet.add_worker()

    def block_loop(self):
        block, blocked = self._stack.folder / BLOCK_FLAG, self._stack.folder / BLOCKED_FLAG
        block.touch()
        self._await_hit(blocked.exists)
        self._stand(
            {
                "a worker's /readyz": lambda: any(p.says_unready() for p in self._workers),
                "taskloom_loop_blocked_seconds": partial(self._total, "loop_blocked_seconds"),
            }
        )
        block.unlink(missing_ok=True)
        blocked.unlink(missing_ok=True)

    def hang_threads(self):
        (hang := self._stack.folder / HANG_FLAG).touch()
        self._stand({"taskloom_abandoned_threads": partial(self._total, "abandoned_threads")})
        hang.unlink()

    def restart_api(self):
        self._stack.api.kill()
        self._stack.start_api()

    def restart_postgres(self):
        self._database.primary.crash()
        self._stand(self._database_alarms())
        self._database.primary.start()
        self._database.primary.await_standby()

    def fail_over_postgres(self):
        """The primary's host vanishes, so nobody is told that their connections have ended."""
        self._silence(self._deployment.to_postgres)
        self._database.primary.crash()
        self._stand(self._database_alarms())
        self._database.promote_standby()

    def make_postgres_read_only(self):
        """The address leads to the standby. Its connections stay open when that is put right."""
        proxy = self._deployment.to_postgres
        proxy.target = self._database.standby.port
        proxy.cut()
        self._stand(self._database_alarms())
        proxy.target = self._database.primary.port

    def silence_postgres(self):
        self._silence(self._deployment.to_postgres)

    def black_hole_postgres(self):
        self._black_hole(self._deployment.to_postgres, self._database_alarms())

    def lose_acknowledgements(self):
        """One for each kind of commit that comes by. The connection is cut, or goes silent."""
        proxy, over = self._deployment.to_postgres, threading.Event()
        proxy.cut_silent()
        lost = [
            proxy.drop_reply(matches, silently=self._rng.random() < 0.3)
            for record in COMMITS
            for matches in _commits_of(record, over)
        ]
        self._await_hit(lambda: any(each.is_set() for each in lost))
        self._stand({})
        over.set()
        self._fault.lost_replies = sum(each.is_set() for each in lost)

    def flush_redis(self):
        self._deployment.broker.redis.flushall()

    def restart_redis(self):
        self._deployment.broker.stop()
        self._stand(self._redis_alarms())
        self._deployment.broker.start()

    def silence_redis(self):
        self._silence(self._deployment.to_redis)

    def black_hole_redis(self):
        self._black_hole(self._deployment.to_redis, self._redis_alarms())

    def add_latency(self):
        proxies = self._deployment.to_postgres, self._deployment.to_redis
        for proxy in proxies:
            proxy.latency_s = self._rng.uniform(0.02, 0.3)
        time.sleep(LEASE_S)
        for proxy in proxies:
            proxy.latency_s = 0

    def fail_model(self):
        failures = partial(self._total, "model_calls_total", outcome="provider")
        before = failures()
        self._witness.is_down = True
        self._stand({"taskloom_model_calls_total": lambda: failures() > before})
        self._witness.is_down = False

    def silence_model(self):
        self._silence(self._deployment.to_model)

    def _silence(self, proxy):
        proxy.cut_silent()  # Those of earlier faults would use up the server's connections.
        proxy.silence()

    def _black_hole(self, proxy, alarms):
        """What was sent into it arrives late, or never."""
        proxy.black_hole()
        self._stand(alarms)
        if self._rng.random() < 0.5:
            self._silence(proxy)
        proxy.restore()

    def _stand(self, alarms):
        """Let the fault last for its time, and in some rounds until each alarm has gone off."""
        since = time.time()
        if self._round.awaits_alarms:
            times = times_of(alarms, STALL_S)
            self._fault.alarms_s = {name: at - since for name, at in times.items()}
        time.sleep(max(since + self._round.outage_s - time.time(), 0))

    def _await_hit(self, condition):
        self._fault.missed = time_of(condition) > time.time()

    def _database_alarms(self):
        return {"the API's /readyz": self._api.is_failing, **self._worker_alarms()}

    def _redis_alarms(self):
        is_down = {"taskloom_redis_up": lambda: self._api.metric("redis_up") == 0}
        return is_down | self._worker_alarms()

    def _worker_alarms(self):
        probes = self._fleet.probes
        return {f"/readyz of worker {w.pid}": probes[w].says_unready for w in self._fleet.serving}

    def _total(self, metric, **labels):
        return sum(probes.metric(metric, **labels) or 0 for probes in self._workers)

    @property
    def _workers(self):
        return [self._fleet.probes[worker] for worker in self._fleet.serving]


def _commits_of(record, over):
    """Two tests of a request: that it holds the record, and that it is a `COMMIT` after one."""
    seen = 0

    def holds_it(sent):
        return not over.is_set() and record in sent

    def commits_it(sent):
        nonlocal seen
        seen += record in sent
        return not over.is_set() and seen and _COMMIT in sent

    return holds_it, commits_it
