import pytest
from pydantic import ValidationError

from taskloom_contract.restrictions import ToolPolicy
from taskloom_planner.agent import Agent
from taskloom_planner.tool_calls.policy import refusal
from taskloom_planner.tools.confirmation import Confirmation
from taskloom_planner.tools.definition import Tool


def refused(effects="read", *, policy=None, visibility=(), scopes=None, **options):
    pay = Tool(lambda: None, name="pay", side_effects=effects, **options)
    agent = Agent("a", llm="any", tools=[pay], tool_policy=ToolPolicy(**policy or {}))
    return refusal(pay, agent, [ToolPolicy(**narrower) for narrower in visibility], scopes)


@pytest.mark.parametrize("effects", ["write", "external"])
def test_only_its_full_name_in_the_agents_policy_grants_an_effect(effects):
    assert "full name" in refused(effects)
    assert refused(effects, policy={"allowed_tools": {"pa*"}})
    assert refused(effects, visibility=[{"allowed_tools": {"pay"}}])
    assert not refused(effects, policy={"allowed_tools": {"pay"}}, visibility=[{}])


@pytest.mark.parametrize("effects", ["pure", "read", "stateful"])
def test_other_tools_are_allowed_by_default(effects):
    assert refused(effects) is None


@pytest.mark.parametrize(
    "narrower",
    [
        {"denied_tools": {"p*"}},
        {"allowed_tools": {"other"}},
        {"denied_tags": {"money"}},
        {"required_tags": {"safe"}},
    ],
)
def test_any_one_policy_can_hide_a_tool(narrower):
    assert refused(policy=narrower, tags=["money"])
    assert refused(visibility=[{}, narrower], tags=["money"])


def test_a_caller_needs_every_scope_and_holds_them_as_globs():
    needs = {"auth_scopes": ["billing:pay", "mail"]}
    assert "scopes: mail." in refused(scopes=frozenset({"billing:*"}), **needs)
    assert not refused(scopes=frozenset({"billing:*", "mail"}), **needs)
    assert not refused(scopes=None, **needs)


@pytest.mark.parametrize(
    ("rules", "name", "description", "asks"),
    [
        ({}, "delete", "", False),
        ({"default": "confirm"}, "look", "", True),
        ({"always": ["send_*"], "never": ["send_mail"]}, "send_mail", "", True),
        ({"never": ["delete_*"], "patterns": ["delete"]}, "delete_file", "", False),
        ({"never": ["look"], "default": "confirm"}, "look", "", False),
        ({"patterns": ["delete"]}, "delete_file", "", True),
        ({"patterns": ["delete"]}, "deleteFile", "", True),
        ({"patterns": ["delete"]}, "tidy", "Will DELETE, at once.", True),
        ({"patterns": ["delete"]}, "undelete", "Lists deleted files", False),
        ({"patterns": ["send money"]}, "send_money", "", True),
        ({"patterns": ["send money"]}, "send", "money matters", False),
    ],
)
def test_the_first_confirmation_rule_that_matches_decides(rules, name, description, asks):
    assert Confirmation(**rules).requires(name, description) is asks


def test_a_pattern_that_could_never_match_is_refused():
    with pytest.raises(ValidationError, match="put globs in `always`"):
        Confirmation(patterns=["*"])
