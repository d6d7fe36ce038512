"""Prints profiles for a person to read. Facts go to standard output as YAML, and remarks to standard error."""

import json
import sys
from typing import Any

from tailor.cli.present import JsonReply, table

_WHERE_TO_EDIT = "To change it, edit the master resume or, with none, authored/profile.md or the overrides."
_NOT_FACTS = ("doubts", "sources", "warnings", "change_id")


def ingested(reply: JsonReply) -> None:
    _print_yaml({key: value for key, value in reply.items() if key not in _NOT_FACTS})
    _print_doubts(reply)
    _print_warnings(reply)
    if reply["change_id"]:
        _print_remarks("A copy is kept in data/profiles/. `tailor build-profile` makes the final profile.")


def merge_result(reply: JsonReply) -> None:
    _print_warnings(reply)
    _print_doubts(reply)
    if reply["written"]:
        print("Written into the master resume (`tailor undo` takes it back):", *reply["written"], sep="\n  ")
    outcome = _review_lines(reply) or [f"The final profile is {reply['final_path']}.", _WHERE_TO_EDIT]
    print(*_offer_lines(reply), *outcome, sep="\n")


def profile(reply: JsonReply) -> None:
    if reply["profile"]:
        _print_yaml(reply["profile"] | {"sources": {path: _place(at) for path, at in (reply["sources"] or {}).items()}})
    _print_warnings(reply)
    _print_doubts(reply)
    _print_remarks(*held_back_lines(reply), *_offer_lines(reply), *_review_lines(reply))


def json_resume(reply: JsonReply) -> None:
    print(json.dumps(reply["resume"], indent=2))
    _print_warnings(reply)


def profiles(reply: JsonReply) -> None:
    rows = [
        (one["profile_id"], one["name"] or "", one["email"] or "", one["error"] or one["status"].replace("_", " "))
        for one in reply["profiles"]
    ]
    table(("Id", "Name", "E-mail", "State"), rows, if_empty="There is no profile yet. `tailor ingest-cv` makes one.")


def preferences(reply: JsonReply) -> None:
    if reply["is_saved"]:
        _print_yaml(reply["preferences"])
    else:
        print("No search preferences are saved. `tailor set-preferences FILE` saves some.")


def _review_lines(reply: JsonReply) -> list[str]:
    if not (questions := reply["review_required"]):
        return []
    lines = ["Review required: the sources disagree, so these facts print as before, if they did."]
    for question in questions:
        lines += ["", question["field"]]
        lines += [f"  {one['value']}  ({_place(one['source'])})" for one in question["values"]]
        if question["note"]:
            lines.append(f"  {question['note']}")
    lines += ["", f"Correct the source that is wrong. Or paste these into {reply['overrides_path']},"]
    lines += ["with the right values, and run `tailor apply-overrides`:", ""]
    return lines + [question["override"].strip() for question in questions]


def imported_latex(reply: JsonReply) -> None:
    look = reply["look"]
    print(f"Your look is the theme `{look['theme']}`, in {look['template_path']}. It is set with {look['engine']}.")
    if look["equal"]:
        print("Set in it, the source's career gives your own page: the same text, order, fonts and pixels.")
    else:
        picture = (
            [f"See {look['difference_path']}: red is yours, and blue is the imported one."]
            if look["difference_path"]
            else []
        )
        print(
            "Set in it, the source's career gives another page.",
            *look["differences"],
            *picture,
            sep="\n  ",
        )
    for doubt in (*look["fixed"], *reply["doubts"]):
        print(f"check: {_place(doubt)}: {doubt['message']}.")
    _print_warnings(reply)
    if reply["written"]:
        print("Written into the master resume (`tailor undo` takes it back):", *reply["written"], sep="\n  ")
    for line in (*_offer_lines(reply), *_review_lines(reply)):
        print(line)


def held_back_lines(reply: JsonReply) -> list[str]:
    lines = [f"  {line['id']}  {line['under']}: {line['text']}" for line in reply["held_back"]]
    advice = "Say which may print with `tailor held-back`, or with `tailor build-profile --accept ID`."
    return ["Commented out in your source or gone from it, and held back:", *lines, advice] if lines else []


def _offer_lines(reply: JsonReply) -> list[str]:
    lines = []
    for offer in reply["offered"]:
        lines.append(f"  {offer['id']}  {offer['under']}: {offer['text']}")
        if offer["in_place_of"]:
            lines.append(f"               in place of: {offer['in_place_of']}")
    advice = "Add one with `tailor build-profile --accept ID`, or all with `--accept all`. `--decline` drops them."
    return ["Offered, and not in the master resume:", *lines, advice, ""] if lines else []


def _place(at: JsonReply) -> str:
    return ", ".join([at["file"], *(f"{key} {at[key]}" for key in ("page", "line") if at[key])])


def _print_yaml(value: JsonReply) -> None:
    from tailor.workspace.yaml_text import as_yaml

    print(as_yaml(_without_empty_values(value)), end="", flush=True)


def _without_empty_values(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_empty_values(item) for key, item in value.items() if item not in (None, [], {})}
    return list(map(_without_empty_values, value)) if isinstance(value, list) else value


def _print_remarks(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def _print_warnings(reply: JsonReply) -> None:
    _print_remarks(*(f"warning: {warning}" for warning in reply["warnings"]))


def _print_doubts(reply: JsonReply) -> None:
    lines = (f"{_place(doubt)}: {doubt['message']}." for doubt in reply["doubts"])
    _print_remarks(*(f"check: {line}" for line in lines if line not in reply["warnings"]))
