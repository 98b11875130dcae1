"""The mistakes a user can make. Each reads as one sentence that names its cause."""

from collections.abc import Iterable


class Refusal(ValueError):
    """A request that cannot be answered. `variables` are the ones at fault, for a page to point at."""

    code = "bad_request"

    def __init__(self, message: str, variables: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.variables = tuple(variables)


class InvalidNetwork(Refusal):
    code = "invalid_network"


class InvalidEvidence(Refusal):
    code = "invalid_evidence"


class ImpossibleEvidence(Refusal):
    """An algorithm raises it bare, and `infer` then names the findings at fault."""

    code = "impossible_evidence"

    def __init__(self, message: str = "The evidence is impossible.", variables: Iterable[str] = ()) -> None:
        super().__init__(message, variables)


class UncutLoop(Refusal):
    """`variables` go once round the loop."""

    code = "uncut_loop"


class LimitExceeded(Refusal):
    code = "limit_exceeded"
