import pytest
from playwright.sync_api import expect

from browsing import JOB
from support import MASTER

pytestmark = pytest.mark.browser


def test_proposals_appear_marked_and_are_answered_by_key(visit, folder, snapshot):
    folder.replace(MASTER, "Wrote SQL reports", "Took after-hours calls")
    texts = {
        "Helped move": "Led the move of 12 services to Kubernetes.",
        "Redis": "Sped up checkout by 40% with Redis.",
        "after-hours": "Provided after-hours triage for the finance team.",
    }
    rewordings = [{"id": snapshot.id(line), "text": text} for line, text in texts.items()]
    ada = visit(JOB)
    ada.press("Approve wordings")
    snapshot.call("tailor_cv", rewordings=rewordings, summary="Payments engineer.")
    card = ada.page.get_by_role("region", name="Proposed wordings")
    expect(card.locator("del.dropped_qualifier")).to_have_text("Helped")

    def press(key, left):
        card.press(key)
        expect(card.get_by_role("listitem")).to_have_count(left)
        ada.is_saved()

    press("y", 3)
    press("u", 4)
    card.press("e")
    ada.field("Your wording").fill("Engineer for payments.")
    ada.press("Accept my wording")
    expect(card.get_by_role("listitem")).to_have_count(3)
    ada.is_saved()
    press("y", 2)
    press("n", 1)
    press("y", 0)
    ada.press("Yes")
    expect(ada.button("Yes")).to_have_count(0)
    ada.is_saved()
    printed = folder.built()
    assert [text in printed for text in (*texts.values(), "Engineer for payments.")] == [False, True, True, True]
    assert "shows: triage" in folder.read(MASTER)


def test_what_the_person_is_typing_outlasts_a_new_proposal_for_that_line(visit, folder, snapshot):
    def propose(text):
        snapshot.call("tailor_cv", rewordings=[{"id": snapshot.id("Helped move"), "text": text}])

    propose("Led the move of 12 services.")
    snapshot.call("tailor_cv", summary="Payments engineer.")
    ada = visit(JOB)
    ada.press("Approve wordings")
    ada.page.get_by_role("button", name="Edit", exact=True).first.click()
    ada.field("Your wording").fill("Co-led the move of 12 services.")
    expect(ada.page.get_by_role("button", name="Accept all")).to_have_count(0)
    propose("Drove the move of 12 services.")
    ada.sees("Drove the")
    ada.press("Accept my wording")
    ada.sees("You accepted 1 wording.")
    assert "Co-led the move" in folder.text()
