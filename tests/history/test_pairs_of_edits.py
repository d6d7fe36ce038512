"""Of two edits in the dashboard that touch different things, undoing the first leaves what the second alone does."""

import os
import random
import shutil
from dataclasses import dataclass
from datetime import timedelta
from itertools import permutations

import pytest

from people import NOTES
from support import MASTER, TRACKER, Trees

pytestmark = pytest.mark.usefixtures("as_the_person")

SAMPLED = int(os.environ.get("UNDO_PAIRS", "3"))
"""How many further pairs of each group are tried. `UNDO_PAIRS=1000` tries them all, which takes minutes."""


@dataclass
class Edit:
    touches: str
    """Two edits that share one of these words touch the same thing."""
    operation: str
    request: dict

    def made_by(self, person):
        request = self.request
        if self.operation == "edit_text":
            place = {key: value for key, value in request.items() if key != "words"}
            text = person.reads(place)
            request = {**place, "based_on": text, "text": text.replace(*request["words"])}
        return person.does(self.operation, **request)


def edit(touches, operation, **request):
    return Edit(touches, operation, request)


def tree_edits(folder, **which):
    tree = Trees(folder, which.get("tracker_path"))
    redis, cluster, reports, role, other_role, go, sql, summary = map(
        tree.id, ("Redis", "Kubernetes", "SQL reports", "Northwind", "Contoso", "'Go'", "'SQL'", "eight years")
    )

    def update(touches, node, **data):
        return edit(touches, "update_node", **which, id=node, data=data)

    def create(touches, parent, kind, text):
        return edit(touches, "create_node", **which, parent_id=parent, kind=kind, data={"text": text}, active=True)

    return {
        "pin": update("shown", redis, pinned=True),
        # A hidden line with wholly new words cannot be told from another hidden line in its place.
        "hide": update("shown known", redis, excluded=True),
        "lock": update("lock", redis, locked=True),
        "type on": edit("end", "edit_text", **which, id=redis, words=("Redis.", "Redis. It lasted.")),
        "reword": edit("start", "edit_text", **which, id=redis, words=("Cut", "Lowered")),
        "rewrite": update("start end known", redis, text="Made paying much faster"),
        "variant": create("variant", redis, "variant", "Sped up the checkout."),
        "untick": edit("shown", "set_selection", **which, id=role, remove=[redis]),
        "move": edit("order", "move_node", **which, id=redis, index=1),
        "add": create("added", role, "bullet", "Made tea."),
        "pin next": update("next", cluster, pinned=True),
        "delete next": edit("next order", "delete_node", **which, id=cluster),
        "rewrite only": update("only", reports, text="Counted money"),
        "title": update("title", role, title="Staff Engineer"),
        "employer": update("employer", role, organization="Southwind"),
        "place": update("place", role, location="Oslo"),
        "dates": update("dates", role, dates="2021-04 – present"),
        "other employer": update("other-employer", other_role, organization="Fabrikam"),
        "pin role": update("role", role, pinned=True),
        # In a snapshot, to hide a role also unpins its lines.
        "hide role": update("role shown next" if which else "role", role, excluded=True),
        "move role": edit("roles", "move_node", **which, id=other_role, index=0),
        "hide skill": update("go-mark", go, excluded=True),
        "rename skill": update("go", go, text="Rust"),
        "pin skill": update("sql-mark", sql, pinned=True),
        "add skill": create("skill", tree.id("Languages"), "skill", "Perl"),
        "summary": edit("summary", "edit_text", **which, id=summary, words=("payments", "banking")),
        "lock summary": update("summary-mark", summary, locked=True),
    }


def translation_edits(folder):
    folder.ok("add_language", language="de")
    tree = Trees(folder)
    redis, cluster, role = map(tree.id, ("Redis", "Kubernetes", "Northwind"))
    german = {"language": "de"}
    return {
        "translate": edit("first", "update_node", **german, id=redis, data={"text": "Latenz um 40% gesenkt."}),
        "translate next": edit("next", "update_node", **german, id=cluster, data={"text": "12 Dienste umgezogen."}),
        "pin": edit("shown", "update_node", **german, id=redis, data={"pinned": True}),
        "lock": edit("lock", "update_node", **german, id=redis, data={"locked": True}),
        "untick": edit("shown", "set_selection", **german, id=role, remove=[redis]),
        "move": edit("order", "move_node", **german, id=redis, index=1),
        "reword original": edit("original", "edit_text", id=redis, words=("Cut", "Lowered")),
    }


def job_edits(folder):
    def fields(touches, **values):
        return edit(touches, "set_job_fields", tracker_path=TRACKER, **values)

    def evaluate(criterion, value):
        evaluations = [{"criterion": criterion, "value": value}]
        return edit(criterion, "evaluate_job", tracker_path=TRACKER, evaluations=evaluations)

    return {
        "company": fields("company", company="Acme Rail"),
        "salary": fields("salary", salary="60,000 EUR"),
        "skills": fields("skills", skills=["Go", "C#"]),
        "own field": fields("own", custom={"Team size": 5}),
        "due": fields("due", next_action="Call", next_action_date="2026-04-01"),
        "posting": fields("posting", description="We need Go."),
        "notes": edit("notes", "edit_text", **NOTES, words=("private", "own")),
        "note": edit("note", "add_job_note", tracker_path=TRACKER, text="Called."),
        "applied": edit("status", "update_tracker_status", tracker_path=TRACKER, target_status="Applied"),
        "interview": edit("status", "update_tracker_status", tracker_path=TRACKER, target_status="Interview"),
        "no blockers": evaluate("no_blockers", True),
        "remote": evaluate("remote", "remote"),
    }


def board_edits(folder):
    view = next(iter(folder.ok("list_views")["views"]))

    def change(touches, **changes):
        return edit(touches, "set_view", id=view, changes=changes)

    return {
        "status": edit("waiting", "set_board", add_status={"name": "Waiting"}),
        "other status": edit("second", "set_board", add_status={"name": "2nd round", "after": "Interview"}),
        "industry": edit("rail", "set_board", add_industries=["Rail"]),
        "other industry": edit("food", "set_board", add_industries=["Food"]),
        "days": edit("days", "set_board", follow_up_days=7),
        "weight": edit("weight", "set_score_criterion", id="pay", weight=7),
        "knockout": edit("knockout", "set_score_criterion", id="pay", knockout=True),
        "column": edit("column", "set_column", id="size", column={"label": "Size"}),
        "new view": edit("view", "set_view", id="mine", view={"name": "Mine"}, activate=True),
        "sort": change("sort", sort="company"),
        "search": change("search", search="rail"),
        "filter": change("filter", filters=[{"field": "company", "value": "Acme"}]),
        "hide": change("hide", hide=["company"]),
        "show": change("show", show=["remote"]),
        "width": change("width", widths={"company": 200}),
        "other width": change("other-width", widths={"status": 90}),
    }


def settings_edits(folder):
    return {
        "pages": edit("pages", "set_look", max_pages=3),
        "colour": edit("colour", "set_look", design={"color": "#112233"}),
        "size": edit("size", "set_look", design={"font_size": 11}),
        "roles": edit("roles", "set_preferences", changes={"roles": ["Nurse"]}),
        "remote": edit("remote", "set_preferences", changes={"remote": "only"}),
        "pay": edit("pay", "set_preferences", changes={"pay_floor": {"amount": 50000, "currency": "EUR"}}),
    }


def outline_of(node, parent=None):
    """Without ids, because those of new lines are random."""
    selection, children = node.get("selection", {}), node.get("children", [])
    order = selection.get("order") or []
    ordered = sorted(children, key=lambda child: order.index(child["id"]) if child["id"] in order else len(order))
    is_active = parent is None or node["id"] in parent["selection"].get("active", [])
    return node.get("data"), is_active, node.get("outdated"), [outline_of(child, node) for child in ordered]


def tree_state(folder, **which):
    return outline_of(folder.ok("get_tree", **which)["tree"])


def job_state(folder):
    job = folder.ok("get_job", tracker_path=TRACKER)["job"]
    return {key: value for key, value in job.items() if key not in ("revision", "origins")}


GROUPS = {
    "career": (tree_edits, tree_state),
    "snapshot": (
        lambda folder: tree_edits(folder, tracker_path=TRACKER),
        lambda folder: (tree_state(folder, tracker_path=TRACKER), tree_state(folder)),
    ),
    "translation": (translation_edits, lambda folder: tree_state(folder, language="de")),
    "job": (job_edits, job_state),
    "board": (board_edits, lambda folder: (folder.ok("get_board"), folder.ok("list_views"))),
    "settings": (settings_edits, lambda folder: (folder.ok("get_look"), folder.ok("get_preferences")["preferences"])),
}


def pairs_of(edits):
    return [
        (a, b) for a, b in permutations(edits, 2) if not set(edits[a].touches.split()) & set(edits[b].touches.split())
    ]


ALWAYS_TRIED = {
    "career": [
        ("pin", "type on"),
        ("hide", "reword"),
        ("rewrite", "hide"),
        ("rewrite", "move"),
        ("delete next", "rewrite"),
        ("untick", "reword"),
        ("move", "title"),
        ("hide role", "add"),
        ("hide skill", "rename skill"),
        ("rename skill", "hide skill"),
        ("rewrite only", "other employer"),
    ],
    "snapshot": [("move", "add")],
    "board": [("sort", "search"), ("hide", "show")],
}


@pytest.mark.parametrize("group", GROUPS)
def test_undoing_the_first_edit_equals_having_made_only_the_second(folder, ada, tmp_path, group):
    edits_in, state_of = GROUPS[group]
    edits, start = edits_in(folder), tmp_path / "start"
    shutil.copytree(folder.root, start)

    def start_afresh():
        shutil.rmtree(folder.root)
        shutil.copytree(start, folder.root)

    pairs = pairs_of(edits)
    assert pairs
    for first, second in ALWAYS_TRIED.get(group, []) + random.Random(0).sample(pairs, min(SAMPLED, len(pairs))):
        start_afresh()
        edits[second].made_by(ada)
        wanted = state_of(folder)
        start_afresh()
        change = edits[first].made_by(ada)
        edits[second].made_by(ada)
        assert "error" not in folder.call("undo", change_id=change), (first, second)
        assert state_of(folder) == wanted, (first, second)


def test_a_translation_still_knows_its_original_when_an_earlier_untick_is_undone(folder, ada):
    edits = translation_edits(folder)
    unticked = edits["untick"].made_by(ada)
    edits["translate"].made_by(ada)
    ada.undoes(unticked)
    folder.replace(MASTER, "40%", "30%")
    left = folder.ok("translate", language="de")["untranslated"]
    assert [one["state"] for one in left if "30%" in one["text"]] == ["outdated"]


def test_an_undo_leaves_a_view_that_hides_no_column_as_it_is(folder, as_the_person):
    def change(**changes):
        folder.now += timedelta(hours=1)
        folder.ok("set_view", id="all", changes=changes)
        return folder.ok("get_history")["changes"][0]["id"]

    change(show=folder.ok("list_views")["usually_hidden"])
    earlier = [change(sort="salary"), change(hide=["company"])]
    change(search="rail")
    for change_id in earlier:
        folder.ok("undo", change_id=change_id)
    view = folder.ok("list_views")["views"]["all"]
    assert (view["hidden"], view["sort"], view["search"]) == ([], None, "rail")


def test_undoing_the_hiding_of_a_deleted_line_never_prints_the_hidden_one_in_its_place(folder, quarry):
    def make(operation, **request):
        folder.now += timedelta(hours=1)
        return quarry.call(operation, **request)

    old = quarry.id("Kubernetes")
    hiding = make("update_node", id=old, data={"excluded": True})["change_id"]
    new = make("create_node", parent_id=quarry.id("Northwind"), kind="bullet", data={"text": "A secret."}, active=True)
    make("update_node", id=new["id"], data={"excluded": True})
    make("delete_node", id=old)
    folder.refused("undo", "CONFLICT", change_id=hiding)
    assert "secret" not in folder.built()
