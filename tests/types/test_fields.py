"""A `TypedDict` that repeats a model's fields for type checkers says what the model says."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from types import UnionType
from typing import Annotated, Union, get_args, get_origin, get_type_hints

import pytest
from pydantic import AwareDatetime, SecretStr

import taskloom
from taskloom import (
    LLM,
    Agent,
    Artifact,
    BackgroundTasks,
    Budget,
    Confirmation,
    ContextLimits,
    Decision,
    Guardrails,
    Prices,
    ShortTermMemory,
    Tenant,
    ToolLimits,
    ToolPolicy,
    VectorMemory,
    Workflow,
)
from taskloom.client.clients import JobFields
from taskloom.testing import Loom
from taskloom.testing.options import LoomOptions, SettingsFields
from taskloom_contract.many import Many
from taskloom_contract.requests import DecisionFields, Submission
from taskloom_contract.restrictions import BudgetFields, ToolPolicyFields
from taskloom_contract.values import Frozen
from taskloom_planner.agent import AgentOptions
from taskloom_planner.agent_settings import BackgroundTasksFields, TaskSettingsFields
from taskloom_planner.catalog import TenantFields
from taskloom_planner.context.limits import ContextLimitsFields
from taskloom_planner.guardrails.rules import GuardrailsFields, Rule
from taskloom_planner.memory.short_term import ShortTermMemoryFields
from taskloom_planner.memory.vector.settings import VectorMemoryFields
from taskloom_planner.providers.llm import LLMFields, PricesFields, SdkClient
from taskloom_planner.tools.confirmation import ConfirmationFields
from taskloom_planner.tools.limits import ToolLimitsFields
from taskloom_service.settings import Settings

PUBLIC = [getattr(taskloom, name) for name in taskloom.__all__]
FIELDS = {
    Agent: AgentOptions,
    BackgroundTasks: BackgroundTasksFields,
    Budget: BudgetFields,
    Confirmation: ConfirmationFields,
    ContextLimits: ContextLimitsFields,
    Decision: DecisionFields,
    Guardrails: GuardrailsFields,
    LLM: LLMFields,
    Prices: PricesFields,
    Settings: SettingsFields,
    ShortTermMemory: ShortTermMemoryFields,
    Submission: JobFields,
    Tenant: TenantFields,
    ToolLimits: ToolLimitsFields,
    ToolPolicy: ToolPolicyFields,
    VectorMemory: VectorMemoryFields,
    Workflow: TaskSettingsFields,
}
NAMED_APART = {
    Workflow: {"name", "function", "signature"},
    Agent: {"name", "llm", "output"},
    Settings: {"database_url"},
    Submission: {"agent", "query"},
}
ALSO_TAKES = {LLM: str, Guardrails: Sequence[Rule], SecretStr: str, Path: str}
STATED = {
    (Submission, "input"): object,
    (Submission, "files"): Many[Artifact | str],
    (LLM, "client"): SdkClient | Callable[[], SdkClient] | None,
    (Submission, "labels"): Mapping[str, str],
    (Settings, "cors_origins"): Many[str] | str,
    (Settings, "webhook_origins"): Many[str] | str,
}


def taken(kind):
    """What pydantic takes for a field of this type."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return taken(parts[0])
    if origin in (Union, UnionType):
        return Union[tuple(map(taken, parts))]  # noqa: UP007
    if origin in (tuple, frozenset):
        return Many[taken(parts[0])]
    if origin is dict:
        return Mapping[str, object]
    if kind is AwareDatetime:
        return datetime
    return Union[kind, FIELDS.get(kind, kind), ALSO_TAKES.get(kind, kind)]  # noqa: UP007


@pytest.mark.parametrize("model", FIELDS)
def test_the_typed_fields_are_those_of_the_model(model):
    apart = NAMED_APART.get(model, ())
    fields = {name: field for name, field in model.model_fields.items() if name not in apart}
    wanted = {
        name: STATED.get((model, name)) or taken(field.annotation) for name, field in fields.items()
    }
    if model is Submission:  # The client leaves out what is `None`.
        wanted = {name: kind if kind is object else kind | None for name, kind in wanted.items()}

    assert get_type_hints(FIELDS[model], localns={"SecretStr": SecretStr}) == wanted
    assert FIELDS[model].__required_keys__ == {n for n, f in fields.items() if f.is_required()}


def test_every_public_settings_class_has_its_typed_fields():
    settings = {each for each in PUBLIC if inspect.isclass(each) and issubclass(each, Frozen)}
    assert settings == FIELDS.keys() - {Settings, Submission}


def test_the_fixture_takes_the_arguments_of_a_loom():
    own = {
        name: parameter.annotation
        for name, parameter in inspect.signature(Loom).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY
    }
    assert LoomOptions.__annotations__ == SettingsFields.__annotations__ | own
