"""What the actions of a document read, and how they tell doit of it."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tailor.build.cache_files import evidence_file, job_file, person_file, read_cache_file, wordings_file
from tailor.build.checker import digest_of_content
from tailor.build.opening import Handover, OpenDocument, open_with
from tailor.build.results import Result
from tailor.build.steps import Step
from tailor.build.toolchains import remember_toolchain
from tailor.career.store.paths import CareerPaths, QuarryKind
from tailor.documents.career_view import CareerView, Person, Wordings
from tailor.documents.evidence import Evidence
from tailor.documents.sources.compiling import Compilation
from tailor.documents.tools import Tools
from tailor.jobs.brief import JobBrief
from tailor.typeset.dialects import DIALECTS
from tailor.typeset.engines.search_path import loadable_names
from tailor.workspace.digests import ABSENT


def read_career(tools: Tools, paths: CareerPaths) -> CareerView:
    def wordings(kind: QuarryKind, language: str) -> Wordings:
        name = wordings_file(paths, kind, language)
        return tools.once(name, lambda: read_cache_file(tools.workspace, name, Wordings))

    name = person_file(paths)
    return CareerView(tools.once(name, lambda: read_cache_file(tools.workspace, name, Person)), wordings)


def open_step_document(step: Step, tools: Tools, result: Result) -> OpenDocument:
    """Open the step's document from the files that the earlier tasks wrote."""
    assert step.document
    spec, workspace, label = step.document.spec, tools.workspace, step.document.application.label
    evidence = cache(lambda: read_cache_file(workspace, evidence_file(label), Evidence))
    job = read_cache_file(workspace, job_file(label), JobBrief)
    handover = tools.once(("handover", step.label), Handover)
    document = open_with(spec, tools, job, read_career(tools, spec.career), evidence, handover)
    document.record_file.warnings = result.notices
    return document


def depend_on_wordings(result: Result, document: OpenDocument) -> None:
    """Tell doit that the action read the career in the document's language, and the snapshot."""
    spec, language = document.spec, document.inputs.language
    result.files[wordings_file(spec.career, "cv", language)] = None
    if spec.is_letter:
        result.files[wordings_file(spec.career, "letter", language)] = None
    snapshot = document.snapshot_file
    result.files[spec.workspace.locator(spec.snapshot_path)] = snapshot.digest if snapshot else None


def depend_on_template(result: Result, document: OpenDocument, parts: Iterable[str] = ()) -> None:
    locator, template = document.spec.workspace.locator, document.inputs.template_choice.template
    if not template:
        if named := document.spec.overrides.template:
            result.files[named] = None
        return
    result.files[locator(template.path)] = digest_of_content(locator(template.path), template.data)
    for name in parts:
        for path in (folder / name for folder in template.folders):
            result.files[locator(path)] = None
            if path.is_file():
                break


def depend_on_sources(result: Result, document: OpenDocument) -> None:
    found = {source.path: source.digest for source in document.sources}
    for path in map(document.spec.source_path, DIALECTS.values()):
        result.files[document.spec.workspace.locator(path)] = found.get(path, ABSENT)


def depend_on_compile(result: Result, document: OpenDocument, done: Compilation) -> None:
    """What a compile read becomes `file_dep`, with the places at which each file was looked for in vain."""
    workspace, search = document.spec.workspace, document.inputs.search
    engine, reads = document.inputs.engine(done.request), done.compiled.reads
    for name, was in reads.local.items():
        *in_vain, found = search.candidates(name)
        result.files |= dict.fromkeys(map(workspace.locator, in_vain), ABSENT) | {workspace.locator(found): was}
    result.files |= remember_toolchain(workspace, reads.system)
    result.findings.engine, result.findings.signature = engine.name, engine.signature
    folders = (*search.folders, *filter(Path.is_dir, (folder / "fonts" for folder in search.folders)))
    result.findings.folders = {workspace.locator(folder): sorted(loadable_names(folder)) for folder in folders}
