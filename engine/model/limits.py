"""How large a job may be, and how long it may run."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from .errors import LimitExceeded


@dataclass(frozen=True, kw_only=True)
class Limits:
    variables: int = 20_000
    entries: int = 50_000_000
    seconds: float = math.inf


DEFAULT_LIMITS = Limits()


Watcher = Callable[[float, str], None]
"""Hears what share of a job is done, and what is happening. It cancels the job by raising an exception."""


class Budget:
    """The limits of one job, with its clock running. Long loops call `check`, or `report` if they know their length."""

    def __init__(self, limits: Limits = DEFAULT_LIMITS, watcher: Watcher | None = None) -> None:
        self.limits, self.watcher = limits, watcher
        self.deadline = monotonic() + limits.seconds

    def check(self) -> None:
        if monotonic() > self.deadline:
            raise LimitExceeded(f"The computation was stopped at its time limit of {self.limits.seconds:g} s.")

    def report(self, share: float, doing: str) -> None:
        self.check()
        if self.watcher:
            self.watcher(share, doing)
