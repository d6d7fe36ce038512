"""The server's notices and the dashboard's wordings of them, compared by their source."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# `DocumentSpec.about` and the like add these to whichever notices pass through them.
ADDED_ON_THE_WAY = {"tracker", "document", "format", "language", "profile", "path"}
NOT_FOR_A_PAGE = re.compile(
    r"\b(quarr(y|ies)|snapshot|tracker|overrid\w*|yaml|toml|regex|front matter|doit|node)\b|(?-i:FIXED)"
    r"|\w/\w|\.(md|tex|typ|json)\b|(^|\s)--\w|`|\b[a-z]+_[a-z]+\b",
    re.IGNORECASE,
)


@cache
def fields_by_code():
    """For each code, the fields of each place that makes it."""
    found = defaultdict(list)
    for path in (ROOT / "tailor").rglob("*.py"):
        if "Notice(" not in (source := path.read_text(encoding="utf-8")):
            continue
        for node in ast.walk(ast.parse(source)):
            is_a_notice = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Notice"
            if is_a_notice and isinstance(node.args[0], ast.Constant):
                found[node.args[0].value].append({keyword.arg for keyword in node.keywords})
    return found


@cache
def wording_sources():
    paths = (ROOT / "frontend/src/notices").glob("*.ts")
    return [path.read_text(encoding="utf-8") for path in paths if not path.name.endswith(".test.ts")]


@cache
def wordings():
    """Each code with the source of its wording. Prettier begins each on a line of its own."""
    tables = [table for source in wording_sources() for table in re.findall(r"(?s): Wordings = \{\n(.*?)\n\};", source)]
    return [found for table in tables for found in re.findall(r"(?ms)^  (\w+):\s(.*?)(?=^  \w+:\s|\Z)", table)]


def fields_read_by(wording):
    taken_apart = re.match(r"\s*\(\s*\{([^}]*)\}", wording)
    names = re.findall(r"(?:^|,)\s*(\w+)", taken_apart[1]) if taken_apart else []
    return {*names, *re.findall(r"\bfields\.(\w+)", wording)}


def texts_in(source):
    """The literals that hold a sentence or a label, without what is filled into them."""
    source = re.sub(r"(?s)/\*.*?\*/|(?<!:)//[^\n]*", "", source)
    quoted = re.findall(r'"([^"\n]*)"', source)
    while "${" in source and (shorter := re.sub(r"\$\{[^{}]*\}", "…", source)) != source:
        quoted += re.findall(r"`([^`${}]*)`", " ".join(re.findall(r"\$\{[^{}]*\}", source)))
        source = shorter
    return [
        text for text in (*quoted, *re.findall(r"`([^`]*)`", source)) if re.search(r"[A-Za-z]{2} | [A-Za-z]{2}", text)
    ]


def test_every_code_has_one_wording_and_every_wording_has_a_code():
    assert len(fields_by_code()) > 100
    assert sorted(code for code, _ in wordings()) == sorted(fields_by_code())


def test_a_wording_reads_only_fields_that_its_notice_always_has():
    read = {code: fields_read_by(wording) - ADDED_ON_THE_WAY for code, wording in wordings()}
    assert read["too_many_pages"] == {"pages", "limit", "by_hand"}
    lacking = {
        code: names - given for code, names in read.items() for given in fields_by_code().get(code, ()) if names - given
    }
    assert lacking == {}


def test_a_wording_with_no_button_says_why_it_has_none():
    """The type `Worded` requires `remedies`. An empty list must be one of those that `remedies.ts` names."""
    assert len(wordings()) > 100
    assert [code for code, wording in wordings() if re.search(r"remedies:[^{}\n]*\[\]", wording)] == []


def test_no_wording_names_a_file_a_command_or_one_of_our_own_terms():
    texts = [text for source in wording_sources() for text in texts_in(source)]
    assert len(texts) > 200
    assert [text for text in texts if NOT_FOR_A_PAGE.search(text)] == []


@pytest.mark.parametrize(
    "source",
    [
        '{ text: "It is a FIXED fact." }',
        "{ text: `Edit ${name} in the quarry.` }",
        '{ text: `${isOld ? "See data/board.yaml first" : ""}` }',
        '{ label: "Run tailor edit --confirm" }',
    ],
)
def test_such_words_are_found_in_any_kind_of_literal(source):
    assert any(map(NOT_FOR_A_PAGE.search, texts_in(source)))
