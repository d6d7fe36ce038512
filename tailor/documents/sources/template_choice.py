"""Which template sets a document: the one that was named, the workspace's own, or a theme's for an engine at hand."""

from dataclasses import dataclass
from pathlib import Path

from tailor.documents.kinds import STEMS
from tailor.documents.spec import DocumentSpec
from tailor.documents.tools import Tools
from tailor.typeset.dialects import LATEX, TYPST, Dialect
from tailor.typeset.templates import Template, find_skeleton, load_template
from tailor.typeset.themes import Theme, is_theme, load_theme
from tailor.workspace.errors import Code, Problem, TailorError
from tailor.workspace.notices import Notice


@dataclass(frozen=True)
class TemplateChoice:
    template: Template | None
    warning: str | None = None
    problem: Problem | None = None
    """Why there is no template. It is an error only for a source that must be written from one."""

    def required(self) -> Template:
        if self.problem:
            raise self.problem.error()
        assert self.template
        return self.template


def theme_of(spec: DocumentSpec, tools: Tools) -> Theme:
    """The theme gives the design values even where the person's own template sets the page."""
    name = _named_theme(spec) or spec.workspace.settings.theme
    return tools.once(("theme", name), lambda: load_theme(spec.workspace, name))


def choose_template(spec: DocumentSpec, tools: Tools, current: Dialect | None, odd_character: str) -> TemplateChoice:
    """`current` is the dialect of the source that the document has or had. A theme keeps to it.

    `odd_character` is a character in the document that pdflatex cannot set.
    """
    try:
        if own := _own_template(spec, tools, for_a_letter=spec.is_letter):
            return TemplateChoice(own)
        if spec.is_letter and (resume_template := _own_template(spec, tools, for_a_letter=False)):
            current = resume_template.dialect if resume_template.rendered else current
        return _choose_from_theme(spec, tools, current, odd_character)
    except TailorError as error:
        if error.code not in (Code.TEMPLATE_NOT_FOUND, Code.VALIDATION_ERROR):
            raise
        return TemplateChoice(None, problem=Problem.of(error))


def _choose_from_theme(spec: DocumentSpec, tools: Tools, current: Dialect | None, odd_character: str) -> TemplateChoice:
    theme, typst_source = theme_of(spec, tools), f"{STEMS[spec.kind]}.typ"
    latex, typst = (_theme_template(spec, tools, theme, dialect) for dialect in (LATEX, TYPST))
    if latex and _is_imported(spec, tools):
        return TemplateChoice(latex)
    asked = _requested_dialect(spec, tools, current)
    if not asked and latex and typst and current is not TYPST and odd_character:
        character = f"{odd_character} (U+{ord(odd_character):04X})"
        return TemplateChoice(
            typst,
            Notice(
                "typst_for_a_character",
                f"pdflatex cannot set {character}, so Typst is used, from {typst_source}.",
                character=odd_character,
            ),
        )
    if (dialect := asked or current) and (template := latex if dialect is LATEX else typst):
        return TemplateChoice(template)
    if not asked and latex and typst and (lacking := tools.engines.why_pdflatex_cannot(latex.loads(theme.look))):
        warning = Notice(
            "typst_without_tex",
            f"{lacking}, so new documents are set with the embedded Typst, from a .typ source. To keep it that way "
            'without this warning, set `engine = "typst"` in tailor.toml; `tailor doctor` says how to install TeX.',
        )
        return TemplateChoice(typst, warning)
    if not asked and (latex or typst):
        return TemplateChoice(latex or typst)
    wanted = f"resume{(asked or LATEX).suffix}.j2"
    raise TailorError(
        Code.TEMPLATE_NOT_FOUND,
        Notice(
            "theme_unusable", f"The theme `{theme.name}` has no {wanted}. Add it, or choose another.", name=theme.name
        ),
    )


def _is_imported(spec: DocumentSpec, tools: Tools) -> bool:
    """Whether the theme was made of the person's own source."""
    path = theme_of(spec, tools).file("resume", LATEX)
    return path is not None and _load(tools, path).is_imported


def _named_theme(spec: DocumentSpec) -> str | None:
    named = spec.overrides.template
    return named if named and is_theme(spec.workspace, named) else None


def _own_template(spec: DocumentSpec, tools: Tools, *, for_a_letter: bool) -> Template | None:
    """A plain template is filled in by hand, so only a job's main resume and its letter are copied from one."""
    if _named_theme(spec):
        return None
    stem = "cover_letter" if for_a_letter else "resume"
    if spec.overrides.template and not for_a_letter:
        path: Path | None = spec.workspace.path(spec.overrides.template)
    elif not for_a_letter and _is_imported(spec, tools):  # The skeleton may be the very file that it was made of.
        return None
    else:
        path = tools.once(("skeleton", stem), lambda: find_skeleton(spec.workspace, stem))
    if not path or (for_a_letter != spec.is_letter and not path.is_file()):
        return None
    template = _load(tools, path)
    is_copied = spec.has_job and spec.kind != "cv" and not spec.is_variant
    return template if template.rendered or is_copied else None


def _theme_template(spec: DocumentSpec, tools: Tools, theme: Theme, dialect: Dialect) -> Template | None:
    def find() -> Template | None:
        path = theme.file("resume", dialect)
        if spec.is_letter:
            if not path or not _load(tools, path).sets_letters:
                path = theme.base / f"resume{dialect.suffix}.j2"
            path = theme.file("letter", dialect) or path
        return _load(tools, path) if path else None

    return tools.once(("theme template", theme.name, spec.is_letter, dialect.suffix), find)


def _requested_dialect(spec: DocumentSpec, tools: Tools, current: Dialect | None) -> Dialect | None:
    command, engine = spec.overrides.command, spec.workspace.settings.engine
    # A mistyped command must not turn a source that exists into another dialect.
    if command and (current is None or tools.engines.can_run(command)):
        return LATEX
    if engine == "auto":
        return None
    return TYPST if engine == "typst" else LATEX


def _load(tools: Tools, path: Path) -> Template:
    return tools.once(("template", path), lambda: load_template(tools.workspace, path))
