"""The parameters' entries in a docstring of Google's, NumPy's or Sphinx's style."""

import re
from collections.abc import Set
from typing import NamedTuple

_HEADING = "(?:Args|Arguments|Params|Parameters)"
_LISTS_PARAMETERS = re.compile(rf"^\s*(:param |@param |{_HEADING}:?\s*$)", re.MULTILINE)

_SECTIONS = (
    re.compile(rf"^({_HEADING}: *\n)((?:\n* +\S.*\n)+)", re.MULTILINE),
    re.compile(rf"^({_HEADING} *\n-{{3,}} *\n)((?:(?!.+\n-{{3,}}).*\n)+)", re.MULTILINE),
)
_MORE_LINES = r".*\n(?:\n*(?P=indent) +\S.*\n)*"
_ENTRY = re.compile(rf"^(?P<indent> *)(?P<names>[*\w]+(?:, *\w+)*){_MORE_LINES}", re.MULTILINE)
_FIELD = re.compile(
    rf"^(?P<indent>)[:@](?:param|type) (?:[^:\n]* )?(?P<names>\w+):{_MORE_LINES}", re.MULTILINE
)


class Documented(NamedTuple):
    text: str | None
    has_type: bool


def documented_in(doc: str) -> dict[str, Documented]:
    if not _LISTS_PARAMETERS.search(doc):
        return {}
    import docstring_parser

    try:
        listed = docstring_parser.parse(f"\n{doc}").params
    except (docstring_parser.ParseError, IndexError):
        return {}
    return {
        name.strip(): Documented(it.description, bool(it.type_name))
        for it in listed
        for name in it.arg_name.split(",")
    }


def without_entries(doc: str, names: Set[str]) -> str:
    """The rest stays as it was written. A section that is left empty goes too."""

    def entry(found: re.Match[str]) -> str:
        return "" if {*re.split(", *", found["names"])} <= names else found[0]

    def section(found: re.Match[str]) -> str:
        rest = _ENTRY.sub(entry, found[2])
        return found[1] + rest if rest.strip() else ""

    if not names:
        return doc
    text = _FIELD.sub(entry, f"{doc}\n")
    for style in _SECTIONS:
        text = style.sub(section, text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()
