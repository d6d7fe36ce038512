"""The chain of model providers, and their keys. No reply holds any part of a key."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tailor.llm import health
from tailor.llm.cascade import AllProvidersFailed, Cascade, Prompt
from tailor.llm.failures import has_llm_extra
from tailor.llm.keys import MOST_KEYS, KeyStore, keys_of, store_keys, stored_keys
from tailor.llm.masking import Mask
from tailor.llm.providers import (
    FILE_NAME,
    MOST_PROVIDERS,
    Provider,
    ProviderKind,
    Providers,
    find_provider,
    load_providers,
    validate_address,
)
from tailor.operations.base import Call, Reply, Request, Retriable, Warnings
from tailor.operations.journalling import first_time
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice, NoticeText, in_plain_words, reworded
from tailor.workspace.storage.private import CONFIG_DIR_VARIABLE, edit_private_file, private_folder

ProviderName = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_.-]{0,39}$")]

_KINDS_BY_NAME: dict[str, ProviderKind] = {
    "openai": "openai",
    "anthropic": "anthropic",
    "claude": "anthropic",
    "google": "google",
    "gemini": "google",
}


class KeyState(Reply):
    mark: str
    """A digest that names the key in the log."""
    store: KeyStore


class ProviderState(Reply):
    name: str
    kind: ProviderKind
    model: str
    address: str
    timeout: float
    keys: list[KeyState]


class LoggedCall(Reply):
    time: str
    origin: str
    key: str | None
    outcome: str
    seconds: float
    rests_until: str | None


class ListProvidersRequest(Request):
    log: Annotated[int, Field(ge=0, le=200)] | None = None
    """How many calls to list. By default 10."""


class ProvidersReply(Reply):
    providers: list[ProviderState]
    """In the order in which they are tried."""
    log: list[LoggedCall]
    """The health log, the latest first."""
    warnings: Warnings


def list_providers(call: Call, request: ListProvidersRequest) -> ProvidersReply:
    """List the person's model providers and their health log. Use it when a model request fails."""

    def format_time(time: float) -> str:
        return datetime.fromtimestamp(time, call.clock().tzinfo).isoformat(timespec="seconds")

    providers = [
        ProviderState(
            name=one.name,
            kind=one.kind,
            model=one.model,
            address=one.address,
            timeout=one.timeout,
            keys=[KeyState(mark=key.mark, store=key.store) for key in keys_of(one)],
        )
        for one in load_providers()
    ]
    log = [
        LoggedCall(
            time=format_time(one.time),
            origin=f"{one.provider}:{one.model}",
            key=one.key or None,
            outcome=one.outcome,
            seconds=one.seconds,
            rests_until=format_time(one.rests_until) if one.rests_until else None,
        )
        for one in health.latest_attempts(limit=10 if request.log is None else request.log)
    ]
    warnings: list[str] = (
        []
        if has_llm_extra()
        else [Notice("models_not_installed", 'Models need the `llm` extra: `pip install ".[llm]"`, in the clone.')]
    )
    return ProvidersReply(providers=providers, log=log, warnings=warnings)


class SetProviderRequest(Retriable):
    name: ProviderName
    kind: ProviderKind | None = None
    """`openai` is also for Ollama, llama.cpp and other compatible servers. By default it follows from the name."""
    model: Annotated[str, Field(pattern=r"^\w[\w.:/@+-]{0,199}$")] | None = None
    base_url: Annotated[str, Field(max_length=500)] | None = None
    """Empty means the vendor's own address. A new address gets none of the old keys. It cannot be set over HTTP."""
    key_env: Annotated[str, Field(pattern=r"^(?:[A-Z][A-Z0-9_]{0,79})?$")] | None = None
    """A variable that holds its keys. Only a person can set it, in the shell."""
    timeout: Annotated[float, Field(gt=0, le=1800)] | None = None
    position: Annotated[int, Field(ge=0)] | None = None
    """Its place in the chain, from 0. A new one comes last."""
    remove: bool | None = None
    """Remove the provider and its stored keys."""


def set_provider(call: Call, request: SetProviderRequest) -> ProvidersReply:
    """Add, change, move or remove a model provider, on the person's word. It holds for all their workspaces."""
    if call.confined and request.base_url is not None:
        raise invalid(
            Notice(
                "provider_address_needs_terminal",
                "A provider's address cannot be set over HTTP. Run `tailor provider set` in a shell.",
            )
        )
    if request.key_env and (call.confined or call.actor.kind != "human"):
        raise invalid("Only a person can name a variable to send. Run `tailor provider set --key-env` in a shell.")
    with first_time(call, request, "set_provider") as is_new:
        if is_new:
            _change_chain(request)
    return list_providers(call, ListProvidersRequest(log=0))


def _change_chain(request: SetProviderRequest) -> None:
    with edit_private_file(FILE_NAME, Providers) as file:
        if request.remove:
            old = find_provider(request.name, file.providers)
            file.providers.remove(old)
            store_keys(old, [])
        else:
            _put_in_chain(file.providers, request)


def _put_in_chain(chain: list[Provider], request: SetProviderRequest) -> None:
    old = next((provider for provider in chain if provider.name == request.name), None)
    place = chain.index(old) if old else len(chain)
    new = _requested_provider(old, request)
    if old:
        chain.remove(old)
        if new.address != old.address:
            store_keys(old, [])
    if len(chain) >= MOST_PROVIDERS:
        raise invalid(in_plain_words(f"There are {MOST_PROVIDERS} providers already, which is the limit. Remove one."))
    chain.insert(place if request.position is None else request.position, new)


def _requested_provider(old: Provider | None, request: SetProviderRequest) -> Provider:
    base = old or Provider(request.name, _KINDS_BY_NAME.get(request.name, "openai"), model="")
    new = Provider(request.name, request.kind or base.kind, request.model or base.model, base.base_url)
    if not new.model:
        raise invalid(Notice("provider_needs_model", "A new provider needs a `model`."))
    new.timeout = request.timeout or base.timeout
    if request.base_url is not None:
        new.base_url = validate_address(request.base_url) if request.base_url else ""
    if not (old or request.kind or new.base_url or request.name in _KINDS_BY_NAME):
        raise invalid(
            Notice(
                "provider_address_needs_terminal",
                f"Give `{request.name}` a `base_url`, such as http://localhost:11434/v1, or a `kind`.",
            )
        )
    if request.key_env is not None:
        new.key_env = request.key_env
    elif new.address == base.address:
        new.key_env = base.key_env
    return new


class KeyRequest(Request):
    name: ProviderName
    key: Annotated[str, Field(pattern=r"^\s*[!-~]{8,1000}\s*$")] | None = None
    """The key to add. It is better that the person types it into `tailor provider key`."""
    clear: bool | None = None
    """First drop the keys that are stored."""


def set_provider_key(call: Call, request: KeyRequest) -> ProvidersReply:
    """Store a further key for a provider, in the system's keyring or a private file. It can never be read back."""
    provider = find_provider(request.name, load_providers())
    if not (request.key or request.clear):
        raise invalid("Give a `key`, or `clear`.")
    if request.key and not provider.is_safe_for_keys:
        raise invalid(
            Notice(
                "key_would_travel_in_clear",
                f"`{provider.name}` is reached by plain HTTP beyond this machine, so it gets no key. Use https.",
            )
        )
    if request.key and private_folder().is_relative_to(call.root) and call.root != call.root.home():
        raise invalid(
            Notice(
                "keys_would_be_in_workspace",
                f"Keys are kept outside the workspace. Point {CONFIG_DIR_VARIABLE} to a folder that is.",
            )
        )
    secrets = [] if request.clear else [key.secret for key in stored_keys(provider)]
    if request.key:
        secrets.append(request.key.strip())
    secrets = list(dict.fromkeys(secrets))
    if len(secrets) > MOST_KEYS:
        raise invalid(in_plain_words(f"`{provider.name}` has {MOST_KEYS} keys already, which is the limit."))
    store_keys(provider, secrets)
    return list_providers(call, ListProvidersRequest(log=0))


class CheckProviderRequest(Request):
    name: ProviderName


class ProviderCheck(Reply):
    origin: str
    ok: bool
    detail: NoticeText


class _Ready(BaseModel):
    answer: Literal["ready"]


def check_provider(call: Call, request: CheckProviderRequest) -> ProviderCheck:
    """Make one tiny call to a provider, to see whether its address, key and model work."""
    provider = find_provider(request.name, load_providers())
    question = Prompt('Answer "ready".', {"question": "Are you ready?"}, _Ready, lambda answer: None)
    try:
        Cascade([provider], Mask(), lambda: call.clock().timestamp(), call.cancel).ask(question)
    except AllProvidersFailed as error:
        return ProviderCheck(origin=provider.origin, ok=False, detail=reworded(error.message, "; ".join(error.causes)))
    return ProviderCheck(
        origin=provider.origin, ok=True, detail=Notice("provider_works", "it answered in the form that was asked for")
    )
