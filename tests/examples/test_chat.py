"""The chat example in a browser, with the AI SDK's own `useChat`."""

import runpy
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from taskloom.testing import call, say, stall, use
from tests.harness.processes import Process, free_port, listening, require
from tests.harness.stack import ROOT, own_environment

pytestmark = pytest.mark.slow

WORDS = "It left the warehouse today, and it will be with you soon. " * 2
VERSIONS = {"as it is": [], "ai 6": ["ai@6", "@ai-sdk/react@3"]}


@pytest.mark.parametrize("version", VERSIONS)
def test_use_chat_streams_resumes_regenerates_and_stops(loom, browser, tmp_path, version, request):
    folder = shutil.copytree(
        ROOT / "examples/chat", tmp_path / "chat", ignore=shutil.ignore_patterns("node_modules")
    )
    for command in (["install", "--no-audit", "--no-fund", *VERSIONS[version]], ["run", "build"]):
        done = subprocess.run(
            [require("npm"), *command], cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
    site = f"http://127.0.0.1:{(port := free_port())}"
    run = loom(runpy.run_path(str(folder / "shop.py"))["app"], cors_origins=site)
    command = [sys.executable, "-m", "uvicorn", "shop:site", "--port", port]
    env = own_environment() | {"TASKLOOM_URL": run.url}
    request.addfinalizer(Process(command, tmp_path / "site.log", cwd=folder, env=env).kill)
    run.until(lambda: listening(port))
    answers = iter([stall(WORDS, "The end.", gate="go"), say("Tomorrow.")])
    run.model.script("Where is it?", call(use("find_order", order="7")), lambda _: next(answers))
    slow = run.model.script("And now?", say("late", gate="never"))

    def send(text):
        page.get_by_label("Message").fill(text)
        page.get_by_role("button", name="Send").click()

    with browser.new_context() as context:
        page = context.new_page()
        said, chat = page.locator(".assistant span"), page.locator("main")
        page.goto(site)
        send("Where is it?")
        expect(said).to_contain_text(WORDS[:50])
        page.reload()
        expect(said).to_contain_text(WORDS[:50])
        expect(page.locator(".assistant small")).to_have_text("find_order")
        run.model.open("go")
        expect(said).to_have_text(WORDS + "The end.")
        expect(chat).to_have_attribute("data-status", "ready")
        page.reload()
        page.get_by_role("button", name="Again").click()
        expect(page.locator("p span")).to_have_text(["Where is it?", "Tomorrow."])
        expect(chat).to_have_attribute("data-status", "ready")
        send("And now?")
        slow.reached(0)
        page.get_by_role("button", name="Stop").click()
        expect(chat).to_have_attribute("data-status", "ready")
        expect(page.get_by_role("alert")).to_have_count(0)
    assert [task.status for task in run.client.tasks().items] == ["cancelled", *["complete"] * 2]
    assert run.client.usage().total.tool_calls == 1
