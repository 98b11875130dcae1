"""Two ways to hold probabilities, behind the same operations, so that a rule is written once for both.

Plain floats are fast, and exact while no product leaves their range. Rescaling cannot promise that: 750 findings
for a state followed by 750 against it round the state to zero halfway through. Logarithms never underflow.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from ..model.entries import Pieces
from ..model.network import Array

Binary = Callable[[Array, Array], Array]

log_sum = np.logaddexp.reduce

SAFE_DEPTH = 600.0
"""A product whose factors' depths add up to less than this is well inside the range of a float."""


def log(values: Array) -> Array:
    """ln, with ln 0 = -inf."""
    with np.errstate(divide="ignore"):
        return np.log(values)


class Arithmetic(ABC):
    times: Binary
    """Entry by entry."""

    dot: Binary
    """A vector times a matrix, or a matrix times a vector."""

    @abstractmethod
    def encode(self, values: Array) -> Array: ...

    @abstractmethod
    def logs(self, held: Array) -> Array: ...

    @abstractmethod
    def log_of(self, held: float) -> float: ...

    @abstractmethod
    def shares(self, held: Array, segments: "Segments") -> tuple[Array, Array]:
        """Each of the vectors laid end to end as plain values that sum to 1, and ln of what it summed to."""

    @abstractmethod
    def normalised(self, vector: Array) -> tuple[Array, float]:
        """The vector scaled to sum to 1, and the logarithm of what it summed to. All zeros stay as they are."""

    def sum_out(self, table: Array, before: Sequence[Array], after: Sequence[Array] = ()) -> Array:
        """Σ_a,b table(a, x, b) Π before(a) Π after(b): each axis but x is weighted by its vector and summed away."""
        for vector in before:
            table = self.dot(vector, table.reshape(len(vector), -1))
        for vector in after[::-1]:
            table = self.dot(table.reshape(-1, len(vector)), vector)
        return table

    def all_but_one(self, first: Array, vectors: Sequence[Array]) -> list[Array]:
        """For each j, `first` times every vector but the jth; last, times them all. Linear, and it never divides."""
        products = list(accumulate(vectors, self.times, initial=first))
        for j, later in zip(range(len(vectors) - 2, -1, -1), accumulate(vectors[::-1], self.times), strict=False):
            products[j] = self.times(products[j], later)
        return products


class Floats(Arithmetic):
    def __init__(self) -> None:
        self.times, self.dot = np.multiply, np.ndarray.dot

    def encode(self, values: Array) -> Array:
        return values

    def logs(self, held: Array) -> Array:
        return log(held)

    def log_of(self, held: float) -> float:
        return math.log(held) if held else -math.inf

    def shares(self, held: Array, segments: "Segments") -> tuple[Array, Array]:
        sums = np.add.reduceat(held, segments.starts)
        return held / sums.repeat(segments.sizes), np.log(sums)

    def normalised(self, vector: Array) -> tuple[Array, float]:
        total = sum(vector.tolist())
        return (vector / total, math.log(total)) if total > 0 else (vector, -math.inf)


class Logarithms(Arithmetic):
    def __init__(self) -> None:
        self.times, self.dot = np.add, _log_dot

    def encode(self, values: Array) -> Array:
        return log(values)

    def logs(self, held: Array) -> Array:
        return held

    def log_of(self, held: float) -> float:
        return held

    def shares(self, held: Array, segments: "Segments") -> tuple[Array, Array]:
        return segments.normalise(held)

    def normalised(self, vector: Array) -> tuple[Array, float]:
        total = float(log_sum(vector))
        return (vector - total if total > -math.inf else vector), total


def _log_dot(left: Array, right: Array) -> Array:
    product: Array = log_sum(left[:, None] + right, 0) if left.ndim == 1 else log_sum(left + right, 1)
    return product


FLOATS, LOGARITHMS = Floats(), Logarithms()


class Segments(Pieces):
    """Vectors laid end to end, with the arithmetic that one NumPy call does for them all."""

    def normalise(self, logs: Array) -> tuple[Array, Array]:
        """From logarithms: each vector as values that sum to 1, and the logarithm of what it summed to."""
        tops = np.maximum.reduceat(logs, self.starts)
        values = np.exp(logs - tops.repeat(self.sizes))
        sums = np.add.reduceat(values, self.starts)
        return values / sums.repeat(self.sizes), tops + np.log(sums)

    def depths(self, values: Array) -> Array:
        """How far multiplying by each vector can move a number: the largest |ln v|, zeros aside."""
        depths: Array = np.maximum.reduceat(np.abs(np.log(values + (values == 0))), self.starts)
        return depths


def depths(vectors: Sequence[Array]) -> Array:
    return Segments([vector.size for vector in vectors]).depths(np.concatenate(vectors, axis=None))
