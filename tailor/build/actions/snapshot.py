"""`snapshot:<slug>`: the complete tree chosen for one document. It belongs to the build until someone edits it."""

from dataclasses import replace

from tailor.build.actions.reading import depend_on_compile, depend_on_template, depend_on_wordings, open_step_document
from tailor.build.edits import snapshot_warnings
from tailor.build.opening import OpenDocument
from tailor.build.ownership.files import EditableFile
from tailor.build.ownership.record import with_hash
from tailor.build.results import Result
from tailor.build.steps import Step
from tailor.documents.layout import copy_photo
from tailor.documents.snapshots.snapshot import fresh_snapshot
from tailor.documents.tools import Tools
from tailor.workspace import writes
from tailor.workspace.digests import ABSENT, text_digest

_HEADING = (
    "# What this document says: a node prints if its parent lists it as active. Once you edit this, builds keep it."
)


def run(step: Step, tools: Tools, result: Result) -> None:
    document = open_step_document(step, tools, result)
    written = document.record.snapshot
    depend_on_template(result, document)
    if not _is_wanted(document):
        result.findings.passed_over = document.inputs.has_snapshot
    else:
        # With no record, a snapshot that equals a fresh one is the build's again.
        if not document.snapshot_is_edited or not written.hashes:
            document = _choose(document, result)
        if not document.snapshot_is_edited or not written.job:
            written.job = document.inputs.job_digest
        if document.spec.is_letter:
            document.record.date = document.record.date or tools.now.date()
        document.record_file.save()
        result.findings.warnings = snapshot_warnings(document)
    result.findings.is_edited = document.snapshot_is_edited
    depend_on_wordings(result, document)


def _is_wanted(document: OpenDocument) -> bool:
    """Only a source that will be written from it needs one, so a hand-edited source is never refitted."""
    spec, file = document.spec, document.snapshot_file
    if not document.inputs.has_snapshot or (spec.is_held and (document.source or file)):
        return False
    has_lost_its_record = file is not None and not document.record.snapshot.hashes
    return spec.is_forced or not document.source_is_edited or has_lost_its_record


def _choose(document: OpenDocument, result: Result) -> OpenDocument:
    """Returns the document with the snapshot that it has afterwards."""
    from tailor.documents.choosing.tailoring import Tailoring

    spec, inputs, record, old = document.spec, document.inputs, document.record, document.snapshot_file
    career = inputs.wordings.career
    writes.make_folder(spec.workspace, spec.folder)
    copy_photo(inputs, document.layout, spec.folder)
    tailoring = Tailoring(inputs, document.layout)
    tree = tailoring.choose()
    snapshot = fresh_snapshot(tree, career, _HEADING, tailoring.enlargement)
    data = snapshot.as_file(snapshot.tree, career)
    new = EditableFile(spec.snapshot_path, data, text_digest(data), is_edited=False)
    record.snapshot.hashes = with_hash(record.snapshot.hashes, new.digest)
    if old and old.is_edited and old.digest != new.digest:
        return document
    depend_on_template(result, document, tailoring.parts)
    if tailoring.probe:
        depend_on_compile(result, document, tailoring.probe)
    if not tailoring.is_confirmed:
        result.findings.run_again = "it could not be fitted to the page"
    record.language, record.snapshot.job = inputs.language, inputs.job_digest
    document.handover.snapshots[new.digest], document.handover.probe = snapshot, tailoring.probe
    if old and old.digest == new.digest:
        return replace(document, snapshot_file=replace(old, is_edited=False))
    # The new hash is recorded beside the old before the rename, so after a kill either file is known as ours.
    document.record_file.save()
    writes.write(spec.workspace, new.path, data, expect=old.revision if old else ABSENT, through_links=False)
    result.worked = True
    return replace(document, snapshot_file=new)
