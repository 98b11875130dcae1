"""EM's E step: the join tree's two passes for many cases at once, each case a column of every table.

up      λ(S) = Σ_R ψ, and ψ / λ(S) is P(R | S, case). This is done in logarithms, so no case underflows
down    π(S) is the parent's posterior summed to S, and the clique's posterior is P(R | S, case) π(S)
"""

from collections.abc import Sequence

import numpy as np

from ..inference.arithmetic import log
from ..inference.jointree_compiled import Compiled
from ..inference.projections import Index
from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..model.network import Array, Network
from ..structure.jointree import JoinTree
from ..structure.triangulation import Scope
from .cases import MISSING, Cases, Codes

BATCH = 1 << 20
"""About how many numbers the tables of one batch of cases hold."""


class Clique:
    """Its table has R slowest and S fastest. An index gives, for each entry, the entry of a smaller table in it."""

    def __init__(self, tree: JoinTree, k: int, families: dict[int, Scope]) -> None:
        self.sizes, self.scope, self.entries = tree.sizes, (*tree.r[k], *tree.s[k]), tree.entries[k]
        self.shape = tree.size(tree.r[k]), tree.size(tree.s[k]), -1
        self.findings = {x: self._index((x,)) for x in tree.r[k]}
        self.families = {x: self._index(family) for x, family in families.items()}
        self.children = {child: self._index(tree.s[child]) for child in tree.children[k]}
        self.grouped = {
            child: np.argsort(index, kind="stable").reshape(tree.size(tree.s[child]), -1)
            for child, index in self.children.items()
        }

    def _index(self, scope: Scope) -> Index:
        states, rest, index = {}, np.arange(self.entries), np.zeros(self.entries, np.intp)
        for x in reversed(self.scope):
            rest, state = np.divmod(rest, self.sizes[x])
            if x in scope:
                states[x] = state
        for x in scope:
            index = index * self.sizes[x] + states[x]
        return index

    def collect(self, logs: Sequence[Array], codes: Codes, lambdas: dict[int, Array]) -> tuple[Array, Array]:
        """P(R | S, case), and ln λ(S)."""
        potential = sum((logs[x][index] for x, index in self.families.items()), np.zeros(self.entries))
        table = potential[:, None].repeat(len(codes), axis=1)
        for x, index in self.findings.items():
            table += _log_findings(self.sizes[x], codes[:, x])[index]
        for child, index in self.children.items():
            table += lambdas.pop(child)[index]
        table = table.reshape(self.shape)
        top = np.maximum(table.max(axis=0), -1e300)
        table -= top
        total = np.exp(table, out=table).sum(axis=0)
        table /= np.maximum(total, 1)
        return table, top + log(total)


def _log_findings(size: int, codes: Codes) -> Array:
    """0 for each state that a case allows, and -inf for the others."""
    allowed = (np.arange(size)[:, None] == codes) | (codes == MISSING)
    logs: Array = np.array([-np.inf, 0.0]).take(allowed)
    return logs


class Expectation:
    """Called with a table for each variable, it gives their expected counts and ln P(cases). `cases` are aligned."""

    def __init__(self, structure: Network, cases: Cases, budget: Budget) -> None:
        self.cases, self.budget = cases, budget
        self.tree = tree = Compiled(structure.sizes, structure.factors).rooted(None, budget).tree
        homes: list[dict[int, Scope]] = [{} for _ in tree.scopes]
        for x, factor in enumerate(structure.factors):
            homes[tree.home(factor.scope)][x] = factor.scope
        indices = sum(
            size * (len(tree.r[k]) + len(homes[k]) + 2 * len(tree.children[k])) for k, size in enumerate(tree.entries)
        )
        if indices > budget.limits.entries:
            raise LimitExceeded(
                f"EM on this network's join tree needs {indices:,} entries, and the limit is {budget.limits.entries:,}."
            )
        self.cliques = []
        for k, families in enumerate(homes):
            budget.check()
            self.cliques.append(Clique(tree, k, families))
        self.step = max(1, BATCH // sum(tree.entries))

    def __call__(self, tables: Sequence[Array]) -> tuple[list[Array], float]:
        logs, counts, total = [log(table.ravel()) for table in tables], [np.zeros(t.shape) for t in tables], 0.0
        for start in range(0, len(self.cases), self.step):
            rows = slice(start, start + self.step)
            conditionals, log_likelihoods = self._up(logs, self.cases.codes[rows])
            self._down(conditionals, self.cases.weights[rows], counts)
            total += float((log_likelihoods * self.cases.weights[rows]).sum())
        return counts, total

    def _up(self, logs: Sequence[Array], codes: Codes) -> tuple[dict[int, Array], Array]:
        conditionals: dict[int, Array] = {}
        lambdas: dict[int, Array] = {}
        for k in reversed(range(len(self.cliques))):
            self.budget.check()
            conditionals[k], lambdas[k] = self.cliques[k].collect(logs, codes, lambdas)
        log_likelihoods: Array = np.sum([lambdas[k][0] for k in self.tree.roots], axis=0)
        return conditionals, log_likelihoods

    def _down(self, conditionals: dict[int, Array], weights: Array, counts: list[Array]) -> None:
        """A root's π is the case's weight, so that adding over the cases gives counts."""
        pis = dict.fromkeys(self.tree.roots, weights)
        for k, clique in enumerate(self.cliques):
            posterior = (conditionals.pop(k) * pis.pop(k)).reshape(clique.entries, -1)
            pis |= {child: posterior[grouped].sum(axis=1) for child, grouped in clique.grouped.items()}
            summed = posterior.sum(axis=1)
            for x, index in clique.families.items():
                counts[x] += np.bincount(index, summed).reshape(counts[x].shape)
