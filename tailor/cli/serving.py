"""The subcommands for the two servers, and for who may use them."""

import json
import sys
import threading
import webbrowser
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import typer

from tailor.cli.shell import Shell, WorkspaceOption, subcommand
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import Workspace

commands = typer.Typer()

ToolsOption = Annotated[
    list[str] | None, typer.Option("--tools", help="The tools to list: default, all, or groups, as in default,trees.")
]
HostOption = Annotated[
    str | None,
    typer.Option(
        "--config",
        metavar="HOST",
        help="Only print the entry for claude-desktop, claude-code, cursor, vscode, codex or gemini-cli.",
    ),
]


@commands.command()
def mcp(
    context: typer.Context, tools: ToolsOption = None, config: HostOption = None, workspace: WorkspaceOption = None
) -> None:
    """Serve the operations to an MCP host, over standard input and output."""
    shell = Shell.of(context, workspace, as_json=False)
    with shell.failing_clearly():
        if config is None:
            _serve_stdio(shell.root, tools or ())
        else:
            _print_host_entry(config, shell.root, tools or ())


def _serve_stdio(root: Path, tools: Sequence[str]) -> None:
    from tailor.mcp.server import serve_stdio
    from tailor.operations.base import Call
    from tailor.operations.tool_sets import choose_operations
    from tailor.pipeline.worker import background_worker

    with background_worker(Call(root)):
        serve_stdio(root, choose_operations(tools))


def _print_host_entry(name: str, root: Path, tools: Sequence[str]) -> None:
    from tailor.mcp.host_entries import entry_for, host_named
    from tailor.operations.tool_sets import choose_operations

    host = host_named(name)
    choose_operations(tools)  # A mistake is named now, and not in the host's log.
    Workspace.open(root)
    print(entry_for(host, root, tools), flush=True)
    _print_to_stderr(f"Add this to {host.file}, and restart the host. It serves the workspace {root}.")


@subcommand(commands)
def serve(
    shell: Shell,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8727,
    host: Annotated[str, typer.Option(help="An address beyond loopback lets other machines connect.")] = "127.0.0.1",
    public_url: Annotated[str | None, typer.Option(help="The address of a TLS proxy that stands in front.")] = None,
    tools: ToolsOption = None,
    new_token: Annotated[bool, typer.Option("--new-token", help="Make the earlier token void.")] = False,
    no_open: Annotated[bool, typer.Option("--no-open", help="Open no browser.")] = False,
) -> None:
    """Serve the dashboard and MCP over HTTP, and work off model requests."""
    from tailor.operations.base import Call
    from tailor.operations.tool_sets import choose_operations
    from tailor.web import access, server
    from tailor.web.address import ServerAddress, public_origin

    root = shell.root

    def announce(address: ServerAddress) -> None:
        origin = address.public or address.direct
        with suppress(TailorError):
            access.load_secrets(root, address=origin)  # `tailor links` prints this address later.
        if not address.is_local:
            advice = "Beyond a network you trust, put TLS in front."
            _print_to_stderr(f"warning: Other machines can connect, over plain HTTP. {advice}")
        _print_links({**secrets.links_at(origin), "tools": len(listed_tools)}, shell.as_json)
        if not shell.as_json:
            print("Whoever has a link can use it. Press Ctrl-C to stop.", flush=True)
        if not no_open:
            edit_url = secrets.links_at(address.direct)["edit_url"]
            threading.Thread(target=webbrowser.open, args=[edit_url], daemon=True).start()

    with shell.failing_clearly(), suppress(KeyboardInterrupt):
        Workspace.open(root)
        listed_tools = choose_operations(tools or ())
        address = ServerAddress(host.strip("[] ") or "127.0.0.1", port, public_origin(public_url) if public_url else "")
        try:
            secrets, _ = access.load_secrets(root, renew=["token"] if new_token else [])
        except TailorError as error:
            _print_to_stderr(f"warning: {error.message} The links and the token hold only until this server stops.")
            secrets = access.Secrets.generate(kept={})
        site = server.Site(Call(root), access.SecretsFile(root, secrets), listed_tools)
        server.serve(site, address, announce)


@subcommand(commands)
def links(shell: Shell) -> None:
    """Print the workspace's links and token."""
    _renew_and_print_links(shell, renew=())


@subcommand(commands)
def revoke(
    shell: Shell,
    which: Annotated[Literal["view", "edit", "token", "all"], typer.Argument(help="`edit` ends the view link too.")],
) -> None:
    """End a link or the token, also on a server that is running, and print the new ones."""
    revoked = {"edit": ["edit", "view"], "all": ["edit", "view", "token"]}.get(which, [which])
    _renew_and_print_links(shell, renew=revoked)


def _renew_and_print_links(shell: Shell, renew: Sequence[str]) -> None:
    from tailor.web.access import load_secrets

    with shell.failing_clearly():
        Workspace.open(shell.root)
        secrets, address = load_secrets(shell.root, renew)
        _print_links(secrets.links_at(address or "http://127.0.0.1:8727"), shell.as_json)


def _print_links(links: Mapping[str, object], as_json: bool) -> None:
    lines = "To edit:  {edit_url}\nTo look:  {view_url}\nMCP:      {mcp_url}\nHeader:   Authorization: Bearer {token}"
    print(json.dumps(links) if as_json else lines.format_map(links), flush=True)


def _print_to_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
