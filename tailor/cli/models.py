"""The subcommands for model providers and their requests."""

import sys
from contextlib import suppress
from getpass import getpass
from typing import Annotated

import typer

from tailor.cli import present
from tailor.cli.present import JsonReply
from tailor.cli.shell import (
    JsonOption,
    LanguageOption,
    ProfileOption,
    Shell,
    subcommand,
)

commands = typer.Typer()
providers = typer.Typer(help="Your model providers and their keys. With no command, list them.")
commands.add_typer(providers, name="provider")

ProviderArgument = Annotated[str, typer.Argument(help="Your name for it, such as openai or local.")]


@providers.callback(invoke_without_command=True)
def _list(context: typer.Context, as_json: JsonOption = False) -> None:
    if not context.invoked_subcommand:
        Shell.of(context, None, as_json).run("list_providers", {}, _show_providers)


@subcommand(providers, "set", workspace_option=False)
def _set(
    shell: Shell,
    name: ProviderArgument,
    model: str | None = None,
    kind: Annotated[str | None, typer.Option(help="openai (also Ollama and llama.cpp), anthropic or google.")] = None,
    base_url: Annotated[str | None, typer.Option(help="As in http://localhost:11434/v1.")] = None,
    key_env: Annotated[str | None, typer.Option(help="A variable that holds its keys.")] = None,
    timeout: Annotated[float | None, typer.Option(help="In seconds.")] = None,
    position: Annotated[int | None, typer.Option(help="Its place in the chain, from 0.")] = None,
) -> None:
    """Add or change a provider."""
    request = {"name": name, "model": model, "kind": kind, "base_url": base_url, "key_env": key_env, "timeout": timeout}
    shell.run("set_provider", {**request, "position": position}, _show_providers)


@subcommand(providers, workspace_option=False)
def remove(shell: Shell, name: ProviderArgument) -> None:
    """Remove a provider and its stored keys."""
    shell.run("set_provider", {"name": name, "remove": True}, _show_providers)


@subcommand(providers, workspace_option=False)
def key(
    shell: Shell,
    name: ProviderArgument,
    clear: Annotated[bool, typer.Option("--clear", help="Drop its stored keys instead.")] = False,
) -> None:
    """Add a key. It is asked for, or read from standard input, so that no shell history has it."""
    new_key = None
    if not clear:
        new_key = getpass("Key: ") if sys.stdin.isatty() else shell.standard_input()
    shell.run("set_provider_key", {"name": name, "key": new_key, "clear": clear}, _show_providers)


@subcommand(providers, workspace_option=False)
def check(shell: Shell, name: ProviderArgument) -> None:
    """Make one tiny call to a provider."""
    reply = shell.call("check_provider", {"name": name})
    shell.finish(reply, _show_check, failed=not reply.get("ok"))


@subcommand(commands)
def ask(
    shell: Shell,
    stage: Annotated[
        str,
        typer.Argument(
            help="extract, estimate_pay, evaluate, evidence, tailor, letter, translate, structure_cv or mend_cv."
        ),
    ],
    trackers: Annotated[list[str] | None, typer.Argument(help="Jobs' ids or tracker notes.")] = None,
    language: LanguageOption = None,
    again: Annotated[bool, typer.Option("--again", help="Even if the same request has succeeded.")] = False,
    profile_id: ProfileOption = None,
) -> None:
    """Have your model providers do one stage, and wait for it."""
    paths = shell.tracker_paths(trackers) or None
    request = {"stage": stage.replace("-", "_"), "language": language, "again": again, "profile_id": profile_id}
    reply = shell.call("request_model", {**request, "tracker_paths": paths})
    if ids := [one["request_id"] for one in reply.get("requests", ()) if one["request_id"]]:
        _run_worker(shell, watch=False)
        states = iter(shell.call("get_model_requests", {"request_ids": ids}).get("requests", ()))
        reply["requests"] = [next(states, one) if one["request_id"] else one for one in reply["requests"]]
    _finish_with_requests(shell, reply)


@subcommand(commands)
def work(shell: Shell, watch: Annotated[bool, typer.Option("--watch", help="Go on waiting for more.")] = False) -> None:
    """Work off the model requests that are open. Exits 1 if one failed."""
    ended = _run_worker(shell, watch=watch)[-1000:]
    reply = shell.call("get_model_requests", {"request_ids": ended}) if ended else {"requests": []}
    _finish_with_requests(shell, reply)


@subcommand(commands)
def requests(shell: Shell, cancel: Annotated[str | None, typer.Option(help="A request's id, or all.")] = None) -> None:
    """Show the latest model requests, or cancel one."""
    if cancel:
        shell.run("cancel_model_requests", {"request_id": None if cancel == "all" else cancel}, _show_requests)
    else:
        shell.run("get_model_requests", {}, _show_requests)


def _run_worker(shell: Shell, *, watch: bool) -> list[str]:
    """Returns the ids of the requests that ended."""
    from tailor.operations.base import Call
    from tailor.pipeline.worker import Worker

    ended: list[str] = []

    def report_end(request_id: str) -> None:
        ended.append(request_id)
        print(f"[{len(ended)}] request {request_id} has ended", file=sys.stderr, flush=True)

    worker = Worker(Call(shell.root), report_end)
    with shell.failing_clearly():
        if watch:
            with suppress(KeyboardInterrupt):
                worker.watch()
        else:
            worker.drain()
    return ended


def _finish_with_requests(shell: Shell, reply: JsonReply) -> None:
    shell.finish(reply, _show_requests, failed=any(one["state"] == "failed" for one in reply.get("requests", ())))


def _show_check(reply: JsonReply) -> None:
    print(f"{'ok' if reply['ok'] else 'failed'}: {reply['detail']}")


def _show_requests(reply: JsonReply) -> None:
    for request in reply["requests"]:
        origins = f" by {', '.join(request['origins'])}" if request["origins"] else ""
        request_id = f" [{request['request_id']}]" if request["request_id"] else ""
        print(f"{request['state']}{origins}: {request['stage']} of {request['subject']}{request_id}")
        if detail := request["error"] or request["summary"]:
            print(f"  {detail}")
        present.warnings(request["warnings"])
    if not reply["requests"]:
        print("There are no such requests.")


def _show_providers(reply: JsonReply) -> None:
    def keys(provider: JsonReply) -> str:
        return ", ".join(f"{one['mark']} ({one['store']})" for one in provider["keys"]) or "none"

    rows = [(one["name"], one["kind"], one["model"], one["address"], keys(one)) for one in reply["providers"]]
    advice = "No provider is set, and none is needed. `tailor provider set --help` says how to add one."
    present.table(("Name", "Kind", "Model", "Address", "Keys"), rows, if_empty=advice)
    log = [
        (one["time"][:19], one["origin"], one["key"] or "", one["outcome"], f"{one['seconds']} s")
        for one in reply["log"]
    ]
    if log:
        print()
        present.table(("When", "Model", "Key", "Outcome", "Took"), log)
    present.warnings(reply["warnings"])
