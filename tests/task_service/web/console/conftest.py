import pytest


@pytest.fixture
def page(browser, run):
    faults = []
    with browser.new_context(base_url=run.url) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
    assert not faults
