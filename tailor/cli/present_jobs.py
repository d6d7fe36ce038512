"""Prints jobs for a person to read."""

from typing import Any

from tailor.cli.present import JsonReply, table, warnings

_LEFT_OUT = {
    "tracked": "that you track",
    "seen": "seen before",
    "limit": "for the next scan",
    "search": "by your search",
    "role": "for other roles",
    "remote": "by your wish for remote work",
    "place": "in other places",
    "pay": "below your pay floor",
    "language": "in other languages",
}


def added(reply: JsonReply) -> None:
    job = reply["job"]
    print(f"{'Added' if reply['status'] == 'created_job' else 'Already there:'} job {_id(job)}, {job['tracker_path']}")
    if terms := _join(" · ", job["position"], job["company"], job["location"], _remote(job), _pay(job)):
        print(f"  {terms}")
    if skills := ", ".join(job["skills"]):
        print(f"  {skills}")
    warnings(reply["warnings"])


def imported(reply: JsonReply) -> None:
    warnings(f"{one['row']}: {one['problem']}" for one in reply["results"] if one["problem"])
    print(f"{reply['created_count']} added, {reply['reused_count']} already there, {reply['failed_count']} failed")
    if reply["created_count"]:
        print("They have `build: false`: build one by naming it, or remove that line. `tailor jobs` ranks them.")


def ranking(reply: JsonReply) -> None:
    rows = [
        (
            _id(job),
            _number(job["score"]),
            _match(job),
            f"{job['known']:.0%}",
            _title(job),
            _where(job),
            _pay(job),
            _state(job),
        )
        for job in reply["jobs"]
    ]
    if rows:
        table(("Id", "Score", "Match", "Known", "Job", "Where", "Pay", "Status"), rows)
    print(f"{len(rows)} of {reply['total']} jobs." if rows else "There are no such jobs. `tailor add` adds one.")
    warnings(reply["warnings"])


def search_results(reply: JsonReply) -> None:
    rows = [
        (_id(job), _title(job), _where(job), job["status"], ", ".join(job["matched_fields"])) for job in reply["jobs"]
    ]
    if rows:
        table(("Id", "Job", "Where", "Status", "Found in"), rows)
    print(f"{len(rows)} of {reply['matched_count']} jobs.")


def match_report(reply: JsonReply) -> None:
    report = reply["report"]
    outcome = report["outcome"].replace("_", " ").capitalize()
    points = "too little is known to score" if report["score"] is None else f"{report['score']} of 100"
    print(f"{outcome}: {points}, with {report['confidence']:.0%} known")
    for blocker in report["blockers"]:
        print(f'Blocker ({blocker["kind"]}): "{blocker["quote"]}" You: {blocker["reason"]}.')
    for part in report["components"]:
        points = "unknown" if part["points"] is None else f"{part['points']:g} of {part['weight']}"
        print(f"\n{part['name'].replace('_', ' ').capitalize()}: {points}")
        rows = []
        for item in report["evidence"]:
            if item["component"] == part["name"]:
                judge = "" if item["judged_by"] == "rules" else f" (by the {item['judged_by']})"
                rows.append((item["state"] + judge, item["requirement"], item["quote"], item["profile"] or ""))
        if rows:
            table(("", "Wanted", "The posting", "You"), rows)
    if any(item["state"] == "unknown" and item["term"] for item in report["evidence"]):
        job = report["job_db_id"] or report["tracker_path"]
        print(f"\nWhat is unknown earns no points. To settle it: tailor questions {job}")
    warnings(reply["warnings"])


def score(reply: JsonReply) -> None:
    knockouts = f", knocked out by {', '.join(reply['knockouts'])}" if reply["knockouts"] else ""
    print(f"Score: {_number(reply['score'])}{knockouts}")
    rows = []
    for part in reply["parts"]:
        share = "–" if part["share"] is None else f"{part['share']:.0%}"
        rows.append((part["label"], f"{part['weight']:g}", _number(part["value"]), share, part["reason"] or ""))
    table(("Criterion", "Weight", "Value", "Counts", "Why"), rows)
    warnings(reply["warnings"])


def new_status(reply: JsonReply) -> None:
    was = "as it was" if reply["action"] == "noop" else f"was {reply['previous_status']}"
    print(f"{reply['tracker_path']}: {reply['target_status']} ({was})")
    warnings(reply["warnings"])


def new_note(reply: JsonReply) -> None:
    print(f"Noted in {reply['job']['tracker_path']}.")


def follow_ups(reply: JsonReply) -> None:
    rows = [(one["due"], _id(one), _title(one), one["status"], one["action"]) for one in reply["follow_ups"]]
    table(("Due", "Id", "Job", "Status", "What"), rows, if_empty="Nothing is due.")
    warnings(reply["warnings"])


def exported(reply: JsonReply) -> None:
    print(f"{reply['count']} jobs are in {reply['path']}.")
    warnings(reply["warnings"])


def scanned(reply: JsonReply) -> None:
    for job in reply["jobs"]:
        print(_join(" · ", _title(job), _where(job), _pay(job), "added already" if job["is_known"] else ""))
        print(f"  {job['url']}")
    print(f"{len(reply['jobs'])} of {reply['inspected_count']} jobs looked at. {reply['attribution']}")
    _print_left_out(reply)


def watched(reply: JsonReply) -> None:
    for job in reply["jobs"]:
        print(f"{_number(job['score']):>4}  {_join(' · ', _title(job), _where(job), _pay(job))}\n      {job['url']}")
    advice = " `tailor add LINK` adds one." if reply["jobs"] else ""
    print(f"{len(reply['jobs'])} new from {reply['employer_count']} watched.{advice}")
    for job in reply["vanished"]:
        print(f"No longer on its board: job {_id(job)}, {_title(job)}")
    _print_left_out(reply)


def _print_left_out(reply: JsonReply) -> None:
    if counts := [f"{count} {_LEFT_OUT[reason]}" for reason, count in reply["left_out"].items()]:
        print(f"Left out: {', '.join(counts)}.")
    warnings(reply["warnings"])


def watchlist(reply: JsonReply) -> None:
    for employer in reply["employers"]:
        print(_join("  ", employer["name"], employer["url"]))
    print(
        "`tailor scan` shows what is new."
        if reply["employers"]
        else "None is watched. Add one with `tailor watch LINK`."
    )


def _join(separator: str, *parts: str | None) -> str:
    return separator.join(part for part in parts if part)


def _id(job: JsonReply) -> str:
    return str(job["job_db_id"] or "–")


def _number(value: Any) -> str:
    if value is None:
        return "–"
    return f"{value:,g}" if isinstance(value, float) else str(value).lower()


def _match(job: JsonReply) -> str:
    if job["match"] is None:
        return "–"
    return f"{job['match']} {job['outcome'].partition('_')[0].lower()}"


def _title(job: JsonReply) -> str:
    return _join(" at ", job["position"], job["company"]) or job["url"] or job["tracker_path"]


def _remote(job: JsonReply) -> str:
    return "" if job["remote"] == "unknown" or job["remote"] in (job["location"] or "").lower() else job["remote"]


def _where(job: JsonReply) -> str:
    return _join(", ", job["location"], _remote(job))


def _state(job: JsonReply) -> str:
    knockouts = (f"fails {name}".replace("fails no_blockers", "blocked") for name in job["knockouts"])
    closed = ["closed"] if job["closed"] else []
    return ", ".join([job["status"], *closed, *knockouts])


def _pay(job: JsonReply) -> str:
    from tailor.language.money import Salary

    if job["salary"]:
        return str(Salary(**job["salary"]))
    return (
        f"estimate: {Salary(**job['salary_estimate']['pay'])}"
        if job.get("salary_estimate")
        else job.get("salary_text") or ""
    )
