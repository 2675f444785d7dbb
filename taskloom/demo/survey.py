"""Which files of a folder are reviewed, and why the others are not."""

import os
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pathspec import GitIgnoreSpec

from taskloom_contract.errors import InvalidRequest
from taskloom_planner.files.text import text_of

MAX_BYTES = 500_000
MAX_ENTRIES = 50_000

_CODE = re.compile(
    r".*\.(py|[cm]?[jt]sx?|go|rs|java|kt|rb|php|cs|swift|scala|c|cc|cpp|h|hpp|sh|sql|lua|r)", re.I
)
_SECRET = re.compile(
    r"\.env(\..*)?|.*\.(env|pem|key|p12|pfx|jks|kdbx|tfvars|tfstate|ovpn)|id_(rsa|dsa|ecdsa|ed25519)"
    r"|(.*[._-])?(secrets?|credentials?|passwords?|tokens?|api[_-]?keys?|service[_-]account)"
    r"([._-].*)?",
    re.I,
)
_GENERATED = re.compile(
    r"node_modules|__pycache__|site-packages|dist|build|target|vendor|.*\.egg-info"
    r"|.*\.(lock|map|min\.js|min\.css)|.*-lock\.(json|yaml)|go\.sum"
)

_Ignores = tuple[tuple[Path, GitIgnoreSpec], ...]


class NotReviewable(ValueError):
    """A file cannot be reviewed. The message must read well after a count, as in "3 binary"."""


@dataclass(frozen=True)
class Survey:
    root: Path
    files: Sequence[str]
    left_out: Counter[str]

    @property
    def omissions(self) -> str:
        return ", ".join(f"{count:,} {why}" for why, count in sorted(self.left_out.items()))


def survey(folder: Path, max_files: int) -> Survey:
    """Choose the files to review: source code before other text, and larger files first."""
    try:
        root = folder.expanduser().resolve(strict=True)
        os.scandir(root).close()
    except (OSError, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InvalidRequest(
            f"Cannot review {folder}: {cause}. Name a folder that you can read."
        ) from None
    left_out: Counter[str] = Counter()
    ranked = sorted(
        (not _CODE.fullmatch(path.name), -size, path) for path, size in _walk(root, left_out)
    )
    files: list[str] = []
    for *_, path in ranked:
        try:
            if len(files) == max_files:
                raise NotReviewable(f"past the limit of {max_files} (--max-files)")
            read_text(path)
            files.append(path.relative_to(root).as_posix())
        except NotReviewable as why:
            left_out[str(why)] += 1
    return Survey(root, sorted(files), left_out)


def read_text(path: Path) -> str:
    """The text with plain newlines, whichever editor or system saved it."""
    try:
        with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError:
        raise NotReviewable("unreadable") from None
    if len(data) > MAX_BYTES:
        raise NotReviewable(f"over {MAX_BYTES // 1000} kB")
    try:
        text = text_of(data, path.name).removesuffix("\x1a")
    except InvalidRequest:
        raise NotReviewable("binary") from None
    if not text.strip():
        raise NotReviewable("empty")
    if re.search(r"^-----BEGIN [A-Z ]*PRIVATE KEY", text, re.M):
        raise NotReviewable("likely to hold secrets")
    return text


def _walk(root: Path, left_out: Counter[str]) -> Iterator[tuple[Path, int]]:
    """Yield files and their sizes, breadth first. A skipped folder counts once in `left_out`."""
    folders: deque[tuple[Path, _Ignores]] = deque([(root, ())])
    room = MAX_ENTRIES
    while folders:
        folder, ignores = folders.popleft()
        with suppress(NotReviewable, ValueError):
            rules = GitIgnoreSpec.from_lines(read_text(folder / ".gitignore").splitlines())
            ignores = ((folder, rules), *ignores)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(islice(listing, room), key=lambda entry: entry.name)
            for entry in entries:
                if why := _reason_to_skip(entry, ignores):
                    left_out[why] += 1
                elif entry.is_dir():
                    folders.append((Path(entry.path), ignores))
                else:
                    yield Path(entry.path), entry.stat().st_size
        except OSError:
            left_out["unreadable"] += 1
            continue
        if not (room := room - len(entries)):
            left_out[f"folders not searched to the end, after {MAX_ENTRIES:,} entries"] = (
                len(folders) + 1
            )
            return


def _reason_to_skip(entry: os.DirEntry[str], ignores: _Ignores) -> str | None:
    name, path = entry.name, Path(entry.path)
    if entry.is_symlink():
        return "linked"
    if _SECRET.fullmatch(name) and not _CODE.fullmatch(name):
        return "likely to hold secrets"
    if name.startswith("."):
        return "hidden"
    if not name.isprintable() or name != name.strip():
        return "oddly named"
    if _GENERATED.fullmatch(name) or (entry.is_dir() and os.path.lexists(path / "pyvenv.cfg")):
        return "generated or installed"
    for base, rules in ignores:
        relative = path.relative_to(base).as_posix() + ("/" if entry.is_dir() else "")
        if (ignored := rules.check_file(relative).include) is not None:
            if ignored:
                return "in .gitignore"
            break
    return None if entry.is_dir() or entry.is_file() else "not a regular file"
