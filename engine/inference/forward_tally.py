"""Running totals of weighted samples."""

import math
from collections.abc import Sequence

import numpy as np

from ..model.network import Array, Network
from .arithmetic import Segments
from .sampling_trace import Estimate, States

CHUNK = 100_000
"""How many states are counted at once."""


class Tally:
    """Σ w and Σ w² by state, in units of the heaviest weight so far, so that they cannot underflow.

    It makes an estimate at each checkpoint, once some sample has any weight.
    """

    def __init__(self, network: Network, checkpoints: Sequence[int]) -> None:
        self.estimates: list[Estimate] = []
        self._checkpoints, self._seen, self._log_unit = checkpoints, 0, -math.inf
        self._starts, self._first_size = Segments(network.sizes).starts[:, None], network.sizes[0]
        self._weights, self._squares = np.zeros((2, sum(network.sizes)))

    def add(self, states: States, log_weights: Array) -> None:
        start, stop = self._seen, self._seen + len(log_weights)
        for end in sorted({stop, *(at for at in self._checkpoints if start < at < stop)}):
            weighty = np.flatnonzero(log_weights[self._seen - start : end - start] > -np.inf) + self._seen - start
            step = max(CHUNK // len(states), 1)
            for chunk in (weighty[i : i + step] for i in range(0, len(weighty), step)):
                self._count(states.take(chunk, axis=1), log_weights[chunk])
            self._seen = end
            if end in self._checkpoints and self._log_unit > -math.inf:
                self.estimates.append(self._estimate())

    def _count(self, states: States, log_weights: Array) -> None:
        log_unit = max(self._log_unit, float(log_weights.max()))
        shrink, self._log_unit = math.exp(self._log_unit - log_unit), log_unit
        places, weights = (states + self._starts).ravel(), np.exp(log_weights - log_unit)
        if weights.min() == 1:
            sums = squares = np.bincount(places, minlength=len(self._weights))
        else:
            sums, squares = (
                np.bincount(places, np.tile(w, len(states)), len(self._weights)) for w in (weights, weights**2)
            )
        self._weights, self._squares = self._weights * shrink + sums, self._squares * shrink**2 + squares

    def _estimate(self) -> Estimate:
        """spread = Σ w² (1[x] − p)², and the effective sample size is (Σ w)² / Σ w²."""
        total, squares = (float(each[: self._first_size].sum()) for each in (self._weights, self._squares))
        p = self._weights / total
        spread = self._squares * (1 - p) ** 2 + np.maximum(squares - self._squares, 0) * p**2
        return Estimate(self._seen, self._weights, total, spread, total**2 / squares, log_unit=self._log_unit)
