"""Putting the schema before every table name of a statement, so that no search path matters.

It goes by position and not by a list of tables, so a new table cannot be missed. Where it takes
something else for a table, as in `extract(x FROM y)`, PostgreSQL refuses the statement.
"""

import re
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""--[^\n]* | /\*.*?\*/ | \b[eE]'(?:[^'\\]|\\.|'')*' | '[^']*' | (?:"[^"]*")+
        | \$(\w*)\$.*?\$\1\$ | \w+ | \S""",
    re.VERBOSE | re.DOTALL,
)
_STATEMENTS = frozenset({"select", "insert", "update", "delete", "with", "values"})
_ENDS_FROM = frozenset({
    "where", "group", "having", "window", "order", "limit", "offset", "for", "union", "intersect",
    "except", "returning", "do",
})  # fmt: skip


@dataclass
class _Level:
    """The statement, or what is inside one pair of brackets."""

    ctes: set[str] = field(default_factory=set)
    in_from: bool = False
    in_with: bool = False
    recursive: bool = False
    defining: str | None = None
    """The CTE whose definition is being read."""


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def qualify(sql: str, schema: str) -> str:
    for at in reversed(_table_positions(sql)):
        owner = "pg_catalog" if sql.startswith("pg_", at) else quoted(schema)
        sql = f"{sql[:at]}{owner}.{sql[at:]}"
    return sql


def _table_positions(sql: str) -> list[int]:
    tokens = [token for token in _TOKEN.finditer(sql) if not token[0].startswith(("--", "/*"))]
    words = [token[0].lower() for token in tokens]
    if not words or words[0] not in (*_STATEMENTS, "explain", "analyze") or ";" in words:
        raise ValueError(f"Send one SELECT, INSERT, UPDATE or DELETE, and not: {sql[:80]}")
    levels, positions, table_is_next = [_Level()], [], False
    padded = ["", "", *words, ""]
    for number, token in enumerate(tokens):
        earlier, before, word, after = padded[number : number + 4]
        level, expected = levels[-1], table_is_next
        table_is_next = False
        if word in ("(", "["):
            # In a table's place, brackets hold a subquery or a join.
            table_is_next = expected and after not in (*_STATEMENTS, "table")
            levels.append(_Level(in_from=table_is_next))
        elif word in (")", "]"):
            levels.pop()
        elif expected and word in ("only", "lateral"):
            table_is_next = True
        elif expected:
            is_target = before in ("into", "update") or earlier == "delete"
            is_function = after == "(" and not is_target
            is_cte = not is_target and any(word in each.ctes for each in levels)
            if after != "." and not is_function and not is_cte:
                positions.append(token.start())
        elif word == "with" and before in ("", "(", "explain"):
            level.in_with, level.recursive = True, after == "recursive"
        elif level.in_with and word not in _STATEMENTS:
            _read_with(level, word)
        elif before not in (".", "as"):
            if level.in_with:
                _read_with(level, ",")
                level.in_with = False
            table_is_next = _leads_to_table(level, before, word, after)
    return positions


def _read_with(level: _Level, word: str) -> None:
    """A CTE hides a table only after its definition, unless it is recursive."""
    if word == "," and level.defining:
        level.ctes.add(level.defining)
        level.defining = None
    elif level.defining is None and word != "recursive":
        level.defining = word
        if level.recursive:
            level.ctes.add(word)


def _leads_to_table(level: _Level, before: str, word: str, after: str) -> bool:
    if (word == "from" and before != "distinct") or (word == "using" and after != "("):
        level.in_from = True
        return True
    if word in _ENDS_FROM:
        level.in_from = False
    if word == "update":
        return before not in ("for", "do", "key")
    if word == "analyze":
        return not before
    return word in ("join", "into", "table") or (word == "," and level.in_from)
