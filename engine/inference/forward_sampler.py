"""Draw many cases from a Bayesian network at once, parents first."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Array, Network
from .arithmetic import log, log_sum
from .sampling_trace import States

KEPT = 40
"""A batch keeps the random numbers of this many samples from its start."""


class Batch(NamedTuple):
    """`randoms[x]` are the first numbers that picked states of x."""

    states: States
    log_weights: Array
    randoms: Mapping[int, Array]


class Forward:
    """Each x is drawn from α P(x | u) finding(x), and weighs its sample by 1/α = Σ_x P(x | u) finding(x).

    So an observed variable is set, and gives the weight P(e | u). Without evidence these are plain draws of weight 1.
    `visits` counts how often the parents of a finding have selected each row.
    """

    def __init__(self, network: Network, evidence: Evidence | None = None) -> None:
        self.network, self.observed = network, evidence.observed if evidence else {}
        self.tables = [variable.table for variable in network.variables]
        self.log_weights: dict[int, Array] = {}
        self.visits: dict[tuple[int, ...], States] = {}
        self._cumulative = list(network.compiled(_Cumulative).tables)
        for x, finding in evidence.findings.items() if evidence else ():
            logs = log(self.tables[x]) + log(finding)
            self.log_weights[x] = totals = log_sum(logs, axis=1)
            logs[totals == -np.inf] = log(finding / finding.max())  # any state will do for a sample of weight 0
            self.tables[x] = np.exp(logs - log_sum(logs, axis=1, keepdims=True))
            self._cumulative[x] = _cumulative(self.tables[x])

    def draw(self, count: int, rng: np.random.Generator, budget: Budget) -> Batch:
        network, log_weights, randoms = self.network, np.zeros(count), {}
        states = np.empty((len(network), count), np.min_scalar_type(max(network.sizes)))
        visits = {}
        for x in network.order:
            budget.check()
            rows = self.rows(x, states)
            if x in self.log_weights:
                log_weights += self.log_weights[x].take(rows)
                visits[network.parents[x]] = np.bincount(rows, minlength=len(self.tables[x]))
            if x in self.observed:
                states[x] = self.observed[x]
            else:
                random = rng.random(count)
                states[x], randoms[x] = _pick(self._cumulative[x], rows, random), random[:KEPT].copy()
        self.visits = {parents: counts + self.visits.get(parents, 0) for parents, counts in visits.items()}
        return Batch(states, log_weights, randoms)

    def rows(self, x: int, states: States) -> States:
        """The row of x's table that each sample's parents select."""
        rows = np.zeros(states.shape[1:], np.intp)
        for u in self.network.parents[x]:
            rows *= self.network.sizes[u]
            rows += states[u]
        return rows


class _Cumulative:
    def __init__(self, network: Network) -> None:
        self.tables = [_cumulative(variable.table) for variable in network.variables]
        self.nbytes = sum(table.nbytes + 120 for table in self.tables)


def _cumulative(table: Array) -> Array:
    """Running sums along each row. They end at exactly 1, so that no random number picks a state of probability 0."""
    sums: Array = table.cumsum(axis=1)
    sums /= sums[:, -1:]
    return sums


def _pick(cumulative: Array, rows: States, random: Array) -> States:
    """The first state whose running sum exceeds the random number, by bisection."""
    width = size = cumulative.shape[1]
    at: States = rows * size
    while width > 1:
        half = width // 2
        at = at + half * (cumulative.ravel()[half - 1 :].take(at) <= random)
        width -= half
    at -= rows * size
    return at
