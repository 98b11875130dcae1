"""The numbers of many tables laid end to end, so that one NumPy call checks them all."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .network import Array


def is_number(value: object) -> bool:
    return isinstance(value, int | float | np.integer | np.floating) and not isinstance(value, bool)


def as_float(value: Any) -> float:
    """A number as a float: infinite if it is an integer too large for one."""
    try:
        return float(value)
    except OverflowError:
        return math.inf


def as_floats(values: Sequence[Any]) -> Array:
    """Whatever is not a number becomes NaN."""
    if set(map(type, values)) <= {float, int}:
        with suppress(OverflowError):
            return np.array(values, dtype=float)
    return np.array([as_float(each) if is_number(each) else math.nan for each in values])


def first(wrong: NDArray[np.bool]) -> list[int]:
    """The first place that is wrong, if there is one."""
    return [int(wrong.argmax())] if wrong.any() else []


class Pieces:
    """Vectors of these sizes laid end to end. Vector k starts at `starts[k]`."""

    def __init__(self, sizes: ArrayLike) -> None:
        self.sizes = np.array(sizes, dtype=np.intp)
        self.starts = np.cumsum(self.sizes) - self.sizes

    def locate(self, place: int) -> tuple[int, int]:
        """Which vector holds a place, and how far in."""
        k = int(np.searchsorted(self.starts, place, "right")) - 1
        return k, place - int(self.starts[k])

    def part(self, values: NDArray[Any], k: int) -> NDArray[Any]:
        """Vector k, as a view."""
        return values[self.starts[k] :][: self.sizes[k]]

    def split(self, values: Array) -> list[Array]:
        """Every vector, as views that cannot be written to."""
        values.setflags(write=False)
        return [values[start:end] for start, end in pairwise([*self.starts.tolist(), len(values)])]
