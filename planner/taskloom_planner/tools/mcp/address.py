"""Where an MCP server is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, repr=False)
class Address:
    """How to reach a server. Any field may hold a credential, so the class has no `repr`."""

    command: Sequence[str]
    env: Mapping[str, str] | None
    cwd: str | Path | None
    url: str | None
    headers: Mapping[str, str] | None

    def fault(self, *, personal: bool) -> str | None:
        if bool(self.command) == bool(self.url):
            return "needs either a `command` or a `url`"
        if isinstance(self.command, str):
            return 'needs its `command` as a list, such as ["python", "server.py"]'
        if self.url and not re.match(r"https?://[^/\s]+", self.url):
            return "needs an http or https `url`"
        if self.url and (self.env or self.cwd):
            return "has a `url`, and `env` and `cwd` are for a `command`. Use `headers`"
        if self.command and (self.headers or personal):
            return "has a `command`, and `headers` are for a `url`. Use `env`"
        return None

    @property
    def remedy(self) -> str:
        if self.url:
            return "Check that it runs, and its `url` and `headers`."
        return f"Check that its `command` ({self.command[0]}) starts it on this machine."


def headers_fault(headers: Mapping[str, str]) -> str | None:
    """The HTTP library's own complaint would quote the value."""
    for name, value in headers.items():
        if not (isinstance(name, str) and re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII)):
            return "a header whose name is not valid. Use a name such as `Authorization`"
        if not (isinstance(value, str) and re.fullmatch(r"[ -~\t]*", value.strip())):
            return f"a header `{name}` whose value is not one line of ASCII text. Correct it"
    return None
