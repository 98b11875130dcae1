"""Products and sums for many messages at once, over vectors laid end to end."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..model.errors import ImpossibleEvidence
from ..model.network import Array
from .arithmetic import FLOATS, LOGARITHMS, SAFE_DEPTH, Arithmetic, Segments, log
from .projections import Index

MOST_MAPPED = 20_000
"""A table whose index maps would be longer than this is summed on its own, as a matrix."""

FLOOR = -1e6
"""Round a loop, a logarithm can double at every lap. It stops here, so that it never passes for a true zero."""


class Vectors(NamedTuple):
    """Each sums to 1. Unlike the values, the logarithms tell a tiny entry from a zero."""

    values: Array
    logs: Array

    def at(self, entries: Index | slice) -> "Vectors":
        return Vectors(self.values[entries], self.logs[entries])

    def put(self, entries: Index | slice, new: "Vectors") -> None:
        self.values[entries], self.logs[entries] = new

    def copy(self) -> "Vectors":
        return Vectors(self.values.copy(), self.logs.copy())


def pick(values: Array, entries: Index) -> Array:
    """`values[entries]` by the quickest way, for entries that are known to be in range."""
    return values.take(entries, mode="wrap")


def spans(starts: Sequence[int] | Index, sizes: Sequence[int] | Index) -> Index:
    """The entries of vectors with these starts and sizes, end to end."""
    first, count = np.asarray(starts, np.intp), np.asarray(sizes, np.intp)
    entries: Index = (first - count.cumsum() + count).repeat(count) + np.arange(count.sum())
    return entries


class Normaliser:
    """Scales vectors of these sizes to sum to 1."""

    def __init__(self, sizes: Sequence[int] | Index) -> None:
        self.segments = Segments(list(sizes))
        self.owner = np.arange(len(sizes)).repeat(self.segments.sizes)

    def __call__(self, arithmetic: Arithmetic, held: Array) -> Vectors:
        """A message or belief is 0 only in states that are impossible, so one of all zeros proves the evidence is."""
        if arithmetic is FLOATS and np.count_nonzero(sums := np.bincount(self.owner, held)) == len(sums):
            values = held / sums.take(self.owner)
            return Vectors(values, log(values))
        logs = arithmetic.logs(held)
        if np.maximum.reduceat(logs, self.segments.starts).min() == -np.inf:
            raise ImpossibleEvidence
        values, log_sums = self.segments.normalise(logs)
        logs = logs - log_sums.take(self.owner)
        return Vectors(values, np.where(logs > -np.inf, np.maximum(logs, FLOOR), logs))


def products(local: Array, heard: Array, slots: Index) -> tuple[Array, Array]:
    """In logarithms: `local` times all that is heard in each slot, and for each thing heard, times all the others.

    Zeros are counted and not multiplied in, so leaving one out never divides by it.
    """
    zeros = heard == -np.inf
    if not np.count_nonzero(zeros):
        total = local + np.bincount(slots, heard, len(local))
        return total, pick(total, slots) - heard
    total, others = products(local, np.where(zeros, 0, heard), slots)
    count = np.bincount(slots, zeros, len(local))
    total[count > 0] = others[count.take(slots) > zeros] = -np.inf
    return total, others


class Sum(NamedTuple):
    """A table in logarithms, summed down to one `axis`. The weights of the other axes start at these `inputs`."""

    logs: Array
    shape: tuple[int, ...]
    axis: int
    inputs: Sequence[int]


def work(entries: int, axes: int) -> int:
    """How many numbers it takes to sum a table down to each of its axes."""
    return entries * axes * (axes if _mapped(entries, axes) else 1)


def _mapped(entries: int, axes: int) -> bool:
    return entries * axes**2 <= MOST_MAPPED


class Sums:
    """Σ table(a, x, b) Π weight(a) Π weight(b), for many tables. Every term of every sum has a place in one vector.

    Terms with more weights come first, so `columns[j]` finds the jth weight of as many terms as have one.
    """

    def __init__(self, sums: Sequence[Sum]) -> None:
        self.results = Segments([each.shape[each.axis] for each in sums])
        self.size, self.width = int(self.results.sizes.sum()), max((len(each.inputs) for each in sums), default=0)
        alike: dict[tuple[tuple[int, ...], int], list[int]] = {}
        self.large: list[tuple[int, Sum]] = []
        for i, each in enumerate(sums):
            if _mapped(len(each.logs), len(each.shape)):
                alike.setdefault((each.shape, each.axis), []).append(i)
            else:
                self.large.append((self.results.starts[i], each))
        groups = [self._terms(sums, alike[key]) for key in sorted(alike, key=lambda key: -len(key[0]))]
        self.logs = np.concatenate([np.zeros(0), *(logs for logs, _ in groups)])
        self.targets, *self.columns = (
            np.concatenate([np.zeros(0, np.intp), *(maps[j] for _, maps in groups if j < len(maps))])
            for j in range(max((len(maps) for _, maps in groups), default=1))
        )
        self.depth = max(map(_depth, [self.logs, *(each.logs for _, each in self.large)]))
        self.values = np.exp(np.minimum(self.logs, SAFE_DEPTH))
        self.nbytes = 3 * self.logs.nbytes + sum(column.nbytes for column in self.columns)

    def _terms(self, sums: Sequence[Sum], chosen: Sequence[int]) -> tuple[Array, list[Index]]:
        """For sums of one shape and axis: each term's table entry, where it is added, and where its weights are."""
        _, shape, axis, _ = sums[chosen[0]]
        entries = np.arange(math.prod(shape))
        states = [entries // math.prod(shape[j + 1 :]) % size for j, size in enumerate(shape)]
        states.insert(0, states.pop(axis))
        starts = np.array([(self.results.starts[i], *sums[i].inputs) for i in chosen])
        maps = [np.add.outer(state, start).ravel() for state, start in zip(states, starts.T, strict=True)]
        return np.array([sums[i].logs for i in chosen]).T.ravel(), maps

    def hold(self, logs: Array) -> tuple[Arithmetic, Array]:
        """Weights, at most 1, as floats if no term times one weight more can leave their range. Else as logarithms."""
        least = (self.depth - SAFE_DEPTH) / (self.width + 1)
        if least < 0 and np.count_nonzero(logs < least) == np.count_nonzero(logs == -np.inf):
            return FLOATS, np.exp(logs)
        return LOGARITHMS, logs

    def __call__(self, arithmetic: Arithmetic, weights: Array) -> Array:
        terms, times = (self.values.copy(), np.multiply) if arithmetic is FLOATS else (self.logs.copy(), np.add)
        for column in self.columns:
            weighted = terms[: len(column)]
            times(weighted, pick(weights, column), weighted)
        found = self._add(terms) if arithmetic is FLOATS else self._add_logs(terms)
        for start, (logs, shape, axis, inputs) in self.large:
            sizes = shape[:axis] + shape[axis + 1 :]
            vectors = [weights[first : first + size] for first, size in zip(inputs, sizes, strict=True)]
            table = np.exp(logs) if arithmetic is FLOATS else logs
            found[start : start + shape[axis]] = arithmetic.sum_out(table, vectors[:axis], vectors[axis:])
        return found

    def _add(self, terms: Array) -> Array:
        return np.bincount(self.targets, terms, self.size).astype(float, copy=False)

    def _add_logs(self, terms: Array) -> Array:
        tops = np.full(self.size, np.finfo(float).min)
        np.maximum.at(tops, self.targets, terms)
        return tops + log(self._add(np.exp(terms - tops.take(self.targets))))


def _depth(logs: Array) -> float:
    """The largest |ln v|, zeros aside."""
    least = logs.min(initial=0)
    return float(max(logs.max(initial=0), -(least if least > -np.inf else logs[logs > least].min(initial=0))))
