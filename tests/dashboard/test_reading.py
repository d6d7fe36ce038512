import pytest
from playwright.sync_api import expect

from cvs import PLAIN, pdf
from support import MASTER, wait_until

pytestmark = pytest.mark.browser


def test_a_dropped_cv_is_shown_beside_its_reading_and_a_doubt_is_mended_in_place(visit, folder):
    (folder / MASTER).unlink()
    ada = visit()
    ada.drop("cv.pdf", pdf(PLAIN.replace("*Analyst*, Contoso, Ottawa", "*Analyst*")))
    expect(ada.page.get_by_role("img", name="Page 1 of your CV")).to_be_visible()
    first = ada.page.locator(".card").first
    expect(first).to_contain_text("No employer was found")
    ada.set_in_place(first.locator("dd").nth(1), "Contoso")
    wait_until(lambda: "### Analyst | Contoso |" in folder.read(MASTER))
    ada.sees("Nothing is in doubt.")
