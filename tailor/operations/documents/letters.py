"""An agent's text for a cover letter."""

from typing import Annotated

from pydantic import Field

from tailor.career.markdown.paragraphs import read_paragraphs
from tailor.language.words import one_line
from tailor.operations.base import Call, PathText, Reply, Warnings
from tailor.operations.career.proposals.applying import as_letter_text, write_letter
from tailor.operations.career.proposals.store import ProposedWording
from tailor.operations.career.tree_change import TreeEditing
from tailor.operations.career.tree_editing import Guarded, edit_tree
from tailor.operations.documents.access import InVariant, build_with_siblings, open_item, require_unedited_and_unsent
from tailor.workspace.errors import invalid
from tailor.workspace.text import tidy

_Line = Annotated[str, Field(max_length=300, pattern=r"\S")]


class TailorClRequest(Guarded, InVariant):
    tracker_path: PathText
    text: Annotated[str, Field(max_length=20_000)] | None = None
    """The letter's paragraphs, with an empty line between them, and no salutation or signature.

    `{why}` stands for the person's own reason for this employer. Invent no motive.
    """
    subject: _Line | None = None
    salutation: _Line | None = None
    """By default the country's, with the tracker's `hiring_manager`."""
    force: bool | None = None
    """Replace a hand-edited or sent source; bypass a lock or a refusal, never approval. Only if the person says so."""


class TailorClReply(Reply):
    change_id: int | None
    pdf_path: str
    pages: int | None
    """Null for a dry run."""
    proposed: list[ProposedWording]
    """Not in the PDF yet. Show these to the person, and pass their answer to `approve_wordings`."""
    warnings: Warnings


def tailor_cl(call: Call, request: TailorClRequest) -> TailorClReply:
    """Propose your own text for one job's cover letter. It prints once the person approves it.

    Read `get_tailoring_context` first. Say of the person only what their career says, in about 250 words. A number,
    employer, title, credential or product that it lacks refuses the call, unless the sentence is a plan, a denial, or
    cites the posting about "you" or the company.
    """
    typed = read_paragraphs(tidy((request.text or "").replace("\r\n", "\n")), "`text`")
    if not typed.paragraphs and (request.text is not None or not (request.subject or request.salutation)):
        raise invalid("`text` holds no paragraph. Give the letter's text, or call `generate_cover_letter`.")
    item = request.item(request.tracker_path, "cover_letter")
    if not request.force:
        require_unedited_and_unsent(open_item(call, item))

    def change(editing: TreeEditing) -> str:
        texts = {
            "text": as_letter_text([(one.text, one.bullet) for one in typed.paragraphs]),
            "subject": one_line(request.subject or ""),
            "salutation": one_line(request.salutation or ""),
        }
        editing.letter_texts = {part: text for part, text in texts.items() if text}
        for part, text in editing.letter_texts.items():
            write_letter(editing, part, text, by_agent=editing.by_agent)
        editing.summary = f"wrote the cover letter of {request.tracker_path}"
        return editing.tree.id

    edit = edit_tree(call, request, "tailor_cl", change, item, force=request.force, then_builds=True)
    notes = [*edit.warnings, *(doubt.warning for doubt in typed.doubts)]
    if typed.salutation and not request.salutation:
        notes.append("The salutation in `text` gave way to the country's. To set another, pass `salutation`.")
    spec = open_item(call, item).spec
    pdf_path = spec.workspace.locator(spec.pdf_path)
    reply = TailorClReply(
        change_id=edit.change_id, pdf_path=pdf_path, pages=None, proposed=edit.proposed, warnings=notes
    )
    if not request.dry_run:
        outcome = build_with_siblings(call, item, force=request.force, saved="text")
        reply.pages, reply.warnings = outcome.pages, [*notes, *outcome.warnings]
    return reply
