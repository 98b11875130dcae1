"""Propagation on a join tree, in the Lauritzen-Spiegelhalter form.

    up      λ(S) = Σ_R ψ; the clique's ψ is divided by it (0/0 = 0), and its parent's is multiplied by it
    down    π(S) = the parent's posterior summed to S; the clique's ψ is multiplied by it

The way up is linear in each finding, so it is taken once with no evidence, when compiling. Evidence then sends only
the factor by which it changes each λ, and only from the cliques between a finding and the root.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..model.errors import ImpossibleEvidence
from ..model.limits import Budget
from ..model.network import Array, Factor
from ..structure.jointree import JoinTree
from ..structure.triangulation import Scope
from .arithmetic import Segments, log
from .jointree_layout import Axes, Layout, Work
from .projections import Index
from .semirings import SUMS, Semiring

MOST_SPARE = 20_000_000
"""Room for up to this many floats is kept between runs, since fresh memory can take longer to get than to fill.

Runs in logarithms are too slow to gain, and their room could crowd the network out of a cache.
"""


class Kernel:
    """A product of factors, ready for evidence. A run finds the marginal of each `wanted` scope, which is ascending.

    `log_lambdas[k]` is ln of clique k's λ with no evidence, and the layout's tables are what dividing by those leaves.
    """

    def __init__(
        self, tree: JoinTree, factors: Sequence[Factor], wanted: Sequence[Scope], semiring: Semiring, budget: Budget
    ) -> None:
        self.tree, self.semiring, self.axes = tree, semiring, Axes(tree)
        with np.errstate(all="ignore"):
            logs, self.log_lambdas = _collect_factors(tree, self.axes, factors, semiring.in_logs(), budget)
        self.layout = Layout(tree, self.axes, logs, wanted, semiring, budget)
        self.log_total = math.fsum(self.log_lambdas[k][0] for k in tree.roots)
        self.wanted = Segments(list(map(tree.size, wanted)))
        keeps_room = semiring is SUMS and self.layout.room <= MOST_SPARE
        self._spare: deque[Array] = deque(maxlen=int(keeps_room))
        self.nbytes = self.layout.nbytes + 4 * sum(each.nbytes for each in self.log_lambdas) + 2500 * len(tree)
        self.nbytes += 8 * self.layout.room * keeps_room

    @cached_property
    def separators(self) -> "Separators":
        tree, segments = self.tree, Segments([len(each) for each in self.log_lambdas])
        orders = [self.axes.ascending(s, np.arange(tree.size(s), dtype=float)).astype(np.intp) for s in tree.s]
        lambdas = np.concatenate([each[order] for each, order in zip(self.log_lambdas, orders, strict=True)])
        pis = np.concatenate([self.layout.pi(k).start + order for k, order in enumerate(orders)])
        return Separators(segments, orders, lambdas, pis)

    def run(self, findings: Mapping[int, Array], budget: Budget) -> "Run":
        work = Work(self._take_room(), self.layout.flat.copy(), {}, {}, np.empty(self.layout.summed))
        self._collect(work, findings, budget)
        log_total = self._log_total(work.changes)
        work.sums[0] = self.semiring.one
        for stage in self.layout.stages:
            budget.check()
            stage.distribute(self.semiring, work)
        self._spare.append(work.room)
        return Run(self, work.changes, work.sums, log_total)

    def _take_room(self) -> Array:
        try:
            return self._spare.pop()
        except IndexError:  # this is the first run, or another thread has it
            return np.empty(self.layout.room)

    def _collect(self, work: Work, findings: Mapping[int, Array], budget: Budget) -> None:
        tree, semiring, layout = self.tree, self.semiring, self.layout
        room, flat, touched, changes, _ = work

        def multiply(k: int, scope: Scope, vector: Array) -> None:
            budget.check()
            table, touched[k] = touched.get(k, layout.tables[k]), room[layout.places[k]]
            layout.onto[k][scope].combine(semiring.times, table, vector, touched[k])

        for x, finding in findings.items():
            multiply(tree.first[x], (x,), semiring.arithmetic.encode(finding))
        for k in self._above(findings):
            changes[k] = semiring.marginal(touched[k], layout.onto[k][tree.s[k]])
            if k in layout.flat_cliques:
                entries, span, onto_s = layout.flat_cliques[k]
                onto_s.combine(semiring.over, touched.pop(k)[entries], semiring.divisor(changes[k]), flat[span])
            if (parent := tree.parent[k]) is not None:
                multiply(parent, tree.s[k], changes[k])

    def _log_total(self, changes: Mapping[int, Array]) -> float:
        totals = [self.semiring.arithmetic.log_of(changes[k][0]) for k in self.tree.roots if k in changes]
        if (log_total := self.log_total + math.fsum(totals)) == -math.inf:
            raise ImpossibleEvidence
        return log_total

    def _above(self, variables: Iterable[int]) -> list[int]:
        """The cliques on the way from these variables to their roots, children first."""
        reached: set[int] = set()
        for x in variables:
            k: int | None = self.tree.first[x]
            while k is not None and k not in reached:
                reached.add(k)
                k = self.tree.parent[k]
        return sorted(reached, reverse=True)


class Separators(NamedTuple):
    """Every clique's S end to end, in ascending order: its λ with no evidence, and where the sums hold its π."""

    segments: Segments
    orders: list[Index]
    log_lambdas: Array
    pis: Index


class Run(NamedTuple):
    """The messages of one propagation. `log_total` is ln of the whole product summed, findings included."""

    kernel: Kernel
    changes: dict[int, Array]
    sums: Array
    log_total: float

    def log_lambda(self, k: int) -> Array:
        """ln λ(S) from clique k. For a root, that is the sum of its table."""
        unchanged, logs = self.kernel.log_lambdas[k], self.kernel.semiring.arithmetic.logs
        return self._ascending(k, unchanged + logs(self.changes[k]) if k in self.changes else unchanged)

    def log_pi(self, k: int) -> Array:
        """ln π(S) to clique k."""
        return self._ascending(k, self.kernel.semiring.arithmetic.logs(self.sums[self.kernel.layout.pi(k)]))

    def messages(self) -> list[tuple[Array, Array]]:
        """All λ's end to end by clique, and then all π's: normalised, with the logarithm of each one's sum."""
        (segments, orders, unchanged, pis), logs = self.kernel.separators, self.kernel.semiring.arithmetic.logs
        lambdas = unchanged.copy()
        for k, change in self.changes.items():
            segments.part(lambdas, k)[:] += logs(change)[orders[k]]
        return [segments.normalise(lambdas), segments.normalise(logs(self.sums[pis]))]

    def log_marginals(self) -> Array:
        return self.kernel.semiring.arithmetic.logs(self.sums[self.kernel.layout.wanted])

    def marginals(self) -> Array:
        """Those of the wanted scopes, end to end."""
        return self.kernel.semiring.arithmetic.shares(self.sums[self.kernel.layout.wanted], self.kernel.wanted)[0]

    def _ascending(self, k: int, message: Array) -> Array:
        return self.kernel.axes.ascending(self.kernel.tree.s[k], message)


def _collect_factors(
    tree: JoinTree, axes: Axes, factors: Sequence[Factor], semiring: Semiring, budget: Budget
) -> tuple[list[Array], list[Array]]:
    """The way up with no evidence, in logarithms: each clique's table after it, and its λ."""
    held: list[list[Factor]] = [[] for _ in tree.scopes]
    for scope, values in factors:
        held[tree.home(scope)].append(Factor(scope, log(values)))
    tables, lambdas = [], []
    for k in reversed(range(len(tree))):
        tables.append(axes.log_product(tree.scopes[k], _in_time(held.pop(), budget)))
        lambdas.append(semiring.condition(tables[-1], axes.project(tree.scopes[k], tree.s[k])))
        if (parent := tree.parent[k]) is not None:
            held[parent].append(Factor(axes.stored(tree.s[k]), lambdas[-1]))
    return tables[::-1], lambdas[::-1]


def _in_time(factors: Iterable[Factor], budget: Budget) -> Iterator[Factor]:
    for factor in factors:
        budget.check()
        yield factor
