"""An application's explanation, from its snapshot where it has one."""

from tailor.build.application import Application
from tailor.build.snapshot_step import SnapshotStep
from tailor.compose.explanation import Explanation, explain, explain_requirements
from tailor.compose.quarry import career_of


def explanation_of(app: Application, snapshot: SnapshotStep) -> Explanation:
    materials = app.materials
    if not snapshot.stored:
        return Explanation(explain_requirements(app.wanted, materials.career))
    tree = snapshot.stored.tree
    is_current = not snapshot.is_edited and app.record.snapshot.inputs == snapshot.choices_digest
    career = materials.career if is_current else career_of(tree, materials.prose_language, materials.vocabulary)
    demands = app.demands if is_current else career.demands(app.wanted)
    return explain(tree, materials.quarry.tree, app.wanted, career, demands, edited=snapshot.is_edited)
