"""Turns a resume's or letter's tree into a document to typeset, and loads the snapshot that holds the tree."""

from tailor.career.tree.nodes import Node
from tailor.career.tree.snapshot_file import read_tree_file
from tailor.documents.choosing.headline import with_best_headline
from tailor.documents.countries.formats import format_of
from tailor.documents.countries.omissions import omission_reasons, with_inactive
from tailor.documents.inputs import DocumentInputs
from tailor.documents.layout import Layout
from tailor.documents.letters.context import addressee_with_reason, letter_choice, resume_for_letter
from tailor.documents.letters.document import letter_document
from tailor.documents.resume import resume_document
from tailor.documents.snapshots.following import follow_career
from tailor.documents.snapshots.snapshot import Snapshot
from tailor.typeset.document import Document


def document_of(inputs: DocumentInputs, layout: Layout, tree: Node, *, every_variant: bool = False) -> Document:
    if not inputs.spec.is_letter:
        left_out = {} if inputs.is_their_own_page else omission_reasons(tree, layout.format, is_chosen=True)
        shown = with_inactive(tree, left_out)
        return resume_document(shown, layout.conventions, every_variant=every_variant)
    resume = resume_for_letter(inputs)
    if resume is inputs.resume.career.tree:
        resume = with_best_headline(resume, inputs)
    # No country's letter has a birth date in its header, and the US format leaves out all such details.
    header = with_inactive(resume, omission_reasons(resume, format_of("us")))
    return letter_document(tree, header, addressee_with_reason(inputs, layout), layout.date, layout.conventions)


def load_snapshot(inputs: DocumentInputs, layout: Layout, data: bytes) -> Snapshot:
    """Reads a snapshot and, unless it is sent, brings it up to date with the career. Its file is not changed."""
    spec = inputs.spec
    name = spec.workspace.name(spec.snapshot_path)
    file, comments = read_tree_file(data, name, "letter" if spec.is_letter else "document")
    if spec.is_held:
        return Snapshot(file.tree, file.language, file.translated_from, comments, enlargement=file.enlargement)
    options = f" --job {spec.workspace.name(spec.tracker.path)}" if spec.has_job else ""
    if spec.kind != "resume":
        options += f" --document {spec.kind}"
    if spec.is_variant:
        options += f" --format {spec.choice.format} --language {spec.choice.language}"
    snapshot = follow_career(file, comments, inputs.wordings.career, name, options)
    if spec.is_letter:
        # The demands are worked out only where a paragraph must be written again.
        choice = letter_choice(inputs, layout, with_demands=False)
        if choice.is_stale(snapshot.tree):
            choice = letter_choice(inputs, layout)
        choice.update_generated_text(snapshot.tree)
    return snapshot
