"""Fixtures for tests in headless Chromium."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000  # milliseconds, for a busy machine
# Where .ci/run installs it.
AXE = Path(os.environ.get("AXE_JS") or Path(sys.prefix, "reference", "node_modules", "axe-core", "axe.min.js"))


def program_path(*names):
    """The first of these programs that is installed. Without any, the test is skipped."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not on the PATH")


@pytest.fixture(scope="module")
def browser():
    """For one module, since Playwright's event loop would be in the way of other tests' own."""
    path = program_path("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """No script may fail, or do what the content security policy forbids. The tests' own certificates are trusted."""
    with browser.new_context(ignore_https_errors=True) as context:
        context.set_default_timeout(PATIENCE)
        opened, faults = context.new_page(), []
        opened.on("pageerror", lambda error: faults.append(str(error)))
        opened.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        yield opened
    assert [fault for fault in faults if "frame-ancestors" not in fault] == []


def sideways_scroll(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def tab_to(page, target):
    """Press Tab until an element has the focus."""
    expect(target).to_be_visible()
    for _ in range(80):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"The keyboard doesn't reach {target}")


def press(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")


def accessibility_faults(frame):
    """What axe-core finds in a page or a frame as it now stands, however minor."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed; see .ci/run")
    frame.wait_for_selector('[aria-busy="true"]', state="detached")  # what is busy is dimmed
    if not frame.evaluate("'axe' in window"):
        frame.evaluate(AXE.read_text("utf-8") + ";null")
    violations = frame.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    return [(each["id"], each["impact"], [node["html"] for node in each["nodes"]]) for each in violations]
