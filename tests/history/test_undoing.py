import shutil
from unittest.mock import patch

import pytest

from people import NOTES
from support import MASTER, MASTER_TEXT, PERSON, QUARRY, REPOSITORY, TRACKER, Folder, Trees, note
from tailor.operations.base import Call
from tailor.operations.history import undoing
from tailor.operations.registry import perform

BOARD, PREFERENCES = "data/board.yaml", "data/preferences/search-preferences.yaml"


def fields(person, **values):
    return person.does("set_job_fields", tracker_path=TRACKER, **values)


@pytest.mark.parametrize("settings", [None, "# Mine\nmax_pages = 2  # Short.\n", "[design]\n# Blue\nlinks = 'plain'\n"])
def test_the_first_of_two_settings_is_undone_and_redone(folder, ada, settings):
    (folder / "tailor.toml").unlink()
    if settings:
        folder.write("tailor.toml", settings)
    ada.does("set_look", design={"color": "#112233"})
    only_the_second = folder.read("tailor.toml")
    ada.undoes(ada.rows()[0]["id"])
    first = ada.does("set_look", design={"font_size": 11})
    ada.does("set_look", design={"color": "#112233"})
    undo = ada.undoes(first)
    assert folder.read("tailor.toml") == only_the_second
    ada.undoes(undo)
    assert {"color": "#112233", "font_size": 11}.items() <= folder.ok("get_look")["design"].items()


@pytest.mark.parametrize(
    ("board", "left"),
    [
        (None, "criteria:\n  pay: {knockout: true}\n"),
        (
            "criteria:  # Mine\n  # Money\n  pay: {weight: 4}  # a lot\n",
            "  # Money\n  pay: {weight: 4, knockout: true}  # a",
        ),
        ("criteria:\n  pay:\n    weight: 4\nfollow_up_days: 7\n", "knockout: true"),
    ],
)
def test_one_key_of_a_criterion_is_undone(folder, ada, board, left):
    if board:
        folder.write(BOARD, board)
    weight = folder.ok("get_board")["criteria"]["pay"]["weight"]
    first = ada.does("set_score_criterion", id="pay", weight=7)
    ada.does("set_score_criterion", id="pay", knockout=True)
    ada.undoes(first)
    pay = folder.ok("get_board")["criteria"]["pay"]
    assert (pay["weight"], pay["knockout"]) == (weight, True) and left in folder.read(BOARD)


def test_the_preference_that_made_the_file_is_undone(folder, ada):
    first = ada.does("set_preferences", preferences={"roles": ["Nurse"]})
    ada.does("set_preferences", preferences={"roles": ["Nurse"], "remote": "only", "places": ["Oslo"]})
    ada.undoes(first)
    preferences = folder.ok("get_preferences")["preferences"]
    assert (preferences["roles"], preferences["remote"], preferences["places"]) == ([], "only", ["Oslo"])


@pytest.mark.parametrize("tracker", [None, TRACKER])
def test_the_first_of_two_ticks_in_one_list_is_undone(folder, ada, tracker):
    tree, of = Trees(folder, tracker), {"tracker_path": tracker} if tracker else {}
    entry, redis = tree.id("Northwind"), tree.id("Redis")
    first = ada.does("set_selection", **of, id=entry, remove=[redis])
    ada.does("set_selection", **of, id=entry, remove=[tree.id("Kubernetes")])
    undo = ada.undoes(first)
    assert tree.node(entry)["selection"]["active"] == [redis]
    ada.undoes(undo)
    assert tree.node(entry)["selection"]["active"] == []


@pytest.mark.parametrize("tracker", [None, TRACKER])
def test_the_first_of_two_words_in_one_line_is_undone(folder, ada, tracker):
    place = {"id": Trees(folder, tracker).id("Redis")} | ({"tracker_path": tracker} if tracker else {})
    first = ada.rewrites(place, "Cut", "Lowered")
    ada.rewrites(place, "checkout", "basket")
    ada.undoes(first)
    assert ada.reads(place) == "Cut basket latency by 40% by moving hot paths to Redis."


@pytest.mark.parametrize("position", ["Engineer  # as they call it", "C#: Engineer"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_first_of_two_new_fields_is_undone(folder, ada, position, line_end):
    folder.write(TRACKER, note(position=position).replace("\n", line_end))
    first = fields(ada, salary="60,000 EUR")
    fields(ada, industry="Rail")
    ada.undoes(first)
    assert folder.bytes(TRACKER).decode() == note(position=position, industry="Rail").replace("\n", line_end)


def test_later_notes_keep_their_heading_and_so_stay_out_of_the_posting(folder, ada):
    folder.replace(TRACKER, "\n## Notes\nMy private thought.\n", "")
    first = ada.types(NOTES, "First.")
    ada.types(NOTES, " Secret.", "First.")
    ada.undoes(first)
    assert folder.read(TRACKER).endswith("We need Python and Redis.\n\n## Notes\nSecret.\n")


def test_the_first_of_two_corrections_of_a_match_and_of_two_proposals_is_undone(folder, ada, quarry):
    first = ada.does("set_evidence", tracker_path=TRACKER, rows=[{"requirement": "Python", "drop": True}])
    ada.does("set_evidence", tracker_path=TRACKER, rows=[{"requirement": "Redis", "drop": True}])
    ada.undoes(first)
    left = {row["requirement"] for row in folder.ok("analyze_job_match", job_db_id=1)["report"]["evidence"]}
    assert left & {"Python", "Redis"} == {"Python"}
    first = quarry.reword("Redis", "Cut checkout latency by 40% with Redis.")["change_id"]
    quarry.reword("Kubernetes", "Helped to move 12 services to Kubernetes.")
    ada.undoes(first)
    assert [one["text"][:9] for one in folder.ok("get_proposals")["proposed"]] == ["Helped to"]


def test_a_refusal_names_the_one_row_in_the_way_among_many(folder, ada):
    first = ada.types(NOTES, " Call Sam on Monday.", "thought.")
    fields(ada, salary="1 EUR")
    ada.types(NOTES, " or Kim", "Sam")
    in_the_way = ada.rows()[0]
    ada.types(NOTES, " own", "My")
    assert ada.is_refused(first) == {"first_id": in_the_way["first_id"], "words": in_the_way["words"], "others": 0}
    assert f"later change first: {in_the_way['id']} (" in folder.refused(
        "undo", "CONFLICT", change_id=first, force=True
    )
    ada.undoes(in_the_way["id"])
    ada.undoes(first)
    assert ada.reads(NOTES) == "My own private thought."


def test_an_undo_and_a_refusal_read_few_of_the_versions_since(ada):
    first, second = fields(ada, location="Oslo"), fields(ada, industry="Rail")
    for number in range(32):
        ada.pauses()
        ada.at_once("set_job_fields", tracker_path=TRACKER, custom={"size": number})
    in_the_way = fields(ada, industry="Food")
    with patch.object(undoing, "revert", wraps=undoing.revert) as reverts:
        assert ada.is_refused(second)["first_id"] == in_the_way
        ada.undoes(first)
    assert 0 < reverts.call_count < 32, "fewer than one for each row"


def test_a_value_that_was_changed_and_then_chosen_again_is_not_discarded(ada):
    first, second, third = (fields(ada, location=place) for place in ("Oslo", "Bergen", "Oslo"))
    assert (ada.is_refused(first)["first_id"], ada.is_refused(first)["others"]) == (third, 1)
    for change in (third, second, first):
        ada.undoes(change)
    assert ada.folder.read(TRACKER) == note()


def test_two_changes_inside_one_figure_make_no_third_figure(ada, quarry):
    place = {"id": quarry.id("Redis")}
    ada.rewrites(place, "40%", "1040.5%")
    first = ada.rewrites(place, "1040.5%", "1040.7%")
    second = ada.rewrites(place, "1040.7%", "2040.7%")
    assert ada.is_refused(first)["first_id"] == second


def test_no_bullet_comes_to_stand_under_another_employer(folder, ada, quarry):
    deleted = ada.does("delete_node", id=quarry.id("SQL reports"))
    role_deleted = ada.does("delete_node", id=quarry.id("Contoso"))
    assert ada.is_refused(deleted)["first_id"] == role_deleted
    role = ada.edits_by_hand(MASTER, "## Education", "### Intern | Fabrikam | 2017\n\n## Education")
    bullet = ada.edits_by_hand(MASTER, "2017\n", "2017\n- Made tea.\n")
    assert ada.is_refused(role)["first_id"] == bullet


def test_a_deleted_role_comes_back_below_a_bullet_that_was_added_where_it_stood(folder, ada, quarry):
    deleted = ada.does("delete_node", id=quarry.id("Contoso"))
    ada.edits_by_hand(MASTER, "Kubernetes.\n", "Kubernetes.\n- Made tea.\n")
    ada.undoes(deleted)
    assert folder.read(MASTER) == MASTER_TEXT.replace("Kubernetes.\n", "Kubernetes.\n- Made tea.\n")


def test_a_thing_that_was_changed_since_it_was_added_stays_whole(folder, ada, quarry):
    added = ada.does("set_score_criterion", id="perks", label="Perks", type="boolean")
    changed = ada.does("set_score_criterion", id="perks", weight=3)
    assert ada.is_refused(added)["first_id"] == changed
    added = ada.does("add_job_from_text", text="We need a cook.", company="Inn", position="Cook")
    changed = ada.does("add_job_note", tracker_path=ada.rows()[0]["job"]["tracker_path"], text="Hm.")
    assert ada.is_refused(added)["first_id"] == changed
    variant = {"parent_id": quarry.id("Redis"), "kind": "variant", "data": {"text": "Cut latency."}}
    added = ada.does("create_node", **variant)
    changed = ada.does("update_node", id=quarry.id("Cut latency."), data={"locked": True})
    assert ada.is_refused(added)["first_id"] == changed and "Cut latency." in folder.read(MASTER) + folder.read(QUARRY)


def test_an_undo_makes_no_invalid_file_and_drops_no_later_comment(folder, ada):
    ada.does("set_score_criterion", id="size", label="Size", type="number", worst=1, best=9)
    first = ada.does("set_score_criterion", id="size", worst=5)
    second = ada.does("set_score_criterion", id="size", best=1)
    assert ada.is_refused(first)["first_id"] == second
    added = fields(ada, industry="Rail")
    comment = ada.edits_by_hand(TRACKER, "Rail", "Rail  # Sam says so")
    assert ada.is_refused(added)["first_id"] == comment


def test_a_status_stays_while_another_follows_it(ada):
    added = ada.does("set_board", statuses=[{"name": "Waiting"}])
    follower = ada.does("set_board", statuses=[{"name": "Waiting"}, {"name": "Paused", "after": "Waiting"}])
    assert ada.is_refused(added)["first_id"] == follower


def test_a_move_is_undone_unless_the_same_lines_were_moved_again(ada, snapshot):
    group = snapshot.node("Languages")
    python, go, sql = (snapshot.id(child["id"]) for child in group["children"])
    first = ada.does("set_selection", tracker_path=TRACKER, id=group["id"], order=[sql, go, python])
    ada.does("set_selection", tracker_path=TRACKER, id=group["id"], remove=[go])
    second = ada.does("set_selection", tracker_path=TRACKER, id=group["id"], order=[go, sql, python])
    assert ada.is_refused(first)["first_id"] == second
    ada.undoes(second)
    ada.undoes(first)
    selection = snapshot.node(group["id"])["selection"]
    assert selection.get("order") == group["selection"].get("order") and go not in selection["active"]


KUBERNETES, ANALYST = (
    "Kubernetes.\n",
    "### Analyst | Contoso | Ottawa | 2018 – 2021\n- Wrote SQL reports for the finance team.\n",
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (KUBERNETES, f"{KUBERNETES}\nPrivate:\n- First.\n"),
        (KUBERNETES, f"{KUBERNETES}<!-- note: to think over\n- First.\n-->\n"),
        (KUBERNETES, f"{KUBERNETES}\n**Intern** | Fabrikam | Ottawa | 2016 – 2018\n- First.\n"),
        (ANALYST, "### Analyst | Fabrikam | Ottawa | 2016 – 2018\n- First.\n"),
    ],
)
def test_an_undo_never_makes_a_later_line_print_or_gives_it_to_another_employer(folder, ada, old, new):
    folder.write(
        MASTER, MASTER_TEXT.replace("### Senior Engineer", "**Senior Engineer**") if "**" in new else MASTER_TEXT
    )
    ada.rows()
    first = ada.edits_by_hand(MASTER, old, new)
    later = ada.edits_by_hand(MASTER, "- First.\n", "- First.\n- Second.\n")
    assert ada.is_refused(first)["first_id"] == later


def test_a_private_line_is_not_restored_where_it_would_print(folder, ada):
    folder.replace(MASTER, KUBERNETES, f"{KUBERNETES}\nPrivate:\n- Ask about pay.\n- I was fired.\n")
    ada.rows()
    first = ada.edits_by_hand(MASTER, "- I was fired.\n", "")
    later = ada.edits_by_hand(MASTER, "\nPrivate:\n- Ask about pay.\n", "")
    assert ada.is_refused(first)["first_id"] == later


def test_an_employers_name_is_taken_back_above_a_later_bullet(folder, ada):
    ada.rows()
    first = ada.edits_by_hand(MASTER, "Contoso", "Contosso")
    ada.edits_by_hand(MASTER, "finance team.\n", "finance team.\n- Made tea.\n")
    ada.undoes(first)
    assert f"{ANALYST}- Made tea.\n" in folder.read(MASTER)


@pytest.mark.parametrize("comment", ["# ask Jane", "#ask Jane"])
def test_a_later_comment_on_a_field_is_not_lost_with_it(ada, comment):
    first = fields(ada, industry="Rail")
    later = ada.edits_by_hand(TRACKER, "Rail", f"Rail  {comment}")
    assert ada.is_refused(first)["first_id"] == later


def test_what_the_upgrade_has_rewritten_is_refused_with_the_place_to_change_it(tmp_path):
    shutil.unpack_archive(REPOSITORY / "tests/fixtures/workspace-0.1.0.zip", tmp_path / "old")
    old = Folder(tmp_path / "old", "typst", actor=PERSON)
    old.ok("get_tree")
    row = next(one for one in old.ok("get_history", limit=200)["changes"] if one["operation"] == "translate")
    notice = perform("undo", {"change_id": row["id"]}, Call(old.root, PERSON, coded=True))["error"]["notice"]
    assert (notice["code"], notice["fields"]) == ("undo_out_of_reach", {"kind": "quarry", "tracker": None})
