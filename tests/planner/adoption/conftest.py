import pytest

from taskloom import App, adopt
from taskloom.testing import ScriptedModel
from taskloom_planner.providers.client import ModelClient


@pytest.fixture
def model(monkeypatch):
    """The frameworks reach it through their own clients, where the kit would stand in for them."""
    monkeypatch.setattr(ModelClient, "is_scripted", False)
    with ScriptedModel() as served:
        yield served


@pytest.fixture(params=["pydantic-ai", "openai-agents", "langchain"])
def theirs(request, model):
    from tests.harness.frameworks import FRAMEWORKS

    return FRAMEWORKS[request.param](model.url)


@pytest.fixture
def start(loom):
    def start(agent, *others, **settings):
        return loom(App(agents=[adopt(agent, name="a", **settings), *others]))

    return start
