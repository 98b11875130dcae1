"""The numbers of many tables laid end to end, so that one NumPy call checks them all."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
    """Consecutive stretches of these lengths. Stretch k starts at `starts[k]`."""

    def __init__(self, lengths: Sequence[int]) -> None:
        *self.starts, self.total = accumulate(lengths, initial=0)

    def locate(self, place: int) -> tuple[int, int]:
        """Which stretch holds a place, and how far in."""
        k = bisect_right(self.starts, place) - 1
        return k, place - self.starts[k]

    def split(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        """Views that cannot be written to."""
        values.setflags(write=False)
        return [values[start:end] for start, end in pairwise([*self.starts, self.total])]
