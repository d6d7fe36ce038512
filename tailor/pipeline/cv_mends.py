"""The stage that mends the entries of a CV whose reading is in doubt. A model may only pick words from their lines."""

from typing import Any

from tailor.career.home import existing_home
from tailor.career.store.moving_lines import load_profile_files
from tailor.language.inline import escape_markdown, plain
from tailor.language.words import one_line
from tailor.llm.cascade import Prompt
from tailor.llm.failures import Rejected
from tailor.operations.base import Call
from tailor.operations.career.ingestion import OverridesRequest, apply_overrides
from tailor.operations.models.needs import Arguments, NothingToDo, doubted_entries
from tailor.pipeline.stage import DATA_ONLY, Answer, StageResult, retry_on_conflict
from tailor.workspace.notices import Notice

_MEND = f"""Each of these entries of a CV may have been misread from its lines. Give each value that is wrong or
missing, by its path. Copy names exactly from the lines, and write a date as YYYY or YYYY-MM. Leave out a value that is
right, or that the lines do not give. {DATA_ONLY}"""


class _Mend(Answer):
    path: str
    value: str


class _Mends(Answer):
    mends: list[_Mend]


def mend_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    review, parts = doubted_entries(call, arguments)

    def accept(answer: _Mends) -> dict[str, list[str]]:
        now = {path: value for part in parts for path, value in part.values.items()}
        given = {one.path: escape_markdown(one_line(one.value)) for one in answer.mends if one.path in now}
        changed = {path: value for path, value in given.items() if value and value != now[path]}
        kept = {
            path: [now[path], value]
            for path, value in changed.items()
            if review.bears_out(path.rpartition(".")[0], {path: value})
        }
        if changed and not kept:
            raise Rejected("no value stands in the lines of its entry")
        return kept

    entries = [
        {
            "read": {path: plain(text) for path, text in part.values.items()},
            "doubts": part.doubts,
            "lines": review.lines_around(part),
        }
        for part in parts
    ]
    return [Prompt(_MEND, {"entries": entries}, _Mends, accept)]


@retry_on_conflict
def apply_mends(call: Call, arguments: Arguments, mends: dict[str, list[str]]) -> StageResult:
    """Each mend has the value that it replaces, so that one which was typed meanwhile stays."""
    workspace = call.workspace()
    revision = load_profile_files(workspace, existing_home(workspace, arguments.profile_id), call.clock()).revision
    now = {path: value for part in doubted_entries(call, arguments)[1] for path, value in part.values.items()}
    if not (values := {path: new for path, (old, new) in mends.items() if now.get(path) == old}):
        raise NothingToDo("The model found nothing to mend.")
    request = OverridesRequest(values=values, expected_revision=revision, profile_id=arguments.profile_id)
    reply = apply_overrides(call, request)
    return StageResult(
        Notice("model_mended", f"Mended {', '.join(values)}.", count=len(values)), [reply.change_id], reply.warnings
    )
