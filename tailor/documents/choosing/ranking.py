"""The order in which a career's lines earn their place on one job's resume."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tailor.career.publications import publication_parts
from tailor.career.strength import is_distinction, is_role_trivia, strength_of
from tailor.career.tree.chronology import latest_first
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.choosing.bullet_limits import BulletLimits, bullet_limits
from tailor.matching.similarity.text_index import Demand
from tailor.workspace.package_data import shipped_toml

MAX_LINE_CHARACTERS = 3000
_CHARACTERS_ACROSS = 105
HISTORY = ("experience", "education", "languages")


@dataclass(frozen=True)
class Ranking:
    required: list[str]
    """The ids that print whatever the room: the facts of the history, and what is pinned."""
    optional: list[str]
    """The others that are eligible, the most valuable first. A variant's id stands for its bullet, in that wording.

    A publication's first node stands for all of it.
    """
    relevance: dict[str, float]
    """Each line's standing, whatever else is on the page. The highest leads its role."""
    keeps_order_of_entries: bool = False
    """Otherwise roles print by date."""


def rank(career: Node, demands: Sequence[Demand], pages: int | None) -> Ranking:
    """Greedy: each next line is the one that adds most, so another requirement goes before a repeated one.

    Trivia is left out. With a limit of `pages`, so is what a role has too many of.
    """
    return _Ranker(career, demands, pages).rank()


def is_label(node: Node) -> bool:
    """A line such as `Key achievements:`, which makes sense only above a bullet."""
    return node.data.paragraph and bool(re.fullmatch(r".{1,60}:[*_]*|(\*{1,2})[^*]{1,60}\1", node.data.text))


class _Ranker:
    def __init__(self, career: Node, demands: Sequence[Demand], pages: int | None) -> None:
        self._demands, self._pages = demands, pages
        self._weights = shipped_toml(__file__, "ranking.toml")
        self._index = NodeIndex(career)
        self._unanswered = [demand.weight for demand in demands]
        self._answers: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, demand in enumerate(demands):
            for node_id, share in demand.answers.items():
                self._answers[node_id].append((number, share))
        self._lines_taken: Counter[str] = Counter()
        self._affinity: dict[str, float] = {}
        self._own_relevance: dict[str, float] = {}
        self._recency: dict[str, float] = {}
        self._limits: dict[str, BulletLimits] = {}
        self._open_rows = {number for number, demand in enumerate(demands) if demand.is_a_row}
        for section in career.children:
            roles = latest_first(section.children) if section.data.type == "experience" else []
            for place, role in enumerate(roles):
                self._recency[role.id] = 1 - (1 - self._weights["oldest"]) * place / max(len(roles) - 1, 1)

    def rank(self) -> Ranking:
        nodes = list(self._index.root.walk_active())[1:]
        self._own_relevance = {node.id: self._relevance(node) for node in nodes}
        relevance = {node.id: self._standing(node) for node in nodes}
        self._affinity = self._affinities(nodes)
        like_the_job = {role for role, share in self._affinity.items() if share >= self._weights["like_the_job"]}
        for section in self._index.root.children:
            if section.data.type == "experience" and self._pages:
                self._limits |= bullet_limits(section.children, self._pages, like_the_job)
        required = [self._best_wording(node) for node in self._required(nodes)]
        for node in required:
            self._take(node)
        done = {self._line_of(node).id for node in required}
        lines = [node for node in nodes if self._is_line(node) and node.id not in done]
        summaries = [self._best_wording(node) for node in lines if node.kind == "summary"]
        lines = [node for node in lines if node.kind != "summary"]
        judged = list(self._for_judged_rows(lines))
        done = {self._line_of(node).id for node in judged}
        lines = [node for node in lines if node.id not in done and not is_role_trivia(node, self._index)]
        optional = [*summaries, *judged, *self._by_worth(lines)]
        under_required = [one for node in required for one in self._sub_bullet_wordings(node)]
        optional = [*under_required, *self._with_sub_bullets(optional)]
        publications = publication_parts(self._index.root)
        ids = (publications.get(node.id, [node])[0].id for node in optional)
        return Ranking([node.id for node in required], list(dict.fromkeys(ids)), relevance)

    def _for_judged_rows(self, lines: list[Node]) -> Iterator[Node]:
        """As few lines as answer every row that someone has judged. They go before all others."""
        judged = {number for number, demand in enumerate(self._demands) if demand.is_judged}

        def gain(node: Node) -> float:
            answers = self._answers.get(node.id, ())
            return sum(self._demands[at].weight * share for at, share in answers if at in judged & self._open_rows)

        candidates = [node for node in lines if gain(node)] if judged else []
        while candidates := [node for node in candidates if gain(node) and not self._is_role_full(node)]:
            line = max(candidates, key=lambda node: (gain(node), self._merit(node)))
            candidates.remove(line)
            self._take(wording := self._best_wording(line))
            yield wording

    def _is_role_full(self, node: Node) -> bool:
        role = self._index.parents[node.id]
        if role.selection.max_count is not None:
            return self._lines_taken[role.id] >= role.selection.max_count
        return role.id in self._limits and self._lines_taken[role.id] >= max(self._weights["bullets"]["recent"])

    def _earns_its_place(self, wording: Node) -> bool:
        """The more bullets a role has, the more the next must offer. A person's own maximum replaces these limits."""
        role, rules = self._index.parents[self._line_of(wording).id], self._weights["bullets"]
        limits, taken = self._limits.get(role.id), self._lines_taken[role.id]
        if not limits or role.selection.max_count is not None or taken < limits.least:
            return True
        if taken < limits.usual:
            merit = max(self._own_relevance[wording.id], strength_of(wording.text).share)
            return not self._demands or bool(merit >= rules["relevant"])
        answers_an_open_row = any(number in self._open_rows for number, _ in self._answers.get(wording.id, ()))
        return taken < limits.most and (answers_an_open_row or self._relevance(wording) >= rules["needed"])

    def _with_sub_bullets(self, wordings: list[Node]) -> Iterator[Node]:
        """A sub-bullet comes straight after its bullet. One that is ranked first brings its bullet along."""
        for wording in wordings:
            above = [one for one in self._index.ancestors(self._line_of(wording).id) if one.kind in ("bullet", "fact")]
            top = self._best_wording(above[-1]) if above else wording
            yield from (top, wording, *self._sub_bullet_wordings(top))

    def _sub_bullet_wordings(self, wording: Node) -> Iterator[Node]:
        for bullet in self._line_of(wording).sub_bullets():
            if self._is_line(bullet):
                yield from (self._best_wording(bullet), *self._sub_bullet_wordings(bullet))

    def _affinities(self, nodes: list[Node]) -> dict[str, float]:
        """How like the job each role or project is, from 0 to 1. Its other bullets are then likely to matter too."""

        def likeness(entry: Node) -> float:
            bullets = [self._relevance(bullet) for bullet in entry.active()]
            return float(self._relevance(entry) * self._weights["title"] + sum(bullets) / (len(bullets) + 2))

        scores = {node.id: likeness(node) for node in nodes if node.kind == "entry"}
        best = max(scores.values(), default=0)
        return {entry: (score / best) ** self._weights["focus"] if best else 0 for entry, score in scores.items()}

    def _required(self, nodes: list[Node]) -> Iterator[Node]:
        for node in nodes:
            parent = self._index.parents[node.id]
            is_history = node.is_fixed and parent.data.type in HISTORY
            pinned_with = parent.data.pinned and (parent.kind in ("section", "skill_group") or node.kind == "skill")
            if node.kind != "variant" and (node.kind in ("identity", "contact") or is_history or pinned_with):
                yield node
            elif node.data.pinned:
                yield self._line_of(node)

    def _is_line(self, node: Node) -> bool:
        if node.kind in ("entry", "skill_group"):
            return not node.active()
        fits = len(node.data.text) <= MAX_LINE_CHARACTERS
        return node.kind in ("summary", "bullet", "fact", "skill") and fits and not is_label(node)

    def _by_worth(self, lines: list[Node]) -> Iterator[Node]:
        # Worth only falls as lines are taken, so a line that is still ahead once it is looked at again is the best.
        queue = [(-math.inf, place, node) for place, node in enumerate(lines)]
        passed_over = []
        while queue:
            _, place, node = heapq.heappop(queue)
            wording = self._best_wording(node)
            entry = (-self._worth(wording), place, node)
            if queue and entry[:2] > queue[0][:2]:
                heapq.heappush(queue, entry)
            elif self._earns_its_place(wording):
                self._take(wording)
                yield wording
            else:
                passed_over.append(wording)
        for wording in passed_over:  # In a short career, plain duties are better than an empty page.
            is_thin = sum(self._lines_taken[role] for role in self._limits) < self._weights["bullets"]["least_in_all"]
            if is_thin and not self._is_role_full(self._line_of(wording)):
                self._take(wording)
                yield wording

    def _best_wording(self, node: Node) -> Node:
        if not node.selection.active:
            return node
        if preferred := node.preferred_variant():
            return preferred
        variants = [one for one in node.variants() if len(one.data.text) <= MAX_LINE_CHARACTERS]
        variants = [one for one in variants if node.is_untranslated or not one.is_untranslated]

        def fit(wording: Node) -> tuple[bool, float]:
            # A longer summary touches more of any posting, and fits it no better.
            length = math.sqrt(len(wording.text)) if node.kind == "summary" else 1
            return wording.data.pinned and wording is not node, self._relevance(wording) / (length or 1)

        return max([node, *variants], key=fit)

    def _relevance(self, node: Node) -> float:
        return sum(self._unanswered[number] * share for number, share in self._answers.get(node.id, ()))

    def _standing(self, wording: Node) -> float:
        """Relevant bullets stand above others, the strongest first. More relevance counts only up to a point."""
        relevance, rules = self._relevance(wording), self._weights["order"]
        if self._line_of(wording).kind != "bullet":
            return relevance
        plainly = any(wording.id in self._demands[number].plainly for number, _ in self._answers.get(wording.id, ()))
        is_relevant = plainly or relevance >= rules["relevant"]
        return float(
            is_relevant + strength_of(wording.text).share + rules["relevance"] * min(relevance / rules["enough"], 1)
        )

    def _merit(self, wording: Node) -> float:
        """Its relevance to what is still unanswered, and its strength."""
        strength = strength_of(wording.text).share if self._line_of(wording).kind == "bullet" else 0
        relevance = self._relevance(wording) * (1 + self._weights["strength"] * strength)
        return float(relevance + self._weights["anyway"]["strength"] * strength)

    def _worth(self, wording: Node) -> float:
        node, anyway = self._line_of(wording), self._weights["anyway"]
        parent, section = self._index.parents[node.id], self._index.above(node.id, "section")
        if node.kind == "skill":
            return float(self._relevance(node) * self._weights["brevity"] + anyway["skill"])
        worth = self._merit(wording) + anyway.get(node.kind, anyway["other"])
        fading = self._weights["further"] ** self._lines_taken[parent.id]
        if section and is_distinction(wording.text, section.text):
            worth += anyway["distinction"] * (1 if parent.id in self._recency else fading)
        elif section and section.data.type == "certifications":
            worth += anyway["certificate"] * fading
        lines = math.ceil(len(wording.data.text) / _CHARACTERS_ACROSS) or 1
        affinity = self._affinity.get(parent.id, 0)
        worth = worth * (1 + self._weights["affinity"] * affinity) + anyway["in_a_like_role"] * affinity
        if parent.id in self._recency:
            worth += (anyway["first_of_a_role"], anyway["second_of_a_role"], 0)[min(self._lines_taken[parent.id], 2)]
        elif parent.kind == "entry" and not self._lines_taken[parent.id]:
            lines += self._weights["heading"]
        recency = self._recency.get(parent.id, self._weights["outside_work"])
        return float(worth * recency / lines ** self._weights["length"])

    def _take(self, wording: Node) -> None:
        """Only a bullet shows that the person did a thing; a list, a title or a summary merely says so."""
        node = self._line_of(wording)
        self._lines_taken[self._index.parents[node.id].id] += 1
        self._open_rows.difference_update(number for number, _ in self._answers.get(wording.id, ()))
        answered = 1 - self._weights["repeat"] if node.kind == "bullet" else self._weights["listed"]
        if node.kind != "skill":
            for number, share in self._answers.get(wording.id, ()):
                self._unanswered[number] *= 1 - answered * share

    def _line_of(self, node: Node) -> Node:
        return self._index.parents[node.id] if node.kind == "variant" else node
