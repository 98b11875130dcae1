"""Rejection sampling of the target p = N(0, I) from the proposal q = N(0, width² I), in any number of dimensions.

Both densities depend on a point only through its distance r from the centre, and under q, r² / width² is chi-squared.
So a draw is one distance, not D coordinates, and costs the same in any dimension. The target's σ is the unit.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..inference.options import whole_number
from ..inference.sampling import generator
from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Array

MOST_DIMENSIONS = 1_000_000
MOST_DRAWS = 100_000_000
WIDTHS = (0.01, 100.0)
KEPT, KEPT_ACCEPTED = 400, 60
"""How many of the first draws, and of the first accepted ones, are kept to be shown."""
BATCH = 100_000
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Envelope:
    """The proposal, scaled by the least k for which k q(x) ≥ p(x) everywhere."""

    width: float
    dimensions: int

    def __post_init__(self) -> None:
        whole_number("dimensions", self.dimensions, 1, MOST_DIMENSIONS)
        if not WIDTHS[0] <= self.width <= WIDTHS[1]:
            raise Refusal(f"The proposal must be from {WIDTHS[0]:g} to {WIDTHS[1]:g} times as wide as the target.")

    @property
    def valid(self) -> bool:
        """Under a narrower proposal p / q grows without bound in the tails, and no k will do."""
        return self.width >= 1

    @property
    def log_k(self) -> float:
        """k = p(0) / q(0) = width^D, which soon overflows."""
        return self.dimensions * math.log(self.width)

    def log_acceptance(self, r: Array) -> Array:
        """ln p / kq = −(r² / 2) (1 − 1 / width²)"""
        return -(r**2) / 2 * (1 - self.width**-2)

    def crossing(self, log_k: float) -> float:
        """The distance beyond which p passes a narrower proposal times k: r² = 2 ln(k / width^D) / (1 / width² − 1)."""
        return math.sqrt(2 * (log_k - self.log_k) / (self.width**-2 - 1))


class Draw(NamedTuple):
    """The draw of this `number` lies at distance `r` on one `side` of the centre, and `u` decides it."""

    number: int
    r: float
    u: float
    accepted: bool
    side: int


class Tally(NamedTuple):
    draws: int
    accepted: int

    @property
    def rate(self) -> float:
        return self.accepted / self.draws

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's, which holds even when nothing was accepted."""
        from scipy.special import betaincinv

        tail, rejected = (1 - CONFIDENCE) / 2, self.draws - self.accepted
        low = betaincinv(self.accepted, rejected + 1, tail) if self.accepted else 0
        high = betaincinv(self.accepted + 1, rejected, 1 - tail) if rejected else 1
        return float(low), float(high)


@dataclass(frozen=True)
class Rejection:
    """A run: the draws that were `kept`, and a tally at every power of ten and at the end."""

    envelope: Envelope
    kept: list[Draw]
    tallies: list[Tally]

    @property
    def tally(self) -> Tally:
        return self.tallies[-1]


def rejection_sample(
    *, width: float, dimensions: int, draws: int = 100_000, seed: int = 0, budget: Budget | None = None
) -> Rejection:
    """Draw x from q and u from (0, 1], and accept x if u ≤ p(x) / k q(x). A longer run begins with a shorter one."""
    envelope, budget = Envelope(width, dimensions), budget or Budget()
    draws = whole_number("draws", draws, 1, MOST_DRAWS)
    if not envelope.valid:
        raise Refusal("A proposal narrower than the target has no valid k: far enough out, p(x) exceeds any k q(x).")
    distances, heights, sides = generator(seed).spawn(3)
    marks = {10**power for power in range(1, len(str(draws)))} | {draws}
    kept, tallies, total = [], [], 0
    for start, stop in pairwise(sorted({*range(0, draws, BATCH), *marks})):
        budget.report(start / draws, "Drawing")
        r, u = width * np.sqrt(distances.chisquare(dimensions, stop - start)), 1 - heights.random(stop - start)
        accepted = u <= np.exp(envelope.log_acceptance(r))
        hits = np.flatnonzero(accepted)
        for i in sorted({*range(min(KEPT, stop) - start), *hits[: max(KEPT_ACCEPTED - total, 0)].tolist()}):
            kept.append(
                Draw(start + i + 1, float(r[i]), float(u[i]), bool(accepted[i]), -1 if sides.random() < 0.5 else 1)
            )
        total += len(hits)
        if stop in marks:
            tallies.append(Tally(stop, total))
    return Rejection(envelope, kept, tallies)
