"""Where a join tree's numbers are kept, and how each kind of clique takes its π and sends its own.

A small or mostly impossible clique is flat: its possible entries go down with those of the other flat cliques of its
depth in a few NumPy calls. Any other is dense, and goes down alone with no index at all. The way up drops only the
zeros that come from below, since a λ has a figure for a state that the cliques above rule out.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..model.limits import Budget
from ..model.network import Array, Factor
from ..structure.jointree import JoinTree
from ..structure.triangulation import Scope
from .factors import log_product
from .projections import Index, Indexed, Mask, Projection, Strided, project
from .semirings import Semiring

INDEX_COST = 6
"""Going through an index takes about this many times as long per entry."""

CALL_COST = 12_000
"""The calls that a dense clique needs to itself take about as long as this many entries."""

MOST_INDICES = 8_000_000
"""Once the flat cliques' indices have this many entries, the remaining cliques are dense."""


class Axes:
    """The order in which tables and messages are stored, the last variable fastest.

    NumPy is quickest on long unbroken rows, so the variables summed out to make large messages come first.
    """

    def __init__(self, tree: JoinTree) -> None:
        summed = [0] * len(tree.sizes)
        for k, scope in enumerate(tree.scopes):
            for kept in {tree.s[j] for j in (k, *tree.children[k])} if tree.entries[k] > CALL_COST else ():
                for x in set(scope).difference(kept):
                    summed[x] += tree.size(kept)
        order = sorted(range(len(summed)), key=lambda x: -summed[x])
        self._sizes, self._rank = tree.sizes, {x: rank for rank, x in enumerate(order)}
        self._ranked_sizes = [tree.sizes[x] for x in order]

    def stored(self, scope: Scope) -> Scope:
        return tuple(sorted(scope, key=self._rank.__getitem__))

    def project(self, scope: Scope, onto: Scope) -> Strided:
        return project(self._sizes, self.stored(scope), onto)

    def log_product(self, scope: Scope, logs: Iterable[Factor]) -> Array:
        ranked = (Factor(self._ranks(each.scope), each.values) for each in logs)
        return log_product(self._ranked_sizes, self._ranks(self.stored(scope)), ranked)

    def ascending(self, scope: Scope, values: Array) -> Array:
        """A stored vector in the order that everything else uses."""
        stored = self.stored(scope)
        return values if stored == scope else log_product(self._sizes, scope, [Factor(stored, values)])

    def _ranks(self, scope: Scope) -> Scope:
        return tuple(map(self._rank.__getitem__, scope))


class Work(NamedTuple):
    """What one run writes. Evidence has `touched` some tables, and multiplied their λ's by `changes`.

    `room` has a place for every table, in the order that they go down. One block is quicker to get than many.
    """

    room: Array
    flat: Array
    touched: dict[int, Array]
    changes: dict[int, Array]
    sums: Array


class Possible(NamedTuple):
    """Those of a clique's stored entries that are possible, and their projections."""

    entries: Index
    onto: dict[Scope, Indexed]


class FlatClique(NamedTuple):
    """These `entries` of a clique's table are this `span` of the flat vector."""

    entries: Index | slice
    span: slice
    onto_s: Indexed


class FlatLevel(NamedTuple):
    span: slice
    from_parents: Index
    sources: Index
    onward: Indexed
    slots: slice

    def distribute(self, semiring: Semiring, work: Work) -> None:
        span, from_parents, sources, onward, slots = self
        table = semiring.times(work.flat[span], work.sums[from_parents])
        work.sums[slots] = semiring.marginal(table[sources], onward)


class DenseClique(NamedTuple):
    """Each of `onward` is summed from the table, or from the slot of an earlier sum that has its variables.

    The table was not divided by the change in its λ on the way up. Its π is divided instead, being smaller.
    """

    k: int
    table: Array
    pi: slice
    from_parent: Projection
    onward: list[tuple[slice | None, Projection, slice]]

    def distribute(self, semiring: Semiring, work: Work) -> None:
        sums, pi = work.sums, work.sums[self.pi]
        if (table := work.touched.pop(self.k, None)) is None:
            table = work.room[: len(self.table)]  # whatever was there has gone down already
            self.from_parent.combine(semiring.times, self.table, pi, table)
        else:
            self.from_parent.spread(semiring.times, table, semiring.over(pi, semiring.divisor(work.changes[self.k])))
        for source, onto, slot in self.onward:
            sums[slot] = semiring.marginal(sums[source] if source else table, onto)


class Layout:
    """Clique k's table is `tables[k]`, and a run changes it in `places[k]`. `flat` has the flat cliques' entries.

    Its sum onto a scope is `slots[k][scope]` of the sums, whose slot 0 is the 1 that a root takes as π.
    `onto[k][scope]` projects it onto its S, a child's S, a variable of its R, or a scope that is `wanted`.
    `logs` are the whole tables. They are turned into `tables` in place, to spare memory.
    """

    def __init__(
        self, tree: JoinTree, axes: Axes, logs: list[Array], wanted: Sequence[Scope], semiring: Semiring, budget: Budget
    ) -> None:
        self.tree, self.axes, self.tables, self._semiring = tree, axes, logs, semiring
        self.places = [slice(0)] * len(tree)
        self.flat_cliques: dict[int, FlatClique] = {}
        self.slots: list[dict[Scope, slice]] = [{tree.s[j]: slice(0) for j in children} for children in tree.children]
        self.onto: list[dict[Scope, Projection]] = [{} for _ in logs]
        self.stages: list[FlatLevel | DenseClique] = []
        self._allowed: dict[tuple[int, Scope], Mask] = {}
        self.room, self.stored, self.summed, self.indices = 0, 0, 1, 0
        readers = [(tree.smallest(scope), scope) for scope in wanted]
        for k, scope in readers:
            self.slots[k][scope] = slice(0)
        levels = defaultdict(list)
        for k, depth in enumerate(tree.depth):
            levels[depth].append(k)
        for level in levels.values():
            self._add_level(level, budget)
        self._allowed.clear()
        self.flat = np.concatenate([[], *(self.tables[k][each.entries] for k, each in self.flat_cliques.items())])
        self.wanted = np.concatenate([self._positions(k, scope) for k, scope in readers]).astype(np.intp)

    @property
    def nbytes(self) -> int:
        projections = {each for onto in self.onto for each in onto.values()}
        projections.update(each.onto_s for each in self.flat_cliques.values())
        numbers = sum(map(len, self.tables)) + 3 * len(self.flat) + len(self.wanted)
        for stage in self.stages:
            if isinstance(stage, FlatLevel):
                numbers += 2 * len(stage.sources)
            else:
                projections.update(onto for _, onto, _ in stage.onward)
        return 8 * numbers + sum(each.nbytes for each in projections)

    def pi(self, k: int) -> slice:
        parent = self.tree.parent[k]
        return slice(0, 1) if parent is None else self.slots[parent][self.tree.s[k]]

    def _positions(self, k: int, scope: Scope) -> Array:
        slot = self.slots[k][scope]
        return self.axes.ascending(scope, np.arange(slot.start, slot.stop, dtype=float))

    def _add_level(self, level: Sequence[int], budget: Budget) -> None:
        tree, flat = self.tree, {}
        for k in level:
            budget.check()
            scopes = {tree.s[k], *self.slots[k], *((x,) for x in tree.r[k])}
            part = self._choose_storage(k, {scope: self.axes.project(tree.scopes[k], scope) for scope in scopes})
            self.tables[k] = self._semiring.from_logs(self.tables[k])
            self.places[k] = slice(self.room, self.room + len(self.tables[k]))
            self.room = self.places[k].stop
            if part:
                flat[k] = part
            else:
                self._add_dense(k)
        if flat:
            self._add_flat(flat)

    def _choose_storage(self, k: int, strided: dict[Scope, Strided]) -> Possible | None:
        """Give clique k its projections for the way up, and return what it needs if it goes down flat."""
        nonzero = self.tables[k] > -np.inf
        possible = self._possible(k, nonzero, strided)
        self.onto[k].update(strided)
        if not self._index_pays(possible, len(strided)):
            return None
        onto = _indexed(strided, possible)
        if self._index_pays(nonzero, len(strided)):
            self.onto[k].update(onto if np.array_equal(possible, nonzero) else _indexed(strided, nonzero))
            self.tables[k], possible = self.tables[k][nonzero], possible[nonzero]
        return Possible(np.flatnonzero(possible), onto)

    def _possible(self, k: int, nonzero: Mask, strided: dict[Scope, Strided]) -> Mask:
        """The entries of clique k that some evidence can leave above 0: the way down, with only 0's and 1's."""
        tree, parent, table = self.tree, self.tree.parent[k], nonzero.astype(float)
        if parent is not None:
            strided[tree.s[k]].spread(np.multiply, table, self._allowed[parent, tree.s[k]].astype(float))
        self._allowed |= {(k, s): strided[s].sum(table) > 0 for s in {tree.s[j] for j in tree.children[k]}}
        return table > 0

    def _index_pays(self, kept: Mask, projections: int) -> bool:
        """Whether to keep only these entries of a table. If so, their indices are counted."""
        count = int(np.count_nonzero(kept))
        pays = 0 < count * INDEX_COST <= len(kept) + CALL_COST and self.indices + count * projections <= MOST_INDICES
        self.indices += count * projections * pays
        return pays

    def _give_slots(self, k: int) -> None:
        for scope in self.slots[k]:
            self.slots[k][scope] = slice(self.summed, self.summed + self.tree.size(scope))
            self.summed = self.slots[k][scope].stop

    def _add_flat(self, cliques: dict[int, Possible]) -> None:
        start, first = self.stored, self.summed
        from_parents, sources, targets = [], [np.arange(0)], [np.arange(0)]
        for k, (entries, onto) in cliques.items():
            self._give_slots(k)
            span, onto_s = slice(self.stored, self.stored + len(entries)), onto[self.tree.s[k]]
            kept = entries if len(entries) < len(self.tables[k]) else slice(None)
            self.flat_cliques[k], self.stored = FlatClique(kept, span, onto_s), span.stop
            from_parents.append(onto_s.index + self.pi(k).start)
            for scope, slot in self.slots[k].items():
                sources.append(np.arange(span.start - start, span.stop - start))
                targets.append(onto[scope].index + (slot.start - first))
        onward = Indexed(np.concatenate(targets), self.summed - first)
        span, slots = slice(start, self.stored), slice(first, self.summed)
        self.stages.append(FlatLevel(span, np.concatenate(from_parents), np.concatenate(sources), onward, slots))

    def _add_dense(self, k: int) -> None:
        self._give_slots(k)
        tree, onward = self.tree, []
        known: dict[Scope, slice | None] = {tree.scopes[k]: None, tree.s[k]: self.pi(k)}
        for scope in sorted(self.slots[k], key=len, reverse=True):
            source = min(filter(set(scope).issubset, known), key=tree.size)
            onward.append((known[source], self.axes.project(source, scope), self.slots[k][scope]))
            known[scope] = self.slots[k][scope]
        self.stages.append(DenseClique(k, self.tables[k], self.pi(k), self.onto[k][tree.s[k]], list(onward)))


def _indexed(strided: dict[Scope, Strided], kept: Mask) -> dict[Scope, Indexed]:
    entries = np.flatnonzero(kept)
    return {scope: each.indexed(entries) for scope, each in strided.items()}
