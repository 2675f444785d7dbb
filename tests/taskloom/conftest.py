import pytest

from taskloom.testing import ScriptedModel


@pytest.fixture
def model():
    with ScriptedModel() as model:
        yield model
