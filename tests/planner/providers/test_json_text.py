import pytest

from taskloom_planner.providers.json_text import MAX_REPAIRED, parse_json


@pytest.mark.parametrize(
    "text",
    [
        '{"total": 12}',
        '```json\n{"total": 12}\n```',
        'As [1] says, it is {"total": 12}. Anything else?',
        "Here:\n```\n{'total': 12,}\n```",
        '{"total": 12',
        "{total: 12}",
    ],
)
def test_json_is_found_and_repaired(text):
    assert parse_json(text) == {"total": 12}


def test_a_fence_inside_a_string_belongs_to_the_value():
    assert parse_json('Here: {"code": "```\\n1\\n```"}') == {"code": "```\n1\n```"}
    assert parse_json('Here: {"code": "```[1]```"}') == {"code": "```[1]```"}


def test_the_value_is_fit_to_be_stored():
    assert parse_json('[NaN, "\\ud800"]') == [None, "\ufffd"]


@pytest.mark.parametrize(
    "text",
    ["", "No idea.", "{", "[" * 5000, "[" * 50 + "]" * 50, "{'a': '" + "x" * MAX_REPAIRED],
    ids=lambda text: text[:10],
)
def test_text_without_usable_json_is_refused(text):
    with pytest.raises(ValueError):
        parse_json(text)
