"""Run any iterative algorithm until it settles, and say honestly whether it did."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..model.limits import Budget
from ..model.network import Array
from ..model.wording import counted
from .approximation import MOST_HISTORY, Approximation, Progress
from .history import History
from .options import below, whole_number
from .result import name_beliefs
from .trace import Trace

MOST_ITERATIONS = 100_000
LONGEST_PERIOD = 32
FIRST_KEPT = 6
"""The history keeps this many iterations from the start, however much it thins the rest."""

State = tuple[Array, float]
"""All beliefs end to end, and the largest change that the rules asked of any message or belief, before damping."""


@dataclass(frozen=True)
class Stopping:
    """A tolerance of 0 runs the fixed count."""

    tolerance: float
    max_iterations: int

    def __post_init__(self) -> None:
        below("tolerance", self.tolerance)
        whole_number("max_iterations", self.max_iterations, 1, MOST_ITERATIONS)


class Iterations:
    """A run: the states start with iteration 0, whose change is ignored."""

    def __init__(self, states: Iterator[State], stopping: Stopping, budget: Budget) -> None:
        self.recent = deque([next(states)[0]], maxlen=LONGEST_PERIOD + 1)
        self.changes: list[float] = []
        most = min(max(MOST_HISTORY // len(self.recent[0]), 3 * FIRST_KEPT), 1000)
        history = History(self.recent[0], most, first=FIRST_KEPT, factor=3)  # odd, so that a swing of period 2 shows
        self.converged = False
        for beliefs, change in islice(states, int(stopping.max_iterations)):
            budget.check()
            self.changes.append(float(change))
            self.recent.append(beliefs)
            history.add(len(self), beliefs)
            self.converged = change <= stopping.tolerance
            if change < stopping.tolerance:
                break
        self.kept = history.kept | {len(self): self.recent[-1]}

    def __len__(self) -> int:
        return len(self.changes)

    @property
    def period(self) -> int | None:
        """After how many iterations the beliefs come back to where they were, having been far from there."""
        gaps = [float(np.abs(self.recent[-1] - earlier).max()) for earlier in reversed(self.recent)]
        return next((p for p in range(2, len(gaps)) if gaps[p] < 0.02 * max(gaps[:p]) and max(gaps[:p]) > 1e-9), None)

    @property
    def turns_back(self) -> bool:
        """Whether some belief has lately gone both up and down, which slow and steady progress does not."""
        moves = np.diff(np.array(self.recent), axis=0)
        return bool(((moves > 1e-12).any(axis=0) & (moves < -1e-12).any(axis=0)).any())

    def result(self, algorithm: str, trace: Trace, damping: float) -> Approximation:
        period, count = None if self.converged else self.period, counted(len(self), "iteration")
        swinging = not self.converged and bool(period or (_not_shrinking(self.changes) and self.turns_back))
        if period:
            reason = f"it oscillates with period {period}"
            warning = f"The beliefs oscillate, repeating every {period} iterations, so these are one moment of a cycle."
        elif swinging:
            reason, warning = (
                "it keeps oscillating",
                f"After {count} the changes are not shrinking: the beliefs oscillate.",
            )
        else:
            reason, warning = f"stopped after {count}", f"The messages were still changing after {count}."
        more = (
            {"damping": round((1 + damping) / 2, 3)}
            if swinging and damping < 0.95
            else {"max_iterations": min(max(5 * len(self), 100), MOST_ITERATIONS)}
        )
        return Approximation(
            algorithm=algorithm,
            status="converged" if self.converged else "unconverged",
            reason=f"an approximation, settled after {count}" if self.converged else reason,
            log_evidence=None,
            beliefs=name_beliefs(trace.network, self.recent[-1]),
            trace=trace,
            progress=Progress(
                unit="iteration", at=list(self.kept), beliefs=list(self.kept.values()), changes=self.changes
            ),
            diagnostics={"iterations": len(self), "largest_change": self.changes[-1], "period": period},
            warning=None if self.converged else warning,
            remedy={} if self.converged else more,
        )


def _not_shrinking(changes: Sequence[float]) -> bool:
    third = len(changes) // 3
    return third >= 10 and max(changes[-third:]) > max(0.9 * max(changes[-2 * third : -third]), 1e-9)
