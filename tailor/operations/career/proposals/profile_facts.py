"""An agent's changes to a profile. Removing, reordering and a source's own words go in; new words wait."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from tailor.career.facts import facts_of
from tailor.career.merge.changes import FLAGS, Changes, tidy_value, values_by_path
from tailor.career.merge.overrides import is_printed
from tailor.career.merge.resolving import MergedProfile
from tailor.career.quarry.proposals import Proposal
from tailor.career.store.profile_files import ProfileFiles
from tailor.operations.base import Call
from tailor.operations.career.proposals.store import HeldBack, ProposalFile, needs_approval
from tailor.workspace.digests import digest_of

_CONTACT_DETAILS = ("email", "phone", "location", "links")


def hold_back_overrides(
    call: Call, files: ProfileFiles, merged: MergedProfile, changes: Changes
) -> tuple[Changes, HeldBack]:
    """Returns the changes that may go in now. The fields of one entry wait together."""
    held = HeldBack()
    # The model stages that change a profile only arrange the CV's own words.
    if call.actor.kind != "agent" or not needs_approval(call):
        return changes, held
    now, known = current_values(merged), ProposalFile.read(call.workspace(), files.home).proposals
    review = files.review_of_cv()
    groups: defaultdict[str, Changes] = defaultdict(dict)
    for path, value in changes.items():
        groups[path.rpartition(".")[0] or path][path] = value
    free: Changes = {}
    for target, values in groups.items():
        has_new_words = any(
            set(_texts(value)) - set(_texts([now.get(path), *merged.source_values.disputed(path)]))
            for path, value in values.items()
            if is_printed(path) and path not in _CONTACT_DETAILS
        )
        if not has_new_words or (review and review.bears_out(target, values)):
            free |= values
            continue
        text, original = ("\n".join(_texts([one.get(path) for path in values])) for one in (values, now))
        fields = ", ".join(name for path in values if (name := path.rpartition(".")[2]) not in FLAGS)
        proposal = Proposal(
            "override",
            f"{target} {fields}",
            "fact",
            text,
            original,
            under=target if fields == target else f"{target}: {fields}",
            author=call.actor.id,
            basis=basis_of_overrides(now, values),
            values=values,
        )
        held.add(proposal, known)
    return free, held


def current_values(merged: MergedProfile) -> Changes:
    return values_by_path(facts_of(merged.profile))


def basis_of_overrides(now: Changes, values: Changes) -> str:
    return digest_of([(path, tidy_value(now[path]) if path in now else None) for path in values])[:12]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield ": ".join(_texts(list(value.values())))
    elif isinstance(value, list):
        yield from (text for item in value for text in _texts(item))
    elif isinstance(value, str) and value:
        yield value
