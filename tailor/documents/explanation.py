"""What was kept, what was cut and why, and what the job wants that the person lacks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tailor.career.strength import is_role_trivia
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.choosing.ranking import MAX_LINE_CHARACTERS
from tailor.documents.resume import printed_wording
from tailor.language.words import shortened
from tailor.matching.evidence import EvidenceRow, Judge
from tailor.matching.similarity.text_index import Demand
from tailor.workspace.notices import Notice, NoticeText, code_of, in_plain_words

_LEAST_RELATED_SHARE = 0.35
# What a posting says of its company weighs less, and is no requirement.
_LEAST_WEIGHT = 0.25
_MOST_REASONS = 4
_HIDDEN_REASONS = ("cut_hidden", "cut_outdated", "cut_unticked")
"""A line that is cut for one of these reasons is not shown to agents."""

_State = Literal["shown", "left out", "in the profile", "gap", "unknown"]


@dataclass(frozen=True)
class ExplainedLine:
    id: str
    kind: str
    text: str
    under: str
    reason: NoticeText
    notes: list[NoticeText]
    """Such as that an agent wrote it, or that it has no source."""


@dataclass(frozen=True)
class ExplainedRequirement:
    name: str
    level: str
    quote: str
    state: _State
    judged_by: Judge = "rules"


@dataclass
class Explanation:
    requirements: list[ExplainedRequirement] = field(default_factory=list)
    kept: list[ExplainedLine] = field(default_factory=list)
    cut: list[ExplainedLine] = field(default_factory=list)

    @property
    def met(self) -> list[ExplainedRequirement]:
        return [requirement for requirement in self.requirements if requirement.state not in ("gap", "unknown")]

    @property
    def gaps(self) -> list[ExplainedRequirement]:
        return [requirement for requirement in self.requirements if requirement.state == "gap"]

    @property
    def unknown(self) -> list[ExplainedRequirement]:
        return [requirement for requirement in self.requirements if requirement.state == "unknown"]


def explain_requirements(rows: Sequence[EvidenceRow], printed: set[str] | None = None) -> list[ExplainedRequirement]:
    """`printed` holds the ids of the lines on the page, where that is known. What is met only in part is a gap."""
    found = []
    for row in rows:
        state: _State = "unknown" if row.state == "unknown" else "gap"
        if row.state == "met":
            state = "in the profile"
            if printed is not None and row.line_ids:
                state = "shown" if printed.intersection(row.line_ids) else "left out"
        found.append(ExplainedRequirement(row.requirement, row.level, row.quote, state, row.judged_by))
    return found


def explain(
    snapshot: Node,
    quarry: Node,
    rows: Sequence[EvidenceRow],
    demands: list[Demand],
    *,
    edited: bool,
    omitted: Mapping[str, str],
) -> Explanation:
    """`demands` refer to the snapshot's texts. `omitted` says why the format leaves a node out."""
    explainer = _Explainer(snapshot, quarry, demands, edited, omitted)
    result = Explanation(explain_requirements(rows, explainer.printed))
    for node in snapshot.walk():
        is_line = node.kind in ("summary", "bullet", "fact", "skill")
        if is_line and node.id in explainer.printed:
            result.kept.append(explainer.line(node))
        elif node.id not in explainer.printed and (is_line or node.kind in ("entry", "contact")):
            result.cut.append(explainer.line(node))
    return result


def as_markdown(explanation: Explanation) -> Iterator[str]:
    """Yields each section that is not empty, with its heading."""
    met = [f"- {r.name} ({r.level}): {r.state}" for r in explanation.met]
    gaps = [f"- {r.name} ({r.level})" for r in explanation.gaps]
    for title, lines in (
        ("Requirements that the person has", met),
        ("Gaps: wanted, and not in the master resume", gaps),
        (
            "Not known: wanted, and perhaps there in other words",
            [f"- {r.name} ({r.level})" for r in explanation.unknown],
        ),
        ("Kept", list(_markdown_lines(explanation.kept))),
        (
            "Cut",
            list(_markdown_lines([line for line in explanation.cut if code_of(line.reason) not in _HIDDEN_REASONS])),
        ),
    ):
        if lines:
            yield f"## {title}\n\n" + "\n".join(lines).strip("\n")


def _markdown_lines(lines: list[ExplainedLine]) -> Iterator[str]:
    groups: defaultdict[str, list[ExplainedLine]] = defaultdict(list)
    for line in lines:
        groups[line.under].append(line)
    for under, group in groups.items():
        yield f"\n### {under}"
        if all(line.kind == "skill" and not line.notes for line in group):
            yield ", ".join(line.text for line in group)
            continue
        for line in group:
            yield f"- `{line.id}` {line.text}\n  ({'; '.join([line.reason, *line.notes])})"


class _Explainer:
    def __init__(
        self, snapshot: Node, quarry: Node, demands: list[Demand], edited: bool, omitted: Mapping[str, str]
    ) -> None:
        self._omitted = omitted
        self._index = NodeIndex(snapshot)
        self._inactive = {node.id for node in quarry.walk()} - {node.id for node in quarry.walk_active()}
        self._edited = edited
        self._has_posting = bool(demands)
        self.printed = {node.id for node in snapshot.walk_active()}
        self.on_the_page = {printed_wording(self._index.nodes[node_id]).id for node_id in self.printed}
        self._answered: defaultdict[str, list[Demand]] = defaultdict(list)
        self._related: set[str] = set()
        important = (demand for demand in demands if demand.weight > _LEAST_WEIGHT)
        for demand in sorted(important, key=lambda demand: (not demand.is_a_row, -demand.weight)):
            for node_id, share in demand.answers.items():
                if node_id in demand.plainly:
                    self._answered[node_id].append(demand)
                elif share >= _LEAST_RELATED_SHARE:
                    self._related.add(node_id)

    def line(self, node: Node) -> ExplainedLine:
        wording = printed_wording(node)
        parent = next(one for one in self._index.ancestors(node.id) if one.kind not in ("bullet", "fact"))
        under = parent.heading or parent.kind.replace("_", " ")
        conditions = {
            Notice("line_is_variant", "a variant"): wording is not node,
            Notice("line_by_agent", "worded by an agent"): wording.by_agent,
            Notice("line_unsourced", "UNSOURCED: the master resume does not back it"): wording.unsourced
            or node.unsourced,
            Notice("line_untranslated", "untranslated"): wording.is_untranslated,
            Notice("line_locked", "locked"): node.data.locked,
        }
        notes = [note for note, applies in conditions.items() if applies]
        reason = self._why_kept(node, wording) if node.id in self.printed else self._why_cut(node)
        return ExplainedLine(
            node.id, node.kind, wording.words[:500], under, reason, [*notes, *map(in_plain_words, wording.flags)]
        )

    def _why_kept(self, node: Node, wording: Node) -> str:
        if node.data.pinned:
            return Notice("kept_pinned", "pinned")
        if asked := self._name_demands(wording):
            return Notice("kept_answers", f"answers {asked}", asked=asked)
        if node.kind in ("summary", "fact"):
            return Notice("kept_always", "the summary" if node.kind == "summary" else "a fact")
        if wording.id in self._related:
            return Notice("kept_related", "its subject is close to the posting's")
        return (
            Notice("kept_fills_page", "fills the page")
            if self._has_posting
            else Notice("kept_without_posting", "there is no posting to choose by")
        )

    def _why_cut(self, node: Node) -> str:
        above = [node, *self._index.ancestors(node.id)]
        if any(one.data.excluded for one in above):
            return Notice("cut_hidden", "excluded")
        if node.is_withheld:
            return Notice("cut_outdated", "outdated")
        if node.id in self._inactive:
            return Notice("cut_unticked", "inactive")
        if reason := next((self._omitted[one.id] for one in above if one.id in self._omitted), None):
            return reason
        if len(node.data.text) > MAX_LINE_CHARACTERS:
            return Notice("cut_too_long", "too long for a resume")
        if full := next((one for one in above[1:] if len(one.selection.active) == one.selection.max_count), None):
            return Notice(
                "cut_at_maximum",
                f"{full.id} has its maximum of {full.selection.max_count}",
                limit=full.selection.max_count,
            )
        asked = self._name_demands(node)
        role = above[1] if len(above) > 1 and above[1].kind == "entry" else None
        if role and not self._edited and is_role_trivia(node, self._index):
            return Notice("cut_trivia", "trivia, which never prints unless it is pinned")
        if role and not self._edited and not asked and sum(one.kind == "bullet" for one in role.active()) > 1:
            return Notice("cut_weaker", "its role has stronger lines, and it plainly answers no requirement")
        if self._edited:
            though = f", though it answers {asked}" if asked else ""
            return Notice("cut_not_chosen", f"not chosen in the edited snapshot{though}", asked=asked)
        if not asked:
            return Notice("cut_no_room", "no room, and it plainly answers no requirement", asked="")
        is_repeat = all(demand.plainly & self.on_the_page for demand in self._answered[node.id])
        return (
            Notice("cut_repeats", f"other lines already answer {asked}", asked=asked)
            if is_repeat
            else Notice("cut_no_room", f"no room, though it answers {asked}", asked=asked)
        )

    def _name_demands(self, node: Node) -> str:
        """Names what this line answers: the skills, or else the passage of the posting that it answers best."""
        demands = self._answered[node.id]
        if skills := list(dict.fromkeys(demand.label for demand in demands if demand.is_a_row)):
            return ", ".join(skills[:_MOST_REASONS])
        best = max(demands, key=lambda demand: demand.weight * demand.answers[node.id], default=None)
        return f'"{shortened(best.label, 90)}"' if best else ""
