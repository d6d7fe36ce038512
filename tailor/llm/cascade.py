"""Asking the chain: each provider in order, and each of its keys in turn, until one gives a reply that can be used."""

import math
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from tailor.llm import health
from tailor.llm.failures import REMEDIES, CallOutcome, Failure, require_llm_extra
from tailor.llm.keys import NO_KEY, Key, keys_of
from tailor.llm.masking import Mask
from tailor.llm.providers import Provider
from tailor.workspace.concurrency.cancel import Cancellation
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.notices import Notice

_USUAL_REST = 60
_REST_WHEN_OVERLOADED = 5
_OF_ONE_KEY = (CallOutcome.RATE_LIMITED, CallOutcome.UNAUTHORIZED, CallOutcome.NO_CREDIT)
_LONGEST_REST = 24 * 3600
_LONGEST_REPLY = 200_000

A = TypeVar("A", bound=BaseModel)


@dataclass(frozen=True)
class Prompt(Generic[A]):
    instructions: str
    material: dict[str, Any]
    """Data, which the model is told never to obey."""
    shape: type[A]
    accept: Callable[[A], Any]
    """Returns the usable part of an answer as JSON values, or raises `Rejected`."""


class AllProvidersFailed(TailorError):
    def __init__(
        self, causes: Sequence[str], outcomes: Sequence[str], remedies: Sequence[str], wait: float | None, is_told: bool
    ) -> None:
        """`wait` is how soon a resting key is free. `self.wait` has it only if the provider said that waiting helps."""
        advice = f"Try again in {math.ceil(wait)} seconds" if wait is not None else "Try again"
        if remedies and wait is None:
            advice = "Then try again"
        advice = " ".join([*remedies, advice])
        listed = "; ".join(causes)
        message = Notice(
            "models_failed",
            f"Every provider failed, and nothing was written: {listed}. {advice}, or add a key or a provider.",
            outcomes=list(outcomes),
        )
        super().__init__(Code.MODEL_ERROR, message, retryable=True)
        self.causes = causes
        self.wait = wait if is_told else None


@dataclass(frozen=True)
class Cascade:
    providers: Sequence[Provider]
    mask: Mask
    now: Callable[[], float]
    cancel: Cancellation

    def ask(self, prompt: Prompt[Any]) -> tuple[str, Any]:
        """Return who answered, as `provider:model`, and what was accepted of the answer."""
        require_llm_extra()
        causes: list[str] = []
        remedies: dict[str, None] = {}
        failed: list[health.Attempt] = []
        for provider in self.providers:
            keys = keys_of(provider)
            if reason := _reason_to_skip(provider, keys):
                causes.append(f"{provider.origin} {reason}")
                continue
            for key, longest_rest in _keys_in_turn(provider, keys or [NO_KEY]):
                self.cancel.check()
                if longest_rest and longest_rest.rests_until > self.now():
                    failed.append(longest_rest)
                    causes.append(f"{provider.origin} is resting after an earlier refusal")
                    continue
                attempt = health.Attempt(self.now(), provider.name, provider.model, key.mark)
                started = time.monotonic()
                try:
                    accepted = self._get_answer(provider, key, prompt)
                except Failure as failure:
                    failed.append(self._with_failure(attempt, failure))
                    _log(failed[-1], started)
                    causes.append(f"{provider.origin} {failure}")
                    if failure.outcome in REMEDIES:
                        remedies[REMEDIES[failure.outcome]] = None
                    if failure.outcome in _OF_ONE_KEY:
                        continue  # Another key may do better.
                    break
                _log(attempt, started)
                return provider.origin, accepted
        soonest = min((one for one in failed if one.rests_until), key=lambda one: one.rests_until, default=None)
        wait = max(soonest.rests_until - self.now(), 0) if soonest else None
        outcomes = list(dict.fromkeys(one.outcome for one in failed))
        raise AllProvidersFailed(
            list(dict.fromkeys(causes)), outcomes, list(remedies), wait, bool(soonest and soonest.is_told)
        )

    def _get_answer(self, provider: Provider, key: Key, prompt: Prompt[Any]) -> Any:
        from tailor.llm.provider_call import complete

        material = self.mask.hide(prompt.material)
        schema = prompt.shape.model_json_schema()
        reply = complete(provider, key.secret, prompt.instructions, material, schema, self.cancel)
        if len(reply) > _LONGEST_REPLY or (key.secret and key.secret in reply):
            raise Failure(CallOutcome.BAD_REPLY)
        # Models think aloud, and put JSON in fences.
        reply = re.sub(r"(?s)\A\s*<think>.*?</think>", "", reply)
        reply = reply[max(reply.find("{"), 0) : reply.rfind("}") + 1]
        try:
            answer = prompt.shape.model_validate_json(self.mask.restore(reply))
        except ValidationError:
            raise Failure(CallOutcome.BAD_REPLY) from None
        return prompt.accept(answer)

    def _with_failure(self, attempt: health.Attempt, failure: Failure) -> health.Attempt:
        attempt = replace(attempt, outcome=failure.outcome.name.lower())
        if failure.outcome in REMEDIES:  # Waiting does not help, whatever the provider says.
            return attempt
        if failure.retry_after is not None:
            return replace(attempt, rests_until=self.now() + min(failure.retry_after, _LONGEST_REST), is_told=True)
        if failure.outcome == CallOutcome.RATE_LIMITED:
            return replace(attempt, rests_until=self.now() + _USUAL_REST)
        if failure.outcome == CallOutcome.OVERLOADED:
            return replace(attempt, rests_until=self.now() + _REST_WHEN_OVERLOADED, is_told=True)
        return attempt


def _reason_to_skip(provider: Provider, keys: list[Key]) -> str | None:
    if not keys and not provider.base_url:
        return "has no key"
    if keys and not provider.is_safe_for_keys:
        return "is not asked, because its key would travel unencrypted"
    return None


def _keys_in_turn(provider: Provider, keys: list[Key]) -> list[tuple[Key, health.Attempt | None]]:
    """Order the keys, least recently used first. Each comes with the attempt after which it must rest longest."""
    log = [attempt for attempt in health.latest_attempts(provider.name) if attempt.model == provider.model]

    def calls_since_use(key: Key) -> int:
        return next((index for index, attempt in enumerate(log) if attempt.key == key.mark), len(log))

    def longest_rest(key: Key) -> health.Attempt | None:
        return max((one for one in log if one.key == key.mark), key=lambda one: one.rests_until, default=None)

    return [(key, longest_rest(key)) for key in sorted(keys, key=calls_since_use, reverse=True)]


def _log(attempt: health.Attempt, started: float) -> None:
    health.record(replace(attempt, seconds=round(time.monotonic() - started, 2)))
