"""What pyproject.toml declares.

As a program, checks that each lower bound is what is installed. With `frameworks`, prints theirs.
"""

import sys
import tomllib
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def _by_name(lines):
    return {canonicalize_name(each.name): each for each in map(Requirement, lines)}


REQUIRED = _by_name(PYPROJECT["project"]["dependencies"])
OPTIONAL = _by_name(chain(*PYPROJECT["project"]["optional-dependencies"].values()))
DECLARED = REQUIRED | OPTIONAL
_EXTRAS = PYPROJECT["project"]["optional-dependencies"]
FRAMEWORKS = _by_name(_EXTRAS["langchain"] + _EXTRAS["openai-agents"] + _EXTRAS["pydantic-ai"])
"""They need newer releases of other packages than Taskloom does, so they are tested apart."""


def bound(name, operator):
    found = (each.version for each in DECLARED[name].specifier if each.operator == operator)
    return next(map(Version, found), None)


if __name__ == "__main__" and sys.argv[1:] == ["frameworks"]:
    print(*(f"{name}=={bound(name, '>=')}" for name in FRAMEWORKS))
elif __name__ == "__main__":
    untested = [
        f"{name}>={bound(name, '>=')} is declared, but {version(name)} is installed, so nothing "
        "tests that bound. Raise it in pyproject.toml."
        for name in DECLARED.keys() - FRAMEWORKS.keys()
        if Version(version(name)) != bound(name, ">=")
    ]
    sys.exit("\n".join(untested) or None)
