"""The dashboard's edits wait in its outbox. Only commands, whose answer the person waits for, go round it."""

import re

from support import REPOSITORY
from tailor.operations.registry import OPERATIONS

COMMANDS = {
    "cancel_model_requests",
    "check_provider",
    "create_backup",
    "export_document",
    "export_jobs",
    "finalize_resume_batch",
    "get_document_file",
    "repair_journal",
    "request_model",
    "scan_watchlist",
    "tailor_again",
}
KEPT_OUT_OF_THE_BROWSERS_STORE = {"set_provider_key"}


def test_no_page_calls_an_operation_that_edits():
    paths = (path for path in (REPOSITORY / "frontend/src").rglob("*.ts*") if not path.name.startswith("outbox."))
    called = {name for path in paths for name in re.findall(r'\bcall\(\s*"(\w+)"', path.read_text(encoding="utf-8"))}
    assert {name for name in called if not OPERATIONS[name].read_only} == COMMANDS | KEPT_OUT_OF_THE_BROWSERS_STORE
