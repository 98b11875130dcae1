"""Continuous numbers as a few states."""

import math
import re
from itertools import pairwise

import numpy as np

from ..model.network import Array
from ..model.wording import quoted
from .cases import MISSING, Codes, InvalidData

MOST_BINS = 20

_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")


def as_numbers(states: tuple[str, ...]) -> Array | None:
    """Each state as a number, NaN for a stray word, or None if over a twentieth are words.

    A comma is a decimal point, unless every one in the column could be grouping thousands.
    """
    comma = "" if all(_THOUSANDS.fullmatch(state) for state in states if "," in state) else "."
    bare, values, words = str.maketrans({",": comma} | dict.fromkeys(" $£€%", "")), [], 0
    for state in states:
        try:
            values.append(float(state.translate(bare)))
        except ValueError:
            values.append(math.nan)
            if (words := words + 1) > len(states) / 20:
                return None
    numbers = np.where(np.abs(values) < 1e300, values, np.nan)
    return None if np.isnan(numbers).all() else numbers


def binned(name: str, values: Array | None, codes: Codes, weights: Array, parts: int) -> tuple[tuple[str, ...], Codes]:
    """Bins of about equal weight, named by their least and greatest values. Equal numbers share a bin."""
    if values is None:
        raise InvalidData(f"Column {quoted(name)} cannot be put in bins, since it does not hold numbers.")
    if not 2 <= parts <= MOST_BINS:
        raise InvalidData(f"Column {quoted(name)} can have from 2 to {MOST_BINS} bins, not {parts}.")
    numbers = np.append(values, np.nan)[codes]
    known = ~np.isnan(numbers)
    levels, level = np.unique(numbers[known], return_inverse=True)
    if not weights[known].any():
        raise InvalidData(f"Column {quoted(name)} has no numbers to put in bins.")
    shares = np.bincount(level, weights[known]) / weights[known].sum()
    middles = np.minimum((shares.cumsum() - shares / 2) * parts, parts - 1).astype(int)
    _, firsts, bin_of = np.unique(middles, return_index=True, return_inverse=True)
    ranges = [sorted({levels[first], levels[stop - 1]}) for first, stop in pairwise([*firsts, len(levels)])]
    found = np.full(len(codes), MISSING, np.int32)
    found[known] = bin_of[level]
    return _labels(ranges), found


def _labels(ranges: list[list[float]]) -> tuple[str, ...]:
    """With as few figures, from four up, as keep all the ends apart."""
    ends = [end for each in ranges for end in each]
    figures = next(n for n in range(4, 18) if len({f"{end:.{n}g}" for end in ends}) == len(ends))
    rounded = [[repr(float(f"{end:.{figures}g}")).removesuffix(".0") for end in each] for each in ranges]
    return tuple(" to ".join(each) for each in rounded)
