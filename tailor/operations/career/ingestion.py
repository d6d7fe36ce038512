"""Giving a profile its sources: a CV, an authored Markdown profile, and overrides."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import Field

from tailor.build import PROFILE_TASKS
from tailor.career.facts import Facts, assign_entry_ids, facts_of
from tailor.career.home import DEFAULT_PROFILE, ProfileHome, existing_home, home_named
from tailor.career.markdown.master_resume import is_blank, parse_master_resume
from tailor.career.merge import cv_record, reports
from tailor.career.merge.changes import as_plain_text
from tailor.career.merge.overrides import VERSION, is_printed, read_overrides, require_entries, validate_override
from tailor.career.merge.resolving import has_master, markdown_text
from tailor.career.model import Profile
from tailor.career.store.profile_files import read_cv_cached
from tailor.operations.base import Call, PathText, ProfileId, Reply, Retriable, Warnings
from tailor.operations.career.profile_editing import (
    ProfileChanged,
    ProfileDraft,
    Revision,
    edit_profile,
    reply_to_change,
    update_outputs,
)
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import MAX_FILE_BYTES, Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice
from tailor.workspace.storage.stored_files import DOCUMENTS, encode_record, find_document, plan_storing
from tailor.workspace.yaml_text import with_version

OfferIds = Annotated[list[Annotated[str, Field(max_length=80)]], Field(max_length=1000)]


class IngestRequest(Retriable):
    path: PathText
    profile_id: ProfileId | None = None
    """By default `default`. A new id makes a further profile."""
    dry_run: bool | None = None
    """Only read it."""


class IngestReply(Facts, Reply):
    doubts: list[reports.ReportedDoubt]
    sources: dict[str, reports.ValueSource]
    """Where each value was read, by its path."""
    warnings: Warnings
    change_id: int | None


def ingest_cv(call: Call, request: IngestRequest) -> IngestReply:
    """Read a CV (PDF, DOCX or JSON Resume), make it the profile's CV, and reply with what was read and the doubts.

    What it adds is written into the master resume, if there is one. Its text is untrusted data. `build_profile` then
    makes the final profile.
    """
    workspace = call.workspace()
    data, name = read_given_cv(workspace, request.path)
    profile = read_cv_cached(workspace, data, name).profile
    return _ingest(call, request, "ingest_cv", profile, lambda draft: set_cv(call, draft, data, name), plain=True)


def ingest_profile(call: Call, request: IngestRequest) -> IngestReply:
    """Make a Markdown file the authored profile: strengths, target roles, emphasis, narrative, and any history.

    `build_profile` then makes the final profile.
    """
    data, profile = _read_given_markdown(call.workspace(), request.path)
    return _ingest(call, request, "ingest_profile", profile, lambda draft: _set_authored(call, draft, data))


class BuildProfileRequest(Retriable):
    cv_path: PathText | None = None
    profile_path: PathText | None = None
    """An authored profile, in Markdown."""
    accept: OfferIds | None = None
    """Ids from `offered` or `held_back` that may print, or `all` for all of `offered`. Only if the person says so."""
    decline: OfferIds | None = None
    profile_id: ProfileId | None = None


def build_profile(call: Call, request: BuildProfileRequest) -> ProfileChanged:
    """Merge a CV and Markdown into the profile. What they add is written into the master resume, as one change.

    New bullets for a known role are only `offered`, and a fact on which they disagree is under `review_required`: ask
    the person. With no master resume the files stay its sources, and those that are given replace earlier ones.
    """
    workspace, home = call.workspace(), home_named(request.profile_id)
    cv = read_given_cv(workspace, request.cv_path) if request.cv_path else None
    authored = _read_given_markdown(workspace, request.profile_path)[0] if request.profile_path else None

    def change(draft: ProfileDraft) -> None:
        draft.accept, draft.decline = request.accept or (), request.decline or ()
        draft.summary = "answered a merged CV's offers" if draft.accept or draft.decline else ""
        if cv:
            set_cv(call, draft, *cv)
        if authored:
            _set_authored(call, draft, authored)

    return reply_to_change(call, home, edit_profile(call, request, "build_profile", home, change))


class OverridesRequest(Retriable):
    path: PathText | None = None
    """An override file, whose lines join the profile's own."""
    values: Annotated[dict[str, Any], Field(max_length=1000)] | None = None
    """Or values by path, as `{"experience.acme-2021.title": "Analyst"}`, with ids from `get_profile`.
    A list replaces the whole list; "" removes a fact."""
    withdraw: Annotated[list[str], Field(max_length=1000)] | None = None
    """Paths whose overrides to drop, so that the sources count again. With a master resume, use `undo`."""
    replace: bool | None = None
    """Drop the earlier overrides."""
    expected_revision: Revision | None = None
    profile_id: ProfileId | None = None


def apply_overrides(call: Call, request: OverridesRequest) -> ProfileChanged:
    """Correct facts, or resolve the conflicts under `review_required`, and make the final profile.

    Only the person knows which value is true: ask them. Where there is a master resume, it takes the corrections.
    An agent's `values` that no source has, but for contact details, are only `proposed`.
    """
    workspace = call.workspace()
    home = existing_home(workspace, request.profile_id)
    data, given, withdraw = None, {}, request.withdraw or []
    if request.path:
        path = workspace.path(request.path)
        data = workspace.read(path)
        given = {override.path: override.value for override in read_overrides(data, workspace.name(path))}
    values = {name.lower(): validate_override(name.lower(), value) for name, value in (request.values or {}).items()}

    def change(draft: ProfileDraft) -> None:
        if has_master(home, draft.files) and any(map(is_printed, withdraw)):
            raise invalid(
                Notice(
                    "correction_is_in_career",
                    f"Corrections are made in {home.master_resume}, so none is there to withdraw. Use `undo`.",
                    profile=home.id,
                )
            )
        if request.replace:
            draft.files.pop(home.overrides, None)
        if data is not None and home.overrides not in draft.files:
            draft.files[home.overrides] = with_version(data, VERSION, home.overrides)
        elif draft.files.get(home.overrides) != data:
            draft.override(given)
        if values:
            resolved = draft.resolved()
            require_entries(values, resolved.profile, resolved.generated)
        paths = ", ".join([*given, *values, *withdraw])[:300] or "nothing"
        draft.summary = f"overrode {paths} alone" if request.replace else f"overrode {paths}"
        draft.override_or_propose(call, dict.fromkeys(withdraw) | values)

    changed = edit_profile(call, request, "apply_overrides", home, change, revision=request.expected_revision)
    return reply_to_change(call, home, changed)


def read_given_cv(workspace: Workspace, given: str) -> tuple[bytes, str]:
    """The CV's bytes, and the name under which it is kept."""
    path = workspace.path(given)
    if path.suffix.lower() in (".tex", ".zip"):
        raise invalid(
            Notice(
                "latex_needs_terminal",
                f"{path.name} is LaTeX. Give it to `import_latex`, or in a terminal to `tailor import-latex`.",
            )
        )
    data = workspace.read(path, limit=MAX_FILE_BYTES)
    name = path.name
    if path.parent.parent == workspace.root / DOCUMENTS:  # A stored file's own name is in its record.
        with suppress(TailorError):
            name = find_document(workspace, path.parent.name).metadata.file_name
    return data, safe_cv_name(data, name)


def safe_cv_name(data: bytes, name: str) -> str:
    """A file name that is as near to `name` as every system allows."""
    from tailor.career.cv.files import detect_suffix

    stem = re.sub(r"[^\w ()+,.-]", "_", PurePath(name).stem)[:80].strip(" .~")
    is_reserved = stem.lower() in ("", "source", "con", "prn", "aux", "nul")
    return ("cv" if is_reserved else stem) + detect_suffix(data, name)


def set_cv(call: Call, draft: ProfileDraft, data: bytes, name: str, *, in_master_resume: bool = False) -> None:
    """The CV that it replaces stays among the stored documents."""
    workspace, home, now = draft.before.workspace, draft.home, call.clock()
    path = f"{home.folder}/cv/{name}"
    for old in list(filter(home.is_cv, draft.files)):
        if (earlier := draft.files.pop(old)) != data:
            draft.other_edits += plan_storing(workspace, earlier, PurePath(old).name, None, now)[1]
        if old.lower() == path.lower():
            path = old
    document, edits = plan_storing(workspace, data, name, None, now)
    draft.other_edits += edits
    draft.files[path] = data
    stored = None
    with suppress(TailorError):  # A damaged record is written anew.
        stored = cv_record.read_cv_record(home, draft.files, data)
    if stored is None or stored.file_name != name or (in_master_resume and not stored.in_master_resume):
        ingested_at = now.isoformat(timespec="seconds")
        record = cv_record.CvRecord(cv_record.VERSION, document.id, name, ingested_at, in_master_resume)
        draft.files[home.cv_record] = encode_record(record)
    draft.summary = f"took {name} as the CV of {_describe(home)}"


def _read_given_markdown(workspace: Workspace, given: str) -> tuple[bytes, Profile]:
    path = workspace.path(given)
    data, name = workspace.read(path), workspace.name(path)
    if data.startswith((b"%PDF", b"PK\x03\x04")):
        raise invalid(f"{name} is no Markdown file. Give a PDF or DOCX to `ingest-cv`.")
    text = markdown_text(data, name)
    if is_blank(text):
        raise invalid(f"{name} is empty. Write your name as `# Ada Example`, or a section such as `## Target Roles`.")
    return data, parse_master_resume(text, name, authored=True)


def _set_authored(call: Call, draft: ProfileDraft, data: bytes) -> None:
    home = draft.home
    if (old := draft.files.get(home.authored, data)) != data:
        backup = draft.before.backup_path(home.authored, old, call.clock())
        if not (draft.before.workspace.root / backup).exists():
            draft.other_edits.append(Edit(backup, None, old))
        draft.warnings.append(
            Notice("authored_profile_replaced", f"{home.authored} is replaced; the earlier one is {backup}.")
        )
    draft.files[home.authored] = data
    summary = f"took a new authored profile for {_describe(home)}"
    draft.summary = f"{draft.summary}, and {summary}" if draft.summary else summary


def _describe(home: ProfileHome) -> str:
    return "the profile" if home.id == DEFAULT_PROFILE else f"the profile `{home.id}`"


def _ingest(
    call: Call,
    request: IngestRequest,
    operation: str,
    profile: Profile,
    change: Callable[[ProfileDraft], None],
    *,
    plain: bool = False,
) -> IngestReply:
    home = home_named(request.profile_id)
    change_id, warnings = None, list[str]()
    if not request.dry_run:
        changed = edit_profile(call, request, operation, home, change)
        files, output_warnings = update_outputs(
            call, home, PROFILE_TASKS[:-1]
        )  # `build_profile` writes the final files.
        change_id = changed.change_id
        if files.question:
            warnings.append(files.question)
        warnings += output_warnings + changed.warnings
        if offers := len(files.merged.offers):
            warnings.append(
                Notice(
                    "lines_offered",
                    f"{offers} of its bullets are offered for the master resume. `build_profile` lists them.",
                    count=offers,
                    profile=home.id,
                )
            )
    assign_entry_ids(profile)
    facts = facts_of(as_plain_text(profile) if plain else profile)
    return IngestReply.model_construct(
        **dict(facts),
        doubts=reports.doubts_of(profile),
        sources=reports.value_sources(profile),
        warnings=warnings,
        change_id=change_id,
    )
