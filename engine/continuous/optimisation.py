"""Bayesian optimisation on a line: fit a Gaussian process, maximise an acquisition function, evaluate, and repeat."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ..inference.options import below, one_of, whole_number
from ..inference.sampling import generator
from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Array
from . import acquisition
from .gp import GaussianProcess
from .kernel import Hyper
from .objectives import Objective

ACQUISITIONS = {"pi": "probability of improvement", "ei": "expected improvement", "lcb": "confidence bound"}
MOST_ROUNDS = 50
MOST_FUNCTIONS = 2_000
LEAST_NOISE_VARIANCE = 1e-6
"""The model assumes this much even of exact evaluations, so that a point can be evaluated twice."""


@dataclass(frozen=True, kw_only=True)
class Strategy:
    """An improvement must beat the best by `margin`. `pi` is read off so many sampled `functions`."""

    acquisition: str = "ei"
    margin: float = 0.0
    kappa: float = 2.0
    functions: int = 500

    def __post_init__(self) -> None:
        one_of("acquisition", self.acquisition, list(ACQUISITIONS))
        below("margin", self.margin, 100)
        below("kappa", self.kappa, 100)
        whole_number("functions", self.functions, 1, MOST_FUNCTIONS)


class Survey(NamedTuple):
    """The posterior and the acquisition function at every candidate. `exact` is in closed form, and breaks ties."""

    mean: Array
    deviation: Array
    target: float
    functions: Array
    scores: Array
    exact: Array

    @property
    def peak(self) -> int:
        return int(np.lexsort((self.exact, self.scores))[-1])


class Seconds(NamedTuple):
    fit: float
    maximise: float
    evaluate: float


class Model(NamedTuple):
    """The lowest y is partly luck, so the `best` so far is the lowest posterior mean at an evaluated point."""

    gp: GaussianProcess
    means: Array

    @property
    def best(self) -> float:
        return float(self.means.min())


class Round(NamedTuple):
    """What was known, and the candidate that was then `chosen` and gave `y`."""

    model: Model
    survey: Survey
    chosen: int
    y: float
    seconds: Seconds


class Search:
    """Evaluations so far. The noise of the nth depends on the seed alone, so rival searches have the same luck."""

    def __init__(self, objective: Objective, strategy: Strategy, *, noise: float = 0.02, seed: int = 0) -> None:
        self.objective, self.strategy, self.noise = objective, strategy, below("noise", noise, 100)
        self.hyper = Hyper(objective.lengthscale, objective.signal_variance, max(noise**2, LEAST_NOISE_VARIANCE))
        self._noises, seeds = generator(seed).spawn(2)
        self._seed = int(seeds.integers(2**32))
        self.x = list(objective.start)
        self.y = [self.evaluate(x) for x in self.x]
        self.rounds: list[Round] = []

    def fit(self) -> Model:
        gp = GaussianProcess(self.x, self.y, self.hyper)
        return Model(gp, gp.k @ gp.alpha)

    def survey(self, model: Model) -> Survey:
        strategy, candidates = self.strategy, self.objective.candidates
        mean, variance = model.gp.predict(candidates)
        deviation, target, functions = np.sqrt(variance), model.best - strategy.margin, np.empty((0, len(mean)))
        if strategy.acquisition == "pi":
            functions = model.gp.sample(candidates, strategy.functions, self._seed + len(self.x))
            scores = acquisition.sampled_improvement(functions, target)
            exact = acquisition.probability_of_improvement(mean, deviation, target)
        elif strategy.acquisition == "ei":
            scores = exact = acquisition.expected_improvement(mean, deviation, target)
        else:
            scores = exact = acquisition.confidence_bound(mean, deviation, strategy.kappa)
        return Survey(mean, deviation, target, functions, scores, exact)

    def evaluate(self, x: float) -> float:
        return float(self.objective.f(np.array(x)) + self.noise * self._noises.standard_normal())

    def step(self, choice: float | None = None) -> None:
        """One round, which evaluates at the acquisition function's maximum, or else as near as it can to `choice`."""
        started = perf_counter()
        model = self.fit()
        fitted = perf_counter()
        survey = self.survey(model)
        chosen = survey.peak if choice is None else self.nearest(choice)
        maximised = perf_counter()
        self.x.append(float(self.objective.candidates[chosen]))
        self.y.append(self.evaluate(self.x[-1]))
        seconds = Seconds(fitted - started, maximised - fitted, perf_counter() - maximised)
        self.rounds.append(Round(model, survey, chosen, self.y[-1], seconds))

    def nearest(self, x: float) -> int:
        candidates = self.objective.candidates
        if not candidates.min() <= x <= candidates.max():
            raise Refusal(f"The point {x:g} is outside the range {candidates.min():g} to {candidates.max():g}.")
        return int(np.abs(candidates - x).argmin())

    @property
    def minimum(self) -> float:
        """Of f without its noise, which the search itself never sees."""
        return float(self.objective.f(np.append(self.objective.candidates, self.x)).min())

    @property
    def regret(self) -> Array:
        """min f(xᵢ) − min f, at the start and after each round."""
        lowest = np.minimum.accumulate(self.objective.f(np.array(self.x)))
        return np.asarray(lowest[len(self.objective.start) - 1 :] - self.minimum)


def optimise(
    objective: Objective,
    strategy: Strategy,
    rounds: int | Sequence[float] = 12,
    *,
    noise: float = 0.02,
    seed: int = 0,
    budget: Budget | None = None,
) -> Search:
    """So many rounds of the algorithm, or a round at each point given. `noise` is a standard deviation."""
    count = whole_number("rounds", len(rounds) if isinstance(rounds, Sequence) else rounds, 0, MOST_ROUNDS)
    search, budget = Search(objective, strategy, noise=noise, seed=seed), budget or Budget()
    for done in range(count):
        budget.report(done / count, f"Round {done + 1}")
        search.step(rounds[done] if isinstance(rounds, Sequence) else None)
    return search
