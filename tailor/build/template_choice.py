"""Which template an application's source comes from, and with it which engine."""

from dataclasses import dataclass
from pathlib import Path

from tailor.build.application import Application
from tailor.typeset.dialects import LATEX, TYPST, Dialect, first_beyond_pdflatex
from tailor.typeset.templates import Template, is_theme, load_template, skeleton, theme_file
from tailor.workspace.errors import Code, TailorError


@dataclass(frozen=True)
class Choice:
    template: Template
    warning: str | None = None


def choose_template(app: Application, so_far: Dialect | None) -> Choice:
    """`so_far` is the language of the source that the application has or had, which a theme then keeps to."""
    run, workspace, named = app.run, app.workspace, app.named.template
    if named and not run.once(("is theme", named), lambda: is_theme(workspace, named)):
        return Choice(_load(app, run.once(("path", named), lambda: workspace.path(named))))
    if not named and (own := run.once("skeleton", lambda: skeleton(workspace))):
        return Choice(_load(app, own))
    theme = named or workspace.settings.theme
    files = run.once(("theme", theme), lambda: {d.suffix: theme_file(workspace, theme, d) for d in (LATEX, TYPST)})
    asked = _asked_for(app, so_far)
    latex, typst = files[LATEX.suffix], files[TYPST.suffix]
    if not asked and latex and typst and so_far is not TYPST and (character := _beyond_pdflatex(app)):
        warning = f"pdflatex cannot set {character} (U+{ord(character):04X}), so Typst is used, from resume.typ."
        return Choice(_load(app, typst), warning)
    if path := files[dialect.suffix] if (dialect := asked or so_far) else None:
        return Choice(_load(app, path))
    if not asked and latex and typst and (lacking := run.engines.lacking_for(_load(app, latex).data)):
        warning = (
            f"{lacking}, so new resumes are set with the embedded Typst, from resume.typ. To keep it that way "
            'without this warning, set `engine = "typst"` in tailor.toml; `tailor doctor` says how to install TeX.'
        )
        return Choice(_load(app, typst), warning)
    if not asked and (path := latex or typst):
        return Choice(_load(app, path))
    wanted = f"resume{(asked or LATEX).suffix}.j2"
    raise TailorError(Code.TEMPLATE_NOT_FOUND, f"The theme `{theme}` has no {wanted}. Add it, or choose another.")


def _asked_for(app: Application, so_far: Dialect | None) -> Dialect | None:
    command, engine = app.named.command, app.workspace.settings.engine
    # A mistyped command must not turn a source that exists into another language.
    if command and (so_far is None or app.run.engines.can_run(command)):
        return LATEX
    return None if engine == "auto" else TYPST if engine == "typst" else LATEX


def _beyond_pdflatex(app: Application) -> str | None:
    def find() -> str | None:
        materials = app.materials
        texts = (materials.master_resume.text, *map(app.workspace.read_text, materials.wordings))
        if not any(map(first_beyond_pdflatex, texts)):
            return None
        return first_beyond_pdflatex(" ".join(node.words for node in materials.quarry.tree.walk_active()))

    try:
        return app.run.once(("beyond pdflatex", app.materials.locator), find)
    except TailorError:
        return None  # The step that needs those files says what is wrong with them.


def _load(app: Application, path: Path) -> Template:
    return app.run.once(("template", path), lambda: load_template(app.workspace, path))
