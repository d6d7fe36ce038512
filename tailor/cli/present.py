"""Prints replies for a person to read."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

JsonReply = dict[str, Any]


def init(reply: JsonReply, *, from_cv: bool) -> None:
    for name in reply["created"]:
        print(f"created {name}")
    if from_cv:
        for doubt in reply["doubts"]:
            place = f"page {doubt['page']}: " if doubt["page"] else ""
            print(f"check: {place}{doubt['message']}.")
        print("Read data/templates/full_resume.md against your CV, and add what the CV had no room for.")
        print("Then, in the folder, add each job with `tailor add`, and run `doit tailor`.")
    elif reply["sample"]:
        print("This is a sample, with a fictional person. Run `doit tailor` in the folder to build it.")
    elif "data/templates/full_resume.md" in reply["created"]:
        print("Write your career in data/templates/full_resume.md, then run `doit tailor` in the folder.")
    else:
        print("The workspace is complete. Run `doit tailor` in the folder.")


def all_results(reply: JsonReply) -> list[JsonReply]:
    return [*reply.get("results", ()), *reply.get("documents", ())]


def build(reply: JsonReply) -> None:
    from tailor.build import summary_lines
    from tailor.operations.documents.tailoring import NO_ID

    results = all_results(reply)
    errors = [(result["error_code"], result["error"]) for result in results if not result["success"]]
    up_to_date = sum(result["up_to_date"] for result in results) + reply["kept_count"]
    warnings = [warning for warning in reply["warnings"] if not warning.endswith(NO_ID)]
    print(*summary_lines(errors, warnings, len(results) - len(errors) - up_to_date, up_to_date), sep="\n")


def status(reply: JsonReply) -> None:
    rows = []
    for result in all_results(reply):
        flags = [flag for flag in ("source_edited", "snapshot_edited", "sent") if result[flag]]
        state = ", ".join([result["state"], *flags]).replace("_", " ")
        name = result.get("pdf_path") or result["tracker_path"]
        rows.append((name, result.get("status") or "", state, "\n".join(result["reasons"])))
    table(("Tracker", "Status", "Document", "Why"), rows, if_empty="There are no trackers in trackers/ yet.")
    warnings(warning for result in all_results(reply) for warning in result["warnings"])


def finalize(reply: JsonReply) -> None:
    for result in reply["results"]:
        action = result["action"].replace("_", " ")
        if reply["dry_run"] and action == "finalized":
            action = "would be finalized"
        error = f". {result['error']}" if "error" in result else ""
        print(f"{result['tracker_path']}: {action}{error}")
    warnings(reply["warnings"])


def doctor(reply: JsonReply) -> None:
    rows = [(check["name"], check["level"], check["detail"]) for check in reply["checks"]]
    table(("Check", "Result", "Detail"), rows)


def explanation(reply: JsonReply) -> None:
    print(reply["title"])
    _explained_lines("Kept", "+", reply["kept"])
    _explained_lines("Cut", "-", reply["cut"])
    _requirements("Wanted, and left off the page", [one for one in reply["requirements"] if one["state"] == "left out"])
    _requirements("Gaps: wanted, and not in your resume", reply["gaps"])
    _requirements("Not known: `tailor questions` asks you", reply["unknown"])
    warnings(reply["warnings"])


def _explained_lines(title: str, sign: str, lines: list[JsonReply]) -> None:
    if lines:
        print(f"\n{title}")
    for heading, section in groupby(lines, key=lambda line: line["under"]):
        print(f"  {heading}")
        for are_plain_skills, run in groupby(section, key=lambda line: line["kind"] == "skill" and not line["notes"]):
            if are_plain_skills:
                print(f"    {sign} {', '.join(line['text'] for line in run)}")
                continue
            for line in run:
                why = "; ".join([line["reason"], *line["notes"]])
                print(f"    {sign} {line['text']}\n        {why}  [{line['id']}]")


def _requirements(title: str, requirements: list[JsonReply]) -> None:
    if requirements:
        print(f"\n{title}", *(f"  {one['name']} ({one['level']})" for one in requirements), sep="\n")


def tree(reply: JsonReply) -> None:
    _subtree(reply["tree"], depth=0, is_active=True)
    warnings(reply["warnings"])


def _subtree(node: JsonReply, depth: int, is_active: bool) -> None:
    data, selection = node.get("data", {}), node.get("selection", {})
    words = " | ".join(value for key, value in data.items() if isinstance(value, str) and key != "type")
    marks = [key for key, value in {**data, **node}.items() if value is True]
    marks += [state for state in ("untranslated", "outdated") if state in node]
    if (max_count := selection.get("max_count")) is not None:
        marks.append(f"{len(selection['active'])} active, at most {max_count}")
    notes = f"  ({', '.join(marks)})" if marks else ""
    print(f"{'  ' * depth}[{'x' if is_active else ' '}] {node['id']}  {words}{notes}")
    positions = {child_id: position for position, child_id in enumerate(selection.get("order", []))}
    for child in sorted(node.get("children", []), key=lambda child: positions.get(child["id"], math.inf)):
        _subtree(child, depth + 1, child["id"] in selection["active"])


def edit(reply: JsonReply) -> None:
    print(f"{reply['id']}: {'changed in ' + reply['path'] if reply['change_id'] else 'nothing to change'}")
    warnings(reply["warnings"])


def generated(reply: JsonReply) -> None:
    unit = "page" if reply["pages"] == 1 else "pages"
    pages = f", {reply['pages']} {unit}" if reply["pages"] else ""
    state = "up to date" if reply["up_to_date"] else "built"
    if reply["kept_as_sent"]:
        state = "kept (sent; --force replaces it)"
    print(f"{state} {reply['pdf_path']} ({reply['format']}, {reply['language']}{pages})")
    print(f"to send: {reply['named_pdf_path']}")
    warnings(reply["warnings"])


def email(reply: JsonReply) -> None:
    print(f"Subject: {reply['subject']}\n\n{reply['text']}", end="")
    warnings(reply["warnings"])


def written_file(reply: JsonReply) -> None:
    print(reply["path"])
    warnings(reply["warnings"])


def to_translate(reply: JsonReply) -> None:
    if reply["untranslated"]:
        table(("Id", "State", "Text"), [(one["id"], one["state"], one["text"]) for one in reply["untranslated"]])
        print(f'Run `tailor translate {reply["language"]} ID "TEXT"`, use the dashboard, or ask an agent.')
    else:
        translated(reply)


def translated(reply: JsonReply) -> None:
    print(f"{len(reply['untranslated']) or 'Nothing'} left to translate.")
    warnings(reply["warnings"])


def rebuilt(reply: JsonReply) -> None:
    print(f"built {reply['result']['resume_pdf_path']}")
    warnings(reply["warnings"])


def history(reply: JsonReply) -> None:
    rows = []
    for change in reply["changes"]:
        when = change["time"][:16].replace("T", " ")
        what = f"[undone] {change['summary']}" if change["undone"] else change["summary"]
        rows.append((str(change["id"]), when, f"{change['actor_class']} ({change['actor_id']})", what))
    table(("Id", "When", "Who", "What"), rows, if_empty="Nothing has been changed yet.")


def undo(reply: JsonReply) -> None:
    print(f"Undid change {reply['undone']}: {reply['summary']}\nTo redo it: tailor undo {reply['change_id']}")


def warnings(texts: Iterable[str]) -> None:
    for text in dict.fromkeys(texts):
        print(f"warning: {text}")


def table(headings: Sequence[str], rows: Sequence[Sequence[str]], if_empty: str | None = None) -> None:
    if if_empty and not rows:
        print(if_empty)
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    # Lines are not wrapped in a pipe, so that grep sees them whole.
    console = Console() if Console().is_terminal else Console(width=10_000)
    with console.capture() as captured:
        console.print(grid)
    print(*map(str.rstrip, captured.get().splitlines()), sep="\n")
