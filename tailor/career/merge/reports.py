"""A profile's doubts, open questions and sources, in the form that replies and generated files have."""

from tailor.career.facts import Fact, sources_of
from tailor.career.held_back import HeldBack
from tailor.career.merge.open_questions import Offer
from tailor.career.merge.resolving import MergedProfile
from tailor.career.model import Origin, Profile
from tailor.language.inline import plain
from tailor.workspace.notices import NoticeText, in_plain_words


class ValueSource(Fact):
    file: str
    page: int | None
    """Only a PDF has pages. Its lines are those of `raw-text.txt`, counted on each page."""
    line: int | None

    @classmethod
    def of(cls, at: Origin) -> "ValueSource":
        return cls(file=at.file, page=at.page or None, line=at.line or None)


class ReportedDoubt(ValueSource):
    message: NoticeText


class Claim(Fact):
    value: str
    source: ValueSource


class ReviewQuestion(Fact):
    field: str
    values: list[Claim]
    override: str
    """A line for the override file. It takes the first value; change it to the right one."""
    note: NoticeText | None


class OfferedLine(Fact):
    id: str
    under: str
    """The role, degree or project."""
    text: str
    in_place_of: str | None
    """The master resume's bullet, if this one says the same with another figure."""
    source: ValueSource


def doubts_of(profile: Profile) -> list[ReportedDoubt]:
    return [
        ReportedDoubt(**ValueSource.of(doubt.at).model_dump(), message=in_plain_words(doubt.message))
        for doubt in profile.doubts
    ]


def value_sources(profile: Profile) -> dict[str, ValueSource]:
    return {path: ValueSource.of(at) for path, at in sources_of(profile).items()}


def review_questions(merged: MergedProfile) -> list[ReviewQuestion]:
    questions = []
    for conflict in merged.open_conflicts:
        path, claims = conflict.path, [Claim(value=value, source=ValueSource.of(at)) for value, at in conflict.values]
        line = merged.source_values.override_line(path, claims[0].value) if claims else f"{path}: Your Name"
        questions.append(ReviewQuestion(field=path, values=claims, override=f"{line}\n", note=conflict.note or None))
    return questions


def offered_line(offer: Offer) -> OfferedLine:
    under = plain(", ".join(filter(None, (offer.entry.title, offer.entry.organization))))
    source = ValueSource.of(offer.at)
    return OfferedLine(id=offer.id, under=under, text=offer.text, in_place_of=offer.in_place_of or None, source=source)


def held_back_line(line: HeldBack) -> OfferedLine:
    return OfferedLine(id=line.id, under=line.under, text=line.text, in_place_of=None, source=ValueSource.of(line.at))
