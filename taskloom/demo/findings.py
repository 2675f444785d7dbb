"""What fixed rules can find in a file."""

import ast
import json
import os
import re
import sys
import tomllib
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

EXCERPT_CHARS = 12_000
LONG_FUNCTION = 60

Severity = Literal["high", "medium", "low"]
SEVERITIES: tuple[Severity, ...] = ("high", "medium", "low")

_MAX_LINE = 2000
_ALLOWS_COMMENTS = re.compile(r"([jt]sconfig.*|devcontainer|deno)\.json")
_CREDENTIAL = re.compile(
    r"""(?i:password|passwd|secret|api[_-]?key|token)["']?\s{0,3}[:=]\s{0,3}"""
    r"""(?:["'](?=[^"'\s]*\d)[^"'\s{}$<]{8,}["']|(?=[\w+/=-]*\d)[\w+/=-]{16,}$)"""
    r"|\b(?:sk-(?=[\w-]*\d)[\w-]{20,}|gh[pous]_\w{30,}|AKIA[A-Z0-9]{16})"
)
_NOTE = re.compile(r"(?:^|#|//|/\*|--|\s\*)\s{0,9}((?:TODO|FIXME|XXX|HACK)\b.{0,80})")
_LINK = re.compile(r"\]\((?![a-z]+:|[#/<])([^)\s#?]{1,300})[^)]{0,300}\)")
_LINE_RULES: tuple[tuple[str, str, Severity, str], ...] = (
    (r".*", r"^<{7} \S", "high", "A merge conflict is unresolved."),
    (r"\.[cm]?[jt]sx?", r"^\s*debugger;?\s*$", "medium", "A `debugger` statement is left in."),
    (r"\.[cm]?[jt]sx?", r"(?<![\w.])eval\(", "medium", "`eval` runs its input as code."),
    (r"\.sh", r"\brm -\w*r\w* \$\w", "high", "`rm -r` on an unquoted variable. Quote it."),
)


@dataclass(frozen=True)
class Finding:
    severity: Severity
    line: int
    message: str


def examine(root: Path, name: str, text: str) -> list[Finding]:
    """The findings, the most serious first."""
    suffix = Path(name).suffix.lower()
    found = set(_by_line(suffix, text))
    if suffix == ".py":
        found.update(_in_python(name, text))
    elif suffix == ".md":
        found.update(_broken_links(root, name, text))
    elif suffix in (".json", ".toml") and not _ALLOWS_COMMENTS.fullmatch(Path(name).name):
        found.update(_malformed(suffix, text))
    return sorted(found, key=lambda f: (SEVERITIES.index(f.severity), f.line, f.message))


def excerpt(text: str) -> str:
    """The start of the text with line numbers. Lines that look like credentials are withheld."""
    shown: list[str] = []
    room = EXCERPT_CHARS
    for number, line in _lines(text):
        shown.append(f"{number}: {'[withheld]' if _CREDENTIAL.search(line) else line}")
        if (room := room - len(shown[-1])) < 0:
            shown[-1] = f"[From line {number} on, the text is not shown.]"
            break
    return "\n".join(shown)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line[:_MAX_LINE].rstrip()) for number, line in enumerate(text.split("\n"), 1))


def _by_line(suffix: str, text: str) -> Iterator[Finding]:
    rules = [rule[1:] for rule in _LINE_RULES if re.fullmatch(rule[0], suffix)]
    for number, line in _lines(text):
        if _CREDENTIAL.search(line):
            yield Finding("high", number, "This looks like a credential. Move it to a setting.")
        elif note := _NOTE.search(line):
            yield Finding("low", number, f"Open note: {' '.join(note[1].split())}")
        for pattern, severity, message in rules:
            if re.search(pattern, line):
                yield Finding(severity, number, message)


def _malformed(suffix: str, text: str) -> Iterator[Finding]:
    try:
        (json.loads if suffix == ".json" else tomllib.loads)(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        cause = re.split(r": line \d| \(at ", str(error))[0]
        message = f"This is not valid {suffix[1:].upper()}: {cause[:100]}."
        yield Finding("high", int(line[1]) if line else 1, message)


def _broken_links(root: Path, name: str, text: str) -> Iterator[Finding]:
    fenced = False
    for number, line in _lines(text):
        fenced ^= line.lstrip().startswith("```")
        for target in () if fenced else _LINK.findall(re.sub("`[^`]*`", "", line)):
            path = Path(os.path.normpath((root / name).parent / unquote(target)))
            if path.is_relative_to(root) and not os.path.lexists(path):
                yield Finding("medium", number, f"The link to {target} leads nowhere.")


def _in_python(name: str, text: str) -> Iterator[Finding]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        message = f"Python {version} cannot parse this: {getattr(error, 'msg', 'too complex')}."
        yield Finding("high", getattr(error, "lineno", None) or 1, message)
        return
    lines = text.split("\n")
    words = Counter(re.findall(r"\w+", text))
    for node in ast.walk(module):
        if isinstance(node, ast.Import | ast.ImportFrom) and not name.endswith("__init__.py"):
            faults = list(_unused(node, words))
        else:
            faults = list(_faults(node))
        for severity, message in faults:
            line = getattr(node, "lineno", 1)
            if "# noqa" not in lines[line - 1]:
                yield Finding(severity, line, message)


def _unused(
    node: ast.Import | ast.ImportFrom, words: Counter[str]
) -> Iterator[tuple[Severity, str]]:
    for alias in node.names if getattr(node, "module", None) != "__future__" else ():
        bound = alias.asname or alias.name.partition(".")[0]
        if words[bound] == 1:
            yield "low", f"`{bound}` is imported and never used."


def _faults(node: ast.AST) -> Iterator[tuple[Severity, str]]:
    match node:
        case ast.ExceptHandler(type=None, body=[*_, last]) if not isinstance(last, ast.Raise):
            yield "medium", "A bare `except` also swallows Ctrl-C. Name the exception."
        case ast.ExceptHandler(type=ast.Name(id="Exception"), body=[ast.Pass()]):
            yield "medium", "Every error is silently dropped here. Log it, or catch less."
        case ast.Call(func=ast.Name(id="eval" | "exec" as called)):
            yield "medium", f"`{called}` runs its input as code."
        case ast.Call(func=ast.Name(id="breakpoint") | ast.Attribute(attr="set_trace")):
            yield "medium", "A breakpoint is left in."
        case ast.Call(func=ast.Attribute(attr="execute"), args=[ast.JoinedStr(), *_]):
            yield "medium", "SQL is built with an f-string. Pass values as parameters."
        case ast.keyword(arg="shell", value=ast.Constant(value=True)):
            yield "high", "`shell=True` lets input run commands. Pass a list of arguments."
        case ast.keyword(arg="verify", value=ast.Constant(value=False)):
            yield "high", "`verify=False` turns off the check of TLS certificates."
        case ast.Assert(test=ast.Tuple(elts=[_, *_])):
            yield "high", "Asserting a tuple always passes. Remove the parentheses."
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            defaults = [*node.args.defaults, *node.args.kw_defaults]
            if any(isinstance(default, ast.List | ast.Dict | ast.Set) for default in defaults):
                yield "medium", f"`{node.name}` has a mutable default, which all calls share."
            if (length := (node.end_lineno or 0) - node.lineno + 1) > LONG_FUNCTION:
                yield "low", f"`{node.name}` is {length} lines long. Split it."
