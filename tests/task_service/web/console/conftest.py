import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.processes import require

expect.set_options(timeout=30_000)


# Not for the session: Playwright holds this thread's event loop, which async tests need.
@pytest.fixture(scope="module")
def browser():
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, run):
    faults = []
    with browser.new_context(base_url=run.url) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
    assert not faults
