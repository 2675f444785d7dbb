"""A SOCKS5 proxy that takes every host name for 127.0.0.1."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class SocksProxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.at = f"127.0.0.1:{self.server_address[1]}"
        self.hosts = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseRequestHandler):
    def handle(self):
        client = self.request
        client.recv(3)
        client.sendall(b"\x05\x00")
        asked = client.recv(262)
        self.server.hosts.append(asked[5:-2].decode())
        port = int.from_bytes(asked[-2:])
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as target:
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
            while data := (ready := select.select([client, target], [], [])[0][0]).recv(65536):
                (target if ready is client else client).sendall(data)
