"""Who may see and call a tool. The worker and the API ask the same question here."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from taskloom_contract.restrictions import ToolPolicy
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.tools.definition import Tool


def refusal(
    tool: Tool,
    agent: AgentSettings,
    visibility: Sequence[ToolPolicy],
    scopes: frozenset[str] | None,
) -> str | None:
    """Why this caller may not use the agent's tool, if there is a reason.

    `visibility` holds every policy that narrows the agent's: the tenant's and the job's.
    """
    name, policy = tool.name, agent.tool_policy
    if agent.tool_use == "never":
        return f'The agent {agent.name!r} has `tool_use="never"`. Change that to use {name!r}.'
    if tool.side_effects in ("write", "external") and name not in policy.allowed_tools:
        return (
            f"The tool {name!r} is `{tool.side_effects}`, so it is denied unless named. Add its "
            f"full name to `tool_policy.allowed_tools` of the agent {agent.name!r}."
        )
    if not policy.admits(name, tool.tags):
        return f"The `tool_policy` of the agent {agent.name!r} denies {name!r}. Use another tool."
    return restriction(tool, visibility, scopes)


def restriction(
    tool: Tool, visibility: Sequence[ToolPolicy], scopes: frozenset[str] | None
) -> str | None:
    """Why the tenant or the caller may not use the tool, whoever offers it."""
    return _narrowed(tool.name, tool.tags, visibility) or _unscoped(tool, scopes)


def admits_built_in(
    name: str,
    agent: AgentSettings,
    visibility: Sequence[ToolPolicy],
    tags: frozenset[str] = frozenset(),
) -> bool:
    """Whether a tool that comes with one of the agent's settings is offered.

    The setting is the grant, so the agent's own allowlist need not repeat it. A tenant's or a
    job's allowlist is another party's word, and means exactly what it says.
    """
    policy = agent.tool_policy
    return (
        not denies(name, agent, ())
        and policy.denied_tags.isdisjoint(tags)
        and not _narrowed(name, tags, visibility)
    )


def denies(name: str, agent: AgentSettings, visibility: Sequence[ToolPolicy]) -> bool:
    """Whether any policy goes so far as to deny the name."""
    globs = (glob for policy in (agent.tool_policy, *visibility) for glob in policy.denied_tools)
    return agent.tool_use == "never" or any(fnmatchcase(name, glob) for glob in globs)


def _narrowed(name: str, tags: frozenset[str], visibility: Sequence[ToolPolicy]) -> str | None:
    if all(policy.admits(name, tags) for policy in visibility):
        return None
    return f"The tenant's policy or the job's `tool_visibility` hides {name!r}. Use another tool."


def _unscoped(tool: Tool, scopes: frozenset[str] | None) -> str | None:
    if scopes is None:
        return None
    lacking = [s for s in tool.auth_scopes if not any(fnmatchcase(s, held) for held in scopes)]
    if not lacking:
        return None
    needed = ", ".join(sorted(lacking))
    return f"The tool {tool.name!r} needs the scopes: {needed}. Use an API key that has them."
