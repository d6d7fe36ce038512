"""Taking requests from the queue and carrying them out. Any number of workers may share a workspace."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from tailor.llm.cascade import AllProvidersFailed, Cascade
from tailor.llm.providers import load_providers
from tailor.operations.base import Call
from tailor.operations.models.needs import Arguments, NothingToDo
from tailor.pipeline import cv_mends, evidence, postings, sections, wordings
from tailor.pipeline.identity import make_identity_mask
from tailor.pipeline.stage import Apply, MakePrompts
from tailor.workspace.concurrency.cancel import Cancellation
from tailor.workspace.errors import TailorError, as_tailor_error, invalid
from tailor.workspace.journal.changes import Actor
from tailor.workspace.journal.model_requests import MOST_TRIES, ModelRequest, next_due, open_queue
from tailor.workspace.notices import Notice, as_coded, in_plain_words, joined

_LEASE_SECONDS = 15
_RENEW_SECONDS = 1
_IDLE_SECONDS = 0.2
_LONGEST_WAIT = 120
_STAGES: dict[str, tuple[MakePrompts, Apply]] = {
    "extract": (postings.extraction_prompts, postings.fill_fields),
    "estimate_pay": (postings.pay_prompts, postings.fill_fields),
    "evaluate": (postings.evaluation_prompts, postings.store_evaluations),
    "evidence": (evidence.evidence_prompts, evidence.store_evidence),
    "tailor": (wordings.resume_prompts, wordings.reword_resume),
    "letter": (wordings.letter_prompts, wordings.write_letter),
    "translate": (wordings.translation_prompts, wordings.store_translations),
    "structure_cv": (sections.entry_prompts, sections.add_entries),
    "mend_cv": (cv_mends.mend_prompts, cv_mends.apply_mends),
}


class Worker:
    def __init__(self, call: Call, on_end: Callable[[str], None] = lambda request_id: None) -> None:
        self._call = replace(call, actor=Actor("pipeline", "tailor"))
        self._on_end = on_end
        self._stopping = threading.Event()
        self._threads: dict[threading.Thread, Cancellation] = {}

    def drain(self) -> None:
        """Work until no request is open, even one that another worker has."""
        try:
            while (self._start_due_requests() or self._threads) and not self._stopping.wait(_IDLE_SECONDS / 4):
                pass
        finally:
            self._stop_work()

    def watch(self) -> None:
        """Work until `stop`. Faults in the settings or journal are left to `health`, and may be mended meanwhile."""
        try:
            while not self._stopping.wait(_IDLE_SECONDS):
                try:
                    self._start_due_requests()
                except TailorError as error:
                    logging.getLogger("tailor").debug("The queue cannot be worked: %s", error.message)
        finally:
            self._stop_work()

    def stop(self) -> None:
        self._stopping.set()

    def _now(self) -> float:
        return self._call.clock().timestamp()

    def _start_due_requests(self) -> bool:
        """Returns whether any request is open."""
        self._threads = {thread: cancel for thread, cancel in self._threads.items() if thread.is_alive()}
        workspace = self._call.workspace()
        while (due := next_due(workspace)) is not None and due <= self._now():
            with open_queue(workspace) as queue:
                request = queue.take(self._now(), _LEASE_SECONDS, workspace.settings.model_requests)
            if request is None:
                break
            cancel = Cancellation()
            thread = threading.Thread(target=self._carry_out, args=(request, cancel), daemon=True)
            self._threads[thread] = cancel
            thread.start()
        return due is not None

    def _stop_work(self) -> None:
        self.stop()
        for cancel in self._threads.values():
            cancel.request()
        for thread in self._threads:
            thread.join(_LEASE_SECONDS)

    def _carry_out(self, request: ModelRequest, cancel: Cancellation) -> None:
        try:
            with self._keep_lease(request, cancel):
                result = self._ask_and_apply(request, cancel)
            ending: dict[str, Any] = {"state": "succeeded", "result": result, "answers": []}
        except NothingToDo as reason:
            ending = {"state": "succeeded", "result": {"summary": as_coded(reason.summary)}, "answers": []}
        except Exception as error:  # One request never stops the rest.
            ending = self._ending_after_error(request, as_tailor_error(error), cancel)
        with suppress(TailorError):
            if self._update(request, **ending) and ending["state"] != "queued":
                self._on_end(request.id)

    def _ending_after_error(self, request: ModelRequest, error: TailorError, cancel: Cancellation) -> dict[str, Any]:
        if cancel.requested:  # Hand the request back. This changes nothing if it is no longer this worker's.
            return {"state": "queued", "due": 0, "tries": request.tries - 1}
        wait = error.wait if isinstance(error, AllProvidersFailed) else None
        if wait is not None and wait <= _LONGEST_WAIT and request.tries < MOST_TRIES:
            summary = f"Waiting {wait:.0f} seconds for the provider."
            return {
                "state": "queued",
                "due": self._now() + wait,
                "result": {"summary": as_coded(in_plain_words(summary))},
            }
        return {"state": "failed", "result": {"error": as_coded(error.message)}, "answers": []}

    def _ask_and_apply(self, request: ModelRequest, cancel: Cancellation) -> dict[str, Any]:
        if request.tries > MOST_TRIES or request.stage not in _STAGES:
            raise invalid(
                Notice(
                    "request_broken_off",
                    f"This request was broken off {MOST_TRIES} times, or is from a newer release. Ask again.",
                )
            )
        make_prompts, apply = _STAGES[request.stage]
        arguments = Arguments(**request.arguments)
        call = replace(self._call, cancel=cancel)
        answers = request.answers
        if not answers:
            prompts = make_prompts(call, arguments)
            if not (providers := load_providers()):
                raise invalid(Notice("no_provider", "No model provider is set. `tailor provider set` adds one."))
            cascade = Cascade(providers, make_identity_mask(call), self._now, cancel)
            answers = [cascade.ask(prompt) for prompt in prompts]
        if not self._update(request, state="applying", answers=answers):
            cancel.request()
        cancel.check()
        done = [apply(replace(call, actor=Actor("pipeline", origin)), arguments, answer) for origin, answer in answers]
        return {
            "origins": list(dict.fromkeys(origin for origin, _ in answers)),
            "summary": as_coded(joined([in_plain_words(one.summary) for one in done])),
            "change_ids": [change for one in done for change in one.change_ids if change],
            "warnings": [as_coded(warning) for one in done for warning in one.warnings],
        }

    def _update(self, request: ModelRequest, **changes: Any) -> bool:
        with open_queue(self._call.workspace()) as queue:
            return queue.update(request, **changes)

    @contextmanager
    def _keep_lease(self, request: ModelRequest, cancel: Cancellation) -> Iterator[None]:
        """Renews the lease, and stops the work once the request is cancelled or has gone to another worker."""
        done = threading.Event()

        def renew() -> None:
            while not done.wait(_RENEW_SECONDS):
                with suppress(TailorError):
                    if not self._update(request, due=self._now() + _LEASE_SECONDS):
                        cancel.request()

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


@contextmanager
def background_worker(call: Call) -> Iterator[None]:
    """Run a worker in the background for as long as the block runs."""
    worker = Worker(call)
    thread = threading.Thread(target=worker.watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        worker.stop()
        thread.join()
