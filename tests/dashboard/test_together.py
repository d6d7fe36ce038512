import pytest
from playwright.sync_api import expect

from browsing import JOB
from support import MASTER, TRACKER, wait_until
from tailor.live.text_store import PATH
from tailor.workspace import writes
from tailor.workspace.errors import cannot_write

pytestmark = pytest.mark.browser

WROTE = "Wrote SQL reports for the finance team."


def says(quarry, bullet, text):
    wait_until(lambda: quarry.node(bullet)["data"]["text"] == text)


def go_offline(*visitors):
    for visitor in visitors:
        visitor.context.set_offline(True)
        visitor.sees("The server cannot be reached")


def test_two_people_type_in_one_bullet_and_see_each_others_caret(visit, folder, quarry):
    bullet, ada, bob = quarry.id("SQL reports"), visit("career"), visit("career")
    bob.press("2 people here")
    bob.field("Your name, as others see it").fill("Bob")
    bob.page.keyboard.press("Enter")
    ada.type(ada.text(bullet), "", after="Wrote")
    bob.type(bob.text(bullet), "", after="team")
    for first, second in zip(" 😀 weekly", " in Zürich", strict=False):
        ada.page.keyboard.type(first)
        bob.page.keyboard.type(second)
    whole = "Wrote 😀 weekly SQL reports for the finance team in Züric."
    for visitor in (ada, bob):
        expect(visitor.text(bullet)).to_have_value(whole)
    expect(ada.line(bullet).locator(".caret")).to_have_attribute("data-name", "Bob")
    says(quarry, bullet, whole)
    folder.replace(MASTER, "Wrote 😀", "Built many 😀")
    quarry.call("update_node", id=quarry.id("Redis"), data={"locked": True})
    expect(bob.text(bullet)).to_have_value(whole.replace("Wrote", "Built many"))
    bob.page.keyboard.type("h")
    says(quarry, bullet, whole.replace("Wrote", "Built many").replace("Züric", "Zürich"))
    expect(ada.button("2 people, 1 agent here")).to_be_visible()
    bob.page.close()
    expect(ada.button("1 person, 1 agent here")).to_be_visible()


def test_the_workspaces_notes_are_shared_and_follow_their_file(visit, folder):
    ada, bob = visit("notes"), visit("notes")
    ada.field("Notes").fill("Ask Al.")
    expect(bob.field("Notes")).to_have_value("Ask Al.")
    bob.type(bob.field("Notes"), " and Zoë", after="Al")
    wait_until(lambda: (folder / "data/notes.md").exists() and folder.read("data/notes.md") == "Ask Al and Zoë.\n")
    folder.write("data/notes.md", "# Plan\nAsk Al and Zoë.\n")
    expect(ada.field("Notes")).to_have_value("# Plan\nAsk Al and Zoë.")


def test_three_people_edit_add_and_delete_at_once(visit, folder, quarry):
    bullets, people = (
        [quarry.id(words) for words in ("Redis", "Kubernetes", "SQL reports")],
        [visit("career") for _ in range(3)],
    )
    for number, (person, bullet) in enumerate(zip(people, bullets, strict=True)):
        person.type(person.text(bullet), f"By{number} ", after="")
        person.menu(bullets[0], "Add a variant")
        person.field("Text").fill(f"Variant of {number}.")
    for person in people:
        person.press("Add")
    wait_until(lambda: len(quarry.node(bullets[0]).get("children", [])) == 3)
    assert [quarry.node(bullet)["data"]["text"][:3] for bullet in bullets] == ["By0", "By1", "By2"]
    people[0].type(people[0].text(bullets[1]), "more ", after="")
    people[2].menu("experience", "Delete")
    for person in people:
        expect(person.line(bullets[1])).to_have_count(0)
    people[0].open("activity").button("Undo").first.click()
    expect(people[1].text(bullets[2])).to_have_value(f"By2 {WROTE}")


def test_two_people_who_type_offline_both_keep_their_words(visit, folder, quarry):
    bullet, ada, bob = quarry.id("SQL reports"), visit("career"), visit("career")
    for visitor in (ada, bob):
        expect(visitor.text(bullet)).to_be_editable()
    go_offline(ada, bob)
    ada.type(ada.text(bullet), " in 2023", after="reports")
    bob.type(bob.text(bullet), " of client Z", after="team")
    folder.replace(MASTER, "Wrote SQL", "Built SQL")
    expect(bob.page.get_by_text("in 2023")).to_have_count(0)
    for visitor in (ada, bob):
        visitor.context.set_offline(False)
    whole = "Built SQL reports in 2023 for the finance team of client Z."
    for visitor in (ada, bob):
        expect(visitor.text(bullet)).to_have_value(whole)
    says(quarry, bullet, whole)


@pytest.mark.parametrize("loses_state", [False, True])
def test_edits_of_a_closed_tab_apply_once_and_in_order_after_a_restart(visit, site, folder, loses_state):
    ada = visit(JOB)
    ada.type(ada.field("Notes"), "First. ", after="")
    ada.is_saved()
    site.stop()
    ada.sees("The server cannot be reached")
    ada.type(ada.field("Notes"), " Offline.", after="thought.")
    for place in ("Oslo", "Bergen", "Tromsø"):
        ada.set_in_place(ada.page.locator(".details > div", has_text="Location"), place)
    ada.choose("Status", "Applied")
    ada.sees("Tromsø")
    ada.page.close()
    for path in folder.root.glob(f"{PATH}*") if loses_state else ():
        path.unlink()
    folder.replace(TRACKER, "private", "own")
    site.start()
    ada.open("settings")
    ada.context.new_page().goto(site.edit_url)
    wait_until(lambda: "Offline" in folder.read(TRACKER) and "Applied" in folder.read(TRACKER))
    ada.open(JOB).page.reload()
    expect(ada.field("Notes")).to_have_value("First. My own thought. Offline.")
    changes = [
        change
        for change in folder.ok("get_history", every_change=True)["changes"]
        if change["operation"] == "set_job_fields"
    ]
    assert [change["files"][0]["new"] for change in changes] == [
        ["location: Tromsø"],
        ["location: Bergen"],
        ["location: Oslo"],
    ]


def test_an_edit_whose_answer_is_lost_is_not_made_twice(visit, folder, quarry):
    bullet, ada = quarry.id("Redis"), visit("career")
    ada.page.route("**/api/create_node", lambda route: (route.fetch(), route.abort()), times=2)
    ada.menu(bullet, "Add a variant")
    ada.press("Add")
    expect(ada.line(bullet).locator("+ ul .a-variant")).to_have_count(1)
    ada.is_saved()
    assert len(quarry.node(bullet)["children"]) == 1


def test_an_edit_waits_while_the_server_cannot_write_and_one_that_is_refused_is_shown(visit, folder, monkeypatch):
    def full(*arguments, **options):
        raise cannot_write(TRACKER, OSError(28, "No space left on device"))

    ada = visit()
    ada.lists("Engineer")
    with monkeypatch.context() as patch:
        patch.setattr(writes, "write", full)
        ada.set_in_place(ada.cell("Engineer", "location"), "Oslo")
        ada.sees("Saving is unavailable for now")
    wait_until(lambda: "Oslo" in folder.read(TRACKER))
    go_offline(ada)
    ada.set_in_place(ada.cell("Engineer", "company"), "Typed in vain")
    (folder / TRACKER).unlink()
    ada.context.set_offline(False)
    ada.sees("An edit was not saved")
    ada.page.reload()
    expect(ada.page.get_by_role("alert")).to_contain_text("Typed in vain")
    ada.press("Dismiss")
    expect(ada.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("has_shelves", [False, True])
def test_a_damaged_local_store_is_made_anew(visit, site, folder, has_shelves):
    ada = visit()
    name = "tailor-" + ada.page.locator("meta[name=tailor-workspace]").get_attribute("content")
    ada.page.goto(site.edit_url + "x")
    ada.page.evaluate(
        """([name, shelves]) => new Promise(done => { indexedDB.deleteDatabase(name).onsuccess = () => {
            const opening = indexedDB.open(name, 1);
            opening.onupgradeneeded = () => shelves.forEach(shelf =>
                opening.result.createObjectStore(shelf, { keyPath: "id" }).put({ id: "1", update: 7, request: null }));
            opening.onsuccess = () => done(opening.result.close());
        }})""",
        [name, ["operations", "typing"] * has_shelves],
    )
    ada.open("jobs").lists("Engineer")
    go_offline(ada)
    ada.set_in_place(ada.cell("Engineer", "location"), "Oslo")
    ada.sees("Oslo")
    ada.page.close()
    ada.context.set_offline(False)
    ada.open("jobs")
    wait_until(lambda: "Oslo" in folder.read(TRACKER))


def test_an_open_tab_sends_what_a_closed_one_left_before_its_own(visit, site, folder):
    ada = visit(JOB)
    expect(ada.field("Notes")).to_be_editable()
    other = ada.context.new_page()
    other.goto(f"{site.edit_url}#/{JOB}")
    expect(other.get_by_role("textbox", name="Notes")).to_be_editable()
    site.stop()
    ada.type(ada.field("Notes"), "Left. ", after="")
    ada.choose("Status", "Applied")
    ada.page.close()
    ada.page = other
    site.start()
    ada.choose("Status", "Offer")
    wait_until(lambda: "status: Offer" in folder.read(TRACKER))
    expect(ada.field("Notes")).to_have_value("Left. My private thought.")
    assert "application_date" in folder.read(TRACKER)
