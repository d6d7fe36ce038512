"""Reads a profile's files into the `CareerView` that documents are made from."""

from dataclasses import replace
from datetime import datetime
from functools import cache

from tailor.career.contacts import read_contact
from tailor.career.markdown.encoding import decode_career
from tailor.career.markdown.private import shown_markdown
from tailor.career.markdown.writing import as_master_resume
from tailor.career.resolved import Career
from tailor.career.store.loading import load_profile
from tailor.career.store.paths import CareerPaths, QuarryKind
from tailor.career.store.profile import StoredProfile
from tailor.career.store.quarries import Quarry, further_languages, load_quarry
from tailor.documents.career_view import CareerView, Person, Wordings
from tailor.language.inline import plain
from tailor.typeset.dialects import first_character_pdflatex_lacks
from tailor.typeset.look import composed_letters
from tailor.workspace.digests import digest_of, file_digest
from tailor.workspace.errors import Problem, TailorError
from tailor.workspace.folder import SKILLS, Workspace
from tailor.workspace.text import tidy


def load_career(workspace: Workspace, paths: CareerPaths, now: datetime, *, remember: bool = False) -> CareerView:
    """With `remember`, the lines that are read go into the line history."""
    skills_digest = file_digest(workspace.root / SKILLS)
    try:
        profile = load_profile(workspace, paths, now)
    except TailorError as error:
        if not paths.is_plain(workspace):
            raise
        # For a plain template or a hand-written source the master resume is only context, and may be any text.
        text = shown_markdown(_master_text(workspace, paths), workspace.name(paths.master))
        unreadable = Wordings(None, Problem.of(error))
        return CareerView(Person(text, skills_digest), lambda kind, language: unreadable)
    main_quarry = load_quarry(profile)

    @cache
    def wordings(kind: QuarryKind, language: str) -> Wordings:
        try:
            quarry = main_quarry if (kind, language) == ("cv", "") else load_quarry(profile, kind, language)
        except TailorError as error:
            return Wordings(None, Problem.of(error))
        if remember:
            quarry.remember()
        return _read_wordings(quarry)

    return CareerView(_read_person(main_quarry, skills_digest), wordings)


def _read_wordings(quarry: Quarry) -> Wordings:
    career, shown = quarry.career, list(quarry.career.shown.walk())
    words = " ".join(node.words for node in shown)
    return Wordings(
        Career(career.tree, career.language, career.translated_from, career.corrections, career.former),
        prose_language=quarry.prose_language,
        digest=digest_of([(node.wording_digest, node.marks) for node in shown]),
        beyond_pdflatex=first_character_pdflatex_lacks(words) or "",
        composed_letters=composed_letters(words),
        warnings=career.warnings,
    )


def _read_person(quarry: Quarry, skills_digest: str) -> Person:
    profile, shown = quarry.profile, quarry.career.shown_profile
    contacts = (read_contact(line.text) for line in (*profile.facts.contacts, *profile.facts.statements("personal")))
    home, languages, preferences_problem = _from_the_preferences(profile)
    photo = profile.paths.photo
    return Person(
        shown_text=_shown_text(quarry),
        skills_digest=skills_digest,
        language=profile.facts.language,
        name=plain(shown.name),
        emails=[plain(contact.text) for contact in shown.contacts if "@" in plain(contact.text)],
        places=[contact.value for contact in contacts if contact.kind == "location"],
        home=home,
        working_languages=languages,
        answers=quarry.answers(),
        preferences_problem=preferences_problem,
        photo=profile.workspace.locator(photo) if photo else "",
        photo_digest=file_digest(photo) if photo else "",
        further_languages={"cv": further_languages(profile, "cv"), "letter": further_languages(profile, "letter")},
        line_warnings=[] if profile.is_merged else profile.warnings,
        merge_warnings=profile.warnings if profile.is_merged else [],
        review_warnings=profile.review_warnings,
    )


def _shown_text(quarry: Quarry) -> str:
    """All that may print, as Markdown. If that is the whole master resume, it is kept as it was typed."""
    profile, career = quarry.profile, quarry.career
    has_other_content = profile.is_merged or profile.facts.narrative or profile.facts.signals
    if not has_other_content and career.shown == career.written.tree:
        text = _master_text(profile.workspace, profile.paths)
        if shown_markdown(text, profile.workspace.name(profile.paths.master)) == text:
            return text
    return as_master_resume(replace(career.shown_profile, narrative="", signals={}))


def _master_text(workspace: Workspace, paths: CareerPaths) -> str:
    return tidy(decode_career(workspace.read(paths.master), workspace.name(paths.master)).text)


def _from_the_preferences(profile: StoredProfile) -> tuple[str, list[str], Problem | None]:
    """The home address, and the languages that the person works in."""
    workspace, home = profile.workspace, profile.paths.home
    if not home or not (workspace.root / home.preferences).exists():
        return "", [], None
    from tailor.career.preferences import load_preferences

    try:
        preferences = load_preferences(workspace, home)
    except TailorError as error:
        return "", [], Problem.of(error)
    return preferences.home or "", preferences.languages, None
