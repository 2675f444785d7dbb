"""Rows of database drivers, and the objects of SQLAlchemy's and Django's ORMs.

No relation and no deferred column is loaded: that could walk the whole database, or show a
column that the query left out on purpose.
"""

import sys
from typing import Any

from taskloom_contract.json_form.limits import Allowance, NoJsonForm, name_of
from taskloom_contract.json_form.shapes import Entity, Labelled, Readers


def is_mapped(kind: type) -> bool:
    """Whether SQLAlchemy maps the class. Such classes have no common base."""
    return hasattr(kind, "__mapper__")


def refreshed(instance: object) -> Any:
    """SQLAlchemy's state of the object, with the columns that a commit has expired read again."""
    state = sys.modules["sqlalchemy"].inspect(instance)
    columns = state.mapper.column_attrs
    expired = [it.key for it in columns if it.key in state.expired_attributes and not it.deferred]
    if expired and (state.session is None or state.async_session):
        raise NoJsonForm(
            f"is of type {name_of(instance)}, and a commit has expired its columns",
            "call `session.refresh` on it, or set `expire_on_commit=False`",
        )
    for key in expired:
        getattr(instance, key)  # The first loads them all.
    return state


def mapped_object(instance: object, _: Allowance) -> Entity:
    state = refreshed(instance)
    held, mapper = state.dict, state.mapper
    columns = [column.key for column in mapper.column_attrs]
    # An object that has not been stored has nothing to load: what was never set is null.
    absent = [key for key in columns if key not in held] if state.has_identity else []
    # The other end of a many-to-one relation is named by a column.
    relations = [it.key for it in mapper.relationships if it.direction.name != "MANYTOONE"]
    return Entity(
        {key: held.get(key) for key in columns if key not in absent},
        {it.key: held[it.key] for it in mapper.relationships if it.key in held},
        absent + [key for key in relations if key not in held and state.has_identity],
    )


def _django_object(instance: Any, _: Allowance) -> Entity:
    # Besides the fields, its attributes are the query's annotations.
    held = {name: value for name, value in vars(instance).items() if not name.startswith("_")}
    fields = [field.attname for field in instance._meta.concrete_fields]
    related = instance._state.fields_cache | getattr(instance, "_prefetched_objects_cache", {})
    absent = [name for name in fields if name not in vars(instance)]
    return Entity(
        {name: getattr(instance, name) for name in fields if name not in absent} | held,
        related,
        absent + [field.name for field in instance._meta.many_to_many if field.name not in related],
    )


def _query_set(rows: Any, allowance: Allowance) -> object:
    return iter(rows[: allowance.items + 1])  # A `LIMIT`, unless it has been fetched already.


READERS: Readers = {
    ("sqlite3", "Row"): lambda row, _: Labelled(row.keys(), row),
    ("asyncpg", "Record"): lambda row, _: Labelled([*row.keys()], row.values()),
    ("sqlalchemy", "Row"): lambda row, _: Labelled([*row._mapping], row),
    ("django", "Model"): _django_object,
    ("django", "FieldFile"): lambda file, _: file.name or None,
    ("django", "MultiValueDict"): lambda values, _: dict(values.lists()),
    ("django", "Promise"): lambda text, _: text + "",  # A lazy translation.
}
QUERIES: Readers = {
    ("sqlalchemy", "Result"): lambda result, _: iter(result),
    ("sqlalchemy", "MappingResult"): lambda result, _: iter(result),
    ("django", "QuerySet"): _query_set,
    ("django", "RawQuerySet"): lambda rows, _: rows.iterator(),
}
"""Each of these gives an iterator."""
