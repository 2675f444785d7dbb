"""The people and services around Taskloom: they submit, approve and cancel throughout a run."""

import queue
import random
import threading
import time

from taskloom_contract.errors import Conflict, TaskloomError

TICK_S = 0.1


class Callers:
    def __init__(self, client, evidence):
        self._client = client
        self._evidence = evidence
        self._roots = queue.SimpleQueue()
        self._cancels = []
        self._done = threading.Event()
        duties = (self._submit, self._decide, self._cancel)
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
        for root in roots:
            self._roots.put(root)

    def _repeat(self, duty):
        while not self._done.wait(TICK_S):
            try:
                duty()
            except TaskloomError as error:
                self._evidence.incidents.append(f"the API answered {error.status}: {error}")

    def _submit(self):
        if self._roots.empty():
            return
        # A few at a time, so that the next fault also meets requests on their way.
        for _ in range(1 + self._roots.qsize() // 10):
            root = self._roots.get()
            task = self._client.submit("worker", root.name)
            if root.cancel_after_s is not None:
                self._cancels.append((time.time() + root.cancel_after_s, root.name))
            self._evidence.accepted[root.name] = task.id

    def _decide(self):
        for approval in self._client.approvals(status="pending").items:
            approve = random.Random(f"{approval.args['job']} {approval.reason}").random() < 0.7
            try:
                (self._client.approve if approve else self._client.deny)(approval.id)
            except Conflict:
                # Its task was cancelled meanwhile, perhaps after a try whose reply was lost.
                if self._client.approval(approval.id).status != "approved":
                    continue
            self._evidence.decisions.append((approval, approve))

    def _cancel(self):
        for due, name in self._cancels.copy():
            if due <= time.time() and name in self._evidence.accepted:
                task = self._client.task(self._evidence.accepted[name]).cancel()
                if task.status == "cancelled":
                    self._evidence.cancels[name] = time.time()
                self._cancels.remove((due, name))
