"""Continuous numbers as a few states."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from ..formats.decimals import decimal_mark, read_decimal
from ..model.network import Array
from ..model.wording import quoted
from .cases import MISSING, Codes, InvalidData

MOST_BINS = 20

LONGEST_END = 10

_UNITS = str.maketrans("−", "-", " '’$£€%")
_MARKED = re.compile(r"[\W\d]*[.,]")


def _likelier_mark(states: tuple[str, ...]) -> str:
    """Where every number reads both ways: a point, unless the likes of 1.200 stand beside 950 or 1,200."""
    in_thousands = any("," in each or (each.isdecimal() and len(each) > 2) for each in states)
    return "," if in_thousands and any("." in each for each in states) else "."


def as_numbers(states: tuple[str, ...]) -> Array | None:
    """Each state as a number, NaN for a stray word, or None if over a twentieth are words."""
    marked = (state.translate(_UNITS) for state in filter(_MARKED.match, states))
    mark, values, words = decimal_mark(marked) or _likelier_mark(states), [], 0
    for state in states:
        try:
            values.append(read_decimal(state.translate(_UNITS), mark))
        except ValueError:
            values.append(math.nan)
            if (words := words + 1) > len(states) / 20:
                return None
    numbers = np.where(np.abs(values) < 1e300, values, np.nan)
    return None if np.isnan(numbers).all() else numbers


def binned(
    name: str, states: tuple[str, ...], values: Array | None, codes: Codes, weights: Array, parts: int
) -> tuple[tuple[str, ...], Codes]:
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
    return _labels(ranges, dict(zip(values.tolist(), states, strict=True))), found


def _labels(ranges: list[list[float]], written: dict[float, str]) -> tuple[str, ...]:
    """As the file writes them, or if that is long, with as few figures, from four up, as keep all the ends apart."""
    ends = [end for each in ranges for end in each]
    if all(len(written[end]) <= LONGEST_END for end in ends):
        return tuple(" to ".join(written[end] for end in each) for each in ranges)
    figures = next(n for n in range(4, 18) if len({f"{end:.{n}g}" for end in ends}) == len(ends))
    rounded = [[repr(float(f"{end:.{figures}g}")).removesuffix(".0") for end in each] for each in ranges]
    return tuple(" to ".join(each) for each in rounded)


def read_bins(pairs: Iterable[str]) -> dict[str, int]:
    """How many bins each column is to have, from words such as `Age=4`."""
    bins = {}
    for pair in pairs:
        if not (found := re.fullmatch(r"(.+)=([0-9]{1,9})", pair)):
            raise InvalidData(f"Write bins as COLUMN=COUNT, not {quoted(pair)}.")
        bins[found[1]] = int(found[2])
    return bins
