"""The subcommands that stay running: the two servers."""

import json
import sys
from contextlib import suppress
from typing import Annotated

import typer

from tailor.cli.calling import AsJson, Folder, failing_clearly, root_of
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import Workspace

commands = typer.Typer()

Tools = Annotated[
    list[str] | None,
    typer.Option(
        "--tools", help="The tools to list: default, all, or groups, as in default,trees.", show_default=False
    ),
]


@commands.command()
def mcp(context: typer.Context, tools: Tools = None, workspace: Folder = None) -> None:
    """Serve the operations to an MCP host, over standard input and output."""
    from tailor.mcp.server import serve_stdio
    from tailor.operations.base import Call
    from tailor.operations.groups import chosen
    from tailor.pipeline.worker import working

    root = root_of(context, workspace)
    with failing_clearly(False), working(Call(root)):
        serve_stdio(root, chosen(tools or ()))


@commands.command()
def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8727,
    tools: Tools = None,
    new_token: Annotated[bool, typer.Option("--new-token", help="Make the earlier token void.")] = False,
    no_open: Annotated[bool, typer.Option("--no-open", help="Open no browser.")] = False,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Serve MCP over HTTP, on this machine only, and work off model requests."""
    from tailor.operations.groups import chosen
    from tailor.web import access, server

    root = root_of(context, workspace)

    def listening(address: str) -> None:
        if as_json:
            print(json.dumps({"mcp_url": f"{address}/mcp", "token": token, "tools": len(listed)}), flush=True)
        else:
            print(f"MCP:    {address}/mcp\nHeader: Authorization: Bearer {token}\nPress Ctrl-C to stop.", flush=True)

    with failing_clearly(as_json), suppress(KeyboardInterrupt):
        Workspace.open(root)
        listed = chosen(tools or ())
        try:
            token = access.token_of(root, renew=new_token)
        except TailorError as error:
            print(f"warning: {error.message} The token holds only until this server stops.", file=sys.stderr)
            token = access.new_secret()
        server.serve(server.Site(root, token, listed), port, listening)
