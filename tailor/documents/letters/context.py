"""What a letter takes from its job and the career: whom it is to, the reason, and the lines to cite."""

from dataclasses import replace

from tailor.career.corrections import still_says_message
from tailor.career.markdown.paragraphs import fields_in, placeholders_in, with_plain_fields
from tailor.career.tree.nodes import Node
from tailor.career.tree.snapshot_file import read_tree_file
from tailor.documents.career_view import text_index_of
from tailor.documents.inputs import DocumentInputs
from tailor.documents.kinds import SNAPSHOT
from tailor.documents.layout import Layout
from tailor.documents.letters.asks import JobAsks
from tailor.documents.letters.choosing import LetterChoice, has_why
from tailor.documents.letters.document import Addressee, town_of
from tailor.documents.letters.evidence import LetterEvidence
from tailor.documents.letters.names import job_title, proper_names, short_name
from tailor.documents.letters.phrases import Phrases, number_of
from tailor.documents.letters.reason import Reason
from tailor.documents.resume import printed_wording
from tailor.documents.snapshots.following import follow_career
from tailor.jobs.posting.details import typed_remote
from tailor.language.inline import plain
from tailor.language.locale import locale_of
from tailor.language.tokens import language_of
from tailor.matching.similarity.text_index import Demand, index_texts
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice


def letter_choice(letter: DocumentInputs, layout: Layout, *, with_demands: bool = True) -> LetterChoice:
    resume, language, vocabulary = resume_for_letter(letter), letter.resume.prose_language, letter.vocabulary
    is_snapshot = resume is not letter.resume.career.tree
    resume_demands: list[Demand] = []
    paragraph_demands: list[Demand] = []
    if with_demands:
        resume_demands = letter.demands(index_texts(resume, language, vocabulary) if is_snapshot else None)
        paragraph_demands = text_index_of(letter.wordings, vocabulary).demands(letter.evidence().terms)
    terms, phrases = letter.evidence().terms, _phrases(letter, layout)
    asks = JobAsks(letter.evidence().rows, vocabulary, language, terms.language)
    return LetterChoice(
        quarry=letter.wordings.career.tree,
        demands=paragraph_demands,
        evidence=LetterEvidence(resume, resume_demands, asks, phrases.locale.code, layout.date.year, is_snapshot),
        phrases=phrases,
        fields=addressee_with_reason(letter, layout).fields,
    )


def letter_warnings(letter: DocumentInputs, tree: Node) -> list[str]:
    """Warns of corrected facts in the paragraphs that someone wrote, because a build never rewrites those."""
    written = (node for node in tree.walk_active() if node.kind != "variant" and not node.is_generated)
    text = "\n".join([*(printed_wording(node).words for node in written), letter.spec.options.why * has_why(tree)])
    name, warnings = letter.spec.workspace.name(letter.spec.pdf_path), reason_warnings(letter, tree)
    if found := letter.own.career.corrections.for_a_document([], addressee_of(letter).texts).found_in(text):
        warnings.append(
            Notice(
                "still_says_corrected",
                f"{name} {still_says_message(found)} Mend the letter's words.",
                texts=list(found),
                copy=None,
            )
        )
    return warnings


def reason_warnings(letter: DocumentInputs, tree: Node) -> list[str]:
    """Says why a letter gives no reason for this employer."""
    tracker, why = letter.spec.workspace.name(letter.spec.tracker.path), letter.spec.options.why
    if not has_why(tree):
        advice = "Put `{why}` into a paragraph, unless your text says it already."
        return (
            [
                Notice(
                    "letter_has_no_place_for_why",
                    f"The letter is edited, and has no place for the `why` of {tracker}. {advice}",
                )
            ]
            if why
            else []
        )
    if not why:
        return [
            Notice(
                "letter_lacks_why",
                f"The letter gives no reason for this employer, because {tracker} has no `why`. "
                "Give yours there, in the dashboard or with `tailor letter --why`.",
            )
        ]
    if language := _other_language_of_reason(letter):
        return [
            Notice(
                "why_in_other_language",
                f"The `why` of {tracker} is in {locale_of(language)['name']}, so this letter leaves it out.",
                written_in=language,
            )
        ]
    return []


def addressee_of(letter: DocumentInputs) -> Addressee:
    job, options, career = letter.job, letter.spec.options, letter.resume.resolved
    titles = [node.data.title for node in career.tree.walk() if node.kind == "entry"] if career else []
    position = job_title(job.position, titles, letter.language or letter.person.language)
    return Addressee(job.company, position, options.hiring_manager, options.address, _job_town(job.location))


def _job_town(location: str) -> str:
    town = town_of(location.partition("(")[0])
    return "" if typed_remote(town) != "unknown" else town


def addressee_with_reason(letter: DocumentInputs, layout: Layout) -> Addressee:
    to, typed = addressee_of(letter), with_plain_fields(letter.spec.options.why)
    if not typed or _other_language_of_reason(letter):
        return to
    lacking = [f"{{{name}}}" for name in fields_in(typed) if not to.fields[name]]
    if blanks := placeholders_in(typed) + lacking:
        tracker = letter.spec.workspace.name(letter.spec.tracker.path)
        message = f"{tracker}: `why` has `{blanks[0]}`, which cannot be filled in. Write it out."
        raise invalid(letter.spec.about(Notice("why_has_blank", message, blank=blanks[0])))
    for name, value in to.fields.items():
        typed = typed.replace(f"{{{name}}}", value)
    company, homes = short_name(to.company), map(town_of, letter.person.places)
    months = layout.conventions.locale["dates"]["months"]
    names = [
        to.city,
        *homes,
        *(f"in {month}" for month in months),
        *proper_names(company, f"{letter.job.description}\n{letter.person.shown_text}", layout.conventions.language),
    ]
    return replace(
        to, why=Reason(_phrases(letter, layout), company, names).as_sentences("\n".join(map(plain, typed.split("\n"))))
    )


def _other_language_of_reason(letter: DocumentInputs) -> str:
    own = letter.resume.career.language
    language = language_of(letter.spec.options.why, own)
    return "" if language == own else language


def _phrases(letter: DocumentInputs, layout: Layout) -> Phrases:
    turn = letter.spec.options.job_number or number_of(letter.job.company, letter.job.position)
    return Phrases(layout.format.locale(letter.resume.career.language), letter.person.name, turn)


def resume_for_letter(letter: DocumentInputs) -> Node:
    """What a letter draws on: the job's resume if that is edited and in the same language, and else the career."""
    career = letter.resume.career
    if letter.carried.edited_resume is None:
        return career.tree
    name = letter.spec.workspace.name(letter.spec.application / "resume" / SNAPSHOT)
    file, comments = read_tree_file(letter.carried.edited_resume, name)
    return follow_career(file, comments, career, name, "").tree if file.language == career.language else career.tree
