"""The console shows an id's first eight characters, and commands take only the whole id."""

import re

_SHORT = "[0-9a-f]{8}"
_NOT_FOUND = re.compile(f"There is no (task|bulk action|session) '({_SHORT})'")


def short_id_hint(noun: str, given: object) -> str | None:
    """Only a hint, since a caller may choose a whole id that looks like this."""
    if not (isinstance(given, str) and re.fullmatch(_SHORT, given)):
        return None
    remedy = {
        "task": f"`taskloom tasks list --search {given}` shows it",
        "bulk action": "`taskloom bulk list` shows it",
        "session": "`taskloom tasks get` shows it for any task of the session",
    }[noun]
    return f"{given} looks like only the start of an id. Give the whole id: {remedy}."


def hint_for_error(message: str) -> str | None:
    found = _NOT_FOUND.match(message)
    return short_id_hint(found[1], found[2]) if found else None
