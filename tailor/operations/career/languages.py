"""Adding a further language, and translating the career and the letters into it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tailor.career.quarry.proposals import Proposal
from tailor.career.store.loading import load_profile
from tailor.career.store.paths import career_paths
from tailor.career.store.profile import StoredProfile
from tailor.career.store.quarries import load_quarry
from tailor.language.locale import Language, locale_of
from tailor.language.words import one_line
from tailor.operations.base import Call, ProfileId, Reply, Retriable, Warnings
from tailor.operations.career.nodes import Rewording
from tailor.operations.career.proposals.holding import hold_back
from tailor.operations.career.proposals.store import HeldBack, ProposedWording
from tailor.operations.career.proposals.waiting import Waiting
from tailor.operations.career.reviewing import review_edit
from tailor.operations.career.tree_change import TreeEditing
from tailor.operations.career.tree_editing import file_edits, summary_with_objections
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.errors import invalid
from tailor.workspace.notices import CODED, Notice


class LanguageRequest(Retriable):
    language: Language
    profile_id: ProfileId | None = None


class TranslateRequest(LanguageRequest):
    translations: Annotated[list[Rewording], Field(max_length=2000)] | None = None
    """For texts from `untranslated`. Give a text back unchanged if it is the same in both languages."""
    force: bool | None = None
    """Bypass a lock or a refusal, if the person says so. The texts still wait for approval."""
    dry_run: bool | None = None
    """Only check them."""


class ToTranslate(Reply):
    id: str
    kind: str
    text: str
    """The original."""
    state: Literal["untranslated", "outdated"]
    """`outdated` where the original has changed a figure or a name since. Until it is mended, the original prints."""


class LanguageReply(Reply):
    change_id: int | None
    language: str
    paths: list[str]
    """The paths of the resume's quarry and the letter's."""
    untranslated: list[ToTranslate]
    """Without those whose translation waits for approval."""
    proposed: list[ProposedWording] = []
    """An agent's translations. They do not print until the person approves them, with `approve_wordings`."""
    warnings: Warnings


def add_language(call: Call, request: LanguageRequest) -> LanguageReply:
    """Give the career and the letters a further language, with its headings. Then `translate` them.

    From then on a posting in that language gets its documents in it.
    """
    return _translate(call, request, "add_language", {}, force=False)


def translate(call: Call, request: TranslateRequest) -> LanguageReply:
    """Store translations of the person's prose, and list what is left. With none, it only adds the language and lists.

    Translate faithfully: a new number or product refuses the whole call. An agent's texts are only `proposed`. Names,
    job titles, employers and other FIXED facts stay as they are.
    """
    texts = {one.id: one_line(one.text) for one in request.translations or ()}
    return _translate(call, request, "translate", texts, force=bool(request.force))


def _translate(
    call: Call, request: LanguageRequest, operation: str, texts: dict[str, str], force: bool
) -> LanguageReply:
    workspace, intent = call.workspace(), intent_of(call, request, operation)
    with journal_of(call, workspace) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return LanguageReply(**earlier)
        profile = load_profile(workspace, career_paths(workspace, request.profile_id), call.clock())
        editings = _open_quarries(call, profile, request.language)
        _apply_translations(editings, texts)
        findings = [review_edit(call, editing, force) for editing in editings]
        held = HeldBack()
        for editing, found in zip(editings, findings, strict=True):
            held.extend(hold_back(call, editing, found))
        reply = LanguageReply(
            change_id=None,
            language=request.language,
            paths=[workspace.locator(editing.quarry.path) for editing in editings],
            untranslated=_left(call, editings, held.waiting),
            proposed=held.proposed,
            warnings=held.warnings,
        )
        edits = [edit for editing in editings for edit in file_edits(editing, even_if_empty=True)[0]]
        dry_run = isinstance(request, TranslateRequest) and request.dry_run
        if not dry_run:
            edits += held.edits(workspace, profile.paths.home)
        if (edits or intent.op_id) and not dry_run:
            name = locale_of(request.language)["name"]
            summary = f"translated {len(texts)} texts into {name}" if texts else f"added {name}"
            summary = summary_with_objections(
                held.summary(summary), [one for found in findings for one in found.objections]
            )
            reply.change_id = journal.commit(
                replace(intent, summary=summary, result=reply.model_dump(context=CODED)), edits
            )
            for editing in editings:
                editing.quarry.remember()
        return reply


def left_to_translate(call: Call, profile: StoredProfile, language: str) -> list[ToTranslate]:
    return _left(call, _open_quarries(call, profile, language), [])


def _left(call: Call, editings: list[TreeEditing], proposed: list[Proposal]) -> list[ToTranslate]:
    waiting, language = Waiting(call, editings[0].quarry.profile.paths.home), editings[0].career.language
    stored = [
        one for one in waiting.file.proposals.waiting if (one.kind, one.place.language) == ("translation", language)
    ]
    ids = {one.target for one in (*waiting.current(stored), *proposed)}
    return [one for one in _untranslated(editings) if one.id not in ids]


def _open_quarries(call: Call, profile: StoredProfile, language: str) -> list[TreeEditing]:
    if profile.facts.language == language:
        raise invalid(
            Notice(
                "already_in_language",
                f"The profile is in {locale_of(language)['name']} already. Name another language.",
                wanted=language,
            )
        )
    return [TreeEditing.of(call, load_quarry(profile, kind, language)) for kind in ("cv", "letter")]


def _apply_translations(editings: list[TreeEditing], texts: dict[str, str]) -> None:
    nodes = {node.id: (editing, node) for editing in editings for node in editing.tree.walk()}
    for node_id, text in texts.items():
        if node_id not in nodes:
            raise invalid(
                Notice(
                    "line_is_gone", f"There is no node `{node_id}`. Call `translate` with no translations to list them."
                )
            )
        editing, node = nodes[node_id]
        if node.is_fixed:
            raise invalid(
                Notice(
                    "fact_is_not_translated",
                    f"Refused: {node.label} is a FIXED fact, which is the same in every language.",
                )
            )
        if not node.shape.fields:
            raise invalid(f"Refused: {node.label} is a {node.kind}, with no text.")
        if not text:
            raise invalid(f"The translation of {node.label} is empty.")
        if node.outdated and node.outdated.text == text:  # The same text again says that it is still true.
            editing.permissions.confirmed.add(node_id)
        node.set_text(text)
        node.untranslated = ""


def _untranslated(editings: list[TreeEditing]) -> Iterator[ToTranslate]:
    for editing in editings:
        for parent in editing.tree.walk_active():
            for node in parent.ordered():
                is_active = node.id in parent.selection.active and not node.data.excluded
                if is_active and (node.outdated or node.is_untranslated):
                    text = editing.career.originals.get(node.id, node.text)
                    state: Literal["untranslated", "outdated"] = "outdated" if node.outdated else "untranslated"
                    yield ToTranslate(id=node.id, kind=node.kind, text=text, state=state)
