"""When an advisory review disagrees with a report so much that someone should look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tailor.matching.report import Match, numbers
from tailor.workspace.digests import digest_of


@dataclass(frozen=True)
class Divergence:
    policy: str
    reasons: list[str]
    defects: list[str]
    """Those said to change the outcome."""

    def fingerprint(self, report_id: str) -> str:
        """Who reviewed, with which model and in which words, makes no difference."""
        return digest_of(report_id, self.policy, self.reasons, self.defects)


def divergence_of(
    match: Match, score: int, outcome: str, is_blocked: bool, points: Mapping[str, float], defects: Sequence[str]
) -> Divergence | None:
    """A component that the report does not know has no points to differ from."""
    policy = numbers()["divergence"]
    gaps = (
        abs(points[one.name] - one.points) / one.weight
        for one in match.components
        if one.name in points and one.points is not None
    )
    found = {
        "BLOCKER_MISMATCH": is_blocked != bool(match.blockers),
        "COMPONENT_DELTA": any(round(gap, 6) >= policy["of_a_component"] for gap in gaps),
        "EVIDENCE_DEFECT": bool(defects),
        "OUTCOME_MISMATCH": outcome != match.outcome,
        "OVERALL_DELTA": match.score is not None and abs(score - match.score) >= policy["overall"],
    }
    reasons = [reason for reason, holds in found.items() if holds]
    return Divergence(policy["policy"], reasons, sorted(set(defects))) if reasons else None
