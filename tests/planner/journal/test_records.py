"""The journal's format: records and keys."""

import json
import re
from typing import get_args

import pytest

from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.keys import StepKey
from tests.harness.stack import ROOT

# One of each shape of record that the first release wrote while its own tests ran.
RELEASED = (ROOT / "tests/releases/dumps/0001.records.jsonl").read_text().splitlines()
TYPES = [kind.type for kind in get_args(records.Record) if kind is not records.Unknown]


def test_released_records_and_keys_are_read_and_written_back_unchanged():
    for stored in map(json.loads, RELEASED):
        record = records.read_record(stored["type"], json.dumps(stored["data"]))
        assert (record.type, json.loads(record.to_json())) == (stored["type"], stored["data"])
        assert stored["key"] is None or str(StepKey.parse(stored["key"])) == stored["key"]


def test_a_field_of_a_later_release_is_ignored():
    for stored in map(json.loads, RELEASED):
        later = json.dumps(stored["data"] | {"added_later": 1})
        assert records.read_record(stored["type"], later).type == stored["type"]
    assert Header.from_json('{"key":"tool:1","identity":"","reads":2,"later":1}').reads == 2


@pytest.mark.parametrize(("name", "data"), [("model.dreamt", "{}"), ("progress", '{"text":[]}')])
def test_what_this_release_cannot_read_is_unknown(name, data):
    assert records.read_record(name, data) == records.Unknown()


def test_the_union_has_every_declared_record_and_the_manual_lists_them_all():
    declared = (getattr(records, name) for name in records.__all__)
    named = {kind.type for kind in declared if isinstance(kind, type) and "type" in vars(kind)}
    assert sorted(TYPES) == sorted(named - {"unknown"})
    table = (ROOT / "docs/how-to/events.md").read_text().partition("## Types")[2]
    cells = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    assert sorted(re.findall(r"`(.*?)`", "".join(cells))) == sorted(TYPES)


@pytest.mark.parametrize(
    ("text", "key", "is_step"),
    [
        ("tool:12", StepKey("tool", 12), True),
        ("tool:0/intent:1", StepKey("tool", 0, ("intent:1",)), False),
        ("steering.2/checked", StepKey("steering.2", None, ("checked",)), False),
        ("sources/failure:0", StepKey("sources", None, ("failure:0",)), False),
    ],
)
def test_keys(text, key, is_step):
    assert (StepKey.parse(text), str(key), key.is_step) == (key, text, is_step)
