"""The subcommands that bring jobs in, rank them and track them."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from tailor.cli import present_jobs as present
from tailor.cli.asking import call_or_refuse
from tailor.cli.shell import JobArgument, Shell, subcommand

commands = typer.Typer()

# The name of a file that `add` can read. An address that ends the same way does not match.
_FILE_NAME = re.compile(r"^(?!\w\w+:|www\.).*\.(?:html?|txt|md|pdf|[ct]sv|jsonl?|db)$")


@subcommand(commands)
def add(
    shell: Shell,
    source: Annotated[str | None, typer.Argument(help="A link, a file, or - for standard input.")] = None,
    company: str | None = None,
    position: str | None = None,
    location: str | None = None,
    url: Annotated[str | None, typer.Option(help="Where a text or a file is from.")] = None,
    fetch: Annotated[bool, typer.Option("--fetch", help="Fetch the links of a list.")] = False,
) -> None:
    """Add a job from a link, a saved page, a text or its fields; or many, from CSV, JSON, links or a jobs.db."""
    fields = {"company": company, "position": position, "location": location, "url": url}
    operation, request = _import_request(shell, source, fields, fetch)
    reply = shell.call(operation, request)
    if "job" in reply and sys.stdin.isatty() and not shell.as_json:
        reply = _with_guesses_asked_about(shell, reply)
    show = present.imported if operation == "import_jobs" else present.added
    shell.finish(reply, show, failed=bool(reply.get("failed_count")))


def _with_guesses_asked_about(shell: Shell, reply: dict[str, Any]) -> dict[str, Any]:
    job, answers = reply["job"], dict[str, str]()
    with suppress(EOFError, KeyboardInterrupt):
        for name, word in (("company", "employer"), ("position", "title")):
            if guess := job[f"{name}_guess"]:
                typed = input(
                    f'Is the {word} "{guess}"? Press Enter if so, or type the right one, or - to skip: '
                ).strip()
                answers |= {} if typed == "-" else {name: typed or guess}
    if not answers:
        return reply
    request = {"tracker_path": job["tracker_path"], "expected_revision": job["revision"], **answers}
    warnings = [one for one in reply["warnings"] if not any(one.startswith(f"The {name} may be") for name in answers)]
    updated = call_or_refuse(shell, "update_job", request)
    return reply | {"job": updated["job"], "warnings": warnings} if updated else reply


def _import_request(
    shell: Shell, source: str | None, fields: dict[str, Any], fetch: bool
) -> tuple[str, dict[str, Any]]:
    """Choose the operation that can read the source, and make its request."""
    from tailor.jobs.importing.tables import holds_many_jobs

    if source is None:
        return "add_job", fields
    if source == "-":
        text = shell.standard_input()
        words = text.split()
        if not words or any("://" not in word for word in words):
            return "add_job_from_text", {**fields, "text": text}
        if len(words) == 1:
            return "add_job_from_link", {**fields, "url": words[0]}
        return "import_jobs", {"links": words, "fetch": fetch}
    path = shell.file_path(source) or ""
    if not os.path.exists(shell.root / path) and not _FILE_NAME.search(source):
        return "add_job_from_link", {**fields, "url": source}
    if holds_many_jobs(shell.root / path):
        return "import_jobs", {"path": path, "fetch": fetch}
    return "add_job_from_file", {**fields, "path": path}


@subcommand(commands)
def jobs(
    shell: Shell,
    words: Annotated[list[str] | None, typer.Argument(help="Search for these.")] = None,
    status: Annotated[list[str] | None, typer.Option(help="Only in this status; repeatable.")] = None,
    limit: Annotated[int, typer.Option(help="How many to show, at most 100.")] = 50,
) -> None:
    """Show the jobs, ranked by your own score."""
    if words:
        shell.run("search_jobs", {"query": " ".join(words), "limit": limit}, present.search_results)
    else:
        shell.run("list_jobs", {"sort": "score", "statuses": status, "limit": limit}, present.ranking)


@subcommand(commands)
def match(shell: Shell, job: JobArgument) -> None:
    """Show how you fit a job: each requirement beside your evidence."""
    shell.run("analyze_job_match", _job_field(shell, job), present.match_report)


@subcommand(commands)
def score(shell: Shell, job: JobArgument) -> None:
    """Show your own score for a job, criterion by criterion."""
    shell.run("evaluate_job", _job_field(shell, job), present.score)


@subcommand(commands)
def mark(shell: Shell, job: JobArgument, status: Annotated[list[str], typer.Argument(help="Such as Applied.")]) -> None:
    """Set a job's status."""
    request = {**_job_field(shell, job), "target_status": " ".join(status)}
    shell.run("update_tracker_status", request, present.new_status)


@subcommand(commands)
def note(shell: Shell, job: JobArgument, text: str) -> None:
    """Add a dated line to a job's notes."""
    shell.run("add_job_note", {**_job_field(shell, job), "text": text}, present.new_note)


@subcommand(commands)
def today(shell: Shell, days: Annotated[int, typer.Option(help="Also what falls due in so many days.")] = 0) -> None:
    """Show the follow-ups that are due."""
    shell.run("get_follow_ups", {"days_ahead": days}, present.follow_ups)


@subcommand(commands)
def export(
    shell: Shell,
    file: Annotated[Path, typer.Argument(help="It ends in .csv or .xlsx.")] = Path("jobs.csv"),
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write all jobs to a spreadsheet."""
    shell.run("export_jobs", {"path": str(file.expanduser().absolute()), "overwrite": force}, present.exported)


@subcommand(commands)
def scan(
    shell: Shell,
    provider: Annotated[str | None, typer.Argument(help="A board's link, arbeitnow, or a name such as lever.")] = None,
    board: Annotated[str | None, typer.Argument(help="The company's name in its board's address.")] = None,
    query: str | None = None,
    location: str | None = None,
    everything: Annotated[bool, typer.Option("--all", help="Leave your preferences aside.")] = False,
    seen: Annotated[bool, typer.Option("--seen", help="Also show what an earlier scan showed.")] = False,
) -> None:
    """Show what is new at the employers that you watch, or look through one board. `tailor add LINK` adds a job."""
    request: dict[str, Any] = {"query": query, "location": location}
    if provider is None:
        given = {key: value for key, value in request.items() if value}
        shell.run("scan_watchlist", given | {"use_preferences": not everything, "include_seen": seen}, present.watched)
    elif provider == "arbeitnow":
        shell.run("scan_arbeitnow_jobs", request, present.scanned)
    else:
        request |= {"url": provider} if "." in provider else {"provider": provider, "board": board}
        shell.run("scan_company_board", request | {"use_preferences": not everything}, present.scanned)


@subcommand(commands)
def watch(
    shell: Shell,
    link: Annotated[str | None, typer.Argument(help="The employer's board or careers page, or a job on it.")] = None,
    name: Annotated[str | None, typer.Option(help="The employer's name.")] = None,
    stop: Annotated[bool, typer.Option("--stop", help="Stop watching it.")] = False,
) -> None:
    """Watch an employer, so that `tailor scan` shows its new jobs. With no link, list those that you watch."""
    if link:
        shell.run("watch_employer", {"url": link, "name": name, "stop": stop}, present.watchlist)
    else:
        shell.run("get_watchlist", {}, present.watchlist)


def _job_field(shell: Shell, job: str) -> dict[str, Any]:
    if job.isdecimal() and len(job) < 20:
        return {"job_db_id": int(job)}
    return {"tracker_path": shell.tracker_path(job)}
