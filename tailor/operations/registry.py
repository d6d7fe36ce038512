"""Every operation. The MCP tools, `tailor call` and the reference docs all come from this list."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, get_type_hints

from pydantic import ValidationError

from tailor import __version__
from tailor.operations.base import CODED, Call, Reply, Request
from tailor.operations.confining import confine
from tailor.operations.invalid_requests import invalid_request
from tailor.operations.job_ids import with_paths_for_ids
from tailor.workspace.errors import Code, TailorError, as_tailor_error, invalid

_OF_THE_MACHINE = ("doctor", "list_providers", "verify_backup", "extract_pdf_text")


@dataclass(frozen=True)
class Operation:
    name: str
    module: str
    """Under `tailor.operations`. It is imported on first use, so that a call loads only its own code."""
    read_only: bool = False
    destructive: bool = False
    open_world: bool = False
    """It may reach the internet."""

    @cached_property
    def function(self) -> Callable[[Call, Any], Reply]:
        function: Callable[[Call, Any], Reply] = getattr(import_module(f"{__package__}.{self.module}"), self.name)
        return function

    @property
    def is_for_viewers(self) -> bool:
        reads = self.read_only or self.name == "get_document_file"
        return reads and not self.open_world and self.name not in _OF_THE_MACHINE

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def request(self) -> type[Request]:
        model: type[Request] = get_type_hints(self.function)["request"]
        return model

    @cached_property
    def reply(self) -> type[Reply]:
        model: type[Reply] = get_type_hints(self.function)["return"]
        return model


GROUPS = {
    "documents": (
        Operation("career_tailor", "documents.tailoring"),
        Operation("finalize_resume_batch", "documents.finalize"),
        Operation("build_all", "documents.tailoring"),
        Operation("get_build_status", "documents.status", read_only=True),
        Operation("get_tailoring_context", "documents.agent_tailoring", read_only=True),
        Operation("tailor_cv", "documents.agent_tailoring"),
        Operation("get_proposals", "career.proposals.approving", read_only=True),
        Operation("approve_wordings", "career.proposals.approving"),
        Operation("generate_resume", "documents.generating"),
        Operation("generate_cover_letter", "documents.generating"),
        Operation("get_application_email", "documents.emails", read_only=True),
        Operation("tailor_cl", "documents.letters"),
        Operation("generate_cv", "documents.generating"),
        Operation("add_language", "career.languages"),
        Operation("translate", "career.languages"),
        Operation("export_document", "documents.outputs"),
        Operation("preview_document", "documents.outputs", read_only=True),
        Operation("get_pdf", "documents.outputs", read_only=True),
        Operation("list_pdfs", "documents.outputs", read_only=True),
        Operation("generate_pdf_file", "documents.text_files"),
        Operation("explain_tailoring", "documents.snapshots", read_only=True),
        Operation("prepare_interview", "documents.interview"),
        Operation("tailor_again", "documents.snapshots", destructive=True),
        Operation("get_source", "documents.snapshots", read_only=True),
    ),
    "trees": (
        Operation("get_tree", "career.trees", read_only=True),
        Operation("create_node", "career.nodes"),
        Operation("update_node", "career.nodes"),
        Operation("move_node", "career.nodes"),
        Operation("delete_node", "career.nodes", destructive=True),
        Operation("set_selection", "career.nodes"),
        Operation("replace_tree", "career.trees", destructive=True),
        Operation("promote_variant", "career.trees"),
        Operation("check_career", "career.checking", read_only=True),
    ),
    "jobs": (
        Operation("add_job_from_text", "jobs.importing"),
        Operation("add_job_from_link", "jobs.importing", open_world=True),
        Operation("add_job_from_file", "jobs.importing"),
        Operation("add_job", "jobs.importing"),
        Operation("import_jobs", "jobs.importing", open_world=True),
        Operation("scan_arbeitnow_jobs", "jobs.scans", read_only=True, open_world=True),
        Operation("import_arbeitnow_job", "jobs.candidates"),
        Operation("scan_company_board", "jobs.scans", read_only=True, open_world=True),
        Operation("import_board_job", "jobs.candidates", open_world=True),
        Operation("get_watchlist", "jobs.watching", read_only=True),
        Operation("watch_employer", "jobs.watching", open_world=True),
        Operation("scan_watchlist", "jobs.watching", open_world=True),
        Operation("list_jobs", "jobs.reading", read_only=True),
        Operation("search_jobs", "jobs.reading", read_only=True),
        Operation("get_job", "jobs.reading", read_only=True),
        Operation("get_follow_ups", "jobs.reading", read_only=True),
        Operation("update_job", "jobs.editing"),
        Operation("update_tracker_status", "jobs.status"),
        Operation("add_job_note", "jobs.editing"),
        Operation("delete_job", "jobs.editing", destructive=True),
        Operation("export_jobs", "jobs.export"),
    ),
    "matching": (
        Operation("analyze_job_match", "matching.reports"),
        Operation("set_evidence", "matching.judging"),
        Operation("get_questions", "matching.questions", read_only=True),
        Operation("answer_question", "matching.questions"),
        Operation("analyze_all_job_matches", "matching.reports"),
        Operation("get_match_report", "matching.reports", read_only=True),
        Operation("list_match_reports", "matching.reports", read_only=True),
        Operation("submit_match_review", "matching.reviews"),
        Operation("get_match_review", "matching.reviews", read_only=True),
        Operation("list_match_reviews", "matching.reviews", read_only=True),
        Operation("list_match_disagreements", "matching.reviews", read_only=True),
        Operation("acknowledge_match_disagreement", "matching.reviews"),
        Operation("link_match_disagreement", "matching.reviews"),
        Operation("get_board", "jobs.board", read_only=True),
        Operation("set_board", "jobs.board"),
        Operation("set_score_criterion", "jobs.board"),
        Operation("evaluate_job", "jobs.board"),
    ),
    "profile": (
        Operation("ingest_cv", "career.ingestion"),
        Operation("ingest_profile", "career.ingestion"),
        Operation("import_latex", "career.latex_import"),
        Operation("build_profile", "career.ingestion"),
        Operation("apply_overrides", "career.ingestion"),
        Operation("get_profile", "career.profiles", read_only=True),
        Operation("get_cv_reading", "career.cv_review", read_only=True),
        Operation("create_profile", "career.profiles"),
        Operation("update_profile", "career.profiles"),
        Operation("update_profile_project", "career.profiles"),
        Operation("delete_profile", "career.profiles", destructive=True),
        Operation("export_json_resume", "career.profiles"),
        Operation("list_profiles", "career.profile_search", read_only=True),
        Operation("search_profiles", "career.profile_search", read_only=True),
        Operation("get_preferences", "career.preferences", read_only=True),
        Operation("set_preferences", "career.preferences"),
    ),
    "dashboard": (
        Operation("get_job_table", "jobs.table", read_only=True),
        Operation("get_job_scores", "jobs.table", read_only=True),
        Operation("read_posting", "jobs.importing", read_only=True),
        Operation("get_job_states", "jobs.states", read_only=True),
        Operation("get_marked_posting", "matching.marked_postings", read_only=True),
        Operation("get_career_lines", "matching.career_lines", read_only=True),
        Operation("set_job_fields", "jobs.editing"),
        Operation("attach_file", "files.attachments"),
        Operation("get_texts", "files.texts", read_only=True),
        Operation("edit_text", "files.texts"),
        Operation("preview_draft", "documents.drafts", read_only=True),
        Operation("carry_edits", "documents.carrying_edits"),
        Operation("list_views", "jobs.views", read_only=True),
        Operation("set_view", "jobs.views"),
        Operation("set_column", "jobs.views"),
        Operation("get_look", "documents.looks", read_only=True),
        Operation("set_look", "documents.looks"),
    ),
    "files": (
        Operation("extract_pdf_text", "files.stored_files", read_only=True),
        Operation("store_document_file", "files.stored_files"),
        Operation("get_document_metadata", "files.stored_files", read_only=True),
        Operation("get_document_file", "files.stored_files"),
        Operation("delete_document_file", "files.stored_files", destructive=True),
        Operation("extract_stored_pdf_text", "files.stored_files"),
        Operation("ingest_profile_from_stored_pdf", "career.stored_profiles"),
        Operation("get_profile_pdf_source", "career.stored_profiles", read_only=True),
    ),
    "models": (
        Operation("request_model", "models.requests", open_world=True),
        Operation("get_model_requests", "models.requests", read_only=True),
        Operation("cancel_model_requests", "models.requests"),
        Operation("list_providers", "models.providers", read_only=True),
        Operation("set_provider", "models.providers", destructive=True),
        Operation("set_provider_key", "models.providers", destructive=True),
        Operation("check_provider", "models.providers", open_world=True),
    ),
    "workspace": (
        Operation("health", "workspace.health", read_only=True),
        Operation("get_history", "workspace.history", read_only=True),
        Operation("undo", "workspace.history"),
        Operation("doctor", "workspace.doctor", read_only=True),
        Operation("init_workspace", "workspace.init"),
        Operation("create_backup", "workspace.backups"),
        Operation("verify_backup", "workspace.backups", read_only=True),
        Operation("restore_backup", "workspace.backups"),
        Operation("repair_journal", "workspace.backups"),
        Operation("prune", "workspace.pruning", destructive=True),
    ),
}
OPERATIONS = {operation.name: operation for group in GROUPS.values() for operation in group}


def perform(name: str, arguments: object, call: Call) -> dict[str, Any]:
    """The reply as JSON values, or `{"error": ...}`. It raises nothing."""
    try:
        request = accept_request(name, arguments, call)
        reply = OPERATIONS[name].function(call, request).model_dump(mode="json", context=CODED if call.coded else None)
        if getattr(request, "dry_run", False):
            reply["dry_run_result"] = _dry_run_result(reply)
        return reply
    except Exception as error:  # Whatever it is, the caller gets the one error type.
        return as_tailor_error(error).as_reply(coded=call.coded)


def _dry_run_result(reply: dict[str, Any]) -> str:
    if reply.get("failed_count") or reply.get("success") is False:
        return "The dry run did not pass, and the reply says why. Nothing was saved."
    return "The dry run passed. Nothing was saved: to carry it out, call again without `dry_run`."


def accept_request(name: str, arguments: object, call: Call) -> Request:
    """The request, if it is valid and this caller may make it."""
    if not (operation := OPERATIONS.get(name)):
        raise invalid(
            f"There is no operation `{name[:80]}` in tailor {__version__}. There are: {', '.join(OPERATIONS)}."
        )
    if call.only_looks and (not operation.is_for_viewers or (isinstance(arguments, dict) and arguments.get("save_as"))):
        raise TailorError(Code.ACCESS_DENIED, f"This link is for looking, and cannot use `{name}`.")
    request = _validated(operation, with_paths_for_ids(call, operation.request, arguments))
    if call.confined:
        confine(call.workspace_without_settings(), request)
    return request


def _validated(operation: Operation, arguments: object) -> Request:
    try:
        return operation.request.model_validate(arguments, strict=True)
    except ValidationError as error:
        raise invalid_request(error, operation.request.model_fields) from None
