"""What `taskloom dev` has to know of an app, which it never imports itself."""

import re
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING

from taskloom.embedded.messages import AgentFacts, Survey
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.providers.endpoints import locate
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM
from taskloom_planner.tools.definition import Tool
from taskloom_planner.workflows.definition import Workflow

if TYPE_CHECKING:
    from taskloom.app import App


def survey_of(app: "App", from_file: Mapping[str, str]) -> Survey:
    agents = tuple(
        AgentFacts(
            agent.name,
            frozenset(tool.name for tool in agent.tools if isinstance(tool, Tool)),
            None if isinstance(agent, Adopted) else _fault_of(agent.llm),
            _is_bare_name(agent.llm),
        )
        for agent in app.catalog.with_models
    )
    name, first = next(iter(app.catalog.agents.items()))
    job = (name, "--input", "{...}") if isinstance(first, Workflow) else (name, "your query")
    return Survey(agents, job, _remote_broker_named_in(from_file, app))


def _fault_of(llm: LLM) -> str | None:
    try:
        if llm.client is None:
            locate(llm)
    except ProviderError as error:
        return error.message
    return None


def _is_bare_name(llm: LLM) -> bool:
    elsewhere = "/" in llm.model or ":" in llm.model
    return not (elsewhere or llm.base_url or llm.api_key or llm.client)


def _remote_broker_named_in(from_file: Mapping[str, str], app: "App") -> str | None:
    """Reading it would move a deployment's jobs into this machine's database."""
    if app.mounted_on is None or not from_file:
        return None
    with app.mounted_on.connection_for_read() as connection:  # It connects only when used.
        host = str(connection.hostname or "localhost")
    words = {word for value in from_file.values() for word in _words(value)}
    return host if not _is_loopback(host) and _words(host) <= words else None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w.-]+", text.lower()))


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
