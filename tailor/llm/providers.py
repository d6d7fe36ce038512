"""The providers, in the order in which they are tried.

They belong to the user, not to a workspace, so that someone else's folder cannot send keys or a career elsewhere.
"""

import ipaddress
from typing import Literal
from urllib.parse import urlsplit

import msgspec

from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.storage.private import PrivateFile, read_private_file

FILE_NAME = "providers.json"
MOST_PROVIDERS = 20

ProviderKind = Literal["openai", "anthropic", "google"]

_ADDRESSES: dict[ProviderKind, str] = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "google": "https://generativelanguage.googleapis.com",
}
_VARIABLES: dict[ProviderKind, tuple[str, ...]] = {
    "openai": ("OPENAI_API_KEY",),
    "anthropic": ("ANTHROPIC_API_KEY",),
    "google": ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
}


class Provider(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    kind: ProviderKind
    model: str
    base_url: str = ""
    """Empty means the vendor's own address."""
    key_env: str = ""
    timeout: float = 120

    @property
    def origin(self) -> str:
        return f"{self.name}:{self.model}"

    @property
    def address(self) -> str:
        return self.base_url or _ADDRESSES[self.kind]

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables that may hold its keys. A vendor's usual variables are sent only to that vendor."""
        if self.key_env:
            return (self.key_env,)
        return () if self.base_url else _VARIABLES[self.kind]

    @property
    def is_safe_for_keys(self) -> bool:
        """Whether the connection is encrypted or stays on this machine."""
        parts = urlsplit(self.address)
        if parts.scheme == "https" or parts.hostname == "localhost":
            return True
        try:
            return ipaddress.ip_address(parts.hostname or "").is_loopback
        except ValueError:
            return False


class Providers(PrivateFile):
    providers: list[Provider] = []  # noqa: RUF012


def load_providers() -> list[Provider]:
    return read_private_file(FILE_NAME, Providers).providers


def find_provider(name: str, providers: list[Provider]) -> Provider:
    if found := next((one for one in providers if one.name == name), None):
        return found
    known = ", ".join(provider.name for provider in providers) or "none yet"
    raise invalid(Notice("no_such_provider", f"There is no provider `{name}`. There are: {known}.", name=name))


def validate_address(typed: str) -> str:
    """The error never quotes the address, because people paste keys into addresses."""
    try:
        parts = urlsplit(typed.strip())
        is_plain = parts.port != 0 and not (parts.username or parts.password or parts.query or parts.fragment)
    except ValueError:
        is_plain = False
    if not (is_plain and parts.scheme in ("http", "https") and parts.hostname):
        raise invalid(
            Notice(
                "provider_address_unusable",
                "`base_url` must be an address such as http://localhost:11434/v1, with no key or password in it.",
            )
        )
    return parts.geturl().rstrip("/")
