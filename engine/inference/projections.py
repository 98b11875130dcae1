"""How the entries of a table line up with those of a vector over some of its variables. Both are flat arrays."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile, groupby

import numpy as np
from numpy.typing import NDArray

from ..model.network import Array
from ..structure.triangulation import Scope

Index = NDArray[np.intp]
Mask = NDArray[np.bool_]

Axis = tuple[int, bool]
"""A length, and whether the vector has that axis too."""

TAIL = 64
"""NumPy is slow along short last axes, so up to this many entries of them are handled as one."""

BATCH = 4096
"""Matrix products take at most this many entries at a time. On more, BLAS starts threads, which stall on busy cores."""


class Projection(ABC):
    nbytes: int

    def spread(self, operation: np.ufunc, table: Array, vector: Array) -> None:
        """Combine each entry of the table, in place, with its entry of the vector."""
        self.combine(operation, table, vector, table)

    @abstractmethod
    def combine(self, operation: np.ufunc, table: Array, vector: Array, out: Array) -> None:
        """The same, into `out`."""

    @abstractmethod
    def sum(self, table: Array) -> Array: ...

    @abstractmethod
    def max(self, table: Array) -> Array: ...


class Indexed(Projection):
    """Entry i of the table goes with entry `index[i]` of the vector. The table may skip entries, or join several."""

    def __init__(self, index: Index, size: int) -> None:
        self.index, self.size, self.nbytes = index, size, 400 + index.nbytes

    def combine(self, operation: np.ufunc, table: Array, vector: Array, out: Array) -> None:
        operation(table, vector[self.index], out)

    def sum(self, table: Array) -> Array:
        return np.bincount(self.index, table, self.size)  # type: ignore[return-value]

    def max(self, table: Array) -> Array:
        tops = np.full(self.size, -np.inf)
        np.maximum.at(tops, self.index, table)
        return tops


class Strided(Projection):
    """For a whole table, last variable fastest. Adjacent axes are fused."""

    def __init__(self, axes: Sequence[Axis]) -> None:
        self.size = math.prod(length for length, kept in axes if kept)
        head, tail = _split(axes)
        self._columns = _positions(tail)
        self._width = math.prod(length for length, kept in tail if kept)
        self._adder = _adder(tail) if tail else None
        whole = [*head, (len(self._columns), True)] if tail else head
        self._shape = [length for length, _ in whole]
        self._vector_shape = [length if kept else 1 for length, kept in whole]
        self._dropped = [(math.prod(self._vector_shape[:i]), n) for i, (n, kept) in enumerate(head) if not kept]
        self.nbytes = 1200 + self._columns.nbytes + (0 if self._adder is None else self._adder.nbytes)
        self._batch = 1 if self._adder is None else _batch(self.size // self._adder.shape[1], len(self._adder))
        if not tail and not self._dropped:
            self._dropped = [(1, 1)]  # so that a sum is never the table itself

    def combine(self, operation: np.ufunc, table: Array, vector: Array, out: Array) -> None:
        if self._adder is not None:
            vector = vector.reshape(-1, self._width).take(self._columns, 1)
        operation(table.reshape(self._shape), vector.reshape(self._vector_shape), out.reshape(self._shape))

    def sum(self, table: Array) -> Array:
        for before, length in self._dropped:
            table = np.einsum("ijk->ik", table.reshape(before, length, -1))
        if self._adder is not None:
            table = table.reshape(-1, self._batch, len(self._adder)) @ self._adder
        return table.ravel()

    def max(self, table: Array) -> Array:
        for before, length in self._dropped:
            table = table.reshape(before, length, -1).max(1)
        if self._adder is not None:
            alike = self._columns.argsort().reshape(self._width, -1)
            table = table.reshape(-1, len(self._columns)).T[alike].max(1).T
        return table.ravel()

    def indexed(self, entries: Index) -> Indexed:
        """The same projection, for a table that keeps only these entries."""
        index = np.zeros(math.prod(self._shape), np.intp)
        self.spread(np.add, index, np.arange(self.size))  # type: ignore[arg-type]
        return Indexed(index[entries], self.size)


def project(sizes: Sequence[int], scope: Scope, onto: Scope) -> Strided:
    """The vector has its variables in the same order as the table, usually ascending."""
    return _strided(tuple((sizes[x], x in onto) for x in scope if sizes[x] > 1))


_strided = lru_cache(maxsize=1024)(Strided)


def _split(axes: Sequence[Axis]) -> tuple[list[Axis], Sequence[Axis]]:
    """The leading axes, fused, and the short last ones. Those need no care if they are all kept or all dropped."""
    cut = len(axes)
    while cut and math.prod(length for length, _ in axes[cut - 1 :]) <= TAIL:
        cut -= 1
    if len({kept for _, kept in axes[cut:]}) < 2:
        cut = len(axes)
    runs = groupby(axes[:cut], key=lambda axis: axis[1])
    return [(math.prod(length for length, _ in run), kept) for kept, run in runs] or [(1, True)], axes[cut:]


def _adder(tail: Sequence[Axis]) -> Array:
    """The 0's and 1's that sum these axes out when they multiply them, from the first one that is dropped."""
    columns = _positions(list(dropwhile(lambda axis: axis[1], tail)))
    adder: Array = np.eye(columns[-1] + 1)[columns]
    return adder


def _batch(rows: int, length: int) -> int:
    return next(n for n in range(min(rows, BATCH // length), 0, -1) if rows % n == 0)


def _positions(axes: Sequence[Axis]) -> Index:
    """For each entry of a table with these axes, its entry of the vector."""
    shape = [length if kept else 1 for length, kept in axes]
    return np.broadcast_to(np.arange(math.prod(shape)).reshape(shape), [length for length, _ in axes]).ravel()
