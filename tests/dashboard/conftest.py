import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import Visitor
from support import CHROMIUM

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def playwright():
    """Not for the whole run: while it is open, no other event loop can start in this thread."""
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visitor_at():
    """Makes visitors who share no storage. A script error, a breach of the policy or another host fails the test."""
    visitors = []

    def make(browser, link, **options):
        visitors.append(Visitor(browser.new_context(**options), link))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visit(browser, site, visitor_at):
    """Opens a page of `site` as a new visitor."""

    def open_page(page="jobs", link=None, **options):
        return visitor_at(browser, link or site.edit_url, **options).open(page)

    return open_page
