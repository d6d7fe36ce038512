"""Reading a new PDF back before it replaces the last good one."""

from dataclasses import dataclass, field

from tailor.documents.inputs import DocumentInputs
from tailor.documents.sources.compiling import Compilation
from tailor.documents.sources.template_choice import theme_of
from tailor.language.words import shortened
from tailor.typeset import placeholders, read_back
from tailor.typeset.dialects import DIALECTS, TYPST
from tailor.typeset.document import Document
from tailor.typeset.engines.base import CompileError
from tailor.typeset.imported.printed_words import PrintedWords
from tailor.typeset.pdf import misplaced_words, runs_off_the_page
from tailor.workspace.notices import Notice, reworded


@dataclass(frozen=True)
class FreshSource:
    """What the template gives today. A plain template gives only `data`."""

    data: bytes
    document: Document | None = None
    expected: list[str] = field(default_factory=list)
    """The texts that must read back from its PDF."""
    parts: list[str] = field(default_factory=list)
    """The other templates that it included."""
    warnings: list[str] = field(default_factory=list)


def verify(inputs: DocumentInputs, result: Compilation, fresh: FreshSource | None, *, was_rendered: bool) -> list[str]:
    """Returns warnings. A generated source, which has `fresh`, fails for what a hand-written one is only warned of."""
    workspace, dialect = inputs.spec.workspace, DIALECTS[result.request.path.suffix]
    path, text = inputs.spec.source_path(dialect), result.read_back.text
    name = workspace.name(path)
    if result.read_back.blank:
        raise CompileError(
            Notice("blank_page", f"{name} gives only a blank page. Put its text in it, or use force to write it anew.")
        )
    placeholders.check_printed(workspace, path, text)
    warnings = placeholders.filler_warnings(text, name)
    if fresh and fresh.document:
        read_back.check_characters(result.compiled.missing_characters, fresh.expected, name)
        if inputs.has_own_look:
            return [*warnings, *_check_own_look(inputs, result, fresh, name)]
        read_back.check_text(text, fresh.expected, name, in_order=inputs.template.built_in)
        return [*warnings, *header_overflow(inputs, fresh.document, text, name), *fallback_fonts(inputs, result, name)]
    typed = dialect.without_comments(result.request.text)
    # The name and addresses that the source holds, or held before it was edited.
    identity = [inputs.person.name, *inputs.person.emails] if inputs.own.resolved else []
    held = [one for one in identity if was_rendered or one in typed.replace("\\_", "_")]
    return [*warnings, *read_back.extraction_warnings(text, typed, held, name)]


def _check_own_look(inputs: DocumentInputs, result: Compilation, fresh: FreshSource, name: str) -> list[str]:
    """The person's fonts stay as they are, so letters that come apart in them are only warned of."""
    printed = PrintedWords(result.read_back.text)
    if lost := next((text for text in fresh.expected if text not in printed), None):
        raise CompileError(
            Notice(
                "text_not_on_page",
                f'{name}: "{shortened(lost)}" is not on the page whole. Check {inputs.template.name}.',
                words=shortened(lost),
            )
        )
    warnings = list(read_back.extraction_warnings(result.read_back.text, " ".join(fresh.expected), (), name))
    template, misplaced = inputs.template.name, misplaced_words(result.compiled.pdf)
    for words in misplaced.printed_over[:1]:
        warnings.append(
            Notice(
                "lines_overlap",
                f'{name}: another line prints over "{shortened(words)}". Mend the spacing in {template}.',
                words=shortened(words),
            )
        )
    if runs_off_the_page(result.compiled.pdf):
        fault = Notice("column_runs_off", f"a column runs off the foot of the page, because {template} cannot break it")
        advice = "Unpin or exclude some of its lines"
    elif misplaced.cut_off:
        fault = Notice(
            "line_runs_off",
            f'"{shortened(misplaced.cut_off[0])}" runs off the side of the page',
            words=shortened(misplaced.cut_off[0]),
        )
        advice = f"Shorten it, or let it wrap in {template}"
    else:
        return warnings
    if inputs.spec.has_job:
        raise CompileError(reworded(fault, f"{name}: {fault}. {advice}."))
    return [*warnings, reworded(fault, f"{name}: {fault}.")]


def header_overflow(inputs: DocumentInputs, document: Document, printed: str, name: str) -> list[str]:
    if not inputs.template.built_in or document.photo:
        return []
    return list(read_back.header_overflow(printed, list(map(str, document.contacts)), name))


def fallback_fonts(inputs: DocumentInputs, result: Compilation, name: str) -> list[str]:
    if inputs.template.dialect is not TYPST or not inputs.template.extends_base_page:
        return []
    return list(read_back.fallback_fonts(result.compiled.pdf, theme_of(inputs.spec, inputs.tools).look.pdf_fonts, name))
