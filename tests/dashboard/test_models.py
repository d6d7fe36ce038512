import pytest
from playwright.sync_api import expect

from browsing import JOB
from models import Status
from support import wait_until

pytestmark = pytest.mark.browser


def test_providers_are_checked_keyed_and_ordered_and_a_request_is_cancelled(visit, folder, model):
    def listed(name):
        return ada.page.get_by_role("listitem").filter(has=ada.button(f"Edit {name}"))

    model(Status(401), name="locked")
    local, key = model({"answer": "ready"}, name="local"), "sk-a-made-up-key-0123456789"
    ada = visit("settings")
    ada.press("Check", within=listed("locked"))
    ada.sees("has no key that it accepts")
    expect(ada.page.get_by_text("tailor provider set")).to_be_hidden()

    ada.press("Edit local")
    ada.page.get_by_label("Key", exact=True).fill("sk-a made up")
    ada.press("Save the provider")
    ada.sees("That is not a whole key")
    ada.page.get_by_label("Key", exact=True).fill(key)
    assert "sk-a" not in ada.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    ada.press("Save the provider")
    ada.press("Check", within=listed("local"))
    ada.sees("local works.")
    assert [asked.key for asked in local.asked] == [key]

    ada.press("Try local earlier")
    expect(ada.button("Try local earlier")).to_be_disabled()
    local.gate.clear()
    ada.open(JOB).press("Ask", "Estimate the pay")
    wait_until(lambda: len(local.asked) == 2)
    card = ada.page.get_by_role("region", name="Model", exact=True)
    ada.press("Cancel", within=card)
    expect(card.get_by_role("listitem")).to_contain_text("Cancelled")
