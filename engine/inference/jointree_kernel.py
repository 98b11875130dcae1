"""Propagation on a join tree, in the Lauritzen-Spiegelhalter form.

    up      λ(S) = Σ_R ψ; the clique's ψ is divided by it (0/0 = 0), and its parent's is multiplied by it
    down    π(S) = the parent's posterior summed to S; the clique's ψ is multiplied by it

The way up is linear in each finding, so it is taken once with no evidence, when compiling. Evidence then sends only
the factor by which it changes each λ, and only from the cliques between a finding and the root.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..model.errors import ImpossibleEvidence
from ..model.limits import Budget
from ..model.network import Array
from ..structure.jointree import JoinTree
from ..structure.triangulation import Scope
from .arithmetic import Segments, log
from .factors import Factor, log_product
from .jointree_layout import Layout
from .projections import project
from .semirings import Semiring


class Kernel:
    """A product of factors, ready for evidence. A run finds the marginal of each `wanted` scope, which is ascending.

    `log_lambdas[k]` is ln of clique k's λ with no evidence, and `tables` are what dividing by those leaves.
    """

    def __init__(
        self, tree: JoinTree, factors: Sequence[Factor], wanted: Sequence[Scope], semiring: Semiring, budget: Budget
    ) -> None:
        self.tree, self.semiring = tree, semiring
        with np.errstate(all="ignore"):
            logs, self.log_lambdas = _collect_factors(tree, factors, semiring.in_logs(), budget)
        self.layout = Layout(tree, logs, wanted, budget)
        self.tables = semiring.from_logs(np.concatenate([logs[k] for k in self.layout.order]))
        logs.clear()
        self.log_total = math.fsum(self.log_lambdas[k][0] for k in tree.roots)
        self.wanted = Segments(list(map(tree.size, wanted)))

    @property
    def nbytes(self) -> int:
        numbers = len(self.tables) + sum(map(len, self.log_lambdas)) + 3 * self.layout.indices
        return 8 * numbers + 3000 * len(self.tree)

    def run(self, findings: Mapping[int, Array], budget: Budget) -> "Run":
        tables = self.tables.copy()
        changes = self._collect(tables, findings, budget)
        totals = [self.semiring.arithmetic.log_of(changes[k][0]) for k in self.tree.roots if k in changes]
        if (log_total := self.log_total + math.fsum(totals)) == -math.inf:
            raise ImpossibleEvidence("The evidence is impossible.")
        return Run(self, changes, self._distribute(tables, budget), log_total)

    def _collect(self, tables: Array, findings: Mapping[int, Array], budget: Budget) -> dict[int, Array]:
        tree, semiring, spans, onto = self.tree, self.semiring, self.layout.spans, self.layout.onto
        times, changes = semiring.times, {}
        for x, finding in findings.items():
            budget.check()
            k = tree.first[x]
            onto[k][x,].spread(times, tables[spans[k]], semiring.arithmetic.encode(finding))
        for k in self._above(findings):
            budget.check()
            s, parent = tree.s[k], tree.parent[k]
            changes[k] = semiring.condition(tables[spans[k]], onto[k][s])
            if parent is not None:
                onto[parent][s].spread(times, tables[spans[parent]], changes[k])
        return changes

    def _distribute(self, tables: Array, budget: Budget) -> Array:
        sums = np.empty(self.layout.summed)
        sums[0] = self.semiring.one
        for stage in self.layout.stages:
            budget.check()
            stage.distribute(self.semiring, tables, sums)
        return sums

    def _above(self, variables: Iterable[int]) -> list[int]:
        """The cliques on the way from these variables to their roots, children first."""
        reached: set[int] = set()
        for x in variables:
            k: int | None = self.tree.first[x]
            while k is not None and k not in reached:
                reached.add(k)
                k = self.tree.parent[k]
        return sorted(reached, reverse=True)


class Run(NamedTuple):
    """The messages of one propagation. `log_total` is ln of the whole product summed, findings included."""

    kernel: Kernel
    changes: dict[int, Array]
    sums: Array
    log_total: float

    def log_lambda(self, k: int) -> Array:
        """ln λ(S) from clique k. For a root, that is the sum of its table."""
        unchanged, logs = self.kernel.log_lambdas[k], self.kernel.semiring.arithmetic.logs
        return unchanged + logs(self.changes[k]) if k in self.changes else unchanged

    def log_pi(self, k: int) -> Array:
        """ln π(S) to clique k."""
        return self.kernel.semiring.arithmetic.logs(self.sums[self.kernel.layout.pi(k)])

    def log_marginals(self) -> Array:
        return self.kernel.semiring.arithmetic.logs(self.sums[self.kernel.layout.wanted])

    def marginals(self) -> Array:
        """Those of the wanted scopes, end to end."""
        return self.kernel.semiring.arithmetic.shares(self.sums[self.kernel.layout.wanted], self.kernel.wanted)


def _collect_factors(
    tree: JoinTree, factors: Sequence[Factor], semiring: Semiring, budget: Budget
) -> tuple[list[Array], list[Array]]:
    """The way up with no evidence, in logarithms: each clique's table after it, and its λ."""
    held: list[list[Factor]] = [[] for _ in tree.scopes]
    for scope, values in factors:
        held[tree.home(scope)].append(Factor(scope, log(values)))
    tables, lambdas = [], []
    for k in reversed(range(len(tree))):
        tables.append(log_product(tree.sizes, tree.scopes[k], _in_time(held[k], budget)))
        lambdas.append(semiring.condition(tables[-1], project(tree.sizes, tree.scopes[k], tree.s[k])))
        if (parent := tree.parent[k]) is not None:
            held[parent].append(Factor(tree.s[k], lambdas[-1]))
    return tables[::-1], lambdas[::-1]


def _in_time(factors: Iterable[Factor], budget: Budget) -> Iterator[Factor]:
    for factor in factors:
        budget.check()
        yield factor
