"""Renders a snapshot with its template."""

from collections.abc import Iterator

from tailor.career.tree.nodes import Node
from tailor.documents.composing import document_of
from tailor.documents.countries.omissions import omission_reasons
from tailor.documents.inputs import DocumentInputs
from tailor.documents.layout import Layout
from tailor.documents.sources.verifying import FreshSource
from tailor.language.inline import rich_as_markdown
from tailor.language.words import shortened
from tailor.typeset.dialects import LATEX
from tailor.typeset.document import Document
from tailor.typeset.render import Rendered, render
from tailor.workspace.design import Enlargement
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice


def render_document(
    inputs: DocumentInputs, layout: Layout, document: Document, enlargement: Enlargement | None
) -> Rendered:
    job = {"company": inputs.job.company, "position": inputs.job.position, "location": inputs.job.location}
    look = layout.conventions.look
    if enlargement and inputs.can_be_enlarged:
        look = look.enlarged(enlargement)
    is_tailored = inputs.spec.has_job or inputs.spec.is_variant
    variables = {"job": job, "design": look, "tailored": is_tailored, "career_letters": inputs.own.composed_letters}
    return render(inputs.template, document, variables)


def render_source(inputs: DocumentInputs, layout: Layout, tree: Node, enlargement: Enlargement | None) -> FreshSource:
    template, document = inputs.template, document_of(inputs, layout, tree)
    if not (document.letter.lines if document.letter else document.name or document.sections):
        raise invalid(
            Notice(
                "nothing_is_ticked",
                "Nothing in the quarry or snapshot is active. `tailor undo` takes the last change back.",
            )
        )
    rendered = render_document(inputs, layout, document, enlargement)
    warnings: list[str] = []
    if template.built_in:
        expected = list(document.texts(dates_first=layout.conventions.look.dates_first))
    else:
        as_typed = rendered.spelling.texts if rendered.spelling else {}
        expected = [text for text in rendered.printed if not as_typed or rich_as_markdown(text) not in as_typed]
        warnings += rendered.left_out(document, template.name)
    if not document.name:
        warnings.append(
            Notice("resume_has_no_name", "The resume has no name: the node `identity` is deleted or inactive.")
        )
    warnings += unprinted_warnings(inputs, layout, tree)
    return FreshSource(rendered.source.encode(), document, list(map(str, expected)), rendered.parts, warnings)


def unprinted_warnings(inputs: DocumentInputs, layout: Layout, tree: Node) -> Iterator[str]:
    """Warns of what was chosen or asked for, but does not print."""
    spec, format, look = inputs.spec, layout.format, layout.conventions.look
    name = spec.workspace.name(spec.pdf_path)
    left_out = {} if spec.is_letter or inputs.is_their_own_page else omission_reasons(tree, format, is_chosen=True)
    for node in tree.walk_active():
        if node.id in left_out and node.kind != "contact":
            yield Notice(
                "chosen_but_omitted",
                f"{name}: {node.label} is chosen but does not print, because {left_out[node.id]}. Pin it to print it.",
                words=shortened(node.words),
                country=format.name,
            )
    if layout.inclusions.projects and format.projects == "never":
        yield Notice(
            "format_has_no_projects",
            f"{name}: the {format.name} format has no projects. Pin one to print it.",
            country=format.name,
        )
    if layout.inclusions.photo and not layout.conventions.photo and not spec.is_letter:
        why = "There is no photo.jpg beside the master resume" if format.photo else f"The {format.name} format has none"
        yield Notice("no_photo", f"{name} has no photo. {why}.", country=format.name, is_allowed=bool(format.photo))
    if look.other_font and inputs.template.dialect is LATEX and inputs.template.extends_base_page:
        yield Notice(
            "font_missing",
            f"{name}: LaTeX themes lack the font `{look.other_font}`, so the theme's own is the fallback.",
            font=look.other_font,
        )
