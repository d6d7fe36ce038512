"""A quick check of the workspace. `doctor` also tries the engines."""

from typing import Literal

from tailor import __version__
from tailor.documents.tools import Tools
from tailor.llm.failures import has_llm_extra
from tailor.llm.providers import load_providers
from tailor.operations.base import Call, Reply, Request
from tailor.operations.workspace.doctor import FILE_CHECKS, Check, Finding, run_check
from tailor.workspace.errors import TailorError
from tailor.workspace.journal import journal_store
from tailor.workspace.journal.model_requests import OPEN_REQUEST_STATES, open_queue
from tailor.workspace.notices import Notice
from tailor.workspace.storage import archives


class HealthRequest(Request):
    pass


class HealthReply(Reply):
    status: Literal["ok", "degraded"]
    """`degraded` if any check found a problem. That check's detail says how to fix it."""
    version: str
    checks: list[Check]


def health(call: Call, request: HealthRequest) -> HealthReply:
    """Tell whether the workspace is sound and has a profile. Call it first, and when calls fail unexpectedly."""
    try:
        tools = call.tools()
        examinations = {**FILE_CHECKS, "models": _check_models, "backups": _check_backups}
        checks = [run_check(name, examine, tools) for name, examine in examinations.items()]
    except TailorError as error:
        checks = [Check(name="workspace", level="problem", detail=error.message)]
    is_sound = all(check.level != "problem" for check in checks)
    return HealthReply(status="ok" if is_sound else "degraded", version=__version__, checks=checks)


def _check_models(tools: Tools) -> Finding:
    if not (providers := load_providers()):
        return "ok", Notice("no_model_needed", "none is set, and none is needed")
    if not has_llm_extra():
        return "warning", Notice(
            "models_not_installed", 'Providers are set, but the `llm` extra is not installed: `pip install ".[llm]"`.'
        )
    counts: dict[str, int] = {}
    if (tools.workspace.root / journal_store.PATH).exists():
        with open_queue(tools.workspace) as queue:
            counts = queue.counts()
    waiting = sum(counts.get(state, 0) for state in OPEN_REQUEST_STATES)
    return "ok", Notice(
        "models_in_use",
        f"providers: {len(providers)}; requests open: {waiting}, failed: {counts.get('failed', 0)}",
        count=len(providers),
        waiting=waiting,
        failed=counts.get("failed", 0),
    )


def _check_backups(tools: Tools) -> Finding:
    names = sorted(path.stem for path in (tools.workspace.root / archives.FOLDER).glob(archives.PATTERN))
    latest = names[-1][7:17] if names else None
    message = f"{len(names)}, the latest of {latest}" if names else "none in backups/ yet"
    return "ok", Notice("backups_made", message, count=len(names), latest=latest)
