"""What an approximate algorithm answers: its beliefs, how they got there, and what to make of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..model.network import Array
from .result import Result, Window

MOST_HISTORY = 120_000
"""How many beliefs a run keeps of its own past. A longer or larger run keeps fewer of its moments."""


@dataclass(frozen=True, kw_only=True)
class Progress:
    """`beliefs[i]` are all beliefs, end to end, after `at[i]` of the `unit`. The last are the answer.

    `errors[i]` are their standard errors, for a sampler. `changes[t]` is the largest change in iteration t + 1.
    """

    unit: str
    at: Sequence[int]
    beliefs: Sequence[Array]
    errors: Sequence[Array] | None = None
    changes: Sequence[float] | None = None


@dataclass(frozen=True, kw_only=True)
class Approximation(Result):
    """`warning` says why the numbers should not be trusted, and `remedy` holds options that may cure it."""

    progress: Progress
    diagnostics: Mapping[str, float | int | None]
    warning: str | None = None
    remedy: Mapping[str, Any] = field(default_factory=dict)

    def to_data(self, window: Window | None = None) -> dict[str, Any]:
        extra = {"diagnostics": dict(self.diagnostics), "warning": self.warning, "remedy": dict(self.remedy)}
        return super().to_data(window) | extra
