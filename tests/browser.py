"""Real Chromium, for the tests of pages and sheets."""

import os
import shutil
from contextlib import contextmanager

import pytest

PHONE, TV = (390, 844), (1920, 1080)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        raise NoBrowser("chromium is not on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise NoBrowser("playwright is not installed") from None
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=_QUIET) as launched:
        yield launched


def browser_or_skip():
    try:
        with chromium() as launched:
            yield launched
    except NoBrowser as missing:
        (pytest.fail if "REFEREE_NEEDS_BROWSER" in os.environ else pytest.skip)(str(missing))


# No wider than a module: Playwright's event loop would stop the tests of the screens from starting theirs.
browser = pytest.fixture(browser_or_skip, scope="module", name="browser")


@pytest.fixture
def visit(browser):
    """Opens a page, and notes what it asks for and what goes wrong in it."""
    pages = []

    def open_page(address, size=PHONE, **settings):
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **settings)
        page.asked_for, page.faults = [], []
        page.on("request", lambda request: page.asked_for.append(request.url))
        page.on("pageerror", lambda error: page.faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and page.faults.append(line.text))
        pages.append(page)
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert [fault for page in pages for fault in page.faults] == []


def overflow(page):
    """Pixels by which the page is wider than its window."""
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
