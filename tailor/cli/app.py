"""The `tailor` command. Each subcommand parses, calls one operation and presents the reply."""

import json
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from tailor import __version__
from tailor.cli import present, terminal
from tailor.cli.present import JsonReply
from tailor.cli.shell import Shell, WorkspaceOption, read_text, subcommand
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import workspace_root

JobArguments = Annotated[
    list[str] | None, typer.Argument(help="Jobs' ids or tracker notes. With none, all.", show_default=False)
]
_OTHER_MODULES = (
    "documents",
    "jobs",
    "questions",
    "review",
    "profiles",
    "latex",
    "editing",
    "models",
    "backups",
    "serving",
)

commands = typer.Typer()


def _print_version(asked: bool) -> None:
    if asked:
        print(f"tailor {__version__}")
        raise typer.Exit


def _options(
    context: typer.Context,
    workspace: WorkspaceOption = None,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, is_eager=True)] = False,
) -> None:
    """A build system for a job search: one truthful, job-specific PDF for each tracker note."""
    context.obj = workspace


@subcommand(commands)
def init(
    shell: Shell,
    directory: Annotated[Path | None, typer.Argument(help="By default the workspace.", show_default=False)] = None,
    cv: Annotated[
        str | None,
        typer.Option(
            help="Your CV, to write the master resume from. A .tex or .zip also gives the look.", show_default=False
        ),
    ] = None,
) -> None:
    """Make a workspace: your own with --cv, else a sample. Nothing is ever overwritten."""
    if directory:
        shell = Shell(workspace_root(directory), shell.as_json)
    reply = shell.call("init_workspace", {"cv_path": shell.file_path(cv)})
    if reply.get("latex"):
        from tailor.cli.latex import finish_import

        finish_import(shell, reply, reply["latex"], None)
    else:
        shell.finish(reply, partial(present.init, from_cv=bool(cv)))


@subcommand(commands)
def build(
    shell: Shell,
    trackers: JobArguments = None,
    force: Annotated[bool, typer.Option("--force", help="Write sources anew, even edited or sent ones.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Build again whenever a file changes.")] = False,
) -> None:
    """Build the documents that are stale. Exits 1 if one failed, after the rest are built."""
    paths = shell.tracker_paths(trackers) or None

    def build_once(force: bool) -> JsonReply:
        return shell.call("build_all", {"tracker_paths": paths, "force": force}, quiet=watch)

    if watch:
        from tailor.cli.watch import build_on_change

        build_on_change(shell.root, build_once, force, partial(shell.print_reply, show=present.build, indent=None))
    else:
        reply = build_once(force)
        shell.finish(reply, present.build, failed=not all(one["success"] for one in present.all_results(reply)))


@subcommand(commands)
def status(shell: Shell, trackers: JobArguments = None) -> None:
    """Show what is stale and why."""
    shell.run("get_build_status", {"tracker_paths": shell.tracker_paths(trackers)}, present.status)


@subcommand(commands)
def finalize(
    shell: Shell,
    trackers: Annotated[list[str], typer.Argument(help="Jobs' ids or tracker notes.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check, and write nothing.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Go on though it holds text that was corrected.")] = False,
) -> None:
    """Set trackers whose PDF is current to Resume Written."""
    items = [{"tracker_path": path} for path in shell.tracker_paths(trackers)]
    reply = shell.call("finalize_resume_batch", {"items": items, "dry_run": dry_run, "force": force})
    shell.finish(reply, present.finalize, failed=bool(reply.get("failed_count")))


@subcommand(commands)
def doctor(shell: Shell) -> None:
    """Check that this machine and this workspace can build."""
    reply = shell.call("doctor", {})
    shell.finish(reply, present.doctor, failed=not reply.get("ok"))


@commands.command()
def call(
    context: typer.Context,
    operation: Annotated[str, typer.Argument(help="An operation's name, such as career_tailor.")],
    request: Annotated[str, typer.Argument(help="The request as JSON, or - to read it from standard input.")] = "{}",
    workspace: WorkspaceOption = None,
) -> None:
    """Call any operation and print its reply as JSON. Exits 2 on a top-level error."""
    shell = Shell.of(context, workspace, as_json=True)
    try:
        reply = shell.call(operation, _parse_request(request), quiet=True, as_agent=True)
    except TailorError as error:
        reply = error.as_reply()
    shell.finish(reply, print)


def _parse_request(request: str) -> object:
    try:
        return json.loads(read_text(request, "The request"))
    except (ValueError, RecursionError) as error:
        raise invalid(f"The request is not valid JSON: {error}.") from None


def make_app(arguments: list[str]) -> typer.Typer:
    """The other modules' commands take time to set up, so they are left out when the arguments name one of these."""
    app = typer.Typer(callback=_options, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.add_typer(commands)
    if not arguments or arguments[0] not in ("build", "status", "finalize", "call"):
        for name in _OTHER_MODULES:
            app.add_typer(import_module(f"tailor.cli.{name}").commands)
    return app


def main() -> None:
    terminal.prepare()
    make_app(sys.argv[1:])(prog_name="tailor")
