"""Importing a LaTeX resume, and asking which of its commented-out lines may print."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from tailor.cli import present_profile
from tailor.cli.asking import call_or_refuse, read_key
from tailor.cli.present import JsonReply
from tailor.cli.shell import ProfileOption, Shell, subcommand

commands = typer.Typer()


@subcommand(commands)
def import_latex(
    shell: Shell,
    file: Annotated[str, typer.Argument(help="Your resume's main .tex file, or a .zip from Overleaf.")],
    profile_id: ProfileOption = None,
) -> None:
    """Take the career and the look from your own LaTeX resume, so that every job is tailored in that look."""
    reply = shell.call("import_latex", {"path": shell.file_path(file), "profile_id": profile_id})
    finish_import(shell, reply, reply, profile_id)


@subcommand(commands)
def held_back(shell: Shell, profile_id: ProfileOption = None) -> None:
    """Say which of the lines that your LaTeX resume had commented out may print."""

    def ask(reply: JsonReply) -> None:
        if reply["held_back"]:
            _ask(shell, reply["held_back"], profile_id)
        else:
            print("No line is held back.")

    shell.run("get_profile", {"profile_id": profile_id}, ask)


def finish_import(shell: Shell, reply: JsonReply, imported: JsonReply, profile_id: str | None) -> None:
    def show(_: JsonReply) -> None:
        for name in reply.get("created", ()):
            print(f"created {name}")
        present_profile.imported_latex(imported)
        if (held := imported["held_back"]) and sys.stdin.isatty():
            _ask(shell, held, profile_id)
        elif held:
            print(*present_profile.held_back_lines(imported), sep="\n")
        print(
            "In the workspace, `tailor resume` gives your page. Add each job with `tailor add`, and run `doit tailor`."
        )

    shell.finish(reply, show)


def _ask(shell: Shell, held: list[JsonReply], profile_id: str | None) -> None:
    print("Your source has commented these out, or dropped them. Each prints only if you say that it is still true.")
    answers: dict[str, list[str]] = {"y": [], "n": [], "s": []}
    with suppress(EOFError, KeyboardInterrupt):
        for number, line in enumerate(held, start=1):
            print(f"\n{number} of {len(held)}. {line['under']}\n  {line['text']}")
            print("May it print?  y yes   n no   s ask me later   q stop")
            if (key := read_key("ynsq")) == "q":
                break
            answers[key].append(line["id"])
    if answers["y"] or answers["n"]:
        request: dict[str, object] = {"accept": answers["y"], "decline": answers["n"], "profile_id": profile_id}
        call_or_refuse(shell, "build_profile", request)
    left = len(held) - len(answers["y"]) - len(answers["n"])
    later = f" `tailor held-back` asks about the other {left}." if left else ""
    print(f"\n{len(answers['y'])} may print, and {len(answers['n'])} will not.{later}")
