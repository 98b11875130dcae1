"""How large a job may be, and how long it may run."""

import math
from dataclasses import dataclass
from time import monotonic

from .errors import LimitExceeded


@dataclass(frozen=True, kw_only=True)
class Limits:
    variables: int = 20_000
    entries: int = 50_000_000
    seconds: float = math.inf


DEFAULT_LIMITS = Limits()


class Budget:
    """The limits of one job, with its clock running. Long loops call `check`."""

    def __init__(self, limits: Limits = DEFAULT_LIMITS) -> None:
        self.limits = limits
        self.deadline = monotonic() + limits.seconds

    def check(self) -> None:
        if monotonic() > self.deadline:
            raise LimitExceeded(f"The computation was stopped at its time limit of {self.limits.seconds:g} s.")
