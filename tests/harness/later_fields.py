"""Rows as a later release might write them, with fields that this one does not know."""

import json

from sqlalchemy import JSON

from taskloom_service.db.tables import metadata
from tests.harness.sql import sql

# What callers and tools have put in these is data, in which another key is another value.
_DATA = {"llm_context", "args", "payload", "output", "facts", "briefing", "result"}


def add_later_fields(run):
    """Add a field to every object of every JSON column. Returns the columns that it changed."""
    changed = set()
    for table in metadata.tables.values():
        keys = [column.name for column in table.primary_key]
        where = " AND ".join(f"{key} = ${n}" for n, key in enumerate(keys, 2))
        for column in table.columns:
            if not isinstance(column.type, JSON) or column.name == "llm_context":
                continue
            select = f"SELECT {', '.join(keys)}, {column.name} AS stored FROM {table.name}"
            for row in sql(run, f"{select} WHERE {column.name} IS NOT NULL"):
                stored = json.loads(row.pop("stored"))
                if (later := _with_later_field(stored)) != stored:
                    update = f"UPDATE {table.name} SET {column.name} = $1 WHERE {where}"
                    sql(run, update, json.dumps(later), *row.values())
                    changed.add(f"{table.name}.{column.name}")
    return changed


def _with_later_field(value):
    if isinstance(value, list):
        return [_with_later_field(item) for item in value]
    if not isinstance(value, dict):
        return value
    known = {k: item if k in _DATA else _with_later_field(item) for k, item in value.items()}
    return known | {"added_later": {"n": 1}}
