from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import TRACKER, note
from tailor.jobs.field_edits import with_field
from tailor.jobs.tracker import parse_tracker
from tailor.workspace.errors import TailorError
from tailor.workspace.text import decode

CLEAN = note("Café Müller", description="Zürich’s best.\n\nSecond paragraph.")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def parse(content, own_headings=()):
    return parse_tracker(
        content if isinstance(content, bytes) else content.encode(), Path("t.md"), "t.md", own_headings
    )


def facts(content):
    tracker = parse(content)
    return tracker.company, tracker.position, tracker.job_db_id, tracker.status, tracker.description


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ENCODINGS),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", " \n")),
        "\n" + CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.encode().replace("ü".encode(), b"\xfc"),
        *(CLEAN.replace("company: ", key) for key in ("Company: ", "company:", "company :\t", "company:\xa0")),
        *(
            CLEAN.replace("## Job Description", heading)
            for heading in (
                "## Job Description:",
                "## job description",
                "## **Job Description**",
                "## Job Description ##",
                "##Job Description",
                "## 📋 Job Description",
                "\nJob Description\n---------------",
            )
        ),
        *(CLEAN.replace("## Notes", heading) for heading in ("## notes:", "## Notes (private)", "# Recruiter Details")),
        *(
            CLEAN.replace("status:", f"{line}\nstatus:")
            for line in ("content: x", "date: 2026-02-30", "a: {b: [1, 2]}")
        ),
    ],
)
def test_a_note_as_people_save_it_is_the_clean_note(saved):
    assert facts(saved) == facts(CLEAN)
    assert facts(saved)[::4] == ("Café Müller", "Zürich’s best.\n\nSecond paragraph.")


@pytest.mark.parametrize("typed", ["No", "1847", "010", "C#: dev", "@Home", "&Pizza", "*Star*", "100% Inc", "Yahoo!"])
def test_a_value_is_read_as_typed(typed):
    tracker = parse(note(typed, typed))
    assert (tracker.company, tracker.position) == (typed, typed)


@pytest.mark.parametrize(
    ("typed", "value"), [("010", 10), ('"12"', 12), ("7  # from the board", 7), ("", None), ("~", None)]
)
def test_ids_are_decimal(typed, value):
    assert parse(note(job_id=typed)).job_db_id == value


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (note("[unclosed"), "line 3"),
        (note('"unclosed'), "line 3"),
        (note("[a, b]"), "line 3: `company` must be one value"),
        (note(Company="Other"), "lines 3 and 6"),
        (note(job_id="JR-12"), "line 2"),
        ("---\ncompany: A\n## Job Description\n", "never ends"),
        ("## Job Description\nText", "no front matter"),
        ("---\ncompany: A\n---\n```\n## Job Description\n```\n", "no `## Job Description`"),
        (note(deep="[" * 5000), "nesting"),
        (note(a="&a [x]", b="[" + "*a, " * 60 + "]"), "aliases"),
        (note(big="x" * 300_000), "256 KB"),
        (b"PK\x03\x04\x00\x00binary", "not a text file"),
    ],
)
def test_a_bad_note_is_refused_with_its_cause(content, said):
    with pytest.raises(TailorError, match=r"t\.md") as caught:
        parse(content)
    assert said in caught.value.message


def test_a_note_past_the_size_limit_is_refused(folder):
    folder.write(TRACKER, note(description="x" * (2 << 20)))
    assert "2 MB" in folder.fail("VALIDATION_ERROR")["error"]


def test_a_postings_own_headings_stay_and_the_owners_can_be_set():
    posting = "# Title\n## Requirements\n### Timeline\n```\nnever closed"
    assert parse(note(description=posting)).description == posting
    assert parse(note(description="Text\n## Gut feeling\nGood"), ("Gut feeling",)).description == "Text"


def with_status(data):
    return with_field(decode(data, "t.md"), "t.md", "status", "Resume Written").data


FUSSY = """\
---
# why I saved this
company:   'Café'   # odd spacing
tags: [a, b]
referrer: "[[Sam]]"
phone: +4912345
position: C#: dev
{status}nested:
  status: mine
---
## Job Description
status: in the body
"""


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_status_edit_changes_one_line(encoding, end):
    def saved(status):
        return FUSSY.format(status=status).replace("\n", end).encode(encoding)

    assert with_status(saved('Status: "New"  # soon\n')) == saved('Status: "Resume Written"  # soon\n')


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("status:\n", "status: Resume Written\n"),
        ("status:\n  - New\n", "status:\n  - Resume Written\n"),
        ("status: [New]\n", "status: [Resume Written]\n"),
    ],
)
def test_a_status_keeps_its_form(before, after):
    assert with_status(FUSSY.format(status=before).encode()) == FUSSY.format(status=after).encode()


def test_a_missing_status_is_added_last():
    before = FUSSY.format(status="").replace("\n", "\r\n")
    assert with_status(before.encode()).decode() == before.replace("mine\r\n", "mine\r\nstatus: Resume Written\r\n")


PIECES = [
    "---",
    "\n",
    "\r\n",
    "company",
    "status",
    ": ",
    ":",
    " ",
    "[",
    "]",
    "{",
    "'",
    '"',
    "&a",
    "*a",
    "!",
    "- ",
    "? ",
    "|",
    "#",
    "é",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_front_matter_is_read_or_refused_and_an_edit_changes_only_the_status(front):
    data = f"---\nposition: P\n{front}\n---\n## Job Description\nText".encode()
    try:
        before, after = parse(data), parse(with_status(data))
    except TailorError as error:
        assert error.message.startswith("t.md")
    else:
        assert after.status.name == "Resume Written"
        assert (after.company, after.position, after.description) == (
            before.company,
            before.position,
            before.description,
        )


@given(st.binary(max_size=200))
def test_any_bytes_are_refused_with_a_message(data):
    with pytest.raises(TailorError, match=r"t\.md"):
        parse(data)
