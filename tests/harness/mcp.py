"""An MCP server on HTTP that answers whatever a test says, however wrong."""

import json
from http.server import BaseHTTPRequestHandler

from tests.harness.gated_server import GatedServer

METADATA = "http://127.0.0.1/.well-known/oauth-protected-resource"
HANG_UP = object()


def text(*texts, **more):
    return {"content": [{"type": "text", "text": each} for each in texts], **more}


class ScriptedMcp(GatedServer):
    """A call gets each of `answers` in turn, and then the last.

    An answer is a result, `HANG_UP`, or a status with a body and perhaps headers. With `grants`,
    a token must be one of its keys, and a call needs its tool's name among that token's scopes.
    """

    def __init__(self):
        super().__init__(_Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/mcp"
        self.tools = [{"name": "t", "inputSchema": {"type": "object"}}]
        self.tools_by_token = {}
        self.answers = [text("done")]
        self.grants = None
        self.streams = False
        self.unknown_session = (404,)
        self.calls = []
        """The token, the tool and the arguments of each call that ran."""
        self.sessions = {}
        """The token of each open session."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        self.asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
        token = self.headers.get("authorization", "").removeprefix("Bearer ")
        session = self.headers.get("mcp-session-id")
        if server.grants is not None and token not in server.grants:
            self.refuse(401, 'error="invalid_token", scope="read profile"')
        elif session and server.sessions.get(session) != token:
            self.send(*server.unknown_session)
        else:
            self.answer(token)

    def answer(self, token):
        server = self.server
        match self.asked:
            case {"method": "initialize"}:
                server.sessions[session := f"s{self.client_address[1]}"] = token
                about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}}
                result = {"protocolVersion": "2025-06-18", **about}
                self.send(200, {"result": result}, {"mcp-session-id": session})
            case {"method": "tools/list"}:
                self.send(
                    200, {"result": {"tools": server.tools_by_token.get(token, server.tools)}}
                )
            case {"method": "tools/call", "params": params}:
                self.call(token, params["name"], params.get("arguments"))
            case {"id": _}:
                self.send(200, {"error": {"code": -32601, "message": "unknown"}})
            case _:
                self.send(202)

    def call(self, token, name, args):
        server = self.server
        if server.grants is not None and name not in server.grants[token]:
            self.refuse(403, f'error="insufficient_scope", scope="{name}"')
            return
        server.calls.append((token, name, args))
        server.open.wait()
        answer = server.answers.pop(0) if server.answers[1:] else server.answers[0]
        if answer is not HANG_UP:
            self.send(*(answer if isinstance(answer, tuple) else (200, {"result": answer})))

    def refuse(self, status, why):
        challenge = f'Bearer {why}, resource_metadata="{METADATA}"'
        self.send(status, "", {"www-authenticate": challenge})

    def send(self, status, body="", headers=None):
        kind = "text/html"
        if isinstance(body, dict):
            body = json.dumps({"jsonrpc": "2.0", "id": self.asked.get("id"), **body})
            kind = "application/json"
            if self.server.streams:
                body, kind = f"data: {body}\n\n", "text/event-stream"
        self.send_response(status)
        for header in {
            "content-type": kind,
            "content-length": len(body),
            **(headers or {}),
        }.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self):
        self.send(405)

    def do_DELETE(self):
        self.server.sessions.pop(self.headers["mcp-session-id"], None)
        self.send(200)

    def log_message(self, *_):
        pass
