"""Every test in Chromium also fails on an error in its console, or a request to anywhere but the page's own place."""

import pytest

from indexer.report.html import write_report
from tests.report.browsers import program_on_path


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = program_on_path("chromium", "chromium-browser")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def watched(browser):
    """Makes a tab in a new profile, given the start of the addresses that it may request."""
    contexts, faults = [], []

    def on_message(message):
        is_refusal = message.text.startswith("Failed to load resource")  # The page has to tell its user of those.
        if message.type in ("error", "warning") and not is_refusal:
            faults.append(message.text)

    def watched(home, **options):
        contexts.append(context := browser.new_context(viewport={"width": 1400, "height": 800}, **options))
        context.on("console", on_message)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))
        return context.new_page()

    yield watched
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(watched, tmp_path):
    return watched(tmp_path.as_uri(), offline=True)


@pytest.fixture
def visit(page, tmp_path):
    def visit(found, address=""):
        write_report(found, tmp_path / "report.html")
        page.goto("about:blank")
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#{address}")

    return visit
