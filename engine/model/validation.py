"""Turn what a user declared into a network, or say what is wrong with it. Every file reader ends here."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from .errors import InvalidNetwork, LimitExceeded
from .limits import DEFAULT_LIMITS, Limits
from .network import Array, Network, Variable, joint_states
from .wording import counted, listed, quoted, suggestion

ROW_TOLERANCE = 0.02
ROUNDING = 1e-12
MOST_NOTES = 20

FEW_ENTRIES = 32
"""Python checks a table this small sooner than NumPy does."""


@dataclass(frozen=True)
class Declaration:
    """A variable as it was written down, not yet checked."""

    name: str
    states: Sequence[str]
    parents: Sequence[str]
    table: Sequence[Sequence[Any]] | Array
    label: str | None = None
    position: tuple[float, float] | None = None


def build_network(
    declared: Sequence[Declaration], *, name: str = "", limits: Limits = DEFAULT_LIMITS, notes: Sequence[str] = ()
) -> Network:
    """`notes` say what a reader changed or skipped."""
    check_names(declared, limits)
    states = {each.name: each.states for each in declared}
    variables, rescaled = [], []
    for each in declared:
        table, note = _TableCheck(each, [states[parent] for parent in each.parents]).run(limits)
        variables.append(Variable(each.name, tuple(each.states), tuple(each.parents), table, each.label, each.position))
        rescaled += note
    if len(rescaled) > MOST_NOTES:
        rescaled[MOST_NOTES:] = [f"Rows were rescaled in {counted(len(rescaled) - MOST_NOTES, 'more variable')}."]
    return Network(variables, name=name, notes=[*notes, *rescaled])


def check_names(declared: Sequence[Declaration], limits: Limits) -> None:
    check_variable_count(len(declared), limits)
    if (twice := _repeated([each.name for each in declared])) is not None:
        raise InvalidNetwork(f"Two variables are named {quoted(twice)}. Names must differ.", [twice])
    states = {each.name: each.states for each in declared}
    for each in declared:
        check_family(each.name, each.parents, states)


def check_variable_count(count: int, limits: Limits) -> None:
    if count == 0:
        raise InvalidNetwork("The network has no variables.")
    if count > limits.variables:
        raise LimitExceeded(f"The network has {count:,} variables, and the limit is {limits.variables:,}.")


def is_number(value: object) -> bool:
    return isinstance(value, int | float | np.integer | np.floating) and not isinstance(value, bool)


def as_float(value: Any) -> float:
    """A number as a float: infinite if it is an integer too large for one."""
    try:
        return float(value)
    except OverflowError:
        return math.inf


def fault(name: str, problem: str) -> InvalidNetwork:
    return InvalidNetwork(f"Variable {quoted(name)} {problem}", [name])


def _repeated(names: Sequence[str]) -> str | None:
    return Counter(names).most_common(1)[0][0] if len(set(names)) < len(names) else None


def check_family(name: str, parents: Sequence[str], states: Mapping[str, Sequence[str]]) -> None:
    if not states[name]:
        raise fault(name, "has no states.")
    for noun, names in ("state", states[name]), ("parent", parents):
        if (twice := _repeated(names)) is not None:
            raise fault(name, f"lists the {noun} {quoted(twice)} twice.")
    for parent in parents:
        if parent == name:
            raise fault(name, "is its own parent, which makes a directed cycle.")
        if parent not in states:
            raise fault(name, f"has an unknown parent {quoted(parent)}.{suggestion(parent, states)}")


def check_table_size(name: str, width: int, parent_states: Sequence[Sequence[str]], limits: Limits) -> int:
    """How many rows the table needs, if that is within the limit."""
    rows = 1
    for states in parent_states:
        rows = min(rows * len(states), limits.entries + 1)
    if rows * width > limits.entries:
        problem = f"needs a table of more than {limits.entries:,} entries, which is the limit."
        raise LimitExceeded(f"Variable {quoted(name)} {problem}", [name])
    return rows


def _distributions(rows: list[list[float]]) -> bool:
    return all(abs(sum(row) - 1) <= ROUNDING for row in rows) and min(map(min, rows)) >= 0


@dataclass
class _TableCheck:
    variable: Declaration
    parent_states: Sequence[Sequence[str]]

    def run(self, limits: Limits) -> tuple[Array, list[str]]:
        """The table with every row summing to 1, and a note if any had to be rescaled."""
        self._check_shape(limits)
        table, notes = self._numbers(), []
        if table.size > FEW_ENTRIES or not _distributions(table.tolist()):
            if not (table.min() >= 0 and table.max() <= 1 + ROW_TOLERANCE + ROUNDING):
                self._check_entries(table)
            notes = self._rescale(table)
        table.setflags(write=False)
        return table, notes

    def _check_shape(self, limits: Limits) -> None:
        name, table, width = self.variable.name, self.variable.table, len(self.variable.states)
        rows = check_table_size(name, width, self.parent_states, limits)
        if len(table) != rows:
            parents = listed(self.variable.parents)
            reason = f"one per combination of the states of {parents}" if parents else "as it has no parents"
            raise fault(name, f"has a table of {counted(len(table), 'row')} but needs {rows:,}, {reason}.")
        for row, entries in enumerate(table[:1] if isinstance(table, np.ndarray) else table):
            if len(entries) != width:
                raise self._fault(row, f"has {counted(len(entries), 'number')} but needs {width:,}, one per state")

    def _numbers(self) -> Array:
        table = self.variable.table
        if isinstance(table, np.ndarray) or set(map(type, chain.from_iterable(table))) == {float}:
            return np.array(table, dtype=float, order="C")
        for row, entries in enumerate(table):
            for entry in entries:
                if not is_number(entry):
                    raise self._fault(row, f"holds {quoted(entry)}, which is not a number")
        return np.array([[as_float(entry) for entry in entries] for entries in table])

    def _check_entries(self, table: Array) -> None:
        for wrong, what in (~np.isfinite(table), "not finite"), (table < 0, "negative"):
            for row, column in np.argwhere(wrong)[:1]:
                raise self._fault(row, f"holds {table[row, column]:g}, which is {what}")

    def _rescale(self, table: Array) -> list[str]:
        with np.errstate(over="ignore"):
            sums = table.sum(axis=1)
        errors = np.abs(sums - 1)
        if errors.max() <= ROUNDING:
            return []
        for row in np.flatnonzero(errors > ROW_TOLERANCE + ROUNDING)[:1]:
            raise self._fault(row, f"sums to {sums[row]:.10g}, not 1")
        off = np.flatnonzero(errors > ROUNDING)
        table[off] /= sums[off, None]
        others = f", along with {counted(len(off) - 1, 'other row')}" if len(off) > 1 else ""
        return [f"{self._place(off[0])} summed to {sums[off[0]]:.13g} and was rescaled to 1{others}."]

    def _place(self, row: int) -> str:
        pairs = zip(self.variable.parents, joint_states(self.parent_states, row), strict=True)
        given = ", ".join(f"{parent} = {state}" for parent, state in pairs)
        return f"Variable {quoted(self.variable.name)}, row {row + 1}" + (f" ({given})" if given else "")

    def _fault(self, row: int, problem: str) -> InvalidNetwork:
        return InvalidNetwork(f"{self._place(row)} {problem}.", [self.variable.name])
