"""Tokens that a caller hands back unchanged. The key is in `.tailor/`, so that any process can check one."""

import base64
import hmac
import json
import os
import secrets
from contextlib import suppress
from typing import Any

from tailor.workspace.cache import cache_folder, discard
from tailor.workspace.errors import cannot_write
from tailor.workspace.folder import CACHE, Workspace
from tailor.workspace.locks import write_lock

_VERSION = "1"
_KEY_BYTES = 32


def signed(workspace: Workspace, scope: str, value: object) -> str:
    payload = _encoded(json.dumps(value, separators=(",", ":")).encode())
    return f"{_VERSION}.{payload}.{_signature(workspace, scope, payload)}"


def verified(workspace: Workspace, scope: str, token: str) -> Any:
    """The value that was signed for this scope, or None."""
    version, payload, signature = [*token.split(".", 2), "", ""][:3]
    if (
        version != _VERSION
        or not token.isascii()
        or not hmac.compare_digest(signature, _signature(workspace, scope, payload))
    ):
        return None
    return json.loads(base64.urlsafe_b64decode(payload + "=="))


def _signature(workspace: Workspace, scope: str, payload: str) -> str:
    return _encoded(hmac.digest(_key(workspace), f"{scope}\0{payload}".encode("utf-8", "replace"), "sha256"))


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _key(workspace: Workspace) -> bytes:
    path = cache_folder(workspace) / "signing.key"

    def stored() -> bytes | None:
        with suppress(OSError):
            return key if len(key := path.read_bytes()) == _KEY_BYTES else None
        return None

    if key := stored():
        return key
    with write_lock(workspace):
        if not (key := stored()):
            discard(path)
            try:
                with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    file.write(key := secrets.token_bytes(_KEY_BYTES))
            except OSError as error:
                raise cannot_write(f"{CACHE}/", error) from None
    return key
