"""The `tailor` command. Each subcommand parses, calls one operation and presents the reply."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from tailor import __version__
from tailor.cli import present, terminal
from tailor.workspace.errors import TailorError, invalid, size_in_words
from tailor.workspace.folder import workspace_root
from tailor.workspace.text import decode

_MAX_REQUEST_BYTES = 8 << 20

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

Folder = Annotated[
    Path | None,
    typer.Option("--workspace", "-w", help="The workspace. By default TAILOR_WORKSPACE, else the current folder."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the reply as JSON.")]
Trackers = Annotated[list[str] | None, typer.Argument(help="Tracker notes. With none, all.", show_default=False)]


def _print_version(asked: bool) -> None:
    if asked:
        print(f"tailor {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    workspace: Folder = None,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, is_eager=True)] = False,
) -> None:
    """A build system for a job search: one truthful, job-specific PDF for each tracker note."""
    context.obj = workspace


@app.command()
def init(
    context: typer.Context,
    directory: Annotated[Path | None, typer.Argument(help="By default the workspace.", show_default=False)] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Make a workspace. An empty folder gets the sample; nothing is ever overwritten."""
    _show(_perform(_root(context, directory or workspace), "init_workspace", {}), as_json, present.init)


@app.command()
def build(
    context: typer.Context,
    trackers: Trackers = None,
    force: Annotated[bool, typer.Option("--force", help="Write sources anew, even edited or sent ones.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Build again whenever a file changes.")] = False,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Build the resumes that are stale. Exits 1 if one failed, after the rest are built."""
    root = _root(context, workspace)
    items = {"items": [{"tracker_path": path} for path in _paths(root, trackers)]} if trackers else {}

    def once(force: bool) -> dict[str, Any]:
        return _perform(root, "career_tailor" if trackers else "build_all", {**items, "force": force}, quiet=watch)

    if watch:
        from tailor.cli.watch import build_on_change

        build_on_change(root, once, force, lambda reply: _print(reply, as_json, present.build, indent=None))
    else:
        reply = once(force)
        _show(reply, as_json, present.build, failed=bool(reply.get("failed_count")))


@app.command()
def status(
    context: typer.Context, trackers: Trackers = None, workspace: Folder = None, as_json: AsJson = False
) -> None:
    """Show what is stale and why."""
    root = _root(context, workspace)
    _show(_perform(root, "get_build_status", {"tracker_paths": _paths(root, trackers)}), as_json, present.status)


@app.command()
def finalize(
    context: typer.Context,
    trackers: Annotated[list[str], typer.Argument(help="Tracker notes.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check, and write nothing.")] = False,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Set trackers whose PDF is current to Resume Written."""
    root = _root(context, workspace)
    request = {"items": [{"tracker_path": path} for path in _paths(root, trackers)], "dry_run": dry_run}
    reply = _perform(root, "finalize_resume_batch", request)
    _show(reply, as_json, present.finalize, failed=bool(reply.get("failed_count")))


@app.command()
def doctor(context: typer.Context, workspace: Folder = None, as_json: AsJson = False) -> None:
    """Check that this machine and this workspace can build."""
    reply = _perform(_root(context, workspace), "doctor", {})
    _show(reply, as_json, present.doctor, failed=not reply.get("ok"))


@app.command()
def call(
    context: typer.Context,
    operation: Annotated[str, typer.Argument(help="An operation's name, such as career_tailor.")],
    request: Annotated[str, typer.Argument(help="The request as JSON, or - to read it from standard input.")] = "{}",
    workspace: Folder = None,
) -> None:
    """Call any operation and print its reply as JSON. Exits 2 on a top-level error."""
    try:
        reply = _perform(_root(context, workspace), operation, _parsed(request), quiet=True)
    except TailorError as error:
        reply = error.as_reply()
    _show(reply, True, print)


@app.command()
def mcp(context: typer.Context, workspace: Folder = None) -> None:
    """Serve the operations to an MCP host, over standard input and output."""
    from tailor.mcp.server import serve_stdio

    serve_stdio(_root(context, workspace))


def main() -> None:
    terminal.prepare()
    app(prog_name="tailor")


def _root(context: typer.Context, workspace: Path | None) -> Path:
    return workspace_root(workspace or context.obj)


def _paths(root: Path, typed: list[str] | None) -> list[str]:
    """A path that the shell completed is relative to the current folder, which may not be the workspace."""
    return [
        path if (root / path).exists() or not Path(path).exists() else str(Path(path).resolve()) for path in typed or []
    ]


def _parsed(request: str) -> object:
    data = sys.stdin.buffer.read(_MAX_REQUEST_BYTES + 1) if request == "-" else request.encode("utf-8", "replace")
    if len(data) > _MAX_REQUEST_BYTES:
        raise invalid(f"The request is larger than the limit of {size_in_words(_MAX_REQUEST_BYTES)}.")
    try:
        return json.loads(decode(data, "The request").text)
    except (ValueError, RecursionError) as error:
        raise invalid(f"The request is not valid JSON: {error}.") from None


def _perform(root: Path, operation: str, request: object, *, quiet: bool = False) -> dict[str, Any]:
    from tailor.operations.base import Call
    from tailor.operations.registry import perform

    lines = terminal.ProgressLines()
    return perform(operation, request, Call(root) if quiet else Call(root, progress=lines.show, waiting=lines.waiting))


def _print(reply: dict[str, Any], as_json: bool, show: Callable[[Any], None], indent: int | None = 2) -> None:
    if as_json:
        print(json.dumps(reply, indent=indent))
    elif "error" in reply:
        print(f"{reply['error']['code']}: {reply['error']['message']}", file=sys.stderr)
    else:
        show(reply)
    sys.stdout.flush()


def _show(reply: dict[str, Any], as_json: bool, show: Callable[[Any], None], *, failed: bool = False) -> None:
    _print(reply, as_json, show)
    raise typer.Exit(2 if "error" in reply else int(failed))
