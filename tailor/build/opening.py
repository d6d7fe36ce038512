"""A document as its files are now, with all that it is made from."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tailor.build.ownership.files import EditableFile, read_snapshot, read_sources
from tailor.build.ownership.record import APPLICATION_RECORD, ApplicationRecord, DocumentRecord, RecordFile, load_record
from tailor.career.store.paths import CareerPaths
from tailor.documents.career_view import CareerView
from tailor.documents.evidence import Evidence, evidence_of
from tailor.documents.inputs import CarriedOver, DocumentInputs, gather_inputs
from tailor.documents.kinds import SNAPSHOT
from tailor.documents.layout import Layout, layout_of
from tailor.documents.snapshots.snapshot import Snapshot
from tailor.documents.sources.compiling import Compilation
from tailor.documents.sources.verifying import FreshSource
from tailor.documents.spec import DocumentSpec
from tailor.documents.tools import Tools
from tailor.jobs.brief import JobBrief
from tailor.language.vocabulary import vocabulary_of
from tailor.matching.judgements import load_judgements
from tailor.typeset.dialects import DIALECTS, LATEX
from tailor.workspace.concurrency.lazy import lazy
from tailor.workspace.design import Enlargement
from tailor.workspace.digests import text_digest
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice


@dataclass
class Handover:
    """Work that one task of a document leaves to the next, which can also do it again from the files."""

    snapshots: dict[str, Snapshot] = field(default_factory=dict)
    """By the digest of their file."""
    sources: dict[tuple[str, Enlargement | None], FreshSource] = field(default_factory=dict)
    """By the digest of their snapshot's file, and their enlargement."""
    probe: Compilation | None = None

    def clear(self) -> None:
        self.snapshots, self.sources, self.probe = {}, {}, None


@dataclass(frozen=True)
class OpenDocument:
    spec: DocumentSpec
    record_file: RecordFile
    sources: list[EditableFile]
    snapshot_file: EditableFile | None
    inputs: DocumentInputs
    handover: Handover

    @property
    def record(self) -> DocumentRecord:
        return self.record_file.record

    @property
    def source(self) -> EditableFile | None:
        return self.sources[0] if self.sources else None

    @property
    def source_path(self) -> Path:
        """Where the source is, or will be."""
        template = self.inputs.template_choice.template
        return self.source.path if self.source else self.spec.source_path(template.dialect if template else LATEX)

    @property
    def source_is_edited(self) -> bool:
        return bool(self.source and self.source.is_edited)

    @property
    def snapshot_is_edited(self) -> bool:
        return bool(self.snapshot_file and self.snapshot_file.is_edited)

    @property
    def snapshot_revision(self) -> str:
        return self.snapshot_file.digest if self.snapshot_file else ""

    @lazy
    def layout(self) -> Layout:
        return layout_of(self.inputs)

    def snapshot(self) -> Snapshot:
        from tailor.documents.composing import load_snapshot

        if not (file := self.snapshot_file):
            raise invalid(
                Notice(
                    "build_disturbed",
                    f"{self.spec.workspace.name(self.spec.snapshot_path)} was removed just now. Build again.",
                )
            )
        if file.digest not in self.handover.snapshots:
            self.handover.snapshots[file.digest] = load_snapshot(self.inputs, self.layout, file.data)
        return self.handover.snapshots[file.digest]

    def enlargement(self) -> Enlargement | None:
        """The one that its source is written with."""
        fitted = self.record.source.enlargement if self.snapshot_is_edited else None
        return fitted or self.snapshot().enlargement

    def fresh_source(self) -> FreshSource:
        """What its template gives today."""
        if not self.inputs.template.rendered:
            return FreshSource(self.inputs.template.data)
        tree, enlargement = self.snapshot().tree, self.enlargement()
        key = self.snapshot_revision, enlargement
        if key not in self.handover.sources:
            from tailor.documents.sources.rendering import render_source

            self.handover.sources[key] = render_source(self.inputs, self.layout, tree, enlargement)
        return self.handover.sources[key]

    def fresh_source_if_possible(self) -> FreshSource | None:
        try:
            return None if self.inputs.has_snapshot and not self.snapshot_file else self.fresh_source()
        except TailorError:
            return None

    def generated_source(self) -> FreshSource | None:
        """The rendering that the source is, unless it is edited, copied, or held back from its inputs."""
        fresh = self.fresh_source_if_possible() if self.inputs.has_snapshot and not self.source_is_edited else None
        return fresh if fresh and self.source and text_digest(fresh.data) == self.source.digest else None


def open_document(spec: DocumentSpec, tools: Tools) -> OpenDocument:
    """Open a document from the person's own files. It needs no build."""
    job, career = JobBrief.of(spec.tracker), loaded_career(spec.career, tools)

    @cache
    def evidence() -> Evidence:
        judgements = load_judgements(spec.workspace, spec.judgements_path)
        return evidence_of(job, career, judgements, vocabulary_of(spec.workspace))

    return open_with(spec, tools, job, career, evidence, Handover())


def loaded_career(paths: CareerPaths, tools: Tools) -> CareerView:
    from tailor.documents.career_loading import load_career

    return tools.once(("loaded career", paths.id), lambda: load_career(tools.workspace, paths, tools.now))


def open_with(
    spec: DocumentSpec,
    tools: Tools,
    job: JobBrief,
    career: CareerView,
    evidence: Callable[[], Evidence],
    handover: Handover,
) -> OpenDocument:
    record_file = RecordFile.open(spec, tools.now)
    sources = read_sources(spec, record_file.record)
    snapshot = read_snapshot(spec.workspace, spec.snapshot_path, record_file.record)
    carried = _carried_over(spec, record_file.record, sources, snapshot)
    inputs = gather_inputs(spec, tools, carried, job, career, evidence)
    return OpenDocument(spec, record_file, sources, snapshot if inputs.has_snapshot else None, inputs, handover)


def _carried_over(
    spec: DocumentSpec, record: DocumentRecord, sources: list[EditableFile], snapshot: EditableFile | None
) -> CarriedOver:
    is_edited = bool(sources and sources[0].is_edited)
    keeps_source = spec.is_held or (is_edited and not spec.is_forced)
    dialect = sources[0].dialect if sources else DIALECTS.get(os.path.splitext(record.source.name)[1])
    edited_resume = None
    main_record = spec.application / APPLICATION_RECORD
    stored = None if spec.choice.is_main else load_record(spec.workspace, main_record, ApplicationRecord)
    if stored and (main := stored.record):
        # A further document is set by the engine of the main resume, so that they look alike.
        if main.source.rendered and not is_edited:
            dialect = DIALECTS.get(os.path.splitext(main.source.name)[1])
        resume = read_snapshot(spec.workspace, spec.application / "resume" / SNAPSHOT, main) if spec.is_letter else None
        edited_resume = resume.data if resume and resume.is_edited else None
    return CarriedOver(
        dialect=dialect,
        format=record.set_in if keeps_source else "",
        language=record.language if keeps_source or (snapshot and snapshot.is_edited) else None,
        date=record.date,
        template_folder=record.source.template_folder,
        edited_resume=edited_resume,
    )
