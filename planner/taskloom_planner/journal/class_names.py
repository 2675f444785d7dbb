"""Finding the class that a record names, as `module:Class`."""

import sys
from functools import reduce


def class_named(name: str) -> type | None:
    """A name from the journal never makes the worker import anything."""
    module, _, path = name.partition(":")
    found = reduce(
        lambda it, part: getattr(it, part, None), path.split("."), sys.modules.get(module)
    )
    return found if isinstance(found, type) else None
