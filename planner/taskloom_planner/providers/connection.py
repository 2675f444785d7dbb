"""What is needed of HTTP, whether Taskloom's own connections provide it or an SDK's client."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Upload:
    """A file, with the other fields of its form."""

    name: str
    content: bytes
    fields: Mapping[str, str]


class Response(Protocol):
    """Its headers have come. The caller closes it."""

    @property
    def status(self) -> int: ...

    @property
    def headers(self) -> Mapping[str, str]: ...

    @property
    def has_arrived(self) -> bool:
        """Whether the whole body is here, so that `read` will not wait."""

    async def read(self) -> bytes:
        """The next piece of the body, or nothing at its end."""

    async def aclose(self) -> None: ...


class Connection(Protocol):
    """To one endpoint, with its credentials."""

    async def request(
        self,
        method: str,
        path: str,
        body: bytes | Upload | None = None,
        *,
        deadline: float | None = None,
    ) -> Response:
        """Returns whatever the status. `path` follows the endpoint's URL, and may have a query.

        A model call gives its `deadline`. It may then be sent again, if its connection is silent.
        """
