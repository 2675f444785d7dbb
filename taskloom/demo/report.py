"""How the offline model words one file's review, and merges the reviews of all."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from taskloom.demo.findings import SEVERITIES

MAX_LISTED = 25
"""How many findings of each severity the merged report lists."""

_HEADING = re.compile(r"(.+): (\d+) lines?, (\d+) findings?\.")
_FINDING = re.compile(r"(high|medium|low), line (\d+): (.*)")


def file_report(inspected: Mapping[str, Any]) -> str:
    findings = inspected["findings"]
    total = _count(len(findings) + inspected["further_findings"], "finding").replace(",", "")
    lines = _count(inspected["lines"], "line").replace(",", "")
    details = (f"{f['severity']}, line {f['line']}: {f['message']}" for f in findings)
    return "\n".join([f"{inspected['path']}: {lines}, {total}.", *details])


def merged_report(reviews: Sequence[str], left_out: str) -> str:
    findings: dict[str, list[str]] = {severity: [] for severity in SEVERITIES}
    clean, unreviewed, lines, total = [], [], 0, 0
    for review in reviews:
        first, *rest = review.split("\n")
        if not (heading := _HEADING.fullmatch(first)):
            unreviewed.append(first)
            continue
        path, lines, total = heading[1], lines + int(heading[2]), total + int(heading[3])
        if not rest:
            clean.append(path)
        for found in filter(None, map(_FINDING.fullmatch, rest)):
            findings[found[1]].append(f"{path}:{found[2]}  {found[3]}")

    files = _count(len(reviews) - len(unreviewed), "file")
    parts = [f"Reviewed {files} ({_count(lines, 'line')}): {_count(total, 'finding')}."]
    listed = {severity: found[:MAX_LISTED] for severity, found in findings.items()}
    parts += [_section(severity.title(), found) for severity, found in listed.items() if found]
    if unlisted := total - sum(map(len, listed.values())):
        parts.append(f"Not listed: {_count(unlisted, 'further finding')}.")
    if unreviewed:
        parts.append(_section("Could not be reviewed", unreviewed))
    if clean:
        parts.append(f"Nothing found in: {', '.join(clean)}.")
    if left_out:
        parts.append(f"Left out: {left_out}.")
    return "\n\n".join(parts)


def _section(title: str, lines: Sequence[str]) -> str:
    return "\n  ".join([title, *lines])


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
