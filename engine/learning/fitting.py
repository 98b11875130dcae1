"""Tables from data: by counting, or by EM where values are missing.

    P(x | u) = (N(x, u) + a) / Σ_x' (N(x', u) + a)

a is the pseudo-count. EM takes for N the counts expected under the tables so far, and repeats. No iteration lowers
the objective, ln P(data) + a Σ ln P(x | u), whose sum runs over every entry of every table.
"""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..inference.sampling import generator
from ..model.errors import LimitExceeded, Refusal
from ..model.limits import Budget
from ..model.network import Array, Network
from .cases import MISSING, Cases
from .expectation import Expectation

NEGLIGIBLE = 1e-12
"""A row whose expected count is a smaller share of the data than this was never seen."""
RESERVE = 0.2
"""EM leaves this share of a time limit for making the answer."""

Status = Literal["counted", "converged", "unconverged", "out of time"]


@dataclass(frozen=True, eq=False)
class Fit:
    """`counts[name]` are those behind a variable's table, in its shape. `unseen[name]` are the rows with none.

    `objective` and `log_likelihood` have a value for the starting tables and each iteration, or just one if the
    tables were counted. The last is that of `network`. They are empty if time ran out in EM's first iteration: each
    table is then counted from the cases that have all its variables. `hidden` are those that no case has a value for.
    """

    network: Network
    counts: dict[str, Array]
    unseen: dict[str, list[int]]
    objective: list[float]
    log_likelihood: list[float]
    status: Status
    pseudo_count: float
    hidden: tuple[str, ...]
    joint: bool

    @property
    def iterations(self) -> int:
        return max(len(self.objective) - 1, 0)


def fit_tables(
    structure: Network,
    cases: Cases,
    *,
    pseudo_count: float = 0,
    seed: int = 0,
    tolerance: float = 1e-8,
    max_iterations: int = 200,
    budget: Budget | None = None,
) -> Fit:
    """New tables for `structure`, whose own are ignored.

    EM begins at smoothed counts, with tables drawn by `seed` beside a hidden variable. It stops once an iteration
    gains no more than `tolerance` per case, or time is running out.
    """
    budget = budget or Budget()
    structure.require_directed("Learning tables")
    if not 0 <= pseudo_count <= 1e9 or max_iterations < 1:
        raise Refusal("The pseudo-count must be from 0 to 1e9, and EM needs at least one iteration.")
    cases = cases.aligned(structure).where(cases.weights > 0)
    gaps = cases.codes == MISSING
    hidden = tuple(name for name, absent in zip(cases.names, gaps.all(axis=0), strict=True) if absent)
    counts = _count(structure, cases, budget)
    status: Status = "counted"
    if gaps.any():
        first = _first_guess(structure, counts, cases, hidden, seed)
        climb = _Climb(structure, cases, pseudo_count, budget)
        status = climb.run(first, tolerance * cases.weights.sum(), max_iterations)
        counts, log_likelihood, objective = climb.reached or (counts, [], [])
    tables = [normalised(each, pseudo_count) for each in counts]
    if status == "counted":
        log_likelihood = [_score(counts, tables)]
        objective = [log_likelihood[0] + _score([pseudo_count] * len(tables), tables)]
    variables = [replace(each, table=table) for each, table in zip(structure.variables, tables, strict=True)]
    named, least = dict(zip(structure.names, counts, strict=True)), NEGLIGIBLE * cases.weights.sum() * gaps.any()
    return Fit(
        network=Network(variables, name=structure.name),
        counts=named,
        unseen={name: np.flatnonzero(each.sum(axis=1) <= least).tolist() for name, each in named.items()},
        objective=objective,
        log_likelihood=log_likelihood,
        status=status,
        pseudo_count=pseudo_count,
        hidden=hidden,
        joint=cases.joint,
    )


def normalised(counts: Array, pseudo_count: float = 0) -> Array:
    """Each row's counts as shares. A row with none is uniform."""
    padded = counts + pseudo_count
    padded[padded.sum(axis=1) == 0] = 1
    table: Array = padded / padded.sum(axis=1, keepdims=True)
    return table


class _Climb:
    """Complete cases are counted once, and only the others go through the join tree."""

    def __init__(self, structure: Network, cases: Cases, pseudo_count: float, budget: Budget) -> None:
        incomplete = np.any(cases.codes == MISSING, axis=1)
        self.certain = _count(structure, cases.where(~incomplete), budget)
        self.expect = Expectation(structure, cases.where(incomplete).merged(), budget)
        self.pseudo_count, self.budget = pseudo_count, copy(budget)
        self.budget.deadline -= RESERVE * min(budget.limits.seconds, 1e9)
        self.expect.budget = self.budget
        self.objective: list[float] = []
        self.log_likelihood: list[float] = []
        self.reached: tuple[list[Array], list[float], list[float]] | None = None
        """The counts of the last whole iteration, and the log-likelihoods and objectives up to it."""

    def run(self, tables: list[Array], gain: float, most: int) -> Status:
        try:
            expected = self._expected(tables)
            for iteration in range(most):
                self.budget.report(iteration / most, f"EM, iteration {iteration + 1}")
                counts, expected = expected, self._expected([normalised(each, self.pseudo_count) for each in expected])
                self.reached = counts, self.log_likelihood, self.objective
                if abs(self.objective[-1] - self.objective[-2]) <= gain:
                    return "converged"
        except LimitExceeded:
            return "out of time"
        return "unconverged"

    def _expected(self, tables: list[Array]) -> list[Array]:
        counts, log_likelihood = self.expect(tables)
        self.log_likelihood.append(log_likelihood + _score(self.certain, tables))
        prior = _score([self.pseudo_count] * len(tables), tables) if self.pseudo_count else 0
        self.objective.append(self.log_likelihood[-1] + prior)
        return [likely + certain for likely, certain in zip(counts, self.certain, strict=True)]


def _count(structure: Network, cases: Cases, budget: Budget) -> list[Array]:
    counts = []
    for each in structure.variables:
        budget.check()
        counts.append(cases.tally([*each.parents, each.name]).reshape(-1, len(each.states)))
    return counts


def _score(counts: Sequence[Array | float], tables: Sequence[Array]) -> float:
    """Σ N ln P, with 0 ln 0 = 0."""
    tiny = np.finfo(float).tiny
    return math.fsum((n * np.log(np.maximum(p, tiny))).sum() for n, p in zip(counts, tables, strict=True))


def _first_guess(
    structure: Network, counts: list[Array], cases: Cases, hidden: Sequence[str], seed: int
) -> list[Array]:
    """No entry starts at 0, which EM could never leave, and a hidden variable's states start unalike."""
    rng, one_case = generator(seed), float(cases.weights.mean())
    return [
        normalised(seen, one_case)
        if {each.name, *each.parents}.isdisjoint(hidden)
        else rng.dirichlet(np.ones(len(each.states)), len(seen))
        for each, seen in zip(structure.variables, counts, strict=True)
    ]
