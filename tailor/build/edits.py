"""What the owner of a snapshot or a source must be told, above all where an edit keeps it from following its inputs."""

import shlex

from tailor.build.opening import OpenDocument
from tailor.build.results import Findings
from tailor.documents.sources.verifying import FreshSource
from tailor.typeset.dialects import LATEX
from tailor.workspace.digests import digest_of, text_digest
from tailor.workspace.notices import Notice

_OUR_HEADING = b"Written by tailor."
_LOST = "lost"


def snapshot_warnings(document: OpenDocument) -> list[str]:
    from tailor.documents.letters.context import letter_warnings
    from tailor.documents.untranslated import untranslated_warning

    inputs, spec = document.inputs, document.spec
    if not document.snapshot_file or spec.is_held or (document.source_is_edited and not spec.is_forced):
        return []
    snapshot, name = document.snapshot(), spec.workspace.name(spec.pdf_path)
    warnings = [*inputs.person.line_warnings, *inputs.wordings.warnings, *inputs.resume.warnings, *snapshot.warnings]
    warnings += untranslated_warning(snapshot.tree, name, snapshot.translated_from, snapshot.language)
    if spec.is_letter:
        warnings += letter_warnings(inputs, snapshot.tree)
    if snapshot_is_behind(document):
        warnings.append(
            Notice(
                "choices_behind_job",
                f"{spec.workspace.name(spec.snapshot_path)} is edited and keeps its choices and wordings, "
                "but the job has "
                "changed since. Check that they still suit it, or choose afresh with `tailor again`.",
            )
        )
    return list(dict.fromkeys(warnings))


def snapshot_is_behind(document: OpenDocument) -> bool:
    """Whether it is edited, and the job has changed since it was chosen."""
    return document.snapshot_is_edited and document.record.snapshot.job not in ("", document.inputs.job_digest)


def describe_source(document: OpenDocument, findings: Findings) -> None:
    source, workspace = document.source, document.spec.workspace
    assert source
    findings.source, findings.is_edited = source.path.name, source.is_edited
    findings.is_rendered = document.record.source.rendered
    findings.lacks_template = document.inputs.template_choice.template is None
    name, fresh = workspace.name(source.path), None if document.spec.is_held else document.fresh_source_if_possible()
    findings.warnings = [
        Notice(
            "two_sources",
            f"{name} is built, and {other.path.name} beside it is passed over. Remove the one that you do not want.",
        )
        for other in document.sources[1:]
        if other.is_edited
    ]
    if fresh and not source.is_edited:
        findings.warnings += fresh.warnings + _untailored_warnings(document, name)
    elif source.is_edited and not document.spec.is_held:
        findings.warnings += _edited_source_warnings(document, name, fresh)


def made_from(document: OpenDocument, fresh: FreshSource | None) -> str:
    """A digest of what the source would be written from today."""
    inputs = document.inputs
    given = text_digest(fresh.data if fresh else inputs.template.data)
    return digest_of(given, inputs.job_digest, inputs.wordings.digest) if inputs.has_snapshot else given


def was_made_from(document: OpenDocument, fresh: FreshSource | None) -> str:
    """The digest of what the source was written from: the record's, or else what the files tell."""
    written, source = document.record.source, document.source
    if written.made_from or not source:
        return written.made_from
    if not written.hashes and document.inputs.has_snapshot and _OUR_HEADING in source.data[:200]:
        return _LOST
    if written.hashes and fresh and text_digest(fresh.data) != written.hashes[-1]:
        return written.hashes[-1]
    return made_from(document, fresh)


def source_is_behind(document: OpenDocument) -> bool:
    if not document.inputs.template_choice.template:
        return False
    fresh = document.fresh_source_if_possible()
    return was_made_from(document, fresh) != made_from(document, fresh)


def _edited_source_warnings(document: OpenDocument, name: str, fresh: FreshSource | None) -> list[str]:
    warnings, set_in = list[str](), document.record.set_in
    if set_in and not document.spec.is_variant and set_in != document.layout.job_format:
        warnings.append(
            Notice(
                "source_in_other_format",
                f"{name} is edited, so it is still in the {set_in} format, not {document.layout.job_format}.",
                set_in=set_in,
                wanted=document.layout.job_format,
            )
        )
    if document.inputs.template_choice.template and was_made_from(document, fresh) == _LOST:
        warnings.append(
            Notice(
                "source_record_lost",
                f"{name} is kept as it is, but differs from what the master resume gives now, and its record is lost: "
                "it may be edited, or only out of date. Check it, or use force to replace it after a backup.",
            )
        )
    elif source_is_behind(document):
        warnings.append(
            Notice(
                "source_behind",
                f"{name} is edited and kept, but what it was written from has changed since: the template, the master "
                "resume, the snapshot or the job. Carry the change over, or use force to replace it after a backup.",
            )
        )
    return warnings


def _untailored_warnings(document: OpenDocument, name: str) -> list[str]:
    template = document.inputs.template
    if template.rendered or document.spec.is_letter:
        return []
    warning = f"{name} is not tailored: it is an unedited copy of {template.name}. Edit it for this job"
    if template.dialect is not LATEX:
        return [
            Notice("not_tailored", f"{warning}, or take that template away so that a theme sets each job's own lines.")
        ]
    command = f"tailor import-latex {shlex.quote(template.name)}"
    return [Notice("not_tailored", f"{warning}, or run `{command}` to have every job tailored in its look.")]
