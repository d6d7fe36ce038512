"""Working out how a master resume takes in all that a profile's other files would print. Nothing here writes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from tailor.career.facts import assign_entry_ids, facts_of
from tailor.career.home import ProfileHome
from tailor.career.markdown.editing import edit_markdown
from tailor.career.markdown.encoding import decode_career
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.markdown.private import shown_markdown
from tailor.career.markdown.writing import as_master_resume
from tailor.career.merge import cv_record, overrides, spelling
from tailor.career.merge.changes import SEPARATE, values_by_path
from tailor.career.merge.former_lines import keep_corrected_headings, only_merged_part, without_former_lines
from tailor.career.merge.merging import Merged, is_another_person, merge
from tailor.career.merge.offers import answer_offers, make_offers
from tailor.career.merge.open_questions import Dispute, OpenQuestions, OtherPerson, read_open_questions
from tailor.career.merge.pairing import find_same_entry
from tailor.career.merge.resolving import FileContents, ReadCv, cv_path, markdown_profiles, markdown_text
from tailor.career.model import Profile
from tailor.career.tree.derive import DerivedTree, derive
from tailor.career.tree.ids import CareerLine, family_of, lasting_ids, lines_of, match_ids
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.language.words import shortened
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice, code_of
from tailor.workspace.storage.stored_files import document_id, encode_record
from tailor.workspace.text import tidy


@dataclass
class MergeResult:
    files: FileContents
    written: list[str] = field(default_factory=list)
    """The words of each line that the master resume gained or changed."""
    replaced: dict[str, bytes] = field(default_factory=dict)
    """The old contents of the person's files that were emptied or replaced."""
    set_aside: dict[str, bytes] = field(default_factory=dict)
    """Files that seem to be another person's, by name."""
    warnings: list[str] = field(default_factory=list)
    overridden: list[CareerLine] = field(default_factory=list)
    """The merged files' lines that an override removed or changed."""


def read_master(text: str, name: str) -> DerivedTree:
    return derive(parse_master_resume(tidy(text), name))


def quoted_list(texts: list[str], *, limit: int, width: int) -> str:
    quoted = "; ".join(f'"{shortened(text, width)}"' for text in texts[:limit])
    return f"{quoted}; and {len(texts) - limit} more" if len(texts) > limit else quoted


@dataclass
class MasterMerger:
    """It changes `files` in place."""

    home: ProfileHome
    files: FileContents
    read_cv: ReadCv
    read_stored_document: Callable[[str], bytes]
    former: Sequence[CareerLine]
    """The lines that the person corrected or deleted. No file brings them back."""
    is_upgrade: bool
    """An earlier release printed the other files until now, so nothing of theirs may be held back or lost."""
    last_printed: Profile | None
    """What that release printed while a review was open. It may have lines of a CV that was replaced since."""

    def __post_init__(self) -> None:
        self._result = MergeResult(self.files)
        self._master, *self._authored = markdown_profiles(self.home, self.files)
        assign_entry_ids(self._master)
        self._questions = read_open_questions(self.home, self.files, self._master)
        self._overrides = overrides.own_overrides(self.home, self.files)
        # Overrides of facts that print are written into the master resume, and then leave their own file.
        self._corrections = [one for one in self._overrides if overrides.is_printed(one.path)]

    def run(self, accept: Sequence[str], decline: Sequence[str], given: Sequence[tuple[Profile, bytes]]) -> MergeResult:
        """`accept` and `decline` are the ids of offers. `given` are further sources, each with its Markdown."""
        home, new = self.home, [*self._take_new_sources(), *given]
        sources = self._keep_one_person(new)
        if not (new or self._corrections or accept or decline):
            return self._result
        if self.last_printed:
            sources.insert(0, only_merged_part(self.last_printed, (home.master_resume, home.authored, home.overrides)))
        hidden = [] if self.is_upgrade else self._hidden_rows()
        sources = [without_former_lines(source, self._master, self.former, hidden) for source in sources]
        separate = overrides.separate_entries(self._corrections)
        merged = merge([self._master, *sources], separate, fills_entries=self.is_upgrade)
        if sources:
            self._questions.doubts = [one for one in merged.profile.doubts if one.at.file != home.master_resume]
        self._add_separate_entries(merged.profile, separate)
        answer_offers(self._questions, merged.profile, accept, decline)
        overridden = overrides.apply_overrides(merged, self._corrections)
        self._result.warnings += [
            note.warning for note in overridden.notes if code_of(note.message) == "correction_lost_its_entry"
        ]
        kept = {line.digest for one in (overridden.profile, self._master) for line in lines_of(derive(one).tree)}
        self._result.overridden = [line for line in lines_of(derive(merged.profile).tree) if line.digest not in kept]
        self._edit_master(overridden.profile)
        self._store_questions(merged, overridden.open_paths)
        self._drop_corrections()
        return self._result

    def _hidden_rows(self) -> list[str]:
        path = self.home.master_resume
        text = markdown_text(self.files[path], path)
        return list(set(text.split("\n")) - set(shown_markdown(text, path).split("\n")))

    def _take_new_sources(self) -> list[tuple[Profile, bytes]]:
        """The authored profile's history is taken out of its file, and the CV is marked as merged."""
        home, files, sources = self.home, self.files, []
        for authored in (one for one in self._authored if one.sections or one.contacts or one.headline):
            sources.append((replace(authored, signals={}, narrative="", doubts=[]), files[home.authored]))
            notes = Profile(authored.name, authored.at, narrative=authored.narrative, signals=authored.signals)
            self._result.replaced[home.authored] = files[home.authored]
            files[home.authored] = as_master_resume(notes).removeprefix("# \n").lstrip().encode()
            self._result.warnings.append(
                Notice(
                    "history_moved_to_career",
                    f"The history in {home.authored} now stands in {home.master_resume} alone.",
                )
            )
        if path := cv_path(home, files):
            data, name = files[path], path.rpartition("/")[2]
            unrecorded = cv_record.CvRecord(cv_record.VERSION, document_id(data), name, "")
            record = cv_record.read_cv_record(home, files, data) or unrecorded
            if not record.in_master_resume:
                sources.append((self.read_cv(data, name).profile, data))
                record.in_master_resume = True
                files[home.cv_record] = encode_record(record)
        return sources

    def _keep_one_person(self, sources: list[tuple[Profile, bytes]]) -> list[Profile]:
        """Two people's careers are never merged. An override of the name says whose profile this is."""
        name = next((one.value for one in self._corrections if one.path == "name"), "")
        waiting = self._questions.other_person
        others = [(source, data) for source, data in sources if is_another_person(self._master, source)]
        kept = [source for source, data in sources if (source, data) not in others]
        if waiting and name and not others and spelling.same_name(name, waiting.name):
            data = self.read_stored_document(waiting.document_id)
            others = [(self._read_source(data, waiting.at.file), data)]
        if name or (sources and not others):
            self._questions.other_person = None
        for source, data in others:
            if not name:
                self._questions.other_person = OtherPerson(source.name, source.at, document_id(data))
                self._result.set_aside[source.at.file.rpartition("/")[2]] = data
            elif spelling.same_name(name, source.name):
                self._replace_master(source)
                return [one for one in kept if not is_another_person(source, one)]
        return kept

    def _read_source(self, data: bytes, name: str) -> Profile:
        if name.endswith(".md"):
            return parse_master_resume(markdown_text(data, name), name, authored=True)
        return self.read_cv(data, name).profile

    def _replace_master(self, source: Profile) -> None:
        path = self.home.master_resume
        self._result.replaced[path] = self.files[path]
        self._result.warnings.append(
            Notice(
                "career_replaced",
                f"{path} was about {self._master.name}, and is written anew for {source.name}.",
                was=self._master.name,
                now=source.name,
            )
        )
        self.files[path] = as_master_resume(source, source.doubts).encode()
        self._master = parse_master_resume(self.files[path].decode(), path)
        assign_entry_ids(self._master)
        self._questions.disputes, self._questions.offers = [], []

    def _add_separate_entries(self, profile: Profile, separate: set[str]) -> None:
        """If the person says that a disputed entry is really two, add the merged file's entry."""
        disputed = {one.path.rpartition(".")[0]: one for one in self._questions.disputes if len(one.entries) == 2}
        for path in separate & disputed.keys():
            own, other = disputed[path].entries
            current = find_same_entry(own, path.partition(".")[0], profile)
            for section in profile.sections:
                if current in section.entries:
                    section.insert_by_date(replace(other, id=""))
        assign_entry_ids(profile)

    def _edit_master(self, profile: Profile) -> None:
        path, warnings = self.home.master_resume, self._result.warnings
        saved = decode_career(self.files[path], path)
        old, new = read_master(saved.text, path), derive(profile)
        before = NodeIndex(old.tree)
        wanted = new.renamed(lasting_ids(match_ids(lines_of(old.tree), new.tree), new.tree, before.nodes)).tree
        self._restore_dropped_nodes(wanted, before)
        if not self._corrections:
            keep_corrected_headings(wanted, before, self.former)
        result = edit_markdown(saved.text, old, wanted, lambda text: read_master(text, path))
        text = result.text
        for node in result.unwritten:
            if self._corrections and not self.is_upgrade:
                raise invalid(
                    Notice(
                        "words_cannot_be_saved",
                        f'{path} cannot take "{node.words[:200]}" as it is laid out. Make that change by hand.',
                        words=node.words[:200],
                    )
                )
            words = " / ".join(one.words for one in node.walk()).replace("--", "–").replace(">", "›")
            text = f"{text.rstrip()}\n\n<!-- note: this change could not be made; make it by hand.\n{words}\n-->\n"
            warnings.append(
                Notice(
                    "change_left_as_comment",
                    f'{path} cannot take "{node.words[:200]}"; a comment at its end holds that.',
                    words=node.words[:200],
                )
            )
        if text != saved.text:
            self.files[path] = saved.with_text(text).data
        for node in wanted.walk():
            if node.words and (node.id not in before.nodes or node.wording != before.nodes[node.id].wording):
                self._result.written.append(node.words)
        after = NodeIndex(wanted)
        if gone := [node.words for node in before.nodes.values() if node.id not in after.nodes and node.words]:
            advice = "" if self.is_upgrade else " `tailor undo` brings that back."
            warnings.append(
                Notice(
                    "lines_taken_out",
                    f"Taken out of {path}: {quoted_list(gone, limit=10, width=60)}.{advice}",
                    lines=[words[:60] for words in gone[:10]],
                    count=len(gone),
                )
            )

    def _restore_dropped_nodes(self, wanted: Node, before: NodeIndex) -> None:
        """An empty section stays. In an upgrade, what an override hid stays too, marked as excluded."""
        after = NodeIndex(wanted)
        for node in before.nodes.values():
            parent = before.parents.get(node.id)
            if parent and node.id not in after.nodes and parent.id in after.nodes:
                is_empty = node.kind == "section" and not node.children
                if is_empty or (self.is_upgrade and family_of(node.kind) in ("line", "entry", "skill", "contact")):
                    kept = node.without(after.nodes)
                    kept.set(excluded=kept.data.excluded or not is_empty)
                    after.nodes[parent.id].add(kept, active=True, index=parent.children.index(node))

    def _store_questions(self, merged: Merged, open_paths: set[str]) -> None:
        questions, path = self._questions, self.home.master_resume
        master = parse_master_resume(markdown_text(self.files[path], path), path)
        assign_entry_ids(master)
        values = values_by_path(facts_of(merged.profile))
        answered = {one.path.removesuffix(f".{SEPARATE}") for one in self._corrections if one.value is not False}
        disputes = {one.path: one for one in questions.disputes if not overrides.is_covered(one.path, answered)}
        for one in merged.conflicts:
            if one.path in open_paths:
                entries = [replace(one.entries[0], statements=[]), *one.entries[1:]] if one.entries else []
                disputes[one.path] = Dispute(one.path, one.values, one.note, values.get(one.path), entries)
        questions.disputes = list(disputes.values())
        make_offers(questions, merged)
        questions = questions.still_open(master)
        if questions == OpenQuestions():
            self.files.pop(self.home.open_questions, None)
        else:
            self.files[self.home.open_questions] = encode_record(questions)

    def _drop_corrections(self) -> None:
        """Only what never prints stays in the override file: goals, strengths and the like."""
        if not self._corrections:
            return
        path = self.home.overrides
        self._result.replaced[path] = self.files[path]
        if len(self._corrections) == len(self._overrides):
            del self.files[path]
        else:
            dropped = dict.fromkeys(one.path for one in self._corrections)
            values = overrides.SourceValues(Merged(self._master))
            self.files[path] = overrides.with_overrides(self.files[path], path, dropped, values)
