"""An app's agents, checked against one another."""

import pytest

from taskloom import Agent, App, BackgroundTasks, ConfigError, Confirmation, ToolPolicy, tool
from taskloom_service.settings import misspelt_variables


@tool(side_effects="write")
def save() -> str:
    """Write."""
    return "saved"


def app(**fields):
    return App(agents=[Agent("a", llm="any", tools=[save], **fields)])


def test_a_misspelt_approval_rule_is_refused_and_not_ignored():
    with pytest.raises(ConfigError, match="Did you mean 'save'"):
        app(confirmation=Confirmation(always=["sav"]))
    assert app(confirmation=Confirmation(always=["save", "pay_*", "tasks.spawn"])).agents


def test_a_write_tool_that_can_never_run_and_a_misspelt_denial_are_pointed_out():
    [unnamed] = app().catalog.doubts
    [misspelt] = app(
        tool_policy=ToolPolicy(allowed_tools={"save"}, denied_tools={"sav"})
    ).catalog.doubts
    assert "allowed_tools" in unnamed and "Did you mean 'save'" in misspelt
    assert app(tool_policy=ToolPolicy(denied_tools={"save"})).catalog.doubts == []


def test_an_agent_may_spawn_only_agents_of_the_app():
    with pytest.raises(ConfigError, match="may spawn 'b'"):
        app(background_tasks=BackgroundTasks(agents=["b"]))


def test_a_misspelt_setting_is_pointed_out(monkeypatch):
    for name in ("TASKLOOM_LEASE", "TASKLOOM_URL", "TASKLOOM_API_KEY", "TASKLOOM_SECRETS_DIR"):
        monkeypatch.setenv(name, "3")
    assert misspelt_variables() == ["TASKLOOM_LEASE is no setting. Did you mean TASKLOOM_LEASE_S?"]
