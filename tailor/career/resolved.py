"""The one career that everything reads: the person's own lines with their lasting ids, and the quarry's additions."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tailor.career.corrections import Corrections
from tailor.career.line_history import LineHistory
from tailor.career.model import Profile
from tailor.career.quarry.additions import OverlaidTree, additions_for, originals_in, with_additions
from tailor.career.quarry.file import VERSION, QuarryFile, write_quarry_file
from tailor.career.quarry.outdating import hold_back_outdated, outdated_warnings
from tailor.career.tree.derive import DerivedTree, as_profile
from tailor.career.tree.ids import CareerLine, lines_of
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.career.tree.snapshot_file import Comments
from tailor.language.words import shortened
from tailor.workspace.concurrency.lazy import lazy
from tailor.workspace.notices import as_notice


@dataclass(frozen=True)
class StoredQuarry:
    """A quarry as it was read from its file. It is empty if there is no file yet."""

    name: str
    file: QuarryFile = field(default_factory=QuarryFile)
    comments: Comments = field(default_factory=dict)


@dataclass(frozen=True)
class Career:
    """A career in one language. A person's paragraphs for letters are resolved in the same way."""

    tree: Node
    """The whole tree, including what is hidden."""
    language: str
    translated_from: str
    """The language of the master resume if this is a translation, or else empty."""
    corrections: Corrections
    former: list[CareerLine]
    """The lines that it had before, the latest first."""

    @lazy
    def shown(self) -> Node:
        """The tree without what is excluded, inactive or outdated."""
        return shown_part(self.tree)


@dataclass(frozen=True)
class EditableCareer(Career):
    """A career with the parts that it was resolved from, which an edit needs."""

    written: DerivedTree
    """What the person's own file says."""
    history: LineHistory
    overlaid: OverlaidTree
    quarry: StoredQuarry
    translate: Callable[[Node], Node] | None = None
    """Gives the person's own lines this language's headings. It is None unless this is a translation."""

    @property
    def is_translation(self) -> bool:
        return self.translate is not None

    def base_of(self, written: Node) -> Node:
        return self.translate(written) if self.translate else written

    @lazy
    def base(self) -> Node:
        """The tree that the quarry adds to."""
        return self.base_of(self.written.tree)

    @lazy
    def shown_profile(self) -> Profile:
        return as_profile(self.shown, self.written)

    @lazy
    def originals(self) -> dict[str, str]:
        return originals_in(self.written.tree)

    @lazy
    def warnings(self) -> list[str]:
        is_letter = self.tree.kind == "letter"
        options = " --document cover_letter" if is_letter else ""
        if self.translated_from:
            options += f" --language {self.language}"
        document, language = "cover_letter" if is_letter else "resume", self.language if self.translated_from else None
        outdated = outdated_warnings(self.tree, self.quarry.name, options)
        where = {"tracker": None, "document": document, "format": None, "language": language}
        return [*self.written.warnings, *(as_notice(warning, **where) for warning in outdated)]

    def quarry_for(self, wanted: Node, written: DerivedTree) -> QuarryFile:
        """The additions that give `wanted`, once the person's own file gives `written`."""
        additions = additions_for(wanted, self.base_of(written.tree), originals_in(written.tree), self.overlaid)
        return QuarryFile(VERSION, self.language, self.translated_from, additions)

    def as_bytes(self, file: QuarryFile) -> bytes:
        return write_quarry_file(file, self.quarry.comments)


def shown_part(tree: Node) -> Node:
    return tree.pruned(lambda parent, node: node.id in parent.selection.active and not node.is_withheld)


def resolve_career(
    derived: DerivedTree,
    history: LineHistory,
    quarry: StoredQuarry,
    language: str,
    career_corrections: Corrections | None = None,
) -> EditableCareer:
    """For a letter, pass `career_corrections`, so that its wordings are checked against the career's corrections."""
    history, written = history.after_reading(derived)
    overlaid = with_additions(written.tree, quarry.file.lines, quarry.name)
    corrections = career_corrections or _find_corrections(written.tree, overlaid, history)
    career = EditableCareer(
        overlaid.tree, language, "", corrections, history.former, written, history, overlaid, quarry
    )
    hold_back_outdated(overlaid, written.tree, career.originals, corrections, is_translation=False)
    return career


def translate_career(
    original: EditableCareer, language: str, quarry: StoredQuarry, put_into: Callable[[Node], None]
) -> EditableCareer:
    """The career in another language. It has the original's own lines and their selection, but no quarry variants."""

    def translate(written: Node) -> Node:
        lines = NodeIndex(written).nodes
        selected = with_additions(written, original.quarry.file.lines, original.quarry.name).tree
        base = selected.pruned(lambda parent, node: node.id in lines)
        for node in base.walk():
            node.set(**lines[node.id].wording)
            node.credit_to_person()
        put_into(base)
        return base

    base = translate(original.written.tree)
    overlaid = with_additions(base, quarry.file.lines, quarry.name)
    hold_back_outdated(overlaid, base, original.originals, original.corrections, is_translation=True)
    return replace(
        original,
        tree=overlaid.tree,
        language=language,
        translated_from=original.language,
        overlaid=overlaid,
        quarry=quarry,
        translate=translate,
    )


def _find_corrections(written: Node, overlaid: OverlaidTree, history: LineHistory) -> Corrections:
    """Only the person's own wordings count as true. Variants and an agent's wordings do not."""
    own = {line.id: line for line in lines_of(written)}
    shown = shown_part(overlaid.tree)
    nodes = NodeIndex(shown).nodes
    current = [
        own[line.id] if nodes[line.id].by_agent and line.id in own else line
        for line in lines_of(shown)
        if line.kind != "variant" and (line.id in own or not nodes[line.id].by_agent)
    ]
    true = {(line.id, line.digest) for line in current}
    excluded = {below.id for node in overlaid.tree.walk() if node.data.excluded for below in node.walk()}
    all_lines = {line.id: line for line in lines_of(overlaid.tree)} | own
    hidden = [
        line
        for line in all_lines.values()
        if (line.id, line.digest) not in true and (line.id in excluded or (line.id in own and line.kind != "variant"))
    ]
    former = (line for line in history.former if line.kind != "variant" or line.id not in own)
    gone = {line.id: shortened(line.words) for line in reversed(history.former) if line.id not in own}
    orphans = {line.id: gone[line.parent] for line in history.lines if line.kind == "variant" and line.parent in gone}
    return Corrections(current, [*hidden, *former], [], orphans)
