import pytest


@pytest.fixture
def start(loom_on_each_database):
    return loom_on_each_database
