"""A server that takes webhooks."""

import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Received:
    path: str
    headers: dict[str, str]
    body: bytes


class Receiver(ThreadingHTTPServer):
    """Answers with each of `statuses` in turn, and then with the last, whenever it is `open`."""

    request_queue_size = 128

    def __init__(self, *statuses):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.statuses = list(statuses or [204])
        self.received = []
        self.endless = False
        self.retry_after = None
        self.open = threading.Event()
        self.open.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A sender that hangs up is what several tests are about."""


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
