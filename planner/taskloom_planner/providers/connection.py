"""What is needed of HTTP, whether Taskloom's own connections provide it or an SDK's client."""

from collections.abc import Mapping
from typing import Protocol

JSON = "application/json"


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
        self, method: str, path: str, body: bytes | None = None, content_type: str = JSON
    ) -> Response:
        """Returns whatever the status. `path` follows the endpoint's URL, and may have a query."""
