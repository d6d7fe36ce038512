import json

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from support import MASTER, MASTER_TEXT, QUARRY, REPOSITORY
from tailor.career.quarry.file import Addition, QuarryFile, read_quarry_file, write_quarry_file
from tailor.workspace.errors import TailorError

VARIANT = "Cut latency by 40% with Redis and Python."

pytestmark = pytest.mark.usefixtures("as_the_person")


@pytest.fixture
def stored(quarry):
    quarry.call("create_node", parent_id=quarry.id("Redis"), kind="variant", data={"text": VARIANT}, active=True)
    quarry.call("set_selection", id=quarry.id("Languages"), remove=[quarry.id("Go")])
    return quarry


def test_it_holds_only_additions_and_fits_the_published_schema(folder, stored):
    file = yaml.safe_load(folder.read(QUARRY))
    jsonschema.validate(
        file, json.loads((REPOSITORY / "docs/reference/quarry.schema.json").read_text(encoding="utf-8"))
    )
    assert [words in folder.read(QUARRY) for words in (VARIANT, "Kubernetes", "Northwind")] == [True, False, False]
    assert folder.read(MASTER) == MASTER_TEXT


def test_a_correction_or_a_cut_and_paste_of_the_master_resume_loses_no_addition(folder, stored):
    saved = folder.bytes(QUARRY)
    folder.replace(MASTER, "moving hot paths", "shifting the hot paths")
    assert (folder.build()["warnings"], VARIANT in folder.text(), folder.bytes(QUARRY)) == ([], True, saved)
    corrected = folder.read(MASTER)
    folder.write(MASTER, corrected[: corrected.index("### Senior")] + corrected[corrected.index("### Analyst") :])
    stored.call("set_selection", id=stored.id("Analyst"), max_count=1)
    assert "Redis" not in folder.built()
    folder.write(MASTER, corrected)
    assert VARIANT in folder.built()


def test_a_person_adds_a_variant_by_hand_and_their_comments_survive_an_operation(folder, stored):
    added = f"# mine\n- under: {stored.id('SQL reports')}\n  text: Wrote Python reports.  # my best\n"
    folder.write(QUARRY, (folder.read(QUARRY) + added).replace("\n", "\r\n").encode("utf-16"))
    stored.call("set_selection", id=stored.id("Languages"), add=[stored.id("Go")])
    assert all(comment in folder.read(QUARRY) for comment in ("# mine", "# my best"))
    assert ("Wrote Python reports." in folder.built(), "my best" in folder.text()) == (True, False)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("kind: variant", "kind: varient", "`kind`"),
        ("active: false", "activ: false", "`activ`: unknown field"),
        ("text: Cut latency", "text: Cut: latency", "not valid YAML"),
    ],
)
def test_an_error_names_its_line(folder, stored, old, new, said):
    line = folder.read(QUARRY).partition(old)[0].count("\n") + 1
    folder.replace(QUARRY, old, new)
    error = folder.fail("VALIDATION_ERROR")["error"]
    assert (f"{QUARRY}, line {line}:" in error, said in error) == (True, True)


@given(st.text(min_size=1).map(lambda text: " ".join(text.split())).filter(lambda text: text.isprintable() and text))
def test_any_text_survives_the_file_and_any_yaml_reader(text):
    file = QuarryFile(lines=[Addition("a", "b", text=text, original=text, confirmed=[text])])
    data = write_quarry_file(file, {})
    assert read_quarry_file(data, "f")[0].lines[0].confirmed == yaml.safe_load(data)["lines"][0]["confirmed"] == [text]
    assert read_quarry_file(data, "f")[0] == file


PIECES = ["version: 2\n", "lines:", "\n- ", "id: a", "\n  under: b", "\n  text: ", "x", "[", "{", "*a", "#", "1", "\n"]


@given(st.lists(st.sampled_from(PIECES)))
def test_any_yaml_is_read_or_refused_by_name(pieces):
    try:
        assert all(line.id for line in read_quarry_file("".join(pieces).encode(), "f.yaml")[0].lines)
    except TailorError as error:
        assert error.message.startswith("f.yaml")
