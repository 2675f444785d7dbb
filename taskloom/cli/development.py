"""`taskloom dev`, and how other commands in the same folder find its database."""

import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from taskloom.cli.terminal import command, remark
from taskloom.embedded.stack import Stack, embedded
from taskloom.embedded.state import State
from taskloom.loading import load_app
from taskloom_contract.errors import ConfigError

if TYPE_CHECKING:
    from taskloom.app import App
    from taskloom_planner.providers.llm import LLM

RECEIVER = "http://127.0.0.1:9000"
"""Where the starter project's webhook receiver listens."""
OFFLINE = "OFFLINE_MODEL"
"""The environment variable that is set while the offline model replaces a real one."""

CLAUDE = "anthropic/claude-haiku-5-5"

_DEFAULTS = {"TASKLOOM_WEBHOOK_ORIGINS": RECEIVER, "TASKLOOM_LOG_LEVEL": "warning"}


def develop(target: str | None, *, port: int, flower_port: int | None, folder: Path) -> None:
    if port == flower_port:
        raise ConfigError(f"The API and Flower cannot share port {port}. Change --flower-port.")
    target = target or local_app()
    state = State(folder)
    with (
        suppress(KeyboardInterrupt),
        ExitStack() as around,
        embedded(
            state, folder=Path.cwd(), port=port, flower_port=flower_port, disposable=False
        ) as stack,
    ):
        app = load_app(target)
        variables = {name: os.getenv(name) or value for name, value in _DEFAULTS.items()}
        if flower_port is not None:
            variables["TASKLOOM_FLOWER_URL"] = stack.url("flower")
        lacking = _unusable_models(app)
        if lacking and _runs_offline(app):
            from taskloom.demo.offline import offline_model

            variables["OPENAI_BASE_URL"] = around.enter_context(offline_model()).url
            # The name "offline" has no known price, so tasks show none.
            variables |= {OFFLINE: "1", "OPENAI_MODEL": "offline"}
            lacking = [
                "The app's model has no key, so a rule-based offline model stands in. It knows "
                "only the starter's tools.",
                claude_hint("set OPENAI_MODEL=")
                or "Set OPENAI_API_KEY or OPENAI_BASE_URL for a real one.",
            ]
        stack.start(target or "", variables)
        _greet(stack, state, app, lacking, with_flower=flower_port is not None)
        while True:
            time.sleep(0.5)
            stack.check()
    remark(f"Stopped. Tasks are kept in {state.folder}, and go on at the next start.")


def claude_hint(how: str) -> str | None:
    """Other programs' keys are often set, so this one is offered and never used unasked."""
    if not os.environ.get("ANTHROPIC_API_KEY"):
        return None
    return f"ANTHROPIC_API_KEY is set. To use Claude, {how}{CLAUDE}"


def local_app() -> str | None:
    """The import path of this folder's `app.py`, which `taskloom init` writes, if it exists."""
    return "app:app" if Path("app.py").is_file() else None


def adopt_local_stack() -> State | None:
    """If no database is configured, use the settings of this folder's `taskloom dev`."""
    state = State()
    if os.environ.get("TASKLOOM_DATABASE_URL") or not state.exists:
        return None
    os.environ.update(state.variables() | state.services())
    remark(f"TASKLOOM_DATABASE_URL is not set, so this uses `taskloom dev`'s {state.folder}.")
    return state


def _unusable_models(app: "App") -> list[str]:
    faults = (_fault_of(agent.llm) for agent in app.catalog.agents.values())
    return list(dict.fromkeys(filter(None, faults)))


def _fault_of(llm: "LLM") -> str | None:
    from taskloom_planner.providers.endpoints import locate
    from taskloom_planner.providers.errors import ProviderError

    try:
        if llm.client is None:
            locate(llm)
    except ProviderError as error:
        return error.message
    return None


def _runs_offline(app: "App") -> bool:
    from taskloom.demo.offline import ROLES

    agents = app.catalog.agents.values()
    configured = os.environ.get("OPENAI_API_KEY") or os.environ.get("OPENAI_BASE_URL")
    # Setting OPENAI_BASE_URL would also send the models that work, such as Claude, to the stand-in.
    plain = all(_is_bare_name(agent.llm) and _fault_of(agent.llm) for agent in agents)
    return plain and not configured and all(any(map(agent.tool, ROLES)) for agent in agents)


def _is_bare_name(llm: "LLM") -> bool:
    elsewhere = "/" in llm.model or ":" in llm.model
    return not (elsewhere or llm.base_url or llm.api_key or llm.client)


def _greet(stack: Stack, state: State, app: "App", notes: list[str], *, with_flower: bool) -> None:
    from taskloom.client.connection import DEFAULT_URL

    url = stack.url()
    elsewhere = [] if url == (os.environ.get("TASKLOOM_URL") or DEFAULT_URL) else ["--url", url]
    lines = [
        "Taskloom is running. Ctrl-C stops it.",
        f"  API      {url}",
        f"  Console  {url}/console",
        *([f"  Flower   {stack.url('flower')}"] if with_flower else []),
        f"  State    {state.folder}",
        f"  Try      {command('run', next(iter(app.catalog.agents)), 'your query', *elsewhere)}",
    ]
    remark("\n\n".join(["\n".join(lines), *notes]) + "\n")
