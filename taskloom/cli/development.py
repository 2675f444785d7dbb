"""`taskloom dev`, and how other commands in the same folder find its database."""

import math
import os
import signal
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from taskloom.cli.env_file import ENV_FILE, read_env_file
from taskloom.cli.terminal import command, complain, remark
from taskloom.embedded.messages import Launch, Role, Survey
from taskloom.embedded.sources import Sources
from taskloom.embedded.stack import Stack, embedded
from taskloom.embedded.state import State
from taskloom.embedded.supervisor import Overtaken, Supervisor
from taskloom_contract.errors import ConfigError

RECEIVER = "http://127.0.0.1:9000"
"""Where the starter project's webhook receiver listens."""
OFFLINE = "OFFLINE_MODEL"
"""The environment variable that is set while the offline model replaces a real one."""

CLAUDE = "anthropic/claude-haiku-5-5"

_DEFAULTS = {"TASKLOOM_WEBHOOK_ORIGINS": RECEIVER, "TASKLOOM_LOG_LEVEL": "warning"}
_TWICE_S = 2
_SLOW_RELOAD_S = 1


def develop(
    target: str | None, *, port: int, flower_port: int | None, folder: Path, reload: bool
) -> None:
    if port == flower_port:
        raise ConfigError(f"The API and Flower cannot share port {port}. Change --flower-port.")
    state = State(folder)
    sources = Sources(ENV_FILE.absolute()) if reload else None
    with (
        suppress(KeyboardInterrupt),
        ExitStack() as around,
        embedded(
            state, folder=Path.cwd(), port=port, flower_port=flower_port, disposable=False,
            on_file_use=sources.note if sources else None,
        ) as stack,
    ):  # fmt: skip
        if sources:
            around.enter_context(closing(sources))
        _guard_debugger_from_ctrl_c(state)
        _Development(target, stack, state, sources, around).run()
    remark(f"Stopped. Tasks are kept in {state.folder}, and go on at the next start.")


class _Development:
    def __init__(
        self,
        target: str | None,
        stack: Stack,
        state: State,
        sources: Sources | None,
        around: ExitStack,
    ) -> None:
        self._target = target
        self._stack = stack
        self._state = state
        self._sources = sources
        self._around = around
        self._supervisor = Supervisor(stack, say=remark, is_outdated=self._was_saved)
        self._from_file: Mapping[str, str] | None = None
        self._may_run_offline = False
        self._notes: Sequence[str] = ()

    def run(self) -> None:
        survey = self._load_newest()
        self._greet(survey)
        self._warm_up()
        while True:
            self._supervisor.tend()
            if self._was_saved():
                with self._supervisor.holding_tasks():
                    self._reload()
                self._warm_up()

    def _was_saved(self) -> bool:
        if self._sources is None:
            time.sleep(0.1)
            return False
        return self._sources.wait()

    def _reload(self) -> None:
        assert self._sources
        began = time.monotonic()
        if not (names := [os.path.relpath(path) for path in self._sources.take_changes()]):
            return
        said = self._notes = () if str(ENV_FILE) in names else self._notes
        slow = threading.Timer(_SLOW_RELOAD_S, remark, ["Reloading. New tasks wait for it."])
        slow.start()
        try:
            self._load_newest()
        except ConfigError as error:
            self._sources.broken = True
            complain(error.message)
            kept = "The last good code keeps running. " if self._supervisor.is_serving else ""
            remark(f"{kept}Save again to reload.")
            return
        finally:
            slow.cancel()
        self._sources.broken = False
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        remark(f"Reloaded in {time.monotonic() - began:.1f} s: {', '.join(names[:3])}{more}.")
        for note in self._notes:
            if note not in said:
                remark(note)

    def _load_newest(self) -> Survey:
        while True:
            try:
                return self._load()
            except Overtaken:
                assert self._sources
                self._sources.take_changes()

    def _load(self) -> Survey:
        env_file = read_env_file()
        environment = {**env_file.variables, **os.environ}
        if env_file.variables != self._from_file:
            self._from_file = env_file.variables
            self._may_run_offline = not _names_a_server(environment)
        variables = {name: environment.get(name) or value for name, value in _DEFAULTS.items()}
        if self._stack.flower_port:
            variables["TASKLOOM_FLOWER_URL"] = self._stack.url("flower")
        target = self._target or environment.get("TASKLOOM_APP") or local_app() or ""
        launch = Launch(target, variables, env_file.variables, env_file.withheld)
        self._stack.warm_up(*self._roles(), from_file=launch.from_file)
        try:
            # An app may read OPENAI_MODEL as it loads, so the choice takes a load of its own.
            offline = self._may_run_offline and suits_offline_model(self._supervisor.survey(launch))
            if offline:
                launch = replace(launch, variables=variables | self._offline_variables)
            survey = self._supervisor.run(launch)
        except ConfigError:
            for note in env_file.notes:  # A line that was skipped may be the cause.
                if note not in self._notes:
                    remark(note)
                    self._notes = [*self._notes, note]
            raise
        faults = list(dict.fromkeys(filter(None, (a.model_fault for a in survey.agents))))
        self._may_run_offline = offline or (bool(faults) and not _names_a_server(environment))
        about_models = _offline_notes(environment) if offline else faults
        self._notes = [*env_file.notes, *about_models, *_broker_notes(survey)]
        return survey

    def _roles(self) -> list[Role]:
        return ["surveyor", "worker", "api"] if self._may_run_offline else ["worker", "api"]

    def _warm_up(self) -> None:
        if self._sources:
            self._stack.warm_up(*self._roles(), from_file=self._from_file or {})

    @cached_property
    def _offline_variables(self) -> dict[str, str]:
        from taskloom.demo.offline import offline_model

        url = self._around.enter_context(offline_model()).url
        # The name "offline" has no known price, so tasks show none.
        return {OFFLINE: "1", "OPENAI_MODEL": "offline", "OPENAI_BASE_URL": url}

    def _greet(self, survey: Survey) -> None:
        url = self._stack.url()
        run = command("run", *survey.first_job, url=url)
        lines = [
            f"Taskloom is running{', and reloads on save' if self._sources else ''}. "
            "Ctrl-C stops it.",
            f"  API      {url}",
            f"  Console  {url}/console",
            *([f"  Flower   {self._stack.url('flower')}"] if self._stack.flower_port else []),
            f"  State    {self._state.folder}",
            *([f"  Env      {ENV_FILE.absolute()}"] if self._from_file else []),
            f"  Try      {run}",
        ]
        remark("\n\n".join(["\n".join(lines), *self._notes]) + "\n")


def suits_offline_model(survey: Survey) -> bool:
    from taskloom.demo.offline import ROLES

    # Setting OPENAI_BASE_URL would also send the models that work, such as Claude, to the stand-in.
    return bool(survey.agents) and all(
        agent.has_bare_model and agent.model_fault and not agent.tools.isdisjoint(ROLES)
        for agent in survey.agents
    )


def claude_hint(how: str, environment: Mapping[str, str] = os.environ) -> str | None:
    """Other programs' keys are often set, so this one is offered and never used unasked."""
    if not environment.get("ANTHROPIC_API_KEY"):
        return None
    return f"ANTHROPIC_API_KEY is set. To use Claude, {how}{CLAUDE}"


def local_app() -> str | None:
    """The import path of this folder's `app.py`, which `taskloom init` writes, if it exists."""
    return "app:app" if Path("app.py").is_file() else None


def adopt_env_file() -> None:
    """Give this process what `taskloom dev` takes from `.env`."""
    env_file = read_env_file()
    os.environ.update(env_file.variables)
    for note in env_file.notes:
        remark(note)


def adopt_local_stack(*, uses_database: bool = True) -> None:
    """If no database is configured, use the settings of this folder's `taskloom dev`."""
    if os.environ.get("TASKLOOM_DATABASE_URL"):
        return
    if not os.environ.get("TASKLOOM_SECRETS_DIR"):
        adopt_env_file()
    if not (state := State()).exists:
        return
    os.environ.update(state.variables() | state.services())
    if uses_database:
        remark(f"TASKLOOM_DATABASE_URL is not set, so this uses `taskloom dev`'s {state.folder}.")


def _names_a_server(environment: Mapping[str, str]) -> bool:
    return bool(environment.get("OPENAI_API_KEY") or environment.get("OPENAI_BASE_URL"))


def _offline_notes(environment: Mapping[str, str]) -> list[str]:
    return [
        "The app's model has no key, so a rule-based offline model stands in. It knows only the "
        "starter's tools.",
        claude_hint("set OPENAI_MODEL=", environment)
        or "Set OPENAI_API_KEY or OPENAI_BASE_URL in .env for a real one.",
    ]


def _broker_notes(survey: Survey) -> list[str]:
    if survey.unused_broker is None:
        return []
    return [
        f"No jobs are taken from the Celery broker at {survey.unused_broker}, which .env names. "
        "To take them, move its address to a variable of your own in the real environment."
    ]


def _guard_debugger_from_ctrl_c(state: State) -> None:
    """At a prompt, people press Ctrl-C to drop the line that they have typed."""
    pressed_at = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal pressed_at
        earlier, pressed_at = pressed_at, time.monotonic()
        if not state.is_debugging or pressed_at - earlier < _TWICE_S:
            raise KeyboardInterrupt
        os.write(2, b"\n`c` continues and `q` fails this call. Ctrl-C again stops dev.\n(Pdb) ")

    signal.signal(signal.SIGINT, interrupt)
