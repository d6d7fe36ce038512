"""`source:<slug>`: `resume.tex`, `cover-letter.typ` or the like. It belongs to the build until someone edits it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tailor.build.actions.reading import (
    depend_on_compile,
    depend_on_sources,
    depend_on_template,
    depend_on_wordings,
    open_step_document,
)
from tailor.build.edits import describe_source, made_from, was_made_from
from tailor.build.opening import OpenDocument
from tailor.build.ownership.files import read_sources
from tailor.build.ownership.record import with_hash
from tailor.build.results import Result, SourceAction
from tailor.build.steps import Step
from tailor.documents.layout import copy_photo
from tailor.documents.sources.verifying import FreshSource
from tailor.documents.tools import Tools
from tailor.workspace import writes
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.digests import ABSENT, file_digest, text_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.notices import Notice


def run(step: Step, tools: Tools, result: Result) -> None:
    document = open_step_document(step, tools, result)
    if _may_be_written(document):
        document.record.source.enlargement = None
        with suppress(TailorError):  # Writing or compiling the source meets the same fault, and reports it.
            _fit_edited_snapshot(document, result)
    spec, action = document.spec, source_action(document)
    if action != "preserved":
        with write_lock(spec.workspace):
            _write(document, document.fresh_source(), result)
    elif not spec.is_held:
        _keep(document)
    if document.record.source.hashes:
        document = replace(document, sources=read_sources(spec, document.record))
    assert document.source
    document.record.source.name = document.source.path.name
    document.record_file.save()
    fresh = None if spec.is_held else document.fresh_source_if_possible()
    if fresh and fresh.document and not document.source_is_edited and (photo := document.layout.conventions.photo):
        copy_photo(document.inputs, document.layout, spec.folder)
        result.files[spec.workspace.locator(spec.folder / photo)] = file_digest(spec.folder / photo)
    describe_source(document, result.findings)
    result.source_action, result.findings.passed_over = action, spec.is_held
    depend_on_wordings(result, document)
    depend_on_template(result, document, fresh.parts if fresh else ())
    depend_on_sources(result, document)


def source_action(document: OpenDocument) -> SourceAction:
    if not document.source:
        return "created"
    if document.spec.is_forced:
        return "overwritten"
    if document.spec.is_held or document.source.is_edited:
        return "preserved"
    return "preserved" if text_digest(document.fresh_source().data) == document.source.digest else "updated"


def _may_be_written(document: OpenDocument) -> bool:
    """With no record, a source looks edited until it is found to equal a fresh one."""
    spec, has_no_record = document.spec, not document.record.source.hashes
    return not spec.is_held and (spec.is_forced or not document.source_is_edited or has_no_record)


def _fit_edited_snapshot(document: OpenDocument, result: Result) -> None:
    """Its lines stay, so the type gives way. The compile that confirms the fit becomes the PDF."""
    inputs = document.inputs
    if not (document.snapshot_is_edited and inputs.can_be_enlarged):
        return
    from tailor.documents.choosing.tailoring import Tailoring

    result.findings.run_again = "it could not be fitted to the page"
    copy_photo(inputs, document.layout, document.spec.folder)
    tailoring, snapshot = Tailoring(inputs, document.layout), document.snapshot()
    tailoring.fit_type(snapshot.tree, snapshot.enlargement)
    if tailoring.probe:
        depend_on_compile(result, document, tailoring.probe)
        document.record.source.enlargement, document.handover.probe = tailoring.enlargement, tailoring.probe
        result.findings.run_again = ""


def _keep(document: OpenDocument) -> None:
    """A source that equals a fresh one belongs to the build, whoever wrote it."""
    fresh = document.fresh_source_if_possible()
    if fresh and document.source and text_digest(fresh.data) == document.source.digest:
        _record_as_ours(document, fresh, document.source.path)
    elif document.inputs.template_choice.template:
        document.record.source.made_from = was_made_from(document, fresh)


def _write(document: OpenDocument, fresh: FreshSource, result: Result) -> None:
    spec, workspace, record = document.spec, document.spec.workspace, document.record
    path, new = spec.source_path(document.inputs.template.dialect), text_digest(fresh.data)
    for source in document.sources:
        if source.is_edited and source.digest != new:
            backup = document.record_file.back_up(source.path, source.data)
            result.notices.append(
                Notice(
                    "hand_edit_replaced",
                    f"The edited {workspace.name(source.path)} was replaced; it is kept as {backup}.",
                )
            )
    # The new hash is recorded beside the old before the rename, so after a kill either file is known as ours.
    record.source.hashes = with_hash(record.source.hashes, new)
    if record.unedited:
        record.unedited = with_hash(record.unedited, new)
    if not document.sources:  # No file is at stake, so one save of the record does.
        _record_as_ours(document, fresh, path)
    document.record_file.save()
    old = {source.path: source.revision for source in document.sources}
    writes.write(workspace, path, fresh.data, expect=old.pop(path, ABSENT), through_links=False)
    _record_as_ours(document, fresh, path)
    for other, revision in old.items():
        writes.remove(workspace, other, expect=revision)
    if not any(source.is_edited for source in document.sources):
        photo = document.layout.conventions.photo if fresh.document else ""
        for unused in (one for one in spec.folder.glob(f"photo-{'[0-9a-f]' * 8}.jpg") if one.name != photo):
            writes.remove(workspace, unused, expect=file_digest(unused))
    result.worked = True
    if warning := document.inputs.template_choice.warning:
        result.notices.append(warning)
    if fresh.document and not spec.is_variant:
        twin = (
            spec.folder / f"{document.layout.format.name}-{document.layout.conventions.language}" / spec.pdf_path.name
        )
        if twin.exists():
            names = workspace.name(twin), workspace.name(path)
            result.notices.append(
                Notice(
                    "same_as_other_version",
                    f"{names[0]} has the format and language of {names[1]}. Keep the one that you want.",
                )
            )


def _record_as_ours(document: OpenDocument, fresh: FreshSource, path: Path) -> None:
    written, template = document.record.source, document.inputs.template
    written.name, written.hashes = path.name, with_hash(written.hashes, text_digest(fresh.data))
    written.made_from, written.rendered = made_from(document, fresh), template.rendered
    written.template_folder = None if template.built_in else document.spec.workspace.locator(template.path.parent)
    document.record.set_in = document.layout.format.name if template.rendered else ""
