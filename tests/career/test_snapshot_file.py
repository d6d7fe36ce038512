import json

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from support import REPOSITORY, SNAPSHOT
from tailor.career.tree.nodes import Data, Node, Selection
from tailor.career.tree.snapshot_file import TreeFile, read_tree_file, write_tree_file
from tailor.workspace.errors import TailorError

pytestmark = pytest.mark.usefixtures("as_the_person")


@pytest.fixture
def stored(snapshot):
    snapshot.call("update_node", id=snapshot.id("SQL reports"), data={"pinned": True})
    return snapshot


def test_a_person_edits_the_yaml_and_their_comments_survive_an_operation(folder, stored):
    folder.replace(SNAPSHOT, "Helped move 12 services to Kubernetes.", "Ranked #1 of 500 in Haskell. # my best")
    folder.replace(SNAPSHOT, "version: 2", "# mine\nversion: 2")
    folder.replace(SNAPSHOT, "pinned: true", "pinned: true  # for now")
    folder.write(SNAPSHOT, folder.read(SNAPSHOT).replace("\n", "\r\n").encode("utf-16"))
    stored.call("update_node", id=stored.id("Redis"), data={"locked": True})
    assert all(comment in folder.read(SNAPSHOT) for comment in ("# mine", "# for now", "# my best"))
    assert ("Ranked #1 of 500 in Haskell." in folder.built(), "my best" in folder.text()) == (True, False)


def test_a_node_cut_out_or_reordered_by_hand_stays_so(folder, stored):
    file = yaml.safe_load(folder.read(SNAPSHOT))
    sections = file["tree"]["children"]
    sections[2]["children"][0]["children"].pop()
    sections.insert(1, sections.pop())
    folder.write(SNAPSHOT, yaml.safe_dump(file))
    assert "Kubernetes" not in folder.built()
    assert folder.text().index("Skills") < folder.text().index("Summary")


def test_a_fact_edited_in_the_yaml_does_not_print_and_is_reported(folder, stored):
    folder.replace(SNAPSHOT, "title: Analyst", "title: Chief Analyst")
    assert ["FIXED" in warning for warning in folder.build()["warnings"]] == [True]
    assert "Chief" not in folder.text()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("kind: bullet", "kind: bulet", "`kind`"),
        ("pinned: true", "pined: true", "`pined`: unknown field"),
        ("text: Wrote SQL", "text: Wrote: SQL", "not valid YAML"),
        ("text: Wrote SQL", "title: Wrote SQL", "has no `title`"),
        ("text: Wrote SQL reports for the finance team.", "text: *bold", "aliases"),
    ],
)
def test_an_error_in_the_yaml_names_its_line(folder, stored, old, new, said):
    line = folder.read(SNAPSHOT).partition(old)[0].count("\n") + 1
    folder.write(SNAPSHOT, folder.read(SNAPSHOT).replace(old, new, 1))
    error = folder.fail("VALIDATION_ERROR")["error"]
    assert f"{SNAPSHOT}, line {line}:" in error
    assert said in error


def test_it_fits_the_published_schema(folder, stored):
    schema = json.loads((REPOSITORY / "docs/reference/tree.schema.json").read_text(encoding="utf-8"))
    jsonschema.validate(yaml.safe_load(folder.read(SNAPSHOT)), schema)


@given(
    st.text(min_size=1).map(lambda text: " ".join(text.split())).filter(lambda text: text.isascii() and text.strip())
)
def test_any_text_survives_the_file_and_any_yaml_reader(text):
    line = Node("b", "bullet", data=Data(text=text))
    section = Node("s", "section", selection=Selection(["b"]), children=[line])
    tree = Node("cv", "document", children=[section])
    data = write_tree_file(TreeFile(1, tree), {})
    assert read_tree_file(data, "f")[0].tree == tree
    assert yaml.safe_load(data)["tree"]["children"][0]["children"][0]["data"]["text"] == text


@given(
    st.lists(
        st.sampled_from(
            [
                "version: 1\n",
                "tree:",
                " id: cv",
                " kind: document",
                "\n",
                " - ",
                "[",
                "{",
                "&a ",
                "*a",
                "#",
                "---\n",
                "? ",
                "|",
            ]
        )
    )
)
def test_any_yaml_is_read_or_refused_by_name(pieces):
    try:
        assert read_tree_file("".join(pieces).encode(), "f.yaml")[0].tree.kind == "document"
    except TailorError as error:
        assert error.message.startswith("f.yaml")
