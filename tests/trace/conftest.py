import pytest
from playwright.sync_api import sync_playwright

from autosolver.screen.browser.options import QUIET_FLAGS, find_browser


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(None), args=QUIET_FLAGS)


@pytest.fixture
def page(browser):
    """A page in the one Chromium of a file's tests. An error in a script of it fails the test."""
    errors = []
    with browser.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []
