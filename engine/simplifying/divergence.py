"""What a simplification loses: KL(P ‖ Q) = Σ_x P(x) log₂ (P(x) / Q(x)), for an original P and a simplified Q.

Both are products of tables, so the tables that they share cancel, and each one that changed adds a sum over its own
family alone. Children of a hidden node make one part between them, in which that node is summed out.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np

from ..inference.arithmetic import log, log_sum
from ..inference.factors import log_product
from ..learning.cases import Cases, sample_cases
from ..learning.expectation import Expectation
from ..model.limits import Budget
from ..model.network import Array, Factor, Network
from .marginals import marginals
from .pairing import check_pair

MOST_ENTRIES = 1 << 21
"""A part with hidden nodes is summed exactly while its variables have no more joint states than this."""

BATCHES, BATCH = 20, 500
ROUNDING = 1e-13


def divergence_terms(weights: Array, log_before: Array, log_after: Array) -> Array:
    """weight × log₂ (before / after) for each entry, with 0 log 0 = 0."""
    gaps: Array = np.subtract(log_before, log_after, out=np.zeros(len(weights)), where=weights > 0)
    return weights * gaps / math.log(2)


def settled(bits: float) -> float:
    """A divergence is never negative, and what rounding leaves of 0 is 0."""
    return bits if bits > ROUNDING else 0.0


@dataclass(frozen=True, eq=False)
class Part:
    """Over `scope`, by the original's indices: its `weights` in P, and ln of the tables of `variables` in P and Q."""

    variables: list[str]
    hidden: list[str]
    scope: tuple[int, ...]
    weights: Array
    log_before: Array
    log_after: Array

    @cached_property
    def terms(self) -> Array:
        return divergence_terms(self.weights, self.log_before, self.log_after)

    @property
    def bits(self) -> float:
        return float(self.terms.sum())


@dataclass(frozen=True, eq=False)
class Divergence:
    """`bits` is infinite where Q rules out something that P allows.

    An exact one has `parts`. An estimate has instead `batches`: each one's mean of log₂ P(x) − log₂ Q(x).
    """

    original: Network
    simplified: Network
    parts: Sequence[Part] = ()
    batches: Sequence[float] = ()

    @property
    def bits(self) -> float:
        if self.batches:
            return float(np.mean(self.batches))
        return settled(math.fsum(part.bits for part in self.parts))

    @property
    def exact(self) -> bool:
        """One sampled case that Q rules out is proof of infinity."""
        return not self.batches or self.bits == math.inf

    @property
    def standard_error(self) -> float:
        return 0.0 if self.exact else float(np.std(self.batches, ddof=1)) / math.sqrt(len(self.batches))


def divergence(original: Network, simplified: Network, *, budget: Budget | None = None) -> Divergence:
    """KL(original ‖ simplified) over the original's variables."""
    check_pair(original, simplified)
    budget, joined = budget or Budget(), _Joined(original, simplified)
    groups = joined.changed()
    scopes = [joined.scope(group) for group in groups]
    if any(math.prod(joined.sizes[x] for x in scope) > MOST_ENTRIES for scope in scopes if scope[-1] >= len(original)):
        return Divergence(original, simplified, batches=_estimate(original, simplified, budget))
    weights = marginals(original, [[x for x in scope if x < len(original)] for scope in scopes], budget)
    return Divergence(original, simplified, list(map(joined.part, groups, weights)))


class _Joined:
    """Both networks' tables by one numbering: the original's, with the hidden nodes after."""

    def __init__(self, original: Network, simplified: Network) -> None:
        self.before, self.visible = original.factors, len(original)
        self.names = [*original.names, *(name for name in simplified.names if name not in original.index)]
        index = {name: x for x, name in enumerate(self.names)}
        variables = [simplified[name] for name in self.names]
        self.sizes = [len(each.states) for each in variables]
        self.after = [Factor(tuple(index[u] for u in (*v.parents, v.name)), v.table.ravel()) for v in variables]

    def changed(self) -> list[list[int]]:
        """The variables whose tables differ, in groups that hidden parents tie together."""
        ties: nx.Graph[int] = nx.Graph()
        for x, (scope, values) in enumerate(self.after):
            if x >= self.visible or scope != self.before[x].scope or not np.array_equal(values, self.before[x].values):
                ties.add_edges_from((u, x) for u in scope if u == x or u >= self.visible)
        return sorted(sorted(group) for group in nx.connected_components(ties) if min(group) < self.visible)

    def scope(self, group: Sequence[int]) -> tuple[int, ...]:
        factors = [self.after[x] for x in group] + [self.before[x] for x in group if x < self.visible]
        return tuple(sorted({x for factor in factors for x in factor.scope}))

    def part(self, group: Sequence[int], weights: Array) -> Part:
        scope, seen = self.scope(group), [x for x in group if x < self.visible]
        visible = tuple(x for x in scope if x < self.visible)
        before = log_product(self.sizes, visible, (_logs(self.before[x]) for x in seen))
        after = log_product(self.sizes, scope, (_logs(self.after[x]) for x in group)).reshape(len(weights), -1)
        names = [self.names[x] for x in group]
        return Part(names[: len(seen)], names[len(seen) :], visible, weights, before, log_sum(after, axis=1))


def _logs(factor: Factor) -> Factor:
    return Factor(factor.scope, log(factor.values))


def _estimate(original: Network, simplified: Network, budget: Budget) -> list[float]:
    cases, means = sample_cases(original, BATCHES * BATCH, budget=budget), []
    for number in range(BATCHES):
        budget.report(number / BATCHES, "Estimating the divergence")
        batch = cases.where(np.arange(len(cases)) // BATCH == number)
        means.append(_mean_log2(original, batch, budget) - _mean_log2(simplified, batch, budget))
    return means


def _mean_log2(network: Network, cases: Cases, budget: Budget) -> float:
    expect = Expectation(network, cases.aligned(network), budget)
    return expect([each.table for each in network.variables])[1] / len(cases) / math.log(2)
