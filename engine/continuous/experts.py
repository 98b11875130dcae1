"""Distributed Gaussian processes: experts that each see part of the data, and four ways to combine them."""

from collections.abc import Sequence
from time import perf_counter
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..inference.options import one_of
from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Array
from ..model.wording import counted
from .gp import EPSILON, GaussianProcess, Prediction
from .kernel import Hyper, as_data

Rule = Literal["poe", "gpoe", "bcm", "rbcm"]
Sharing = Literal["blocks", "interleaved"]
RULES: tuple[Rule, ...] = get_args(Rule)
MACHINES = "bcm", "rbcm"
MOST_EXPERTS = 64


def split(x: Array, count: int, sharing: Sharing = "blocks") -> list[list[int]]:
    """Each expert's points, taken in order of their first coordinate: in runs, or dealt out in turn."""
    if not len(x):
        raise Refusal("The experts have no points to share: add some.")
    if not 1 <= count <= min(len(x), MOST_EXPERTS):
        raise Refusal(
            f"{counted(len(x), 'point')} cannot be split among {counted(count, 'expert')}: "
            f"there can be 1 to {MOST_EXPERTS} experts, and each needs a point."
        )
    one_of("sharing", sharing, get_args(Sharing))
    order = np.argsort(x[:, 0], kind="stable")
    groups = np.array_split(order, count) if sharing == "blocks" else [order[k::count] for k in range(count)]
    return [group.tolist() for group in groups]


class Opinions(NamedTuple):
    """The experts' `means` and `variances`, a row each, and the `prior` variance that they share."""

    means: Array
    variances: Array
    prior: float

    def weights(self, rule: Rule) -> Array:
        """β: 1, or 1/M in the generalised product, or in the robust machine the entropy that the expert removes."""
        if one_of("rule", rule, RULES) == "rbcm":
            return 0.5 * np.log(self.prior / self.variances)
        return np.full_like(self.variances, 1 / len(self.variances) if rule == "gpoe" else 1)

    def combine(self, rule: Rule) -> Prediction:
        """1/σ² = Σ β/σ_k², to which a committee machine adds (1 − Σ β)/σf², and μ = σ² Σ β μ_k/σ_k²."""
        beta = self.weights(rule)
        precision = (beta / self.variances).sum(0)
        if rule in MACHINES:
            precision += (1 - beta.sum(0)) / self.prior
        return Prediction((beta * self.means / self.variances).sum(0) / precision, 1 / precision)


class Committee:
    """`count` experts with the same hyper-parameters. To train them, pass `groups` to `train`."""

    def __init__(self, x: ArrayLike, y: ArrayLike, hyper: Hyper, count: int, *, sharing: Sharing = "blocks") -> None:
        self.x, self.y = as_data(x, y)
        self.hyper, self.sharing, self.groups = hyper, sharing, split(self.x, count, sharing)
        self.experts = [GaussianProcess(self.x[group], self.y[group], hyper) for group in self.groups]

    @property
    def log_marginal_likelihood(self) -> float:
        return sum(expert.log_marginal_likelihood for expert in self.experts)

    def ask(self, query: ArrayLike) -> Opinions:
        """A variance below rounding error is raised to it, so that an expert who is certain has a finite precision."""
        means, variances = np.stack([expert.predict(query) for expert in self.experts], axis=1)
        prior = self.hyper.signal_variance
        return Opinions(means, np.maximum(variances, EPSILON * prior), prior)


def variances_by_count(largest: Committee, at: Sequence[float], *, budget: Budget) -> dict[Rule, list[float]]:
    """Each rule's variance at one point, with this committee's data split among 1, 2, ... M experts."""
    found = []
    for count in range(1, len(largest.experts) + 1):
        budget.check()
        found.append(Committee(largest.x, largest.y, largest.hyper, count, sharing=largest.sharing).ask([at]))
    return {rule: [opinions.combine(rule).variance.item() for opinions in found] for rule in RULES}


class Timing(NamedTuple):
    """The speed-up over one expert, `measured`, and `predicted` by n³ / (M (n/M)³) = M²."""

    experts: int
    seconds: float
    measured: float
    predicted: float


def training_times(points: int, up_to: int, *, budget: Budget | None = None) -> list[Timing]:
    """One step of training, the likelihood and its gradient, with 1, 2, ... experts working in turn."""
    budget, x = budget or Budget(), np.linspace(0, 10, points)

    def step(count: int) -> float:
        budget.report((count - 1) / up_to, f"Timing {counted(count, 'expert')}")
        start = perf_counter()
        for expert in Committee(x, np.sin(x), Hyper(1, 1, 0.1), count).experts:
            expert.gradient()
        return perf_counter() - start

    times = {count: min(step(count), step(count)) for count in range(1, up_to + 1)}
    return [Timing(count, seconds, times[1] / seconds, count**2) for count, seconds in times.items()]
