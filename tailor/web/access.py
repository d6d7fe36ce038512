"""A workspace's bearer token. It outlasts the server, so that an MCP host is set up once."""

import secrets
from pathlib import Path

from tailor.workspace.digests import digest_of
from tailor.workspace.private import Private, changing_private

_FILE_NAME = "servers.json"


class _Servers(Private):
    tokens: dict[str, str] = {}  # noqa: RUF012
    """By a digest of the workspace's path."""


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def token_of(root: Path, *, renew: bool) -> str:
    key = digest_of(str(root))
    with changing_private(_FILE_NAME, _Servers) as servers:
        if renew or key not in servers.tokens:
            servers.tokens[key] = new_secret()
        return servers.tokens[key]
