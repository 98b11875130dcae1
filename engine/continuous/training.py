"""Choosing hyper-parameters by climbing the log marginal likelihood."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Array
from .gp import GaussianProcess
from .kernel import LARGEST, Hyper, as_data, pair_distances

MOST_STEPS = 100
FIRST_STEP = 0.5


class Bounds(NamedTuple):
    low: Hyper
    high: Hyper

    @classmethod
    def around(cls, x: Array, y: Array) -> "Bounds":
        """A range wide enough for the data, in the data's own units."""
        span = float(np.linalg.norm(np.ptp(x, axis=0))) if len(x) else 0
        if not span:
            raise Refusal("Learning the hyper-parameters needs at least two points with different x.")
        power = float(np.mean(y**2)) or 1
        spread = max(float(np.var(y)), 1e-5 * power)
        low = span / max(100, 2 * len(x)), 1e-2 * spread, 1e-4 * spread
        high = 10 * span, 1e2 * power, 10 * spread
        if min(low) < 10 / LARGEST or max(high) > LARGEST / 10:
            raise Refusal("The points are too large or too small to learn from: change their units.")
        return cls(Hyper(*low), Hyper(*high))

    def nearest(self, hyper: Hyper) -> Hyper:
        return Hyper(*np.clip(hyper.values, self.low.values, self.high.values).tolist())


def first_guess(x: Array, y: Array) -> Hyper:
    """Round values on the scale of the data."""
    rough = np.linalg.norm(np.ptp(x, axis=0)) / 10, np.mean(y**2), np.var(y) / 10
    return Hyper(*(float(f"{np.clip(value or 1, 1 / LARGEST, LARGEST):.1g}") for value in rough))


class Step(NamedTuple):
    """`slopes` are those of the data fit and of the complexity, in the logarithms of the hyper-parameters."""

    hyper: Hyper
    log_marginal_likelihood: float
    slopes: Array


def train(
    x: ArrayLike,
    y: ArrayLike,
    start: Hyper,
    *,
    groups: Sequence[slice | Sequence[int]] = (slice(None),),
    budget: Budget | None = None,
) -> list[Step]:
    """The path of L-BFGS-B to a local maximum of Σ ln p(y_k | X_k), a term for each of the `groups` of points."""
    from scipy.optimize import minimize

    (x, y), budget = as_data(x, y), budget or Budget()
    bounds = Bounds.around(x, y)
    parts = [(x[group], y[group], pair_distances(x[group])) for group in groups]

    def measure(hyper: Hyper) -> Step:
        budget.check()
        fits = [GaussianProcess(inputs, outputs, hyper, distances=between) for inputs, outputs, between in parts]
        return Step(hyper, sum(gp.log_marginal_likelihood for gp in fits), np.sum([gp.slopes() for gp in fits], 0))

    latest = measure(bounds.nearest(start))
    path, origin = [latest], latest.hyper.logs
    # The first step is as long as the gradient. In these units it stays on the hill where it starts.
    unit = np.sqrt(FIRST_STEP / max(float(np.linalg.norm(latest.slopes.sum(0))), FIRST_STEP))

    def loss(moved: Array) -> tuple[float, Array]:
        nonlocal latest
        latest = measure(Hyper.from_logs(origin + unit * moved)) if moved.any() else path[0]
        return -latest.log_marginal_likelihood, -unit * latest.slopes.sum(0)

    minimize(
        loss,
        np.zeros(3),
        jac=True,
        method="L-BFGS-B",
        bounds=np.transpose([bounds.low.logs - origin, bounds.high.logs - origin]) / unit,
        callback=lambda _: path.append(latest),
        options={"maxiter": MOST_STEPS},
    )
    return path
