"""An HTTP server on loopback whose answers a test can hold back."""

import threading
from http.server import ThreadingHTTPServer


class GatedServer(ThreadingHTTPServer):
    """It serves at once, until its `with` block ends. Its handler waits for `open`."""

    request_queue_size = 128

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.open = threading.Event()
        self.open.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that hangs up is what several tests are about."""
