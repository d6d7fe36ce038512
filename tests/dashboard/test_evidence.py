import re

import pytest
from playwright.sync_api import expect

from browsing import JOB
from support import MASTER, TRACKER, note

pytestmark = pytest.mark.browser

POSTING = """\
Our office keeps bees.

Requirements:
- Python
- Redis
- Speeds up a slow checkout funnel
- Tames dragons
- Conjures weather
- Juggles torches
"""
JUDGEMENTS = "data/evidence/job-1.yaml"


def test_a_row_is_corrected_in_place_and_everything_follows_whoever_corrects_it(visit, folder, quarry):
    folder.write(TRACKER, note(description=POSTING))
    folder.build()
    ada, bob = visit(JOB), visit()
    dragons, bees = (ada.page.get_by_role("listitem", name=name, exact=True) for name in ("Tames dragons", "bees"))

    def is_listed_as_scored():
        ada.is_saved()
        score = folder.ok("get_job", job_db_id=1)["score"]
        words = re.compile(rf"^{score['score']}\s*{round(100 * score['known'])}% known$")
        expect(bob.cell("Engineer", "score")).to_have_text(words)
        expect(ada.page.locator("header .score")).to_have_text(words)
        return score["score"]

    before = is_listed_as_scored()
    expect(ada.page.locator(".posting mark.neutral", has_text="Tames dragons")).to_be_visible()
    ada.press("Match")
    expect(dragons).to_contain_text("Required · The rules cannot tell")
    ada.press("Change", within=dragons)
    ada.choose("State", "partly", dragons)
    ada.press("Save", within=dragons)
    ada.sees("Tick a line that shows it")
    dragons.get_by_role("searchbox").fill("finance sql")
    dragons.get_by_role("checkbox", name="Wrote SQL reports").click()
    ada.choose("Level", "duty", dragons)
    ada.press("Save", within=dragons)
    expect(dragons).to_contain_text(re.compile("In part.*A duty · Judged by you.*Wrote SQL reports"))
    expect(ada.button("Change", dragons)).to_be_focused()
    assert is_listed_as_scored() > before
    expect(ada.page.get_by_role("listitem", name="Resume", exact=True)).to_contain_text("Outdated")
    ada.press("Undo")
    expect(dragons).to_contain_text("Not known")

    ada.press("Change", "The posting does not ask for it", within=dragons)
    expect(dragons).to_contain_text("Dropped by you")
    ada.press("Take back", within=dragons)
    expect(dragons).to_contain_text("Not known")
    ada.press("Add a requirement")
    ada.page.keyboard.type("bees\n")
    expect(bees).to_contain_text("They: Our office keeps bees.")

    row = {"requirement": "Tames dragons", "line_ids": [quarry.id("Kubernetes")]}
    folder.ok("set_evidence", job_db_id=1, rows=[row])
    expect(dragons).to_contain_text(re.compile("Met.*Judged by an agent.*12 services"))
    ada.press("Posting")
    expect(ada.page.locator(".posting mark.good", has_text="Tames dragons")).to_be_visible()
    (folder / JUDGEMENTS).unlink()
    expect(ada.page.locator(".posting mark.neutral", has_text="Tames dragons")).to_be_visible()
    assert is_listed_as_scored() == before
    ada.press("History")
    ada.sees("Marked “Tames dragons” as partly met and a duty for Engineer at Acme")
    ada.sees(re.compile("^Removed .* of Engineer at Acme$"))


def test_each_question_takes_one_key_and_keys_work_only_in_the_card(visit, folder):
    folder.write(TRACKER, note(description=POSTING))
    ada = visit(JOB)
    card, keys = ada.lane("Questions"), ada.page.keyboard

    def asks(term):
        expect(card.get_by_role("heading", level=3)).to_contain_text(term)
        ada.is_saved()

    ada.press("Confirm")
    asks("slow checkout funnel")
    ada.page.get_by_role("link", name="Notes").focus()
    keys.press("n")
    card.get_by_text("Question 1 of").click()
    keys.press("Control+n")
    keys.press("1")
    asks("Tames dragons")
    assert "Redis. <!-- shows: Speeds up a slow checkout funnel -->" in folder.read(MASTER)
    keys.press("n")
    asks("Conjures weather")
    assert "Tames dragons" in folder.read("data/evidence/answers.yaml")
    keys.press("u")
    asks("Tames dragons")
    keys.press("w")
    keys.type("Tamed 1 dragon, on Sundays.")
    card.get_by_role("combobox").select_option(index=2)
    ada.press("Add the line")
    asks("Conjures weather")
    assert "team.\n- Tamed 1 dragon, on Sundays. <!-- shows: Tames dragons -->" in folder.read(MASTER)
    keys.press("s")
    asks("Juggles torches")
    keys.press("o")
    keys.type("kubernetes")
    card.get_by_role("button", name="12 services").click()
    expect(card).to_contain_text("That is all for now")
    ada.is_saved()
    assert [one["term"] for one in folder.ok("get_questions")["questions"]] == ["Conjures weather"]
    assert not (folder / "data/evidence/answers.yaml").exists()


def test_a_job_of_which_too_little_is_known_says_so_and_sorts_below_a_known_fit(visit, folder):
    folder.write(TRACKER, note(description=POSTING, perks=0))
    folder.write("trackers/b.md", note("Beta", "Wizard", 2, "Requirements:\n- Tames dragons", perks=10))
    folder.write("trackers/c.md", note("Gamma", "Baker", 3, "Requirements:\n- Tames dragons"))
    folder.replace(TRACKER, "- Tames dragons\n- Conjures weather\n", "")
    folder.ok("set_score_criterion", id="perks", type="number", worst=0, best=10, weight=9)
    ranked = folder.ok("list_jobs", sort="score")["jobs"]
    assert ranked[0]["score"] < ranked[1]["score"]
    ada = visit()
    expect(ada.cell("Baker", "score")).to_have_text("Too little to score0% known")
    expect(ada.cell("Wizard", "score")).to_have_text("64By your criteria")
    ada.press("Score")
    ada.lists("Engineer", "Wizard", "Baker")
    ada.open("job?path=trackers/b.md").press("Match")
    ada.sees("Too little is known to give a score")
