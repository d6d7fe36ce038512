"""`tailor:<slug>`: the PDF, compiled from the source and every file that it reads, gated, and read back."""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from tailor.build.actions.copies import write_copies
from tailor.build.actions.reading import depend_on_compile, depend_on_sources, open_step_document
from tailor.build.opening import OpenDocument
from tailor.build.ownership.files import EditableFile
from tailor.build.ownership.record import WrittenPdf, with_hash
from tailor.build.ownership.sent import EMPTY, is_foreign_pdf, may_have_been_sent, pdf_stays, reads_in_its_folder
from tailor.build.results import Result
from tailor.build.steps import Step
from tailor.documents.sources.compiling import Compilation, compile_source
from tailor.documents.sources.verifying import verify
from tailor.documents.tools import Tools
from tailor.typeset import placeholders
from tailor.typeset.engines.base import MAX_PDF_BYTES, CompileError, CompileRequest
from tailor.typeset.pdf import read_pdf
from tailor.workspace import writes
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.digests import ABSENT, digest, file_digest
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.notices import Notice

_ATTEMPTS = 3


def run(step: Step, tools: Tools, result: Result) -> None:
    assert step.document
    application = step.document.application
    if application.overrides.command != application.overrides_to_keep.command:
        tools.engines.tex(application.overrides.command)  # One that may not run is refused even where it is not needed.
    for _ in range(_ATTEMPTS):
        document = open_step_document(step, tools, result)
        with suppress(TailorError):
            result.findings.engine = _engine_name(document)
        source = finished_source(document)
        if pdf_stays(document.spec, document.record, source):
            _keep(document, source, result)
        elif not _compile(document, source, result):
            continue
        depend_on_sources(result, document)
        result.worked |= write_copies(document)
        document.handover.clear()
        return
    message = f"{tools.workspace.name(source.path)} or a file that it reads keeps changing. Build again when saved."
    raise TailorError(Code.INTERNAL_ERROR, Notice("build_disturbed", message), retryable=True)


def _engine_name(document: OpenDocument) -> str:
    source, inputs = document.source, document.inputs
    return inputs.engine(_request(document, source, inputs.tools.now)).name if source else ""


def _request(document: OpenDocument, source: EditableFile, created: datetime) -> CompileRequest:
    search = document.inputs.search
    return CompileRequest(search.folders[0] / source.path.name, source.text(document.spec.workspace), search, created)


def finished_source(document: OpenDocument) -> EditableFile:
    """Raises unless there is a source, and no placeholder remains in it."""
    source, workspace = document.source, document.spec.workspace
    if not source:
        name = workspace.name(document.source_path)
        raise TailorError(
            Code.FILE_NOT_FOUND, Notice("build_disturbed", f"{name} does not exist. Build again to have it made.")
        )
    placeholders.check_source(workspace, source.path, source.text(workspace), source.dialect, document.inputs.search)
    return source


def _keep(document: OpenDocument, source: EditableFile, result: Result) -> None:
    """Record a sent PDF as it is."""
    spec, record = document.spec, document.record
    pdf = spec.workspace.read(spec.pdf_path, limit=MAX_PDF_BYTES)
    if not (record.unedited and record.pdf and record.pdf.digest == digest(pdf)):
        if is_foreign_pdf(spec, record) or not record.unedited:
            record.unedited = [source.digest]
        record.pdf = WrittenPdf(digest(pdf))
    document.record_file.save()
    with suppress(CompileError):
        result.findings.pages = read_pdf(pdf, spec.pdf_path.name).pages
    result.files |= {spec.workspace.locator(spec.folder / name): None for name in reads_in_its_folder(record)}
    result.files[spec.workspace.locator(spec.pdf_path)] = digest(pdf)


def _compile(document: OpenDocument, source: EditableFile, result: Result) -> bool:
    """False if a file was saved meanwhile, so that the PDF is already stale."""
    spec, inputs, workspace = document.spec, document.inputs, document.spec.workspace
    result.worked = result.compiled = True
    created = _creation_time(document, source)
    request = _request(document, source, created)
    done, document.handover.probe = document.handover.probe, None
    if not done or done.request != request:
        done = compile_source(inputs.engine(request), request, f"The PDF of {workspace.name(source.path)}")
    if _saved_since(source, done):
        return False
    pdf, reads = done.compiled.pdf, done.compiled.reads
    warnings = verify(inputs, done, document.generated_source(), was_rendered=document.record.source.rendered)
    with write_lock(workspace):
        _replace(document, pdf, WrittenPdf(digest(pdf), source.digest, reads.local, created), result)
    depend_on_compile(result, document, done)
    result.files[workspace.locator(spec.pdf_path)] = digest(pdf)
    result.findings.pages, result.findings.warnings = done.read_back.pages, [*done.compiled.warnings, *warnings]
    if _prints_the_date(document, source, reads.local):
        result.findings.day = inputs.tools.now.date().isoformat()
    return True


def _creation_time(document: OpenDocument, source: EditableFile) -> datetime:
    """The same inputs keep their time, so that building them again gives the same bytes."""
    last, now = document.record.pdf, document.inputs.tools.now
    if (
        last
        and last.created
        and last.source == source.digest
        and not document.inputs.search.first_changed_file(last.reads)
    ):
        is_of_today = last.created.date() == now.date()
        if is_of_today or not _prints_the_date(document, source, last.reads):
            return last.created
    return now.replace(microsecond=0)


def _prints_the_date(document: OpenDocument, source: EditableFile, reads: Iterable[str]) -> bool:
    """In the source, or in a source or class of the user's that it read."""
    workspace, dialect = document.spec.workspace, source.dialect
    paths = (document.inputs.search.find(name) for name in reads if name.endswith((dialect.suffix, ".cls", ".sty")))
    texts = [source.text(workspace), *(workspace.read_text(path) for path in paths if path)]
    return any(dialect.uses_date.search(dialect.without_comments(text)) for text in texts)


def _saved_since(source: EditableFile, done: Compilation) -> bool:
    """TeX tells which files it read only afterwards, so a save in between shows in their times alone."""
    times = [path.stat() for path in map(done.request.search.find, done.compiled.reads.local) if path]
    now = time.time_ns()
    touched = any(done.started <= moment <= now for one in times for moment in (one.st_mtime_ns, one.st_ctime_ns))
    return touched or file_digest(source.path) != source.revision


def _replace(document: OpenDocument, pdf: bytes, written: WrittenPdf, result: Result) -> None:
    spec, record, path = document.spec, document.record, document.spec.pdf_path
    old = file_digest(path)
    written.after_sending = spec.is_sent and (old != written.digest or bool(record.pdf and record.pdf.after_sending))
    if old not in (written.digest, ABSENT, EMPTY) and (
        old not in record.pdf_hashes or may_have_been_sent(spec, record)
    ):
        backup = document.record_file.back_up(path, spec.workspace.read(path, limit=MAX_PDF_BYTES))
        result.notices.append(
            Notice("pdf_replaced", f"{spec.workspace.name(path)} was replaced; the old one is {backup}.")
        )
    record.pdf_hashes = with_hash(record.pdf_hashes, written.digest)
    if old != written.digest:
        # A kill after the rename must find the new hash in the record. Where no PDF is at stake, one save does.
        if old == ABSENT:
            record.pdf, record.unedited, record.sent = written, [written.source], spec.is_sent
        document.record_file.save()
        writes.write(spec.workspace, path, pdf, expect=old)
        record.sent = spec.is_sent
    record.pdf, record.unedited = written, [written.source]
    document.record_file.save()
