"""A merged file's new bullets for a known role are offered, and are added only if the person accepts them."""

from collections.abc import Sequence
from dataclasses import replace

from tailor.career.merge.merging import Merged
from tailor.career.merge.open_questions import Offer, OpenQuestions
from tailor.career.merge.pairing import find_same_entry
from tailor.career.merge.spelling import comparable
from tailor.career.model import Entry, Profile, Statement
from tailor.career.stated_terms import figures_in
from tailor.language.inline import plain
from tailor.language.phrases import stems_of
from tailor.workspace.digests import digest_of
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

_MIN_SHARE_OF_SAME_WORDS = 0.7
_MIN_WORDS_OF_SHORTENED_BULLET = 3


def make_offers(questions: OpenQuestions, merged: Merged) -> None:
    offers = {offer.id: offer for offer in questions.offers}
    for kind, entry, line in merged.unused_lines:
        offer_id = f"offer-{digest_of(comparable(line.text))[:5]}"
        if offer_id not in questions.declined:
            heading, in_place_of = replace(entry, statements=[]), _bullet_with_another_figure(line, entry)
            offers[offer_id] = Offer(offer_id, kind, heading, line.text, line.at, in_place_of)
    questions.offers = list(offers.values())


def answer_offers(questions: OpenQuestions, profile: Profile, accept: Sequence[str], decline: Sequence[str]) -> None:
    """Accepted bullets go into `profile`."""
    offers = {offer.id: offer for offer in questions.offers}
    accept, decline = (list(offers) if list(ids) == ["all"] else ids for ids in (accept, decline))
    for offer_id in (*accept, *decline):
        if offer_id not in offers:
            raise invalid(
                Notice(
                    "answered_already",
                    f"There is no offer `{offer_id[:80]}`. There are: {', '.join(offers) or 'none'}.",
                )
            )
    for offer in (offers[offer_id] for offer_id in dict.fromkeys(accept)):
        entry = find_same_entry(offer.entry, offer.kind, profile)
        assert entry
        if old := next((line for line in entry.statements if line.text == offer.in_place_of), None):
            old.text = offer.text
        else:
            entry.statements.append(Statement(offer.text, True, offer.at))
    questions.declined += [one for one in decline if one not in accept]
    questions.offers = [offer for offer in offers.values() if offer.id not in (*accept, *decline)]


def _bullet_with_another_figure(line: Statement, entry: Entry) -> str:
    def words(text: str) -> set[str]:
        return {stem for stem in stems_of(plain(text)) if not stem[0].isdigit()}

    for old in entry.statements:
        shorter, longer = sorted([words(line.text), words(old.text)], key=len)
        is_reworded = len(shorter & longer) >= _MIN_SHARE_OF_SAME_WORDS * max(len(longer), 1)
        is_shortened = shorter <= longer and len(shorter) >= _MIN_WORDS_OF_SHORTENED_BULLET
        if (is_reworded or is_shortened) and set(figures_in(plain(old.text))) - set(figures_in(plain(line.text))):
            return old.text
    return ""
