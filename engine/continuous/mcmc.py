"""Integrating the hyper-parameters out, by the Metropolis algorithm."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..inference.options import whole_number
from ..inference.sampling import generator
from ..model.limits import Budget
from ..model.network import Array
from .gp import GaussianProcess, Prediction
from .kernel import MOST_EXPLORED, Hyper, as_data, as_points, pair_distances
from .training import Bounds

MOST_DRAWS = 10_000
MOST_AVERAGED = 500
WIDTHS = (0.1, 0.4, 1.5)
"""Each proposal takes one at random: the narrow suits a sharp peak, and the wide a long ridge."""


class State(NamedTuple):
    logs: Array
    height: float
    """The log marginal likelihood, or −∞ where the prior is 0."""


class Draw(NamedTuple):
    """The proposal is accepted if `u` < p(y | proposal) / p(y | current). `prediction` is that of the outcome."""

    current: State
    proposal: State
    u: float
    accepted: bool
    prediction: Prediction

    @property
    def outcome(self) -> State:
        return self.proposal if self.accepted else self.current


def metropolis(
    x: ArrayLike,
    y: ArrayLike,
    query: ArrayLike,
    start: Hyper,
    *,
    optima: Sequence[Hyper] = (),
    draws: int = 2000,
    seed: int = 0,
    budget: Budget | None = None,
) -> list[Draw]:
    """A chain on p(θ | y) ∝ p(y | θ) p(θ), where p(θ) is flat in the logarithms within the optimiser's bounds.

    A random walk seldom crosses between peaks. Given `optima`, each proposal also steps by the gap between two of
    them picked at random, which is as symmetric as the walk.
    """
    draws = whole_number("draws", draws, 1, MOST_DRAWS)
    (x, y), budget = as_data(x, y, MOST_EXPLORED), budget or Budget()
    query = as_points(query, "query", MOST_AVERAGED)
    bounds, distances, random = Bounds.around(x, y), pair_distances(x), generator(seed)
    low, high = bounds.low.logs, bounds.high.logs
    moves = random.choice(WIDTHS, (draws, 1)) * random.standard_normal((draws, 3))
    peaks = np.array([bounds.nearest(hyper).logs for hyper in optima or [start]])
    moves += random.choice(peaks, draws) - random.choice(peaks, draws)
    gp = GaussianProcess(x, y, bounds.nearest(start), distances=distances)
    current, prediction = State(gp.hyper.logs, gp.log_marginal_likelihood), gp.predict(query)
    chain: list[Draw] = []
    for move, u in zip(moves, random.random(draws).tolist(), strict=True):
        budget.report(len(chain) / draws, "Drawing hyper-parameters")
        proposal = State(current.logs + move, -math.inf)
        if ((low <= proposal.logs) & (proposal.logs <= high)).all():
            gp = GaussianProcess(x, y, Hyper.from_logs(proposal.logs), distances=distances)
            proposal = State(proposal.logs, gp.log_marginal_likelihood)
        if accepted := u < acceptance(current, proposal):
            prediction = gp.predict(query)
        chain.append(Draw(current, proposal, u, accepted, prediction))
        current = chain[-1].outcome
    return chain


def acceptance(current: State, proposal: State) -> float:
    """min(1, p(y | proposal) / p(y | current))."""
    return math.exp(min(proposal.height - current.height, 0))


def integrated(draws: Sequence[Draw]) -> Prediction:
    """The moments of the draws' mixture: the mean of the means, and the mean variance plus the means' variance."""
    means, variances = map(np.array, zip(*(draw.prediction for draw in draws), strict=True))
    return Prediction(means.mean(0), variances.mean(0) + means.var(0))
