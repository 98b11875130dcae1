"""What each column holds, and which are learned from.

A column that nearly tells the rows apart seems to explain every other, and would make the tree a useless star. So
unless the user says otherwise, identifiers are left out and continuous numbers are put in bins, with a note of each.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..model.network import Array
from ..model.wording import listed, quoted
from .bins import as_numbers, binned
from .cases import MISSING, Cases, Codes

Kind = Literal["states", "numbers", "identifiers", "many", "empty"]
Use = Literal["keep", "leave out"] | int
"""A number is of bins."""

MOST_STATES = 200
MOST_LEVELS = 20
"""A column with more different numbers than this is continuous."""
FEWEST_ROWS = 8
"""With fewer, that no value repeats says nothing."""
BINS = 3

UNASKED: dict[Kind, tuple[Use, str]] = {
    "states": ("keep", ""),
    "numbers": (BINS, "is continuous, and was put in bins"),
    "identifiers": ("leave out", "holds identifiers, and was left out"),
    "many": ("leave out", f"has more than {MOST_STATES} states, and was left out"),
    "empty": ("leave out", "has no values, and was left out"),
}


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
    uses: dict[str, Use] = {**dict.fromkeys(keep, "keep"), **bins, **dict.fromkeys(leave_out, "leave out")}
    columns, used, notes = [], [], list(read.notes)
    for j, name in enumerate(read.names):
        budget.check()
        column, codes, remarks = _column(read, j, uses.get(name), declared)
        columns.append(column)
        used += [codes] * column.used
        notes += remarks
    kept = [column for column in columns if column.used]
    names, states = tuple(each.name for each in kept), tuple(each.states for each in kept)
    all_codes = np.array(used, np.int32).reshape(len(kept), len(read)).T
    return replace(read, names=names, states=states, codes=all_codes, notes=tuple(notes)), columns


def _column(read: Cases, j: int, use: Use | None, declared: bool) -> tuple[Column, Codes, list[str]]:
    """Its description, its codes, and notes on what was done unasked."""
    name, states, codes = read.names[j], read.states[j], read.codes[:, j]
    values, notes = as_numbers(states), []
    kind = "states" if declared else _kind(states, codes, values)
    if use is None or kind == "empty":
        use, done = UNASKED[kind]
        notes += [f"Column {quoted(name)} {done}."] * bool(done)
    if use == "keep" and len(states) > MOST_STATES:
        raise LimitExceeded(f"Column {quoted(name)} has {len(states):,} states, and the limit is {MOST_STATES}.")
    parts, used = use if isinstance(use, int) else None, use != "leave out"
    if used and not declared:
        notes += _oddities(name, states, codes, values if parts else None)
    if parts is not None:
        states, codes = binned(name, states, values, codes, read.weights, parts)
    tally = np.bincount(codes + 1, read.weights, len(states) + 1).astype(float)
    column = Column(
        name, kind, values is not None, len(read.states[j]), used, parts, states, tally[1:], float(tally[0])
    )
    return column, codes, notes


def _oddities(name: str, states: tuple[str, ...], codes: Codes, values: Array | None) -> list[str]:
    """Words among numbers that go in bins, or the few values that occur only once: most likely slips."""
    if values is not None:
        words = [quoted(states[i]) for i in np.flatnonzero(np.isnan(values))]
        return [f"In column {quoted(name)}, what is not a number was taken as missing: {listed(words)}."] * bool(words)
    once = [quoted(states[i]) for i in np.flatnonzero(np.bincount(codes + 1)[1:] == 1)]
    odd = 0 < len(once) <= 3 and len(codes) >= 25 * len(states)
    return [f"Column {quoted(name)} has {listed(once)} only once. Check that this is meant."] * odd


def _kind(states: tuple[str, ...], codes: Codes, values: Array | None) -> Kind:
    known = codes[codes != MISSING]
    if not len(known):
        return "empty"
    unique = len(known) >= FEWEST_ROWS and len(states) >= 0.9 * len(known)
    if values is None:
        return "identifiers" if unique else "many" if len(states) > MOST_STATES else "states"
    if unique and np.array_equal(values, values.round(), equal_nan=True) and _are_serial(values[known]):
        return "identifiers"
    return "numbers" if unique or len(states) > MOST_LEVELS else "states"


def _are_serial(numbers: Array) -> bool:
    """In rising order, or too close together to be all different by chance."""
    room = len(numbers) * (2 if len(numbers) > MOST_LEVELS else 1)
    return bool((np.diff(numbers) > 0).all() or np.nanmax(numbers) - np.nanmin(numbers) < room)
