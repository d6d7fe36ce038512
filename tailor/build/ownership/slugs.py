"""The name of an application's folder."""

import re
from urllib.parse import unquote

from tailor.jobs.tracker import Tracker
from tailor.language.words import slug_part
from tailor.workspace.digests import digest
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

_LINK = re.compile(r"!?\[\[([^|#\]]*).*\]\]|\[[^\]]*\]\(<?([^)>]*)>?\)")
_ILLEGAL = re.compile(r'[<>:"|?*\x00-\x1f]|^\.|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|^.{121}', re.IGNORECASE)


def named_slug(tracker: Tracker, name: str) -> str | None:
    """The folder that `resume_path` names, if it names one."""
    if not tracker.resume_path:
        return None
    link = _LINK.fullmatch(tracker.resume_path[:1000])
    target = (link[1] or unquote(link[2] or "")) if link else tracker.resume_path
    parts = [part for part in re.split(r"[\\/]+", target.strip()) if part not in ("", ".")]
    if "resume" in parts[1:-1]:
        at = len(parts) - 3 - parts[:-1][::-1].index("resume")
    elif "applications" in parts[:-1]:
        at = len(parts) - 1 - parts[:-1][::-1].index("applications")
    else:
        return None
    # Obsidian's relative links climb out of `trackers/` first. Only the folder's own name is used, never the way to it.
    climb = next(index for index, part in enumerate([*parts, ""]) if part != "..")
    if parts[at].lower().endswith(".pdf") and at == len(parts) - 1:
        return None
    if ".." in parts[climb:] or (climb and "applications" not in parts[:at]) or _ILLEGAL.search(parts[at]):
        line = tracker.front_matter.all("resume_path")[0].line
        raise invalid(
            Notice(
                "resume_folder_unusable",
                f"{name}, line {line}: `resume_path` must name a folder inside the applications folder, with a name "
                'that every system allows, as in "[[data/applications/acme-12/resume/resume.pdf]]". '
                "Correct or remove it.",
            )
        )
    return parts[at]


def fallback_slug(tracker: Tracker, job_id: int | None, name: str) -> str:
    if not tracker.company:
        guess = next((one.data for one in tracker.front_matter.fields if one.key == "company_guess"), None)
        hint = f' It may be "{guess}".' if guess else ""
        raise invalid(
            Notice(
                "job_lacks_name", f"{name} has no `company`.{hint} Add `company:` to its front matter.", name="company"
            )
        )
    if job_id is None and not tracker.position:
        raise invalid(
            Notice(
                "job_lacks_name",
                f"{name} has neither `position` nor `job_db_id`. Add one of them to its front matter.",
                name="position",
            )
        )
    return f"{_part(tracker.company)}-{job_id or _part(tracker.position)}"


def distinct_slug(slug: str, tracker_locator: str, attempt: int) -> str:
    return f"{slug}-{digest(f'{tracker_locator}{attempt}'.encode('utf-8', 'replace'))[:6]}"


def _part(text: str) -> str:
    return slug_part(text) or digest(text.encode())[:6]
