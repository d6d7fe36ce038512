"""Reviewing the master resume itself, whatever the job."""

from tailor.build import Item
from tailor.career.advice.findings import FindingCode, check_lines
from tailor.operations.base import Call, ProfileId, Reply, Request, Warnings
from tailor.operations.career.tree_editing import quarry_of_item


class CheckCareerRequest(Request):
    profile_id: ProfileId | None = None


class CareerFinding(Reply):
    code: FindingCode
    file: str
    line: int
    id: str
    """The node, for `update_node`."""
    text: str
    under: str
    """Its role or project."""
    question: str
    """For the person. Only they know the answer."""


class CheckCareerReply(Reply):
    findings: list[CareerFinding]
    """At most one for a line. They are in the order of the codes, and within a code the latest role comes first."""
    warnings: Warnings
    """They name lines that do not print, or may have been misread."""


def check_career(call: Call, request: CheckCareerRequest) -> CheckCareerReply:
    """Review the bullets of roles and projects: trivia, near repeats, mixed tenses, overlong lines, and no result.

    Each finding has a question to put to the person. Do not answer it for them.
    """
    quarry = quarry_of_item(call, Item("", profile_id=request.profile_id))
    findings = [
        CareerFinding(
            code=one.code,
            file=one.at.file,
            line=one.at.line,
            id=one.line.id,
            text=one.line.words,
            under=one.entry.heading,
            question=one.question,
        )
        for one in check_lines(quarry.career, quarry.prose_language, call.clock().date())
    ]
    return CheckCareerReply(findings=findings, warnings=[*quarry.profile.warnings, *quarry.career.warnings])
