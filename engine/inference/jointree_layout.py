"""Where a join tree's numbers are kept: all clique tables in one vector, and all that is summed from them in another.

A small or mostly impossible clique is flat: it keeps only its possible entries, and goes down with the other flat
cliques of its depth in a few NumPy calls. Any other is dense, and goes down alone with no index at all.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..model.limits import Budget
from ..model.network import Array
from ..structure.jointree import JoinTree
from ..structure.triangulation import Scope
from .projections import Index, Indexed, Projection, project
from .semirings import Semiring

INDEX_COST = 4
"""Going through an index takes about this many times as long per entry."""

CALL_COST = 4000
"""The calls that a dense clique needs to itself take about as long as this many entries."""

MOST_INDICES = 8_000_000
"""Once the flat cliques' indices have this many entries, the remaining cliques are dense."""


class FlatLevel(NamedTuple):
    span: slice
    from_parents: Indexed
    sources: Index
    onward: Indexed
    slots: slice

    def distribute(self, semiring: Semiring, tables: Array, sums: Array) -> None:
        table = tables[self.span]
        self.from_parents.spread(semiring.times, table, sums)
        sums[self.slots] = semiring.marginal(table[self.sources], self.onward)


class DenseClique(NamedTuple):
    """Each of `onward` is summed from the table, or from the slot of an earlier sum that has its variables."""

    span: slice
    pi: slice
    from_parent: Projection
    onward: list[tuple[slice | None, Projection, slice]]

    def distribute(self, semiring: Semiring, tables: Array, sums: Array) -> None:
        table = tables[self.span]
        self.from_parent.spread(semiring.times, table, sums[self.pi])
        for source, onto, slot in self.onward:
            sums[slot] = semiring.marginal(sums[source] if source else table, onto)


class Layout:
    """Clique k's table is `spans[k]` of the tables. Its sum onto a scope is `slots[k][scope]` of the sums.

    `onto[k][scope]` projects it onto its S, a child's S, a variable of its R, or a scope that is `wanted`.
    `logs` are the whole tables, and are cut down in place to the entries kept. Slot 0 is the 1 that a root takes as π.
    """

    def __init__(self, tree: JoinTree, logs: list[Array], wanted: Sequence[Scope], budget: Budget) -> None:
        self.tree, self._logs = tree, logs
        self.spans = [slice(0)] * len(tree)
        self.slots: list[dict[Scope, slice]] = [{tree.s[j]: slice(0) for j in children} for children in tree.children]
        self.onto: list[dict[Scope, Projection]] = [{} for _ in logs]
        self.stages: list[FlatLevel | DenseClique] = []
        self.order: list[int] = []
        self.stored, self.summed, self.indices = 0, 1, 0
        readers = [(tree.smallest(scope), scope) for scope in wanted]
        for k, scope in readers:
            self.slots[k][scope] = slice(0)
        levels = defaultdict(list)
        for k, depth in enumerate(tree.depth):
            levels[depth].append(k)
        for level in levels.values():
            self._add_level(level, budget)
        self.wanted = np.concatenate([np.arange(*self.slots[k][scope].indices(self.summed)) for k, scope in readers])

    def pi(self, k: int) -> slice:
        parent = self.tree.parent[k]
        return slice(0, 1) if parent is None else self.slots[parent][self.tree.s[k]]

    def _add_level(self, level: Sequence[int], budget: Budget) -> None:
        flat = {}
        for k in level:
            budget.check()
            if indexed := self._choose_storage(k):
                flat[k] = indexed
            else:
                self._add_dense(k)
        if flat:
            self._add_flat(flat)

    def _choose_storage(self, k: int) -> dict[Scope, Indexed] | None:
        """Give clique k its projections, and return them if it is flat."""
        tree, possible = self.tree, self._logs[k] > -np.inf
        scopes = {tree.s[k], *self.slots[k], *((x,) for x in tree.r[k])}
        strided = {scope: project(tree.sizes, tree.scopes[k], scope) for scope in scopes}
        count = int(np.count_nonzero(possible))
        if not 0 < count * INDEX_COST <= len(possible) + CALL_COST or self.indices + count * len(scopes) > MOST_INDICES:
            self.onto[k].update(strided)
            return None
        entries = np.flatnonzero(possible)
        indexed = {scope: each.indexed(entries) for scope, each in strided.items()}
        self.onto[k].update(indexed)
        self._logs[k] = self._logs[k][entries]
        self.indices += count * len(scopes)
        return indexed

    def _place(self, k: int) -> None:
        self.order.append(k)
        self.spans[k] = slice(self.stored, self.stored + len(self._logs[k]))
        self.stored = self.spans[k].stop
        for scope in self.slots[k]:
            self.slots[k][scope] = slice(self.summed, self.summed + self.tree.size(scope))
            self.summed = self.slots[k][scope].stop

    def _add_flat(self, cliques: dict[int, dict[Scope, Indexed]]) -> None:
        start, first = self.stored, self.summed
        from_parents, sources, targets = [], [np.arange(0)], [np.arange(0)]
        for k, onto in cliques.items():
            self._place(k)
            from_parents.append(onto[self.tree.s[k]].index + self.pi(k).start)
            for scope, slot in self.slots[k].items():
                sources.append(np.arange(self.spans[k].start - start, self.stored - start))
                targets.append(onto[scope].index + (slot.start - first))
        pis, onward = (
            Indexed(np.concatenate(from_parents), first),
            Indexed(np.concatenate(targets), self.summed - first),
        )
        span, slots = slice(start, self.stored), slice(first, self.summed)
        self.stages.append(FlatLevel(span, pis, np.concatenate(sources), onward, slots))

    def _add_dense(self, k: int) -> None:
        self._place(k)
        tree, onward = self.tree, []
        known: dict[Scope, slice | None] = {tree.scopes[k]: None, tree.s[k]: self.pi(k)}
        for scope in sorted(self.slots[k], key=len, reverse=True):
            source = min(filter(set(scope).issubset, known), key=tree.size)
            onward.append((known[source], project(tree.sizes, source, scope), self.slots[k][scope]))
            known[scope] = self.slots[k][scope]
        self.stages.append(DenseClique(self.spans[k], self.pi(k), self.onto[k][tree.s[k]], list(onward)))
