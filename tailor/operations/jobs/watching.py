"""Watching employers: what is new on their boards since the last look, and which tracked jobs have gone."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from tailor.career.preferences import Preferences
from tailor.jobs import watchlist
from tailor.jobs.importing.boards.listing import fetch_job, list_board
from tailor.jobs.importing.boards.reading import as_posting, name_after_board
from tailor.jobs.importing.fetching import Fetcher, Unreachable
from tailor.jobs.importing.links import identify_link, read_link
from tailor.jobs.importing.new_job import MAX_DESCRIPTION, NewJob
from tailor.jobs.importing.retrieving import find_board
from tailor.jobs.index_queries import JobFilter
from tailor.jobs.job import Job
from tailor.jobs.status import read_status
from tailor.jobs.watchlist import Employer
from tailor.language.words import fold
from tailor.matching.preference_conflicts import conflict_with
from tailor.operations.base import Call, Reply, Request, Retriable, Warnings
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.candidates import Candidate, as_candidates
from tailor.operations.jobs.fields import ShortText, Url
from tailor.operations.journalling import intent_of, journal_of
from tailor.operations.matching.matcher import Matcher, Ranked
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import TRACKERS
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice
from tailor.workspace.yaml_text import inline_yaml

_USUAL_LIMIT = 25
_MOST_FETCHED_OF_A_BOARD = 25


class WatchlistReply(Reply):
    employers: list[Employer]
    change_id: int | None = None


def get_watchlist(call: Call, request: Request) -> WatchlistReply:
    """List the employers that the person watches."""
    workspace = call.workspace()
    return WatchlistReply(employers=watchlist.read_watchlist(workspace.read_if_there(workspace.root / watchlist.PATH)))


class WatchRequest(Retriable):
    url: Url
    """Of its board, of a job on that, or of its careers page. To stop, its name does too."""
    name: ShortText | None = None
    stop: bool | None = None


def watch_employer(call: Call, request: WatchRequest) -> WatchlistReply:
    """Add an employer to those that `scan_watchlist` looks at, or stop watching one."""
    workspace, fetcher = call.workspace(), call.fetcher or Fetcher()
    new = None if request.stop else _employer_at(fetcher, request)
    intent = intent_of(call, request, "watch_employer")
    with journal_of(call, workspace) as journal:
        old = workspace.read_if_there(workspace.root / watchlist.PATH)
        before, keys = watchlist.read_watchlist(old), {_key_of(new.url if new else request.url), fold(request.url)}
        after = [one for one in before if keys.isdisjoint({_key_of(one.url), fold(one.name)})]
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return WatchlistReply(employers=before, change_id=earlier["change_id"])
        if new:
            after.append(replace(new, name=new.name or next((one.name for one in before if one not in after), "")))
        elif after == before:
            raise invalid(
                Notice(
                    "employer_not_watched",
                    f"`{request.url[:100]}` is not watched. `get_watchlist` lists those that are.",
                )
            )
        if sorted(map(str, after)) == sorted(map(str, before)):
            return WatchlistReply(employers=before)
        rows = [f"  - {inline_yaml({key: text for key, text in vars(one).items() if text})}" for one in after]
        comments = [
            line for line in (old or b"").decode("utf-8-sig", "replace").splitlines() if line.lstrip().startswith("#")
        ]
        data = "\n".join([*comments, f"version: {watchlist.VERSION}", "employers:", *rows, ""]).encode()
        watchlist.read_watchlist(data)  # It refuses one too many.
        summary = f"{'began' if new else 'stopped'} watching {request.name or request.url}"
        change_id = journal.commit(replace(intent, summary=summary), [Edit(watchlist.PATH, old, data)])
    return WatchlistReply(employers=after, change_id=change_id)


def _employer_at(fetcher: Fetcher, request: WatchRequest) -> Employer:
    link = read_link(request.url)
    try:
        find_board(fetcher, link)
    except Unreachable as error:
        raise invalid(
            Notice(
                "board_unreadable",
                f"{link.shown} cannot be read: {error.message}. Give the address of its board.",
                is_unknown=error.status == 404,
            )
        ) from None
    return Employer(link.shown, (request.name or "").strip())


def _key_of(url: str) -> str:
    with suppress(TailorError):
        link = read_link(url)
        return f"{link.board.provider} {link.board.region} {link.board.board}".lower() if link.board else link.identity
    return url


class ScanWatchlistRequest(Request):
    include_seen: bool | None = None
    """Also those that an earlier scan showed."""
    use_preferences: bool | None = None
    """By default true."""
    limit: Annotated[int, Field(ge=1, le=100)] | None = None
    """By default 25. The others stay new."""


@dataclass
class RankedCandidate(Candidate):
    score: int | None
    match: int | None


@dataclass
class VanishedJob:
    job_db_id: int | None
    tracker_path: str
    position: str | None
    company: str | None


class WatchReply(Reply):
    jobs: list[RankedCandidate]
    """The best fit first. `import_board_job` adds one."""
    left_out: dict[str, int]
    """How many, by why: `tracked`, `seen`, `limit`, or a preference, as `scan_company_board` names them."""
    vanished: list[VanishedJob]
    """Open applications whose job is no longer on its board."""
    employer_count: int
    warnings: Warnings
    """One for each board that failed, or was read only in part."""


@dataclass
class _Look:
    """What one board gave."""

    new: list[NewJob] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    listed: set[str] = field(default_factory=set)
    prefix: str = ""
    """How the identities of its jobs begin, if all of them were read."""
    warning: str = ""


def scan_watchlist(call: Call, request: ScanWatchlistRequest) -> WatchReply:
    """Show what is new on the watched employers' boards, by fit. No job is stored; those shown then count as seen."""
    jobs = Jobs(call)
    if not (employers := get_watchlist(call, Request()).employers):
        raise invalid(
            Notice(
                "no_employer_watched",
                "No employer is watched. Add one with `watch_employer`, or in a terminal with `tailor watch LINK`.",
            )
        )
    with jobs.index() as index:
        tracked = {identify_link(job.url or ""): job for _, job in index.listed(JobFilter())}
    with journal_of(call, jobs.workspace) as journal:
        memory = [json.loads(journal.recall(_memory_key(one)) or '{"seen": [], "listed": []}') for one in employers]
    matcher = Matcher(jobs)
    preferences = Preferences() if request.use_preferences is False else matcher.preferences(None)

    def look_at(employer: Employer, known: dict[str, list[str]]) -> _Look:
        call.cancel.check()
        skipped = dict.fromkeys([] if request.include_seen else known["seen"], "seen") | dict.fromkeys(
            tracked, "tracked"
        )
        return _look_at(call.fetcher or Fetcher(), employer, skipped, preferences)

    with ThreadPoolExecutor(4) as pool:
        looks = list(pool.map(look_at, employers, memory))
    ranked = sorted(
        ((_ranked(jobs, matcher, one), one) for look in looks for one in look.new),
        key=lambda pair: matcher.rank_of(pair[0]),
    )
    shown = ranked[: request.limit or _USUAL_LIMIT]
    shown_links, vanished = {identify_link(one.url) for _, one in shown}, []
    with journal_of(call, jobs.workspace) as journal:
        for employer, look, known in zip(employers, looks, memory, strict=True):
            gone = {link for link in tracked if link.startswith(look.prefix) or link in known["listed"]} - look.listed
            vanished += [tracked[link] for link in sorted(gone) if look.prefix and _is_open(jobs, tracked[link])]
            seen = (shown_links & look.listed) | {
                link for link in known["seen"] if link in look.listed or not look.prefix
            }
            remembered = {"seen": sorted(seen), "listed": sorted(look.listed | (tracked.keys() & known["listed"]))}
            journal.remember(_memory_key(employer), json.dumps(remembered))
    candidates = as_candidates(jobs, [one for _, one in shown])
    return WatchReply(
        jobs=[
            RankedCandidate(**vars(one), score=fit.score.score, match=fit.fit.score)
            for one, (fit, _) in zip(candidates, shown, strict=True)
        ],
        left_out=dict(sum((look.left_out for look in looks), Counter(limit=len(ranked) - len(shown))) + Counter()),
        vanished=[VanishedJob(job.job_db_id, job.tracker_path, job.position, job.company) for job in vanished],
        employer_count=len(employers),
        warnings=[*filter(None, (look.warning for look in looks)), *matcher.warnings],
    )


def _look_at(fetcher: Fetcher, employer: Employer, skipped: dict[str, str], preferences: Preferences) -> _Look:
    name = employer.name or employer.url
    try:
        board = find_board(fetcher, read_link(employer.url))
        listing = list_board(fetcher, board)
    except TailorError as error:
        return _Look(
            warning=Notice(
                "employer_not_looked_at",
                f"{name} was not looked at: {error.message.rstrip('.')}.",
                name=name,
            )
        )
    look = _Look(
        prefix="" if listing.cut_short else board.identity,
        warning=listing.cut_short
        and Notice("board_read_in_part", f"{name}: {listing.cut_short}.", name=name, count=len(listing.items)),
    )
    for item in listing.items:
        posting = as_posting(board, item)
        if not (link := identify_link(posting.url)) or link in look.listed:
            continue
        look.listed |= {link, *([replace(board, job=link.rpartition(":")[2]).identity] if ":gh_jid:" in link else [])}
        reason = skipped.get(link) or conflict_with(posting, preferences)
        if not (reason or posting.description) and len(look.new) < _MOST_FETCHED_OF_A_BOARD:
            with suppress(Unreachable):
                posting = fetch_job(fetcher, read_link(posting.url).board or board)
                reason = conflict_with(posting, preferences)
        if reason:
            look.left_out[reason] += 1
        else:
            posting.url, posting.description = read_link(posting.url).shown, posting.description[:MAX_DESCRIPTION]
            posting.company = posting.company or employer.name
            look.new.append(name_after_board(posting, board.employer))
    return look


def _ranked(jobs: Jobs, matcher: Matcher, posting: NewJob) -> Ranked:
    """It is scored as the tracker that it would become."""
    note = posting.completed().as_note(0, jobs.workspace.settings.tracker_headings).replace(b"job_db_id: 0\n", b"", 1)
    return matcher.ranked_alone(jobs.reader.parse(note, jobs.workspace.root / TRACKERS / ".scanned.md"))


def _is_open(jobs: Jobs, job: Job) -> bool:
    return not (job.closed or read_status(job.status, jobs.reader.board.statuses).terminal)


def _memory_key(employer: Employer) -> str:
    return f"watched {_key_of(employer.url)}"
