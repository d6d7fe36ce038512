"""Choosing one document's snapshot: ranking the career, and compiling probes until it fits the page."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from tailor.career.tree.nodes import Node
from tailor.documents.choosing.enlarging import compile_enlarged, predict_enlargement, predict_pages
from tailor.documents.choosing.fitting import Heights, as_it_stands, fit_by_measures, fit_by_search
from tailor.documents.choosing.headline import headline_of, with_best_headline
from tailor.documents.choosing.ranking import MAX_LINE_CHARACTERS, rank
from tailor.documents.composing import document_of
from tailor.documents.countries.omissions import adjust_ranking_to_format, omission_reasons, with_inactive
from tailor.documents.inputs import DocumentInputs
from tailor.documents.layout import Layout
from tailor.documents.letters.context import letter_choice
from tailor.documents.sources.compiling import Compilation, compile_source
from tailor.documents.sources.rendering import render_document
from tailor.typeset.document import Document
from tailor.typeset.engines.base import CompileError, CompileRequest
from tailor.typeset.imported.measuring import measure_columns, on_an_endless_page
from tailor.typeset.measuring import Measures, measure
from tailor.workspace.design import Enlargement
from tailor.workspace.text import tidy


@dataclass
class Tailoring:
    inputs: DocumentInputs
    layout: Layout
    probe: Compilation | None = None
    """The last compile that fitted. If the source turns out the same, it is not compiled again."""
    enlargement: Enlargement | None = None
    """That of `probe`."""
    parts: set[str] = field(default_factory=set)
    """The other templates that the probes included."""
    is_confirmed: bool = True
    """False if a probe failed. The compile that follows then fails likewise, and says why."""

    def choose(self) -> Node:
        return self._letter() if self.inputs.spec.is_letter else self._resume()

    def fit_type(self, snapshot: Node, enlargement: Enlargement | None) -> None:
        """For lines that someone else chose: the enlargement steps down until they fit."""
        self._probe(document_of(self.inputs, self.layout, snapshot), enlargement)

    def _resume(self) -> Node:
        inputs, spec, format = self.inputs, self.inputs.spec, self.layout.format
        career = inputs.wordings.career.tree
        if inputs.is_their_own_page:
            whole = as_it_stands(career)
            self._fits(whole)
            return whole
        tree = with_best_headline(with_inactive(career, omission_reasons(career, format)), inputs)
        ranking = adjust_ranking_to_format(
            rank(tree, inputs.demands(), None if spec.has_whole_career else spec.max_pages), tree, format
        )
        ranking = replace(ranking, keeps_order_of_entries=inputs.has_own_look)
        if (inputs.template.extends_base_page or inputs.has_own_look) and not spec.has_whole_career:
            key = ("measures", inputs.template.path, inputs.wordings, spec.overrides.command, self.layout.conventions)
            if measures := inputs.tools.once((*key, headline_of(tree)), lambda: self._measure(tree)):
                return fit_by_measures(tree, ranking, measures, spec.max_pages, partial(self._fits, measures=measures))
        return fit_by_search(tree, ranking, self._fits)

    def _letter(self) -> Node:
        for draft in letter_choice(self.inputs, self.layout).drafts():
            if self._fits(draft):
                break
        return draft

    def _measure(self, career: Node) -> Heights | None:
        """None where the career cannot be set whole, as when a line that may well be cut has an odd character."""
        tree = career.copy()
        for node in tree.walk():
            if len(node.data.text) > MAX_LINE_CHARACTERS and not node.data.pinned:
                node.data = replace(node.data, excluded=True)
        document = document_of(self.inputs, self.layout, tree, every_variant=True)
        try:
            if self.inputs.has_own_look:
                probe = self._compile(document, changed=on_an_endless_page)
                return measure_columns(probe.compiled.pdf, document, probe.request.path.name)
            probe = self._compile(document)
            return measure(probe.compiled.pdf, document, probe.request.path.name, self.layout.conventions.look)
        except CompileError:
            return None

    def _fits(self, snapshot: Node, measures: Heights | None = None) -> bool:
        document = document_of(self.inputs, self.layout, snapshot)
        if not isinstance(measures, Measures):
            return self._probe(document)
        pages = min(predict_pages(document, measures), self.inputs.spec.max_pages)
        fits = self._probe(document, predict_enlargement(document, measures, pages), pages)
        if fits and self.probe and self.probe.read_back.pages > pages:  # It has a page more to fill than predicted.
            return self._probe(document)
        return fits

    def _probe(self, document: Document, enlargement: Enlargement | None = None, least_pages: int = 1) -> bool:
        """Whether it keeps to the page limit, at the theme's size if need be."""
        look, max_pages = self.layout.conventions.look, self.inputs.spec.max_pages
        compile_with = partial(self._compile, document)
        try:
            if self.inputs.can_be_enlarged:
                enlargement, probe = compile_enlarged(document, look, max_pages, compile_with, enlargement, least_pages)
            else:
                probe = self._compile(document)
        except CompileError:
            self.is_confirmed = False
            return True
        fits = probe.keeps_to(max_pages, has_boxes=self.inputs.has_own_look)
        if fits or not self.probe:
            self.probe, self.enlargement = probe, enlargement
        return fits

    def _compile(
        self, document: Document, enlargement: Enlargement | None = None, changed: Callable[[str], str] = str
    ) -> Compilation:
        inputs, dialect = self.inputs, self.inputs.template.dialect
        rendered = render_document(inputs, self.layout, document, enlargement)
        self.parts.update(rendered.parts)
        path = inputs.search.folders[0] / inputs.spec.source_path(dialect).name
        request = CompileRequest(
            path, tidy(changed(rendered.source)), inputs.search, inputs.tools.now.replace(microsecond=0)
        )
        return compile_source(inputs.engine(request), request, path.name)
