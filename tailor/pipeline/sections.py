"""The stage that sorts a CV's loose lines into entries. A model may arrange their words, but not change them."""

from collections import Counter
from typing import Any, Literal

from tailor.career.facts import ENTRY_FIELDS, entry_id, unused_id
from tailor.career.home import existing_home
from tailor.career.merge.changes import ADDED
from tailor.career.merge.restated_lines import is_restated
from tailor.career.model import Entry, Origin
from tailor.career.store.moving_lines import load_profile_files
from tailor.language.dates import find_period, is_in_order
from tailor.language.inline import escape_markdown, plain
from tailor.language.words import one_line
from tailor.llm.cascade import Prompt
from tailor.llm.failures import Rejected
from tailor.operations.base import Call
from tailor.operations.career.ingestion import OverridesRequest, apply_overrides
from tailor.operations.models.needs import Arguments, NothingToDo, read_profile, unstructured_sections
from tailor.pipeline.stage import DATA_ONLY, Answer, StageResult, is_quoted, retry_on_conflict
from tailor.workspace.notices import Notice

_ARRANGE = f"""These lines of a CV stand under no job, degree or project. Sort them into entries. Copy every value
exactly from the lines, and give in `lines` the numbers of those that an entry is made of. Leave a value empty if the
lines do not give it, and leave out a line that belongs to no entry. {DATA_ONLY}"""
_MOST_LINES = 150


class _Entry(Answer):
    lines: list[int]
    kind: Literal["experience", "education", "projects"]
    title: str
    organization: str
    location: str
    dates: str
    bullets: list[str]


class _Entries(Answer):
    entries: list[_Entry]


def entry_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    sections = unstructured_sections(read_profile(call, arguments).facts)
    lines = [(one.title, plain(line.text)) for one in sections for line in one.statements if not line.marks]
    del lines[_MOST_LINES:]

    def accept(answer: _Entries) -> list[dict[str, Any]]:
        uses = Counter(number for entry in answer.entries for number in set(entry.lines))
        kept = []
        for entry in answer.entries:
            numbers = sorted(set(entry.lines))
            has_own_lines = numbers and all(0 <= number < len(lines) and uses[number] == 1 for number in numbers)
            if has_own_lines and (verified := _verified_entry(entry, [lines[number][1] for number in numbers])):
                kept.append(verified)
        if answer.entries and not kept:
            raise Rejected("no entry has just the words of its lines")
        return kept

    material = {"lines": [{"number": at, "under": title, "text": text} for at, (title, text) in enumerate(lines)]}
    return [Prompt(_ARRANGE, material, _Entries, accept)]


def _verified_entry(given: _Entry, lines: list[str]) -> dict[str, Any] | None:
    """Return None unless each value is in the lines, and the values hold all of each line."""
    names = [one_line(text) for text in (given.title, given.organization, given.location)]
    bullets = [text for text in map(one_line, given.bullets) if text]
    if not names[0] or not all(is_quoted(text, " ".join(lines)) for text in (*names, given.dates, *bullets) if text):
        return None
    found = find_period(given.dates[:100])
    period = found[0] if found and is_in_order(found[0].start, found[0].end) else None
    entry = Entry(names[0], Origin(), names[1], names[2], period)
    if not all(is_restated(line, entry, bullets) for line in lines):
        return None
    values: dict[str, Any] = dict(zip(ENTRY_FIELDS[given.kind], map(escape_markdown, names), strict=True))
    if period:
        values |= {"start": period.start, "end": period.end}
    values["bullets"] = list(map(escape_markdown, bullets))
    return {"kind": given.kind, "id": entry_id(entry, given.kind), "values": values, "lines": lines}


@retry_on_conflict
def add_entries(call: Call, arguments: Arguments, entries: list[dict[str, Any]]) -> StageResult:
    workspace = call.workspace()
    files = load_profile_files(workspace, existing_home(workspace, arguments.profile_id), call.clock())
    revision, profile = files.revision, files.merged.profile
    loose = {plain(line.text) for section in unstructured_sections(profile) for line in section.statements}
    values: dict[str, Any] = {}
    taken = {entry.id for section in profile.sections for entry in section.entries}
    for entry in entries:
        if set(entry["lines"]) <= loose:
            new_id = unused_id(entry["id"], taken)
            taken.add(new_id)
            fields = {ADDED: True, **entry["values"]}
            values |= {f"{entry['kind']}.{new_id}.{name}": value for name, value in fields.items() if value}
    if not values:
        raise NothingToDo("No line makes an entry.")
    request = OverridesRequest(values=values, expected_revision=revision, profile_id=arguments.profile_id)
    reply = apply_overrides(call, request)
    count = sum(path.endswith(ADDED) for path in values)
    summary = Notice("model_made_entries", f"Made {count} entries. Check them in {reply.overrides_path}.", count=count)
    return StageResult(summary, [reply.change_id], reply.warnings)
