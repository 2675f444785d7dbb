"""Signing in behind nginx, and a webhook to an HTTPS receiver."""

import json
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from taskloom.testing import say, stall, use
from tests.harness.processes import Process, free_port, listening, require
from tests.task_service.web.console.office import asking, job, new_key, office, press, sign_in

pytestmark = pytest.mark.slow

NGINX = """
    daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
    http {{
        access_log off;
        client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
        scgi_temp_path .;
        server {{
            listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
            location / {{ proxy_pass {api}; proxy_set_header Host $http_host; }}
        }}
    }}"""


@pytest.fixture
def certificate(tmp_path):
    make = "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem -subj /CN=test"
    command = [require("openssl"), *make.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "cert.pem", tmp_path / "key.pem"


def test_the_console_works_behind_a_proxy_that_ends_tls(
    loom, browser, certificate, tmp_path, request
):
    run, port = loom(office()), free_port()
    asking(run, "mail", use("mail", to="a"))
    handle, _ = job(run, "talk", stall("Streamed through the proxy, word by word. " * 3))
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, api=run.url))
    command = [require("nginx"), "-p", tmp_path, "-c", tmp_path / "nginx.conf", "-e", "stderr"]
    request.addfinalizer(Process(command, tmp_path / "nginx.log").kill)
    run.until(lambda: listening(port))
    key = new_key(run)
    with browser.new_context(base_url=f"https://127.0.0.1:{port}", ignore_https_errors=True) as tab:
        page = tab.new_page()
        sign_in(page, key, "/console/inbox")
        [cookie] = tab.cookies()
        assert cookie["secure"] and cookie["httpOnly"] and page.url.startswith("https:")
        press(page, "Approve")
        expect(page.locator("#toast")).to_have_text("Approved.")
        page.goto(f"/console/tasks/{handle.id}")
        expect(page.locator("#output")).to_contain_text("Streamed through the proxy")
        press(page, "Sign out")
        page.wait_for_url("https://**/sign-in")


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_webhook_reaches_only_a_receiver_with_a_trusted_certificate(
    loom, certificate, monkeypatch, request, is_trusted
):
    received = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    server, tls = HTTPServer(("127.0.0.1", 0), Receiver), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*certificate)
    server.socket = tls.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    request.addfinalizer(lambda: (server.shutdown(), server.server_close()))
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    origin = f"https://127.0.0.1:{server.server_port}"
    run = loom(office(), webhook_origins=origin, webhook_secret="whsec_" + "a" * 32)
    job(run, "work", say("done"), webhook_url=f"{origin}/hook")

    def tried():
        return [d for d in run.client.webhooks().items if d.last_error or d.status == "delivered"]

    [delivery] = run.until(tried)
    assert (delivery.status == "delivered", len(received)) == (is_trusted, is_trusted)
    assert is_trusted or "certificate" in delivery.last_error.lower()
