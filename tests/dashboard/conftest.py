import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import Visitor
from support import CHROMIUM

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run: while it is open, no other event loop can start in this thread."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, site):
    """Opens a page in a browser of its own. A script error, a breach of the policy or another host fails the test."""
    visitors = []

    def open_page(page="jobs", link=None, **options):
        visitors.append(Visitor(browser.new_context(**options), link or site.edit_url))
        return visitors[-1].open(page)

    yield open_page
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
