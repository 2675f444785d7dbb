"""What a tool and a workflow both know of their task."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any, Generic, cast

from typing_extensions import TypeVar

from taskloom_contract.errors import ConfigError
from taskloom_contract.resources import Artifact
from taskloom_contract.values import JsonObject
from taskloom_planner.journal.host import Host
from taskloom_planner.tools.artifacts import ToolArtifacts

Resources = TypeVar("Resources", default=Any, covariant=True)


class TaskContext(Generic[Resources]):
    def __init__(self, host: Host, artifacts: ToolArtifacts) -> None:
        self.task_id = host.job.task_id
        self.session_id = host.job.session_id
        self.tenant_id = host.job.tenant_id
        self.user_id = host.job.user_id
        self.files: tuple[Artifact, ...] = host.job.files
        self.tool_context: Mapping[str, Any] = host.tool_context
        self.artifacts = artifacts
        self._host = host

    @cached_property
    def llm_context(self) -> JsonObject:
        """A copy of what the model is told about the job."""
        return deepcopy(self._host.llm_context)

    @property
    def resources(self) -> Resources:
        """What the app's `lifespan` has yielded on this worker."""
        if self._host.resources is None:
            raise ConfigError("There are no resources. Yield them from `App(lifespan=...)`.")
        return cast(Resources, self._host.resources)
