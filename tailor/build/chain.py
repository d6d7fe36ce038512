"""One tracker's steps, and how they turned out."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tailor.build.application import Application
from tailor.build.context_step import ContextStep
from tailor.build.pdf_step import PdfStep
from tailor.build.snapshot_step import SnapshotStep
from tailor.build.source_step import Action, SourceStep
from tailor.build.sources import Sources
from tailor.build.step import Step
from tailor.jobs.tracker import Tracker
from tailor.typeset.dialects import TYPST
from tailor.workspace.errors import TailorError


@dataclass(frozen=True)
class Outcome:
    tracker_name: str
    error: TailorError | None = None
    slug: str | None = None
    folder: Path | None = None
    context_path: Path | None = None
    source_path: Path | None = None
    pdf_path: Path | None = None
    source_action: Action | None = None
    up_to_date: bool = False
    is_kept: bool = False
    """It was sent, and its PDF was left as it is."""
    engine: str | None = None
    pages: int | None = None
    warnings: tuple[str, ...] = ()


class Steps:
    def __init__(self, app: Application) -> None:
        self.app = app
        self.sources = Sources(app)
        self.snapshot = SnapshotStep(app, self.sources)
        self.context = ContextStep(app, self.snapshot)
        self.source = SourceStep(app, self.sources, self.snapshot)
        self.pdf = PdfStep(app, self.sources, self.snapshot, self.source)
        self.in_order: tuple[Step, ...] = (self.snapshot, self.context, self.source, self.pdf)


@dataclass
class Chain:
    """A tracker that could not be read, or has no folder, has an error and no steps."""

    tracker_name: str
    tracker: Tracker | None = None
    steps: Steps | None = None
    error: TailorError | None = None

    def outcome(self) -> Outcome:
        if not self.steps:
            return Outcome(self.tracker_name, self.error)
        app, source, stamp = self.steps.app, self.steps.source, self.steps.app.record.pdf
        source_path, warnings = None, list(app.warnings)
        with suppress(TailorError):
            source_path = source.target
            warnings += [warning for step in self.steps.in_order for warning in step.warnings()]
        engine = stamp.engine if stamp and not self.error else None
        return Outcome(
            tracker_name=self.tracker_name,
            error=self.error,
            slug=app.slug,
            folder=app.folder,
            context_path=app.context_path,
            source_path=source_path,
            pdf_path=app.pdf_path,
            source_action=source.action,
            up_to_date=not self.error and not any(step.worked for step in self.steps.in_order),
            is_kept=app.is_held and not self.steps.pdf.worked,
            engine=engine or (self._engine_for(source_path) if source.action and source_path else None),
            pages=stamp.pages if stamp and not self.error else None,
            warnings=tuple(warnings),
        )

    def _engine_for(self, source_path: Path) -> str | None:
        assert self.steps
        if source_path.suffix == TYPST.suffix:
            return "typst"
        try:
            return self.steps.app.run.engines.tex(self.steps.app.named.command).name
        except TailorError:
            return None
