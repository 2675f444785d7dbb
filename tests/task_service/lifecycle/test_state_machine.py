"""Any order of events keeps the invariants, and leaves every task able to end."""

import asyncio
import itertools
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from taskloom import Decision, Usage
from taskloom.in_process.database import new_sqlite, own_settings
from taskloom_contract.errors import Conflict, InvalidRequest
from taskloom_contract.requests import Fork, Retry, Steering, Submission
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import Failed, ForAnswer, Halted, Interrupted, LeaseLost
from taskloom_planner.journal.host import Question
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.task_calls import Delegated, Spawn, WaitFor
from taskloom_planner.run import Answered
from taskloom_service.auth.callers import Caller
from taskloom_service.commands import intake
from taskloom_service.commands.decisions import Decisions
from taskloom_service.commands.tasks import Commands
from taskloom_service.db.json_columns import read_spec
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.states import ACTIVE, ENDED
from taskloom_service.host.limits import Slowdowns
from taskloom_service.host.task_host import TaskHost
from taskloom_service.ids import new_id
from taskloom_service.lifecycle import attempts
from taskloom_service.reads.workers import Worker
from taskloom_service.scheduling import fleet
from taskloom_service.service import open_service
from tests.task_service.team import team

pytestmark = pytest.mark.slow

SESSION = SessionKey("default", "s")
MAX_CONCURRENT = 2
anyone = st.integers(0, 50)
strategies = st.sampled_from(["append", "replace", "planner_gated", "human_gated"])


numbers = itertools.count()


def header():
    return Header(StepKey("tool", next(numbers)))


class Tasks(RuleBasedStateMachine):
    """Plays callers, operators and workers against the real service."""

    def __init__(self):
        super().__init__()
        self.loop, self.opened = asyncio.Runner(), AsyncExitStack()
        folder = Path(self.opened.enter_context(tempfile.TemporaryDirectory()))
        catalog = team(max_concurrent=MAX_CONCURRENT, max_follow_ups=1).catalog
        opening = open_service(catalog, own_settings(new_sqlite(folder)), lambda _: 0, observers=())
        self.service = self.loop.run(self.opened.enter_async_context(opening))
        self.service.store.on_commit = lambda _: None
        self.commands = Commands(self.service, Caller())
        self.decisions = Decisions(self.service, Caller())
        self.hosts = []
        self.loop.run(fleet.beat(self.service.store.db, Worker("w", "w", ["default"], 99), 999))

    def rows(self, sql):
        return self.loop.run(self.service.store.db.fetch(sql))

    def tasks(self):
        return self.rows("SELECT * FROM tasks ORDER BY created_at")

    def as_worker(self, number, action):
        """The host may be that of an attempt which is long over."""
        if not self.hosts:
            return
        host, attempt = self.hosts[-1 - number % len(self.hosts)]
        before = self.tasks()
        [row] = [task for task in before if task["id"] == host.job.task_id]
        current = (row["state"], row["attempt"]) == ("running", attempt)
        try:
            try:
                self.loop.run(action(host))
            except Halted as halted:
                self.loop.run(host.leave([halted.halt]))
        except LeaseLost:
            assert not current and self.tasks() == before
            self.hosts.remove((host, attempt))
        else:
            assert current

    @initialize()
    def begin(self):
        self.submit(background=False, strategy="append")

    @rule(background=st.booleans(), strategy=strategies)
    def submit(self, background, strategy):
        merging = {"merge_strategy": strategy, "merge_key": "k"} if background else {}
        job = Submission(agent="lead", query="q", session_id="s", background=background, **merging)
        self.loop.run(intake.submit(self.service, Caller(), job))
        self.claim_all()

    @rule()
    def claim_all(self):
        for admitted in self.loop.run(self.service.admission.admit()):
            take = partial(attempts.claim, task_id=admitted.task_id, worker_id="w", token=new_id())
            if isinstance(
                claim := self.loop.run(self.service.store.write(SESSION, take)), attempts.Claim
            ):
                self.hosts.append(
                    (TaskHost(self.service, claim, Slowdowns(), 0), claim.attempt.number)
                )

    @rule(who=anyone, strategy=strategies, retain=st.booleans(), isolate=st.booleans())
    def spawn(self, who, strategy, retain, isolate):
        call = Spawn(
            agent="lead",
            query="q",
            merge_strategy=strategy,
            merge_key="k",
            retain_turn=retain,
            propagate_on_cancel="isolate" if isolate else "cascade",
        )
        self.as_worker(
            who, lambda host: host.delegate(header(), Delegated(call, "tasks.spawn", {}))
        )
        self.claim_all()

    @rule(who=anyone, mode=st.sampled_from(["all", "any"]))
    def wait(self, who, mode):
        call = Delegated(WaitFor(mode=mode), "tasks.wait", {})
        self.as_worker(who, lambda host: host.delegate(header(), call))

    @rule(who=anyone)
    def step(self, who):
        record = records.ModelReplied(
            text="t", tool_calls=(), reasoning="", model="m", usage=Usage(model_calls=1)
        )
        self.as_worker(who, lambda host: host.commit(header(), record))

    @rule(who=anyone)
    def ask(self, who):
        async def ask(host):
            await host.ask(asked := header().part("a"), Question("approval", "confirmation"))
            raise Halted(ForAnswer(asked.key))

        self.as_worker(who, ask)

    @rule(who=anyone)
    def answer(self, who):
        self.as_worker(who, self.read_and_answer)

    async def read_and_answer(self, host):
        await host.read_inbox(header(), settled=True, keep_empty=False)
        await host.leave(Answered("answer", None, {}))

    @rule(who=anyone, halt=st.sampled_from([Failed("x", "x"), Interrupted("hand_back")]))
    def halt(self, who, halt):
        self.as_worker(who, lambda host: host.leave([halt]))

    @rule(who=anyone)
    def lose(self, who):
        task = (tasks := self.tasks())[who % len(tasks)]
        recover = partial(attempts.recover, task_id=task["id"], attempt=task["attempt"])
        self.loop.run(self.service.store.write(SESSION, recover))

    @rule(
        who=anyone,
        command=st.sampled_from(["cancel", "stop", "pause", "resume", "steer", "retry", "fork"]),
    )
    def operate(self, who, command):
        task = (tasks := self.tasks())[who % len(tasks)]
        body = {"steer": [Steering(text="t")], "retry": [Retry()], "fork": [Fork(keep_iters=0)]}
        with suppress(Conflict, InvalidRequest):
            self.loop.run(getattr(self.commands, command)(task["id"], *body.get(command, [])))

    @rule(yes=st.booleans())
    def decide_all(self, yes):
        for row in self.rows("SELECT id FROM questions WHERE status = 'pending'"):
            self.loop.run(self.decisions.decide_approval(row["id"], Decision(approve=yes)))
        for row in self.rows("SELECT id FROM patches WHERE status = 'pending'"):
            self.loop.run(self.decisions.decide_patch(row["id"], apply=yes))

    @invariant()
    def the_rows_agree(self):
        tasks = {task["id"]: task for task in self.tasks()}
        specs = {task_id: read_spec(task["spec"]) for task_id, task in tasks.items()}
        patches = {row["task_id"]: row for row in self.rows("SELECT * FROM patches")}
        unread = Counter(r["task_id"] for r in self.rows("SELECT * FROM inbox WHERE NOT delivered"))
        active = Counter(task["parent_id"] for task in tasks.values() if task["state"] in ACTIVE)
        held = {
            task_id
            for task_id, patch in patches.items()
            if (patch["status"], patch["merge_strategy"]) == ("pending", "human_gated")
        }
        holding = held | {task_id for task_id, task in tasks.items() if task["state"] == "paused"}
        for task_id, task in tasks.items():
            spec, ended = specs[task_id], task["state"] in ENDED
            below = {task_id} | {other for other in tasks if task_id in specs[other].payers}
            calls = sum(Usage.model_validate_json(tasks[t]["usage"]).model_calls for t in below)
            assert Usage.model_validate_json(task["tree_usage"]).model_calls == calls
            assert task["holds"] == len(holding & below)
            assert task["unread"] == unread[task_id]
            assert bool(task["unsettled"]) == (not ended or task_id in held)
            assert active[task_id] <= MAX_CONCURRENT
            assert (task_id in patches) == (task["state"] == "complete" and not task["is_turn"])
            if not ended:
                assert all(tasks[t]["state"] != "cancelled" for t in spec.cancelled_with)

    def teardown(self):
        try:
            for _ in range(40):
                if not any(task["unsettled"] for task in self.tasks()):
                    return
                self.decide_all(yes=True)
                for task in self.tasks():
                    if task["control"] == "pause":
                        self.loop.run(self.commands.resume(task["id"]))
                    self.loop.run(
                        self.service.store.write(
                            SESSION, partial(attempts.release_suspect, task_id=task["id"])
                        )
                    )
                self.claim_all()
                for host, _ in self.hosts:
                    with suppress(LeaseLost):
                        try:
                            self.loop.run(self.read_and_answer(host))
                        except Halted as halted:
                            self.loop.run(host.leave([halted.halt]))
                self.hosts.clear()
            raise AssertionError([(t["state"], t["waits"]) for t in self.tasks() if t["unsettled"]])
        finally:
            self.loop.run(self.opened.aclose())
            self.loop.close()


TestTasks = Tasks.TestCase
TestTasks.settings = settings(
    max_examples=40,
    stateful_step_count=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
