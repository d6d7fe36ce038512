"""Rewording a resume, writing a letter and translating.

A model's words are proposals, as an agent's are. A text that would be refused is dropped.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tailor.build.inspecting import OpenDocument
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.letters.choosing import MOST_WORDS
from tailor.documents.resume import printed_wording
from tailor.language.locale import locale_of
from tailor.language.tokens import language_of
from tailor.language.words import one_line
from tailor.llm.cascade import Prompt
from tailor.llm.failures import Rejected
from tailor.operations.base import Call
from tailor.operations.career.languages import TranslateRequest, translate
from tailor.operations.career.nodes import Rewording
from tailor.operations.documents.access import build_up_to, open_item, require_snapshot, require_unedited_and_unsent
from tailor.operations.documents.agent_tailoring import (
    TailorCvRequest,
    TrackerRequest,
    get_tailoring_context,
    tailor_cv,
)
from tailor.operations.documents.letters import TailorClRequest, tailor_cl
from tailor.operations.models.needs import Arguments, NothingToDo, build_item, read_profile, texts_to_translate
from tailor.pipeline.stage import DATA_ONLY, LONGEST_POSTING, Answer, StageResult, retry_on_conflict
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.notices import Notice, as_notice

_TRUTH = "Add no number, name, title, technology or responsibility, make no verb stronger, and claim none of the gaps."
_REWORD = f"""You tailor a resume to a job posting, in {{language}}. Reword only those bullets that would be clearer in
the posting's own terms, each no longer than it is, and write a summary of two sentences from the bullets' facts alone.
{_TRUTH} {DATA_ONLY}"""
_WRITE = f"""Write the paragraphs of a cover letter in {{language}}: three or four, about 200 words in all, with no
salutation or signature. Say of the applicant only what `career` and `draft` say, and of each employer only what was
done there. {_TRUTH} {DATA_ONLY}"""
_TRANSLATE = f"""Translate each text of a resume into {{language}}, faithfully, in the style of a resume. Keep numbers,
names, technologies, Markdown and fields such as {{{{company}}}} as they are. {DATA_ONLY}"""
_SUMMARY = "summary"
_LETTER_BODY_PARTS = ("opening", "body", "evidence", "closing")
_BATCH_SIZE = 20
_LEAST_WORDS = 60
_TO_APPROVE = "They print once you approve them, in the dashboard or with `tailor review`."


class _Text(Answer):
    id: str
    text: str


class _Resume(Answer):
    summary: str | None = None
    rewordings: list[_Text] = []  # noqa: RUF012


class _Letter(Answer):
    paragraphs: list[str]


class _Translations(Answer):
    translations: list[_Text]


def _build_snapshot(call: Call, stage: str, arguments: Arguments) -> OpenDocument:
    item = build_item(stage, arguments)
    require_unedited_and_unsent(open_item(call, item))
    document = build_up_to(call, item, "snapshot")
    require_snapshot(document)
    return document


def _job_context(call: Call, stage: str, arguments: Arguments) -> tuple[dict[str, Any], list[str], str]:
    """Return the prompt's material on the job, the draft of the letter, and the document's language."""
    document = "resume" if stage == "tailor" else "cover_letter"
    request = TrackerRequest.model_validate({**_document_fields(arguments), "document": document})
    context = get_tailoring_context(call, request)
    posting = {name: str(context.job[name])[:LONGEST_POSTING] for name in ("position", "company", "description")}
    gaps = [gap.name for gap in (*context.gaps, *context.unknown)]
    return {"posting": posting, "gaps": gaps}, context.letter, context.language


def _document_fields(arguments: Arguments) -> dict[str, Any]:
    return {"tracker_path": arguments.tracker_path, "language": arguments.language}


def _rewordable_texts(document: OpenDocument) -> dict[str, str]:
    """The printed texts by id, except those that are locked, personal, or written by a person for this job."""
    index = NodeIndex(document.snapshot().tree)
    quarry = NodeIndex(document.inputs.wordings.career.tree).nodes

    def is_protected(node: Node) -> bool:
        return node.data.locked or node.data.type == "personal" or (node.id in quarry and quarry[node.id].data.locked)

    def is_rewordable(node: Node) -> bool:
        if any(map(is_protected, [node, *index.ancestors(node.id)])):
            return False
        wording = printed_wording(node)
        return wording.by_agent or (wording.id in quarry and quarry[wording.id].wording == wording.wording)

    printed = list(index.root.walk_active())
    summaries = [node for node in printed if node.kind == "summary"]
    texts = {
        node.id: printed_wording(node).data.text for node in printed if node.kind == "bullet" and is_rewordable(node)
    }
    if all(map(is_rewordable, summaries)):
        texts[_SUMMARY] = " ".join(printed_wording(node).data.text for node in summaries)
    return texts


def _texts_that_pass(texts: Mapping[str, str], check: Callable[[dict[str, str]], list[str]]) -> dict[str, str]:
    """Keep the texts that are neither refused nor declined before. Halving the set finds them in few checks."""
    try:
        if not texts or not check(dict(texts)):
            return dict(texts)
    except TailorError as error:
        if error.code is not Code.VALIDATION_ERROR:
            raise
    if len(texts) == 1:
        return {}
    items, half = list(texts.items()), len(texts) // 2
    return _texts_that_pass(dict(items[:half]), check) | _texts_that_pass(dict(items[half:]), check)


def _resume_request(arguments: Arguments, texts: Mapping[str, str], **more: Any) -> TailorCvRequest:
    rewordings = [Rewording(id=node_id, text=text) for node_id, text in texts.items() if node_id != _SUMMARY]
    return TailorCvRequest(**_document_fields(arguments), summary=texts.get(_SUMMARY), rewordings=rewordings, **more)


def resume_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    document = _build_snapshot(call, "tailor", arguments)
    was = _rewordable_texts(document)
    job, _, language = _job_context(call, "tailor", arguments)
    if not was:
        raise NothingToDo("Every line is locked, or was worded by you.")

    def check(texts: dict[str, str]) -> list[str]:
        return tailor_cv(call, _resume_request(arguments, texts, dry_run=True)).warnings

    def accept(answer: _Resume) -> dict[str, Any]:
        given = {one.id: one_line(one.text) for one in answer.rewordings if one.id != _SUMMARY}
        if answer.summary:
            given[_SUMMARY] = one_line(answer.summary)
        given = {node_id: text for node_id, text in given.items() if text and text != was.get(node_id)}
        fitting = {one: text for one, text in given.items() if one in was and _fits(text, was[one], one == _SUMMARY)}
        kept = _texts_that_pass(fitting, check)
        if not kept and (given or not answer.model_fields_set):
            raise Rejected("none of its wordings keeps to its source")
        return {"texts": kept, "was": {node_id: was[node_id] for node_id in kept}, "dropped": len(given) - len(kept)}

    bullets = [{"id": node_id, "text": text} for node_id, text in was.items() if node_id != _SUMMARY]
    material = {**job, "summary": was.get(_SUMMARY), "bullets": bullets}
    return [Prompt(_REWORD.format(language=locale_of(language)["name"]), material, _Resume, accept)]


def _fits(text: str, was: str, is_summary: bool) -> bool:
    """The page is full already, so a text may grow only a little. It must hold no unknown token of the mask."""
    return len(text) <= (max(len(was), 320) if is_summary else 1.15 * len(was) + 10) and "[private-" not in text


@retry_on_conflict
def reword_resume(call: Call, arguments: Arguments, accepted: dict[str, Any]) -> StageResult:
    document = _build_snapshot(call, "tailor", arguments)
    now = _rewordable_texts(document)
    texts = {one: text for one, text in accepted["texts"].items() if now.get(one) == accepted["was"][one]}
    if not texts:
        return StageResult("Nothing was reworded.")
    reply = tailor_cv(call, _resume_request(arguments, texts, expected_revision=document.snapshot_revision))
    summary = Notice(
        "model_proposed", f"Proposed {len(reply.proposed)} wordings. {_TO_APPROVE}", count=len(reply.proposed)
    )
    done = StageResult(summary if reply.proposed else "Used wordings that you had approved.", [reply.change_id])
    done.warnings = list(reply.warnings)
    if accepted["dropped"]:
        done.warnings.append(
            Notice(
                "wordings_dropped",
                f"{accepted['dropped']} wordings failed the checks, and were dropped.",
                count=accepted["dropped"],
            )
        )
    return done


def _require_no_hand_edit(document: OpenDocument) -> None:
    parts = [part for part in document.snapshot().tree.active() if part.data.type in _LETTER_BODY_PARTS]
    paragraphs = (node for part in parts for node in part.active())
    if document.snapshot_is_edited and not all(printed_wording(node).by_agent for node in paragraphs):
        message = Notice(
            "letter_is_edited",
            "You have edited this letter, so it is kept. `tailor again --document cover_letter` drops that.",
        )
        raise NothingToDo(document.spec.about(message))


def letter_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    document = _build_snapshot(call, "letter", arguments)
    _require_no_hand_edit(document)
    job, draft, language = _job_context(call, "letter", arguments)
    entries = (node for node in document.inputs.resume.career.tree.walk_active() if node.kind == "entry")
    relevant = {node_id for demand in document.inputs.demands() for node_id in demand.plainly}
    career = [
        {"title": entry.data.title, "at": entry.data.organization, "did": did}
        for entry in entries
        if (did := [node.words for node in entry.active() if node.id in relevant and not node.unsourced][:8])
    ]

    def accept(answer: _Letter) -> str:
        text = "\n\n".join(filter(None, map(one_line, answer.paragraphs)))
        if not _LEAST_WORDS <= len(text.split()) <= MOST_WORDS + 50 or "[private-" in text:
            raise Rejected("it is too short or too long for a letter")
        if language_of(text, language) != language or len(set(text.split("\n\n"))) < max(len(answer.paragraphs), 2):
            raise Rejected("it is in another language, or is not in distinct paragraphs")
        try:
            tailor_cl(call, TailorClRequest(**_document_fields(arguments), text=text, dry_run=True))
        except TailorError as error:
            objections = as_notice(error.message).fields.get("objections")
            cause = " ".join(objections) if isinstance(objections, list) else error.message
            raise Rejected(re.sub(r"paragraph-\w+ ", "", cause)) from None
        return text

    material = {**job, "career": career, "draft": draft}
    return [Prompt(_WRITE.format(language=locale_of(language)["name"]), material, _Letter, accept)]


@retry_on_conflict
def write_letter(call: Call, arguments: Arguments, text: str) -> StageResult:
    document = _build_snapshot(call, "letter", arguments)
    _require_no_hand_edit(document)
    reply = tailor_cl(
        call, TailorClRequest(**_document_fields(arguments), text=text, expected_revision=document.snapshot_revision)
    )
    summary = (
        Notice("model_proposed", f"Proposed the letter's paragraphs. {_TO_APPROVE}", count=len(reply.proposed))
        if reply.proposed
        else "There is no new letter."
    )
    return StageResult(summary, [reply.change_id], reply.warnings)


def _translation_request(arguments: Arguments, texts: Mapping[str, str], **more: Any) -> TranslateRequest:
    translations = [Rewording(id=node_id, text=text) for node_id, text in texts.items()]
    return TranslateRequest(
        language=arguments.language, profile_id=arguments.profile_id, translations=translations, **more
    )


def translation_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    left = texts_to_translate(call, arguments)
    source_language = read_profile(call, arguments).prose_language
    instructions = _TRANSLATE.format(language=locale_of(arguments.language)["name"])

    def is_translated(text: str, original: str) -> bool:
        """A short label may be the same in both languages, but a sentence may not."""
        if len(text.split()) >= 4 and language_of(text, arguments.language) == source_language:
            return False
        return text != original or len(text.split()) < 3

    def check(texts: dict[str, str]) -> list[str]:
        return translate(call, _translation_request(arguments, texts, dry_run=True)).warnings

    def accept(was: dict[str, str], answer: _Translations) -> dict[str, Any]:
        given = {one.id: one_line(one.text) for one in answer.translations if one.id in was}
        kept = _texts_that_pass({one: text for one, text in given.items() if is_translated(text, was[one])}, check)
        if 2 * len(kept) < len(was):
            raise Rejected(f"only {len(kept)} of {len(was)} translations keep to their originals")
        return {"texts": kept, "was": was}

    prompts = []
    for start in range(0, len(left), _BATCH_SIZE):
        batch = {one.id: one.text for one in left[start : start + _BATCH_SIZE]}
        material = {"texts": [{"id": node_id, "text": text} for node_id, text in batch.items()]}
        prompts.append(Prompt(instructions, material, _Translations, partial(accept, batch)))
    return prompts


def store_translations(call: Call, arguments: Arguments, accepted: dict[str, Any]) -> StageResult:
    with write_lock(call.workspace()):
        still = {one.id for one in texts_to_translate(call, arguments) if one.text == accepted["was"].get(one.id)}
        texts = {node_id: text for node_id, text in accepted["texts"].items() if node_id in still}
        reply = translate(call, _translation_request(arguments, texts))
    summary = Notice(
        "model_proposed",
        f"Proposed {len(reply.proposed)} translations; {len(reply.untranslated)} texts are left. {_TO_APPROVE}",
        count=len(reply.proposed),
    )
    return StageResult(summary, [reply.change_id])
