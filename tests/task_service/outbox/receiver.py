"""A server that takes webhooks."""

from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler

from tests.harness.gated_server import GatedServer


@dataclass
class Received:
    path: str
    headers: dict[str, str]
    body: bytes


class Receiver(GatedServer):
    """Answers with each of `statuses` in turn, and then with the last, whenever it is `open`."""

    def __init__(self, *statuses):
        super().__init__(_Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.statuses = list(statuses or [204])
        self.received = []
        self.endless = False
        self.retry_after = None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        server.received.append(Received(self.path, dict(self.headers), body))
        server.open.wait()
        self.send_response(server.statuses.pop(0) if server.statuses[1:] else server.statuses[0])
        self.send_header("location", "/elsewhere")
        self.send_header("set-cookie", "seen=1")
        if server.retry_after:
            self.send_header("retry-after", server.retry_after)
        self.end_headers()
        while server.endless:
            self.wfile.write(b"x" * 8192)

    def log_message(self, *_):
        pass
