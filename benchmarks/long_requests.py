"""Reading a job's long requests without parsing its whole conversation at every turn."""

from dataclasses import dataclass

from pydantic_core import from_json

from taskloom.testing.steps import Request

_LONG_BYTES = 50_000
_JOBS_KEPT = 100
# Inside a string the quotes would be escaped, so this can only be the start of a message.
_MESSAGE = b'{"role":'


@dataclass(frozen=True)
class _Start:
    """A request up to its last message, as it was sent and as it was parsed."""

    sent: memoryview
    parsed: Request


class RequestReader:
    """What a request has in common with its job's last one, byte for byte, is not parsed again."""

    def __init__(self) -> None:
        self._starts: dict[bytes, _Start] = {}

    def read(self, body: bytes) -> Request:
        if len(body) < _LONG_BYTES or (cut := body.rfind(_MESSAGE)) < 0:
            return dict(from_json(body))
        query = body.find(b"Job {")
        job = body[query : body.find(b"}", query)]
        known = self._starts.pop(job, None)
        if known and len(known.sent) <= cut and body.startswith(known.sent):
            added = from_json(b"[%bnull]" % body[len(known.sent) : cut])[:-1]
            start = known.parsed | {"messages": known.parsed["messages"] + added}
        else:
            start = from_json(body[:cut] + b"null]}")
            start["messages"].pop()
        self._starts[job] = _Start(memoryview(body)[:cut], start)
        if len(self._starts) > _JOBS_KEPT:
            del self._starts[next(iter(self._starts))]
        end: Request = from_json(b'{"messages":[' + body[cut:])
        return start | end | {"messages": start["messages"] + end["messages"]}
