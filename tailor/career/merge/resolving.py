"""Working out a profile's facts from its files. Nothing here writes, so a change can be tried before it is made."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import combinations

from tailor.career.facts import facts_of
from tailor.career.home import ProfileHome
from tailor.career.markdown.encoding import decode_career
from tailor.career.markdown.master_resume import is_blank, parse_master_resume
from tailor.career.merge import spelling
from tailor.career.merge.changes import set_fact, values_by_path
from tailor.career.merge.merging import Conflict, Merged, are_strangers, merge
from tailor.career.merge.open_questions import Offer, read_open_questions
from tailor.career.merge.overrides import (
    Override,
    SourceValues,
    apply_overrides,
    is_printed,
    own_overrides,
    separate_entries,
)
from tailor.career.model import CvReading, Doubt, Origin, Profile
from tailor.language.inline import plain
from tailor.language.words import shortened
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.notices import Notice, as_notice, code_of
from tailor.workspace.text import tidy

FileContents = dict[str, bytes]
"""A profile's inputs, by their paths in the workspace."""
ReadCv = Callable[[bytes, str], CvReading]

_TWO_PEOPLE = Notice(
    "two_people", "These seem to be two people. The sources that give another name than the override will be left out."
)
_ANOTHER_PERSON = Notice(
    "cv_of_another_person",
    "These seem to be two people, so nothing was merged. Your own name rejects that file. The other name writes the "
    "master resume anew from it, after a backup.",
)


@dataclass
class MergedProfile:
    reading: CvReading | None
    generated: Profile
    """What the sources say, without the overrides."""
    profile: Profile
    """With the overrides applied. It is final only if no conflict is open."""
    source_values: SourceValues
    open_conflicts: list[Conflict]
    warnings: list[str]
    """They name lines of the Markdown that could not be placed, and overrides that no longer apply."""
    offers: list[Offer] = field(default_factory=list)
    has_master: bool = False
    overrides: list[Override] = field(default_factory=list)

    def printed(self, last_final: Profile | None) -> Profile:
        """What documents are made from. A fact in dispute stays as the master or the last final profile has it."""
        if self.has_master or not self.open_conflicts or last_final is None:
            return self.profile
        if any(code_of(conflict.note) == _TWO_PEOPLE.code for conflict in self.open_conflicts):
            return apply_overrides(Merged(last_final), self.overrides).profile
        profile, settled = deepcopy(self.profile), values_by_path(facts_of(last_final))
        for conflict in self.open_conflicts:
            if value := settled.get(conflict.path):
                set_fact(profile, conflict.path, value, last_final.at)
        return profile


def resolve(home: ProfileHome, files: FileContents, read_cv: ReadCv) -> MergedProfile:
    """If there is a master resume, no other file adds what prints, because `MasterMerger` has written that into it."""
    overrides = own_overrides(home, files)
    written, path = markdown_profiles(home, files), cv_path(home, files)
    reading = read_cv(files[path], path.rpartition("/")[2]) if path else None
    if written and written[0].at.file == home.master_resume:
        return _resolve_master(home, files, written, overrides, reading)
    sources = [*written, reading.profile] if reading else written
    if not sources:
        message: str = Notice(
            "no_profile", f"There is no profile yet. Write {home.master_resume}, or give your CV to `tailor ingest-cv`."
        )
        raise TailorError(Code.FILE_NOT_FOUND, message)
    sources, left_out, two_people = _keep_one_person(sources, overrides)
    merged = merge(sources, separate_entries(overrides))
    if two_people:
        merged.conflicts.insert(0, two_people)
    if not merged.profile.name:
        merged.conflicts.insert(0, Conflict("name", [], Notice("no_name_found", "No source gives a name.")))
    for _, entry, line in merged.unused_lines:
        if not line.at.file.endswith(".md"):
            message = f"`{shortened(plain(line.text), 120)}` does not print, because {entry.at.file} has this entry"
            merged.profile.doubts.append(
                Doubt(
                    Notice("cv_line_unused", f"{message}. Add it there", words=shortened(plain(line.text), 120)),
                    line.at,
                )
            )
    overridden = apply_overrides(merged, overrides)
    open_paths = overridden.open_paths | {"name"} if two_people and not left_out else overridden.open_paths
    conflicts = [_of_profile(home, conflict) for conflict in merged.conflicts if conflict.path in open_paths]
    doubts = [replace(one, message=as_notice(one.message, profile=home.id)) for one in (*left_out, *overridden.notes)]
    overridden.profile.doubts += doubts
    warnings = [warning for source in written for warning in source.warnings] + [doubt.warning for doubt in doubts]
    return MergedProfile(
        reading, merged.profile, overridden.profile, SourceValues(merged), conflicts, warnings, overrides=overrides
    )


def _of_profile(home: ProfileHome, conflict: Conflict) -> Conflict:
    return replace(conflict, note=as_notice(conflict.note, profile=home.id))


def cv_path(home: ProfileHome, files: FileContents) -> str | None:
    paths = [path for path in files if home.is_cv(path)]
    if len(paths) > 1:
        raise invalid(
            Notice(
                "several_cvs", f"{' and '.join(paths[:3])} are each a CV, and a profile has one. Move the others away."
            )
        )
    return paths[0] if paths else None


def markdown_text(data: bytes, name: str) -> str:
    return tidy(decode_career(data, name).text)


def has_master(home: ProfileHome, files: FileContents) -> bool:
    path = home.master_resume
    return path in files and not is_blank(markdown_text(files[path], path))


def markdown_profiles(home: ProfileHome, files: FileContents) -> list[Profile]:
    """The master resume comes first."""
    texts = {path: markdown_text(files[path], path) for path in (home.master_resume, home.authored) if path in files}
    return [
        parse_master_resume(text, path, authored=path == home.authored)
        for path, text in texts.items()
        if not is_blank(text)
    ]


def _resolve_master(
    home: ProfileHome, files: FileContents, written: list[Profile], overrides: list[Override], reading: CvReading | None
) -> MergedProfile:
    master, *authored = written
    notes = (replace(one, name="", headline="", headline_variants=[], contacts=[], sections=[]) for one in authored)
    merged = merge([master, *notes])
    questions = read_open_questions(home, files, merged.profile)
    conflicts = [_of_profile(home, Conflict(one.path, one.values, one.note)) for one in questions.disputes]
    if other := questions.other_person:
        names = [(master.name, master.at), (other.name or "No name", other.at)]
        conflicts.insert(0, Conflict("name", names, _ANOTHER_PERSON))
    values, profile = SourceValues(Merged(merged.profile, conflicts)), deepcopy(merged.profile)
    for override in overrides:
        if not is_printed(override.path):
            set_fact(profile, override.path, override.value, override.at)
    warnings = profile.warnings
    profile.doubts += questions.doubts
    return MergedProfile(
        reading, merged.profile, profile, values, conflicts, warnings, questions.offers, has_master=True
    )


def _keep_one_person(
    sources: list[Profile], overrides: list[Override]
) -> tuple[list[Profile], list[Doubt], Conflict | None]:
    """Two people's careers are never merged. An override of the name says whose profile this is.

    It returns the sources to merge, a doubt for each one that the override rules out, and the conflict of names.
    """
    if not any(are_strangers(one, other) for one, other in combinations(sources, 2)):
        return sources, [], None
    named = [source for source in sources if source.name]
    name = next((override.value for override in overrides if override.path == "name"), "")
    chosen = next((source for source in named if name and spelling.same_name(name, source.name)), None)
    kept = [source for source in sources if not are_strangers(source, chosen or named[0])]
    left_out = [source for source in sources if chosen and source not in kept]
    doubts = [
        Doubt(
            Notice("source_about_another", f"it is about {source.name}, and is left out", name=source.name),
            Origin(source.at.file),
        )
        for source in left_out
    ]
    return kept, doubts, Conflict("name", [(source.name, source.at) for source in named], _TWO_PEOPLE)
