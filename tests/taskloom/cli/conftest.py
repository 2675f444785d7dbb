import pytest

from tests.taskloom.cli.dev_project import Project


@pytest.fixture
def dev(tmp_path):
    with Project(tmp_path) as project:
        yield project
