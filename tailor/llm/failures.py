"""The ways in which a call can fail. We word them ourselves, because a provider's message may quote a key or prompt."""

from enum import Enum
from importlib.util import find_spec

from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice


class CallOutcome(Enum):
    """The value words it for the user. The health log holds the name, in lower case."""

    RATE_LIMITED = "is rate-limited"
    NO_CREDIT = "has no credit or quota left"
    OVERLOADED = "is overloaded"
    CONTEXT_TOO_SMALL = "has a context too small for the prompt"
    PROMPT_CUT = "cut the prompt short, because its context is too small"
    TIMEOUT = "timed out"
    UNREACHABLE = "cannot be reached"
    UNAUTHORIZED = "has no key that it accepts"
    NOT_FOUND = "does not know the model or the address"
    REFUSED = "refused the request"
    SERVER_ERROR = "has a fault of its own"
    BAD_REPLY = "gave a reply that fails its schema"
    REJECTED = "gave a reply that fails the checks"


_MORE_CONTEXT = (
    "Choose a model with a larger context, or give the server 16,384 tokens or more (Ollama: OLLAMA_CONTEXT_LENGTH)."
)
REMEDIES = {
    CallOutcome.NO_CREDIT: "Add credit, or raise the limit, in your account with the provider.",
    CallOutcome.CONTEXT_TOO_SMALL: _MORE_CONTEXT,
    CallOutcome.PROMPT_CUT: _MORE_CONTEXT,
}
"""What the user can do, where trying again is not enough."""


class Failure(Exception):
    def __init__(self, outcome: CallOutcome, detail: str = "", retry_after: float | None = None) -> None:
        super().__init__(f"{outcome.value} ({detail.rstrip('.')})" if detail else outcome.value)
        self.outcome = outcome
        self.retry_after = retry_after


class Rejected(Failure):
    """A reply has the right shape, but cannot be used."""

    def __init__(self, cause: str) -> None:
        super().__init__(CallOutcome.REJECTED, cause[:400])


def has_llm_extra() -> bool:
    return find_spec("pydantic_ai") is not None


def require_llm_extra() -> None:
    if not has_llm_extra():
        raise invalid(
            Notice("models_not_installed", 'Models need the `llm` extra. In the clone, run `pip install ".[llm]"`.')
        )
