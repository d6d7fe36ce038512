"""A document's country format, and the conventions that follow from it."""

import datetime
from dataclasses import dataclass, replace
from pathlib import Path

from tailor.documents.countries.conventions import Conventions
from tailor.documents.countries.formats import (
    DEFAULT_FORMAT,
    FALLBACK_FORMAT,
    Format,
    format_names,
    format_of,
    formats_at,
)
from tailor.documents.inputs import DocumentInputs
from tailor.documents.kinds import Inclusions
from tailor.documents.sources.template_choice import theme_of
from tailor.workspace import writes
from tailor.workspace.errors import invalid
from tailor.workspace.folder import MAX_FILE_BYTES


@dataclass(frozen=True)
class Layout:
    conventions: Conventions
    inclusions: Inclusions
    job_format: str
    """The format that the application would get now. A source that is sent or edited may be in another."""
    format_is_a_guess: bool
    """Whether the format comes only from the address in the resume's header."""
    date: datetime.date
    """The date that a letter bears."""

    @property
    def format(self) -> Format:
        return self.conventions.format


def layout_of(inputs: DocumentInputs) -> Layout:
    spec, person, carried = inputs.spec, inputs.person, inputs.carried
    if spec.options.problem:
        raise invalid(spec.options.problem)
    job_format, is_a_guess = _choose_job_format(inputs)
    inclusions = spec.options.inclusions.over(spec.choice.inclusions)
    format = format_of(carried.format if carried.format in format_names() else spec.choice.format or job_format)
    if spec.kind == "cv":
        format = replace(format, projects="yes", most_skills=None)
    elif inclusions.projects is False:
        format = replace(format, projects="never")
    elif (is_a_guess and not spec.is_variant) or (inclusions.projects and format.projects != "never"):
        format = replace(format, projects="yes")  # Projects are not dropped because of a guessed format.
    has_photo = person.photo and format.photo and not spec.is_letter and inclusions.photo is not False
    has_photo = has_photo and not inputs.has_own_look  # Such a theme has its own, or no place for one.
    conventions = Conventions(
        kind=spec.kind,
        format=format,
        language=inputs.language or person.language,
        is_foreign=bool(inputs.language),
        paper=spec.workspace.settings.paper or format.paper,
        look=theme_of(spec, inputs.tools).look,
        # Another picture gets another name, so an edited source keeps its own.
        photo=f"photo-{person.photo_digest[:8]}.jpg" if has_photo else "",
        is_own_look=inputs.has_own_look,
    )
    date = spec.options.letter_date or carried.date or inputs.tools.now.date()
    return Layout(conventions, inclusions, job_format, is_a_guess, date)


def copy_photo(inputs: DocumentInputs, layout: Layout, folder: Path) -> None:
    """Put the portrait beside a source, if it has one."""
    if layout.conventions.photo and not (path := folder / layout.conventions.photo).exists():
        from tailor.typeset.photo import as_portrait

        workspace, name = inputs.spec.workspace, inputs.person.photo
        original = workspace.path(name)
        portrait = inputs.tools.once(
            original, lambda: as_portrait(workspace.read(original, limit=MAX_FILE_BYTES), name)
        )
        writes.write(workspace, path, portrait)


def _choose_job_format(inputs: DocumentInputs) -> tuple[str, bool]:
    """The format that was asked for, or else the job's country's, or else the person's; and whether it is a guess."""
    spec, person = inputs.spec, inputs.person
    if chosen := spec.options.format or spec.workspace.settings.format:
        return chosen, False
    job_formats = formats_at(inputs.job.location) if inputs.job.location else ()
    if len(job_formats) == 1:
        return job_formats[0], False
    if person.preferences_problem:
        raise person.preferences_problem.error()
    home_formats = formats_at(person.home) if person.home else ()
    header_formats = (name for place in person.places for name in formats_at(place))
    home = home_formats[0] if home_formats else next(header_formats, None)
    if not job_formats:
        return home or DEFAULT_FORMAT, not home_formats
    # A job in several countries gets the person's own format, if that is one of theirs.
    return next(name for name in (home, FALLBACK_FORMAT, *job_formats) if name in job_formats), False
