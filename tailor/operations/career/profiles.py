"""Reading, making, changing and deleting a profile."""

import json
from typing import Annotated, Any, Literal

from pydantic import Field

from tailor.career.export.json_resume import as_json_resume
from tailor.career.facts import Facts, Project, facts_of, unused_id
from tailor.career.home import (
    DEFAULT_PROFILE,
    ProfileHome,
    existing_home,
    home_named,
    is_profile_id,
    list_profile_homes,
)
from tailor.career.markdown.writing import as_master_resume
from tailor.career.merge import reports
from tailor.career.merge.changes import Changes, differences, profile_from_facts
from tailor.career.merge.overrides import validate_override
from tailor.career.store.loading import load_profile
from tailor.career.store.paths import LETTER_FILE_STEM, paths_of
from tailor.career.store.quarries import load_quarry
from tailor.jobs.tracker import Tracker, all_trackers
from tailor.language.words import slug_part
from tailor.operations.base import Call, PathText, ProfileId, Reply, Request, Retriable, Warnings
from tailor.operations.career.profile_editing import (
    ProfileChanged,
    ProfileDraft,
    ProfileState,
    Revision,
    edit_profile,
    reply_to_change,
    state_fields,
    update_outputs,
)
from tailor.operations.career.proposals.store import ProposedWording
from tailor.operations.journalling import earlier_reply
from tailor.workspace import writes
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import LINE_HISTORY, MAX_FILE_BYTES, Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice


class GetProfileRequest(Request):
    profile_id: ProfileId | None = None
    stage: Literal["final", "generated"] | None = None
    """`generated` is what the sources say, before the overrides."""
    include_sources: bool | None = None


class ProfileReply(ProfileState):
    profile: Facts | None
    """A fact in dispute is as it was before. Null while a review holds back the first final profile."""
    sources: dict[str, reports.ValueSource] | None


def get_profile(call: Call, request: GetProfileRequest) -> ProfileReply:
    """Read a profile's facts, with the ids of its entries, its open conflicts, and the revision that a change needs."""
    files, warnings = update_outputs(call, existing_home(call.workspace(), request.profile_id))
    final = files.profile if files.can_print else None
    profile = files.merged.generated if request.stage == "generated" else final
    return ProfileReply(
        **state_fields(files, warnings),
        profile=facts_of(profile) if profile else None,
        sources=reports.value_sources(profile) if profile and request.include_sources else None,
    )


class CreateProfileRequest(Retriable):
    profile: Facts
    """It needs a `name`."""
    profile_id: ProfileId | None = None
    """If it is left out, it is `default` if that is still free, and otherwise it is made from the name."""


def create_profile(call: Call, request: CreateProfileRequest) -> ProfileChanged:
    """Make a profile from facts that the person gave, for a second career or another person. It gets a master resume.

    A tracker with `profile: ID` is built from it.
    """
    workspace, facts = call.workspace(), request.profile
    for path, value in {"name": facts.name or "", **differences(Facts(), facts)}.items():
        validate_override(path, value)

    def change(draft: ProfileDraft) -> None:
        draft.files[draft.home.master_resume] = as_master_resume(profile_from_facts(facts)).encode()
        draft.summary = f"made the profile `{draft.home.id}`"
        draft.result = {"profile_id": draft.home.id}

    with write_lock(workspace):
        if earlier := earlier_reply(call, request, "create_profile"):
            home = ProfileHome(earlier["profile_id"])
        else:
            home = unused_home(workspace, request.profile_id, facts.name or "")
        changed = edit_profile(call, request, "create_profile", home, change)
    return reply_to_change(call, home, changed)


def unused_home(workspace: Workspace, wanted: str | None, name: str) -> ProfileHome:
    taken = {home.id for home in list_profile_homes(workspace) if not home.is_blank(workspace)}
    if wanted and home_named(wanted).id in taken:
        raise TailorError(
            Code.CONFLICT,
            Notice(
                "profile_exists",
                f"There is a profile `{wanted}` already. Update it, or choose another id.",
                name=wanted,
            ),
        )
    if wanted or DEFAULT_PROFILE not in taken:
        return home_named(wanted)
    slug = slug_part(name)
    return ProfileHome(unused_id(slug if is_profile_id(slug) else "profile", taken))


class UpdateProfileRequest(Retriable):
    expected_revision: Revision
    profile: Facts
    """Only the fields to set. A list replaces the old one: keep the `id` of each entry that stays."""
    profile_id: ProfileId | None = None


def update_profile(call: Call, request: UpdateProfileRequest) -> ProfileChanged:
    """Change a profile's facts, if the person asks. They go into the master resume or, with none, the overrides.

    An agent's new words, but for contact details, are only `proposed`. It is refused if the profile has changed
    since `expected_revision`.
    """
    home = existing_home(call.workspace(), request.profile_id)

    def change(draft: ProfileDraft) -> None:
        old, new = facts_of(draft.before.profile), request.profile
        if "other_sections" in new.model_fields_set and new.other_sections != old.other_sections:
            raise invalid(f"`profile.other_sections` cannot be overridden. Edit {home.master_resume} instead.")
        _override(call, draft, differences(old, new))

    changed = edit_profile(call, request, "update_profile", home, change, revision=request.expected_revision)
    return reply_to_change(call, home, changed)


class UpdateProjectRequest(Retriable):
    expected_revision: Revision
    project_id: Annotated[str, Field(min_length=1, max_length=120)]
    project: Project
    """Only the fields to set. A list replaces that project's own."""
    profile_id: ProfileId | None = None


class ProjectReply(Reply):
    project: Project | None
    revision: str
    change_id: int | None
    proposed: list[ProposedWording]


def update_profile_project(call: Call, request: UpdateProjectRequest) -> ProjectReply:
    """Change some fields of one project. The rest of it, and of the profile, stays."""
    home = existing_home(call.workspace(), request.profile_id)

    def change(draft: ProfileDraft) -> None:
        old = facts_of(draft.before.profile)
        known = [one.id or "" for one in old.projects]
        if request.project_id not in known:
            raise invalid(f"There is no project `{request.project_id}`. The profile has: {', '.join(known) or 'none'}.")
        new = request.project.model_copy(update={"id": request.project_id})
        projects = [new if name == new.id else Project(id=name) for name in known]
        _override(call, draft, differences(old, Facts(projects=projects)))

    changed = edit_profile(call, request, "update_profile_project", home, change, revision=request.expected_revision)
    files, _ = update_outputs(call, home)
    projects = facts_of(files.merged.profile).projects
    # In a master resume, a project's id follows its name.
    renamed = (one for one in projects if request.project.name and one.name == request.project.name.strip())
    project = next((one for one in projects if one.id == request.project_id), None) or next(renamed, None)
    return ProjectReply(
        project=project, revision=files.revision, change_id=changed.change_id, proposed=changed.proposed
    )


def _override(call: Call, draft: ProfileDraft, changes: Changes) -> None:
    draft.summary = f"corrected {', '.join(changes)[:300] or 'nothing'}"
    draft.override_or_propose(call, {path: validate_override(path, value) for path, value in changes.items()})


class DeleteProfileRequest(Retriable):
    profile_id: ProfileId
    expected_revision: Revision
    force: bool | None = None
    """Needed for the default profile, and for one that a tracker names."""


class DeleteProfileReply(Reply):
    profile_id: str
    change_id: int | None
    """`undo` brings all its files back."""


def delete_profile(call: Call, request: DeleteProfileRequest) -> DeleteProfileReply:
    """Delete a profile, with all its wordings and preferences. Applications and stored documents stay."""
    workspace, home = call.workspace(), home_named(request.profile_id)

    def change(draft: ProfileDraft) -> None:
        existing_home(workspace, home.id)
        trackers = (one for one in all_trackers(workspace).values() if isinstance(one, Tracker))
        users = [workspace.name(one.path) for one in trackers if one.profile.lower() == home.id]
        if (users or home.id == DEFAULT_PROFILE) and not request.force:
            why = f"is named by {', '.join(users[:5])}" if users else "is the default one"
            raise invalid(f"The profile `{home.id}` {why}. Pass `force` if the person wants it deleted.")
        paths = [home.raw_text, home.generated, home.final, home.as_printed, home.preferences, home.proposals]
        paths += map(workspace.locator, (workspace.root / home.master_resume).parent.glob(f"{LETTER_FILE_STEM}*.md"))
        paths += map(workspace.locator, (workspace.root / LINE_HISTORY).glob(f"{home.id}.*"))
        paths += map(workspace.locator, (workspace.root / home.quarries).glob("*.yaml"))
        for path in paths:
            if (old := workspace.read_if_there(workspace.root / path, limit=MAX_FILE_BYTES)) is not None:
                draft.other_edits.append(Edit(path, old, None))
        draft.files.clear()
        draft.summary = f"deleted the profile `{home.id}`"

    changed = edit_profile(call, request, "delete_profile", home, change, revision=request.expected_revision)
    if home.id != DEFAULT_PROFILE:
        writes.remove_empty_folders(workspace.root / home.folder)
    return DeleteProfileReply(profile_id=home.id, change_id=changed.change_id)


class JsonResumeRequest(Request):
    profile_id: ProfileId | None = None
    path: PathText | None = None
    """Also write it to this file, which must not exist yet."""


class JsonResumeReply(Reply):
    resume: dict[str, Any]
    path: str | None
    warnings: Warnings


def export_json_resume(call: Call, request: JsonResumeRequest) -> JsonResumeReply:
    """Give the career as a JSON Resume. Goals, notes, and excluded or inactive lines are left out."""
    workspace = call.workspace()
    files, warnings = update_outputs(call, existing_home(workspace, request.profile_id))
    career = load_quarry(load_profile(workspace, paths_of(workspace, files.home), call.clock())).career
    warnings = [*files.review_warnings, *files.merged.warnings, *warnings]
    resume = as_json_resume(career.shown_profile)
    path = workspace.path(request.path) if request.path else None
    if path and call.confined and path.suffix.lower() != ".json":  # As a template, the profile's words would be run.
        raise invalid("Over HTTP, `path` must end in .json.")
    if path:
        writes.create(workspace, path, (json.dumps(resume, indent=2, ensure_ascii=False) + "\n").encode())
    return JsonResumeReply(resume=resume, path=workspace.locator(path) if path else None, warnings=warnings)
