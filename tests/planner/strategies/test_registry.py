import pytest

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_planner.strategies import registry
from taskloom_planner.strategies.reactive import Reactive
from taskloom_planner.strategies.registry import find_planner, planner_name, planner_names

PLUGIN = """
from taskloom_planner.strategies.reactive import Reactive

class Mine(Reactive): ...
"""
ENTRY_POINTS = """
[taskloom.planners]
mine = my_planners:Mine
reactive = my_planners:Mine
broken = my_planners:Missing
no_planner = os:sep
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (tmp_path / "my_planners.py").write_text(PLUGIN)
    (info := tmp_path / "my_planners-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my_planners\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    registry._installed.cache_clear()
    yield
    registry._installed.cache_clear()
    registry._load.cache_clear()


def test_an_installed_planner_is_found_by_its_entry_point(installed):
    assert type(find_planner("mine")).__name__ == "Mine"
    assert "mine" in planner_names()


def test_an_entry_point_cannot_replace_a_built_in_planner(installed):
    assert type(find_planner("reactive")) is Reactive


@pytest.mark.parametrize("name", ["broken", "no_planner"])
def test_a_wrong_entry_point_is_named_with_its_remedy(installed, name):
    with pytest.raises(ConfigError, match=rf"{name}.*Point it at a `Planner`"):
        find_planner(name)


def test_a_name_is_never_imported_as_a_path():
    with pytest.raises(InvalidRequest, match="Use one of: reactive, plan_execute_reflect"):
        find_planner("taskloom_planner.strategies.reactive:Reactive")


def test_an_instance_is_named_as_it_is_registered_or_else_by_its_class():
    class Odd(Reactive): ...

    assert [planner_name(p) for p in (Reactive(), Odd(), "x")] == ["reactive", "Odd", "x"]
