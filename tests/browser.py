"""Fixtures for tests in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000  # milliseconds, for a busy machine


@pytest.fixture(scope="module")
def browser():
    """For one module, since Playwright's event loop would be in the way of other tests' own."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """No script may fail, or do what the content security policy forbids."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        opened, faults = context.new_page(), []
        opened.on("pageerror", lambda error: faults.append(str(error)))
        opened.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        yield opened
    assert [fault for fault in faults if "frame-ancestors" not in fault] == []


def sideways_scroll(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
