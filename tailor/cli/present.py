"""Replies as a person reads them."""

from collections.abc import Iterable, Sequence
from typing import Any

Reply = dict[str, Any]


def init(reply: Reply) -> None:
    for name in reply["created"]:
        print(f"created {name}")
    if reply["sample"]:
        print("This is a sample, with a fictional person. Run `doit tailor` in the folder to build it.")
    elif "data/templates/full_resume.md" in reply["created"]:
        print("Write your career in data/templates/full_resume.md, then run `doit tailor` in the folder.")
    else:
        print("The workspace is complete. Run `doit tailor` in the folder.")


def build(reply: Reply) -> None:
    from tailor.build.summary import summary_lines
    from tailor.operations.tailoring import NO_ID

    errors = [(result["error_code"], result["error"]) for result in reply["results"] if not result["success"]]
    fresh = sum(result["up_to_date"] for result in reply["results"])
    warnings = [warning for warning in reply["warnings"] if not warning.endswith(NO_ID)]
    print(*summary_lines(errors, warnings, reply["success_count"] - fresh, fresh), sep="\n")


def status(reply: Reply) -> None:
    rows = []
    for result in reply["results"]:
        notes = [note for note, holds in (("edited", result["source_edited"]), ("sent", result["sent"])) if holds]
        state = ", ".join([result["state"].replace("_", " "), *notes])
        rows.append((result["tracker_path"], result["status"] or "", state, "\n".join(result["reasons"])))
    if rows:
        table(("Tracker", "Status", "Resume", "Why"), rows)
    else:
        print("There are no trackers in trackers/ yet.")
    warnings(warning for result in reply["results"] for warning in result["warnings"])


def finalize(reply: Reply) -> None:
    for result in reply["results"]:
        action = result["action"].replace("_", " ")
        action = "would be finalized" if reply["dry_run"] and action == "finalized" else action
        print(f"{result['tracker_path']}: {action}{'. ' + result['error'] if 'error' in result else ''}")
    warnings(reply["warnings"])


def doctor(reply: Reply) -> None:
    table(
        ("Check", "Result", "Detail"), [(check["name"], check["level"], check["detail"]) for check in reply["checks"]]
    )


def warnings(texts: Iterable[str]) -> None:
    for text in dict.fromkeys(texts):
        print(f"warning: {text}")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    # Into a pipe, lines stay whole, for grep.
    console = Console() if Console().is_terminal else Console(width=10_000)
    with console.capture() as captured:
        console.print(grid)
    print(*map(str.rstrip, captured.get().splitlines()), sep="\n")
