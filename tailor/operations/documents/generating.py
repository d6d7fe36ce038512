"""Building one document: a resume in a country's format, a full CV or a cover letter."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tailor.build import Item, Outcome
from tailor.build.inspecting import OpenDocument
from tailor.documents.kinds import DocumentKind, Inclusions
from tailor.documents.untranslated import untranslated
from tailor.language.locale import locale_of
from tailor.language.tokens import language_of
from tailor.operations.base import Call, PathText, ProfileId, Reply, Retriable, Warnings
from tailor.operations.documents.access import InVariant, build_with_siblings, open_item
from tailor.operations.journalling import first_time
from tailor.typeset.themes import load_theme
from tailor.workspace.notices import Notice

ThemeName = Annotated[str, Field(min_length=1, max_length=80)]

_LEAST_LENGTH_TO_TELL_LANGUAGE = 200


class _GenerateRequest(Retriable, InVariant):
    theme: ThemeName | None = None
    """`classic`, `modern`, `serif` or your own. It applies to all of this job's documents from now on."""
    force: bool | None = None
    """Write this document's source anew, even an edited or sent one. The old one is backed up."""


class CvRequest(_GenerateRequest):
    tracker_path: PathText | None = None
    """Without it, the document belongs to no job and holds the whole career."""
    profile_id: ProfileId | None = None
    """For a document with no job: the profile to use, if not the default one."""
    include_photo: bool | None = None
    """By default, a `photo.jpg` beside the master resume prints where the format has photos. Later builds reuse it."""


class ResumeRequest(CvRequest):
    include_projects: bool | None = None
    """For `germany`, which has them only on request. Later builds reuse it."""


class LetterRequest(_GenerateRequest):
    tracker_path: PathText


class GeneratedReply(Reply):
    pdf_path: str
    named_pdf_path: str | None
    """A copy to send, such as `Ada-Example-Resume.pdf`."""
    source_path: str
    document: DocumentKind
    format: str
    language: str
    pages: int | None
    engine: str | None
    up_to_date: bool
    kept_as_sent: bool
    """The application is sent, so its PDF was left as it is."""
    untranslated: list[str]
    """The ids of the lines that print in another language."""
    warnings: Warnings


def generate_resume(call: Call, request: ResumeRequest) -> GeneratedReply:
    """Build a resume in a country's format and a language: for one job or, with no tracker, the master resume.

    Variants coexist, each in its own folder. For a job's usual resume, `career_tailor` is enough.
    """
    item = request.item(request.tracker_path, "resume", request.profile_id)
    return _generate(call, request, item, Inclusions(request.include_projects, request.include_photo))


def generate_cv(call: Call, request: CvRequest) -> GeneratedReply:
    """Build the full CV: the whole career with no page limit, and for a job its most relevant lines first."""
    item = request.item(request.tracker_path, "cv", request.profile_id)
    return _generate(call, request, item, Inclusions(photo=request.include_photo))


def generate_cover_letter(call: Call, request: LetterRequest) -> GeneratedReply:
    """Build a job's cover letter from the person's own paragraphs and their best evidence, in the resume's look.

    To put a text of your own in it, use `tailor_cl`.
    """
    return _generate(call, request, request.item(request.tracker_path, "cover_letter"), Inclusions())


def _generate(call: Call, request: _GenerateRequest, item: Item, inclusions: Inclusions) -> GeneratedReply:
    assert item.document
    if request.theme:
        load_theme(call.workspace(), request.theme)
    asked = replace(item.document, inclusions=inclusions, copies=("pdf",))
    with first_time(call, request, f"generate_{asked.kind}") as is_new:
        force, theme = (request.force, request.theme) if is_new else (None, None)
        outcome = build_with_siblings(call, replace(item, document=asked), force=force, theme=theme)
    document = open_item(call, item)
    reply, spec, job = _reply(document, outcome), document.spec, document.inputs.job
    language_is_settled = asked.language or spec.options.language or reply.kept_as_sent
    should_compare = not language_is_settled and len(job.description) > _LEAST_LENGTH_TO_TELL_LANGUAGE
    if should_compare and (wanted := language_of(job.description)) != reply.language:
        reply.warnings.append(
            Notice(
                "posting_in_other_language",
                f"The posting is in {locale_of(wanted)['name']}, "
                f"and this document in {locale_of(reply.language)['name']}. "
                f"To apply in the posting's language, add it with `tailor translate {wanted}`.",
                wanted=wanted,
                used=reply.language,
            )
        )
    in_tracker = spec.options.inclusions
    if in_tracker.over(inclusions) != inclusions.over(in_tracker):  # Both give a value, and they differ.
        reply.warnings.append(
            Notice(
                "job_decides_inclusions",
                "The tracker's `include_projects` or `include_photo` stands over this request's.",
            )
        )
    reply.warnings = list(map(spec.about, reply.warnings))
    return reply


def _reply(document: OpenDocument, outcome: Outcome) -> GeneratedReply:
    spec, locator, copy = document.spec, document.spec.workspace.locator, document.record.copies.get("pdf")
    follows_snapshot = document.snapshot_file and not document.source_is_edited
    return GeneratedReply(
        pdf_path=locator(spec.pdf_path),
        named_pdf_path=locator(spec.folder / copy.name) if copy else None,
        source_path=locator(document.source_path),
        document=spec.kind,
        format=document.layout.format.name,
        language=document.layout.conventions.language,
        pages=outcome.pages,
        engine=outcome.engine,
        up_to_date=outcome.up_to_date,
        kept_as_sent=outcome.is_kept,
        untranslated=[node.id for node in untranslated(document.snapshot().tree)] if follows_snapshot else [],
        warnings=list(outcome.warnings),
    )
