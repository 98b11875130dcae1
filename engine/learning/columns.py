"""What each column holds, and which are learned from.

A column that nearly tells the rows apart seems to explain every other, and would make the tree a useless star. So
unless the user says otherwise, identifiers are left out and continuous numbers are put in bins, with a note of each.
"""

import math
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..model.network import Array
from ..model.wording import quoted
from .cases import MISSING, Cases, Codes, InvalidData

Kind = Literal["states", "numbers", "identifiers", "many", "empty"]

MOST_STATES = 200
MOST_LEVELS = 20
"""A column with more different numbers than this is continuous."""
FEWEST_ROWS = 8
"""With fewer, that no value repeats says nothing."""
BINS, MOST_BINS = 3, 20

LEFT_OUT: dict[Kind, str] = {
    "identifiers": "holds identifiers",
    "many": f"has more than {MOST_STATES} states",
    "empty": "has no values",
}
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")


@dataclass(frozen=True)
class Column:
    """`states` and `counts` are as learned from, so they are the bins if it has any. `distinct` is as read."""

    name: str
    kind: Kind
    numeric: bool
    distinct: int
    used: bool
    bins: int | None
    states: tuple[str, ...]
    counts: Array
    missing: float


def prepare(
    read: Cases,
    *,
    leave_out: Collection[str] = (),
    keep: Collection[str] = (),
    bins: Mapping[str, int] | None = None,
    declared: bool = False,
    budget: Budget | None = None,
) -> tuple[Cases, list[Column]]:
    """The cases to learn from, and a description of every column.

    `keep` names columns to use as they are, whatever they hold. `declared` states are a network's or a joint table's.
    """
    bins, budget = bins or {}, budget or Budget()
    for name in (*leave_out, *keep, *bins):
        read.find(name)
    columns, used, notes = [], [], list(read.notes)
    for name, states, codes in zip(read.names, read.states, read.codes.T, strict=True):
        budget.check()
        values, distinct = _numbers(states), len(states)
        kind = "states" if declared else _kind(states, codes, values)
        chosen = name in leave_out or name in keep or name in bins
        wanted = name not in leave_out and kind != "empty" and (chosen or kind not in LEFT_OUT)
        parts = bins.get(name, BINS if kind == "numbers" and name not in keep else None)
        if parts is not None:
            states, codes = _binned(name, values, codes, read.weights, parts)
        if wanted and len(states) > MOST_STATES:
            raise LimitExceeded(f"Column {quoted(name)} has {len(states):,} states, and the limit is {MOST_STATES}.")
        if not chosen and kind != "states":
            did = f"{LEFT_OUT[kind]}, and was left out" if parts is None else "is continuous, and was put in bins"
            notes.append(f"Column {quoted(name)} {did}.")
        tally = np.bincount(codes + 1, read.weights, len(states) + 1).astype(float)
        columns.append(
            Column(name, kind, values is not None, distinct, wanted, parts, states, tally[1:], float(tally[0]))
        )
        used += [codes] * wanted
    kept = [column for column in columns if column.used]
    names, all_states = tuple(each.name for each in kept), tuple(each.states for each in kept)
    all_codes = np.array(used, np.int32).reshape(len(kept), len(read)).T
    return replace(read, names=names, states=all_states, codes=all_codes, notes=tuple(notes)), columns


def _kind(states: tuple[str, ...], codes: Codes, values: Array | None) -> Kind:
    known = codes[codes != MISSING]
    if not len(known):
        return "empty"
    unique = len(known) >= FEWEST_ROWS and len(states) >= 0.9 * len(known)
    if values is None:
        return "identifiers" if unique else "many" if len(states) > MOST_STATES else "states"
    whole = np.array_equal(values, values.round())
    if unique and whole and (values.max() < values.min() + 2 * len(values) or (known[1:] > known[:-1]).all()):
        return "identifiers"
    return "numbers" if unique or len(states) > MOST_LEVELS else "states"


def _numbers(states: tuple[str, ...]) -> Array | None:
    """Each state as a number, NaN for a stray word, or None if over a twentieth are words.

    A comma is a decimal point, unless every one in the column could be grouping thousands.
    """
    comma = "" if all(_THOUSANDS.fullmatch(state) for state in states if "," in state) else "."
    values = np.full(len(states), np.nan)
    for i, state in enumerate(states):
        with suppress(ValueError):
            number = float(re.sub(r"[ $£€%]", "", state).replace(",", comma))
            values[i] = number if abs(number) < 1e300 else math.nan
    return values if len(states) and np.isnan(values).mean() <= 0.05 else None


def _binned(name: str, values: Array | None, codes: Codes, weights: Array, parts: int) -> tuple[tuple[str, ...], Codes]:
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
    binned = np.full(len(codes), MISSING, np.int32)
    binned[known] = bin_of[level]
    return _labels(ranges), binned


def _labels(ranges: list[list[float]]) -> tuple[str, ...]:
    """With as few figures, from four up, as keep all the ends apart."""
    ends = [end for each in ranges for end in each]
    figures = next(n for n in range(4, 18) if len({f"{end:.{n}g}" for end in ends}) == len(ends))
    rounded = [[repr(float(f"{end:.{figures}g}")).removesuffix(".0") for end in each] for each in ranges]
    return tuple(" to ".join(each) for each in rounded)
