"""Keeping a stack's API and worker up: new ones for new code, and in place of those that die.

New processes start beside the old, which retire only when the new are ready. So code that does
not load disturbs nothing, and no step has to be cut off to make room.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from taskloom.embedded.child import Child
from taskloom.embedded.messages import Accept, Hold, Launch, Recover, Retire, Role, Survey
from taskloom.embedded.ports import is_listening
from taskloom.embedded.stack import Stack
from taskloom_contract.errors import ConfigError

FIRST_PAUSE_S = 0.5
LONGEST_PAUSE_S = 30

_USUAL_LOAD_S = 2
_SLOW_LOAD_S = 20
_RETIRE_S = 2
# A retired worker's last read of the broker ends within a second.
_LAST_READ_S = 1.5


class Overtaken(Exception):
    """The code was saved again while it was loading."""


@dataclass
class _Post:
    """A role, and the child that has it now."""

    child: Child
    since: float
    deaths: int = 0
    restart_at: float | None = None
    returning: bool = False


class Supervisor:
    def __init__(
        self, stack: Stack, *, say: Callable[[str], None], is_outdated: Callable[[], bool]
    ) -> None:
        """`is_outdated` is asked while a load is slow, and may wait for a moment."""
        self._stack = stack
        self._say = say
        self._is_outdated = is_outdated
        self._launch: Launch | None = None
        self._posts: dict[Role, _Post] = {}
        # Each id is sent in several `Recover`s, since a worker may die before it acts on one.
        self._ended_workers: deque[str] = deque(maxlen=8)
        self._recover_at = math.inf

    @property
    def is_serving(self) -> bool:
        return bool(self._posts) and not any(post.child.ended for post in self._posts.values())

    @contextmanager
    def holding_tasks(self) -> Iterator[None]:
        """A job that follows a save is meant for the saved code."""
        worker = self._posts["worker"].child
        worker.send(Hold(is_held=True))
        try:
            yield
        finally:
            worker.send(Hold(is_held=False))

    def survey(self, launch: Launch) -> Survey:
        """Load the app without running it."""
        surveyor = self._stack.begin("surveyor", launch)
        try:
            return self._until_ready([surveyor])
        finally:
            surveyor.release()

    def run(self, launch: Launch) -> Survey:
        """Have this served from now on. Raises, and changes nothing, if it does not load."""
        worker, api = self._stack.begin("worker", launch), self._stack.begin("api", launch)
        flower = None
        if self._stack.flower_port and "flower" not in self._posts:
            flower = self._stack.begin("flower", launch)
        try:
            survey = self._until_ready([worker, api, *filter(None, [flower])])
        except (ConfigError, Overtaken):
            for child in filter(None, (worker, api, flower)):
                child.send(Retire())
            raise
        self._launch = launch
        # In this order, no job that only the new API accepts can reach the old worker.
        self._appoint(worker)
        api.send(Accept())
        self._appoint(api)
        if flower:
            self._appoint(flower)
        self._recover_at = time.monotonic() + _LAST_READ_S
        self._stack.announce(launch)
        return survey

    def tend(self) -> None:
        """Do what is due. Call it several times a second."""
        now = time.monotonic()
        for child in self._stack.reap():
            if child.ready and child.ready.worker_id:
                self._ended_workers.append(child.ready.worker_id)
                self._recover_at = now
        for post in self._posts.values():
            self._keep_filled(post, now)
        self._recover_tasks(now)

    def _recover_tasks(self, now: float) -> None:
        post = self._posts.get("worker")
        if post and post.child.ready and not post.child.ended and now >= self._recover_at:
            post.child.send(Recover(tuple(self._ended_workers)))
            self._recover_at = math.inf

    def _appoint(self, child: Child) -> None:
        earlier = self._posts.get(child.role)
        self._posts[child.role] = _Post(child, since := time.monotonic())
        if earlier is None or (old := earlier.child).ended:
            return
        old.send(Retire())
        while not (old.retired or old.ended or time.monotonic() - since > _RETIRE_S):
            time.sleep(0.005)

    def _keep_filled(self, post: _Post, now: float) -> None:
        child = post.child
        if post.restart_at is not None:
            if now >= post.restart_at and self._launch:
                post.child = self._stack.begin(child.role, self._launch)
                post.since, post.restart_at, post.returning = now, None, True
        elif child.ended:
            lasted = not post.returning and now - post.since > LONGEST_PAUSE_S
            post.deaths = 1 if lasted else post.deaths + 1
            pause_s = min(FIRST_PAUSE_S * 2 ** min(post.deaths - 1, 10), LONGEST_PAUSE_S)
            post.restart_at = now + pause_s
            self._say(f"{child.failure()}\n{child.name} restarts in {pause_s:g} s.")
        elif post.returning and self._is_ready(child):
            child.send(Accept())
            post.returning = False
            self._say(f"{child.name} is running again.")

    def _until_ready(self, children: Collection[Child]) -> Survey:
        began, warned = time.monotonic(), False
        while not all(map(self._is_ready, children)):
            for child in children:
                if (failure := child.failure()) and not child.ready:
                    raise ConfigError(failure)
            self.tend()
            waited_s = time.monotonic() - began
            if waited_s > _USUAL_LOAD_S and self._is_outdated():
                raise Overtaken
            if waited_s > _SLOW_LOAD_S and not warned:
                warned = True
                self._say("The app is still loading. See whether its import or `lifespan` blocks.")
            time.sleep(0.01)
        return next(child.ready.survey for child in children if child.ready)

    def _is_ready(self, child: Child) -> bool:
        port = self._stack.flower_port if child.role == "flower" else None
        return is_listening(port) if port else child.ready is not None
