"""A profile's career, or its paragraphs for letters, in one language, with the file that holds its additions."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tailor.career.answers import Answers, read_answers, terms_shown
from tailor.career.line_history import HistoryFile
from tailor.career.markdown.encoding import decode_career
from tailor.career.markdown.located import LocatedMarkdown
from tailor.career.quarry.file import read_quarry_file
from tailor.career.quarry.header import is_of_version_1, is_translation
from tailor.career.quarry.translation import prepare_translation, skill_name_test
from tailor.career.resolved import EditableCareer, StoredQuarry, resolve_career, translate_career
from tailor.career.saving import LineHome, MarkdownHome
from tailor.career.store.paths import LETTER_FILE_STEM, QuarryKind
from tailor.career.store.profile import StoredProfile
from tailor.career.tree.derive import derive
from tailor.career.tree.letter import derive_letter
from tailor.career.tree.snapshot_file import read_tree_file
from tailor.language.locale import CODES
from tailor.language.tokens import language_of
from tailor.language.vocabulary import vocabulary_of
from tailor.workspace.errors import TailorError, is_from_a_newer_release
from tailor.workspace.folder import MAX_TREE_BYTES
from tailor.workspace.notices import Notice
from tailor.workspace.text import tidy

_HOW_TO_RECOVER = (
    " To go back, run `tailor undo`, or copy the file from a restored backup; with the file deleted, the master resume "
    "gives all but its variants, translations and selection again."
)


@dataclass(frozen=True)
class Quarry:
    profile: StoredProfile
    path: Path
    """Where its file is, or will be."""
    data: bytes | None
    career: EditableCareer
    resume: EditableCareer
    """The career in the profile's own language, on which translations and letters build."""
    history_file: HistoryFile
    line_home: LineHome
    """Where the person's own lines are kept."""

    @property
    def prose_language(self) -> str:
        """The language of most of its words. In a language that was just added, that is still the profile's."""
        if not self.profile.further_language(self.career.language):
            return self.profile.prose_language
        return language_of(" ".join(node.words for node in self.career.shown.walk()), self.career.language)

    def answers(self) -> Answers:
        """The master resume's `shows` comments, and the profile's file of answers."""
        workspace, home = self.profile.workspace, self.profile.paths.home
        stored = (
            read_answers(workspace.read_if_there(workspace.root / home.answers), home.answers) if home else Answers()
        )
        master = self.line_home
        text = decode_career(master.data or b"", master.name).text if isinstance(master, MarkdownHome) else ""
        if not re.search(r"(?i)shows?\s*:", text):
            return stored
        typed = terms_shown(LocatedMarkdown(text, self.career.written))
        shows = {line: [*typed.get(line, ()), *stored.shows.get(line, ())] for line in (*typed, *stored.shows)}
        return replace(stored, shows=shows)

    def remember(self, *, ends_typing: bool = True) -> None:
        """Save the line history, so that a line keeps its id, and is recognized, after it is corrected."""
        history = self.career.history
        with suppress(TailorError):  # Reading works in a folder that cannot be written.
            self.history_file.save(history.with_draft(None) if ends_typing else history)


def load_quarry(profile: StoredProfile, kind: QuarryKind = "cv", language: str | None = None) -> Quarry:
    path = quarry_path(profile, kind, language)
    name = profile.workspace.name(path)
    data = profile.workspace.read_if_there(path, limit=MAX_TREE_BYTES) if path in profile.paths.quarries else None
    try:
        return replace(resolve_quarry(profile, kind, language, _parse_quarry(data, name, kind)), data=data)
    except TailorError as error:
        if error.message.startswith(name) and not is_from_a_newer_release(error):
            raise TailorError(error.code, Notice("wordings_file_broken", error.message + _HOW_TO_RECOVER)) from None
        raise


def resolve_quarry(
    profile: StoredProfile,
    kind: QuarryKind,
    language: str | None,
    stored: StoredQuarry,
    history: HistoryFile | None = None,
) -> Quarry:
    """Resolve the career with the additions of `stored`, whatever the quarry's file holds."""
    further, path = profile.further_language(language), quarry_path(profile, kind, language)
    paragraphs = _paragraphs_path(profile, further) if kind == "letter" else None
    if further and not paragraphs:
        original = load_quarry(profile, kind)
        is_name = skill_name_test(vocabulary_of(profile.workspace), profile.prose_language)
        career = translate_career(original.career, further, stored, partial(prepare_translation, further, is_name))
        return replace(original, path=path, data=None, career=career)
    history = history or profile.history_file(f"{kind}.{further}" if further else kind)
    if kind == "cv":
        career = resolve_career(derive(profile.facts), history.history, stored, profile.facts.language)
        return Quarry(profile, path, None, career, career, history, profile.line_home)
    file, resume = _letter_file(profile, paragraphs), load_quarry(profile).career
    derived = file.read(decode_career(file.data or b"", file.name).text)
    career = resolve_career(derived, history.history, stored, further or resume.language, resume.corrections)
    career = replace(career, translated_from=resume.language if further else "")
    return Quarry(profile, path, None, career, resume, history, file)


def quarry_path(profile: StoredProfile, kind: QuarryKind, language: str | None = None) -> Path:
    """An existing quarry stays in use, even if new headings make the master resume seem to be in another language."""
    if kind == "cv" and not profile.further_language(language):
        read = partial(profile.workspace.read, limit=MAX_TREE_BYTES)
        own = [path for path in profile.paths.quarries_of("cv") if not is_translation(read(path))]
        if len(own) == 1:
            return own[0]
    return profile.paths.quarry_folder / f"{kind}.{language or profile.facts.language}.yaml"


def further_languages(profile: StoredProfile, kind: QuarryKind) -> list[str]:
    """The languages besides the profile's in which the person has wordings. For a letter, the resume's count too."""
    own = quarry_path(profile, "cv")
    codes = {path.suffixes[0][1:] for path in profile.paths.quarries_of("cv") if path != own}
    if kind == "letter":
        for code in filter(profile.further_language, CODES):
            if quarry_path(profile, "letter", code) in profile.paths.quarries or _paragraphs_path(profile, code):
                codes.add(code)
    return [code for code in CODES if code in codes]


def _parse_quarry(data: bytes | None, name: str, kind: QuarryKind) -> StoredQuarry:
    if data is None:
        return StoredQuarry(name)
    if is_of_version_1(data):  # The upgrade skipped it because it is damaged. Reading it raises that error.
        read_tree_file(data, name, "letter" if kind == "letter" else "document")
    return StoredQuarry(name, *read_quarry_file(data, name))


def _paragraphs_path(profile: StoredProfile, further: str) -> Path | None:
    if further:
        return profile.paths.find_neighbour(f"{LETTER_FILE_STEM}.{further}.md")
    return profile.paths.find_neighbour(f"{LETTER_FILE_STEM}.md", f"{LETTER_FILE_STEM}.{profile.facts.language}.md")


def _letter_file(profile: StoredProfile, paragraphs: Path | None) -> MarkdownHome:
    workspace, path = profile.workspace, paragraphs or profile.paths.master.with_name(f"{LETTER_FILE_STEM}.md")
    name, data = workspace.name(path), workspace.read(path) if paragraphs else None
    return MarkdownHome(workspace.locator(path), name, data, lambda text: derive_letter(tidy(text), name))
