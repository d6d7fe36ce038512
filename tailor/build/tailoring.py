"""Choosing one job's snapshot: ranking the quarry, and compiling probes until it fits the page."""

import time
from dataclasses import replace

from tailor.build.application import Application, Probe
from tailor.build.sources import Sources
from tailor.compose.fitting import fit_by_measures, fit_by_search
from tailor.compose.ranking import MAX_LINE_CHARACTERS, rank
from tailor.compose.resume import resume_document
from tailor.compose.tree import Node
from tailor.typeset.document import Document
from tailor.typeset.engine import CompileError, Job
from tailor.typeset.measuring import Measures, measure
from tailor.typeset.pdf import read_pdf
from tailor.workspace.text import tidy


class Tailoring:
    def __init__(self, app: Application, sources: Sources) -> None:
        self._app = app
        self._sources = sources
        self._template = sources.choice.template
        self._quarry = app.materials.quarry
        self.is_confirmed = True
        """False if a probe failed. The compile that follows then fails likewise, and says why."""

    def choose(self) -> Node:
        tree, app = self._quarry.tree, self._app
        ranking = rank(tree, app.demands)
        key = ("measures", self._template.path, app.materials.locator, app.named.command)
        measures = app.run.once(key, self._measure) if self._template.design else None
        if measures:
            return fit_by_measures(tree, ranking, measures, app.max_pages, self._fits)
        return fit_by_search(tree, ranking, self._fits)

    def _measure(self) -> Measures | None:
        """None where the quarry cannot be set whole, as when a line that may well be cut has an odd character."""
        tree = self._quarry.tree.copy()
        for node in tree.walk():
            if len(node.data.text) > MAX_LINE_CHARACTERS and not node.data.pinned:
                node.data = replace(node.data, excluded=True)
        document = self._document(tree, every_variant=True)
        try:
            probe = self._compile(document)
            return measure(probe.compiled.pdf, document, probe.job.path.name, self._template.design["bottom_margin"])
        except CompileError:
            return None

    def _fits(self, snapshot: Node) -> bool:
        try:
            probe = self._compile(self._document(snapshot))
        except CompileError:
            self.is_confirmed = False
            return True
        fits = probe.read_back.pages <= self._app.max_pages
        if fits or not self._app.probe:
            self._app.probe = probe
        return fits

    def _document(self, tree: Node, *, every_variant: bool = False) -> Document:
        paper = self._app.workspace.settings.paper
        return resume_document(tree, self._quarry.language, paper, every_variant=every_variant)

    def _compile(self, document: Document) -> Probe:
        dialect, search = self._template.dialect, self._sources.search
        rendered = self._sources.render(document)
        self._app.record.source.parts = sorted(set(rendered.parts))
        path = search.folders[0] / self._sources.path_for(dialect).name
        job = Job(path, tidy(rendered.source), search, self._app.run.now.replace(microsecond=0))
        started = time.time_ns()
        compiled = self._sources.engine(dialect).compile(job)
        return Probe(job, started, compiled, read_pdf(compiled.pdf, path.name))
