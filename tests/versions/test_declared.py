"""pyproject.toml names all that the source imports, and holds what it patches to a range."""

import ast
import sys
from importlib.metadata import packages_distributions

import pytest
from packaging.utils import canonicalize_name

from tests.versions.declared import DECLARED, OPTIONAL, PYPROJECT, REQUIRED, ROOT, bound
from tests.versions.test_private_api import OWNERS

PACKAGES = [
    ROOT / path for path in PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
]


def imports():
    """Each file of the source, with the dotted name of each thing that it takes from a library."""
    ours = {package.name for package in PACKAGES} | sys.stdlib_module_names
    for file in (file for package in PACKAGES for file in package.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for name in (start + alias.name for alias in node.names):
                    if name.partition(".")[0] not in ours:
                        yield str(file.relative_to(ROOT)), name


def test_every_imported_package_is_declared():
    providers = packages_distributions()
    undeclared = {
        f"{file} imports {top}. Add its package to [project] in pyproject.toml."
        for file, name in imports()
        for top in [name.partition(".")[0]]
        if not DECLARED.keys() & map(canonicalize_name, providers.get(top, [top]))
    }
    assert not undeclared, "\n".join(sorted(undeclared))


def test_a_private_module_is_imported_only_by_its_librarys_owner():
    strays = [
        f"{file} imports {name}. Use a public name, or the module that OWNERS names."
        for file, name in imports()
        if "._" in name and OWNERS.get(name.partition(".")[0]) != file
    ]
    assert not strays, "\n".join(strays)


def test_every_package_has_a_lower_bound():
    assert [name for name in DECLARED if bound(name, ">=") is None] == []


@pytest.mark.parametrize("library", OWNERS)
def test_a_library_whose_private_parts_are_used_has_an_upper_bound(library):
    assert bound(library, "<") is not None


def test_no_package_has_two_ranges():
    assert not REQUIRED.keys() & OPTIONAL.keys()


def test_the_manual_gives_the_declared_ranges():
    page = (ROOT / "docs/reference/versions.md").read_text()
    rows = [[cell.strip(" `") for cell in row.split("|")[1:4]] for row in page.splitlines()]
    shown = {row[0]: row[1:] for row in rows if row and row[0] in DECLARED}
    assert shown.keys() >= {name for name in DECLARED if bound(name, "<")}
    for name, bounds in shown.items():
        assert bounds == [str(bound(name, ">=")), str(bound(name, "<") or "")], name
