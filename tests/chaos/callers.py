"""The people and services around Taskloom: they submit, signal, approve and cancel."""

import random
import threading
import time
from collections import deque

from taskloom_contract.errors import Conflict, TaskloomError
from tests.chaos.terms import TENANTS
from tests.chaos.workload import root_of

TICK_S = 0.1


class Callers:
    def __init__(self, clients, evidence):
        self._clients = clients
        self._evidence = evidence
        self._jobs = evidence.jobs
        self._roots = deque()
        self._flows_due = 0
        self._cancels = []
        self._calls_read = 0
        self._may_ask = set()
        self._done = threading.Event()
        duties = (self._submit, self._start_flow, self._decide, self._cancel)
        self._threads = [threading.Thread(target=self._repeat, args=[duty]) for duty in duties]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        for thread in self._threads:
            thread.join()

    def submit(self, roots):
        """With a workflow for every ten of them."""
        self._roots += roots
        self._flows_due += 1 + len(roots) // 10

    def have_submitted(self):
        return not self._roots and len(self._evidence.flows) == self._flows_due

    def _repeat(self, duty):
        while not self._done.wait(TICK_S):
            try:
                duty()
            except TaskloomError as error:
                self._evidence.incidents.append(f"the API answered {error.status}: {error}")

    def _submit(self):
        # A few at a time, so that a fault also meets requests on their way.
        for _ in range(min(len(self._roots), 2 + len(self._roots) // 5)):
            root = self._roots[0]
            self._evidence.submitted[root.name] = time.time()
            try:
                client = self._clients[root.tenant]
                task = client.submit("worker", root.name, session_id=root.session)
                self._evidence.accepted[root.name] = task.id
            finally:
                self._roots.popleft()
            if root.cancel_after_s is not None:
                self._cancels.append((time.time() + root.cancel_after_s, root.name, task))

    def _start_flow(self):
        """One of its signals comes before it, and the other races with its wait."""
        if (number := len(self._evidence.flows)) < self._flows_due:
            name, client = f"flow-{number}", self._clients[TENANTS[number % len(TENANTS)]]
            try:
                client.signal(name, 1)
                task = client.submit("flow", input=name)
                time.sleep(number % 4 * 0.25)
                client.signal(name, 2, task_id=task.id if number % 2 else None)
            finally:
                self._evidence.flows[name] = time.time()

    def _decide(self):
        for client in [self._clients[tenant] for tenant in self._tenants_that_may_be_asked()]:
            for approval in client.approvals(status="pending").items:
                approve = random.Random(f"{approval.args['job']} {approval.reason}").random() < 0.7
                try:
                    (client.approve if approve else client.deny)(approval.id)
                except Conflict:
                    # Its task was cancelled meanwhile, perhaps after a try whose reply was lost.
                    if client.approval(approval.id).status != "approved":
                        continue
                self._evidence.decisions.append((approval, approve))

    def _tenants_that_may_be_asked(self):
        """Those with a job at a step with an effect. Polling all would take the API's whole CPU."""
        for call in self._evidence.calls[self._calls_read :]:
            self._calls_read += 1
            self._may_ask.discard((call.job, call.step - 1))
            if self._jobs[call.job].moves[call.step].action in ("charge", "mail"):
                self._may_ask.add((call.job, call.step))
        cancels = self._evidence.cancels
        return {self._jobs[job].tenant for job, _ in self._may_ask if root_of(job) not in cancels}

    def _cancel(self):
        for due, name, task in self._cancels.copy():
            if due <= time.time():
                if task.cancel().status == "cancelled":
                    self._evidence.cancels[name] = time.time()
                self._cancels.remove((due, name, task))
