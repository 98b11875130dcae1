"""Turn what a user declared into a network, or say what is wrong with it. Every file reader ends here."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .entries import Pieces, as_floats, first, is_number
from .errors import InvalidNetwork, LimitExceeded
from .limits import DEFAULT_LIMITS, Limits
from .network import Array, Network, Variable, joint_states
from .wording import counted, listed, quoted, suggestion

ROW_TOLERANCE = 0.02
ROUNDING = 1e-12
MOST_NOTES = 20

LAST_DIGIT = 1e-6
"""A sum this close to 1 comes of saving to a few decimals, and is reported without naming its row."""


@dataclass(slots=True)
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
    tables = _Tables(declared, limits)
    rescaled = tables.rescale()
    variables = [
        Variable(each.name, tuple(each.states), tuple(each.parents), table, each.label, each.position)
        for each, table in zip(declared, tables.split(), strict=True)
    ]
    return Network(variables, name=name, notes=[*notes, *rescaled])


def check_names(declared: Sequence[Declaration], limits: Limits) -> None:
    check_variable_count(len(declared), limits)
    states = {each.name: each.states for each in declared}
    if len(states) < len(declared):
        twice = _commonest(each.name for each in declared)
        raise InvalidNetwork(f"Two variables are named {quoted(twice)}. Names must differ.", [twice])
    for each in declared:
        check_family(each.name, each.parents, states)


def check_variable_count(count: int, limits: Limits) -> None:
    if count == 0:
        raise InvalidNetwork("The network has no variables.")
    if count > limits.variables:
        raise LimitExceeded(f"The network has {count:,} variables, and the limit is {limits.variables:,}.")


def fault(name: str, problem: str) -> InvalidNetwork:
    return InvalidNetwork(f"Variable {quoted(name)} {problem}", [name])


def _commonest(names: Iterable[str]) -> str:
    return Counter(names).most_common(1)[0][0]


def check_family(name: str, parents: Sequence[str], states: Mapping[str, Sequence[str]]) -> None:
    if not states[name]:
        raise fault(name, "has no states.")
    for noun, names in ("state", states[name]), ("parent", parents):
        if len(set(names)) < len(names):
            raise fault(name, f"lists the {noun} {quoted(_commonest(names))} twice.")
    for parent in parents:
        if parent == name:
            raise fault(name, "is its own parent, which makes a directed cycle.")
        if parent not in states:
            raise fault(name, f"has an unknown parent {quoted(parent)}.{suggestion(parent, states)}")


def check_table_size(name: str, width: int, parent_states: Iterable[Sequence[str]], limits: Limits) -> int:
    """How many rows the table needs, if that is within the limit."""
    rows = math.prod(map(len, parent_states))
    if rows * width > limits.entries:
        problem = f"needs a table of more than {limits.entries:,} entries, which is the limit."
        raise LimitExceeded(f"Variable {quoted(name)} {problem}", [name])
    return rows


class _Tables:
    """All the tables of a network, checked together. Rows and entries are numbered through them all."""

    def __init__(self, declared: Sequence[Declaration], limits: Limits) -> None:
        self.declared, self.states = declared, {each.name: each.states for each in declared}
        for x in range(len(declared)):
            self._check_shape(x, limits)
        heights, widths = [len(each.table) for each in declared], [len(each.states) for each in declared]
        self.rows, self.entries = Pieces(heights), Pieces(np.multiply(heights, widths))
        self.row_entries = Pieces(np.repeat(widths, heights))
        self.values = np.concatenate(list(self._numbers()), dtype=float)
        self._check_entries()

    def rescale(self) -> list[str]:
        """Make every row sum to 1, with notes on the tables in which any did not."""
        with np.errstate(over="ignore"):
            sums = np.add.reduceat(self.values, self.row_entries.starts)
        errors = np.abs(sums - 1)
        for row in first(errors > ROW_TOLERANCE + ROUNDING):
            raise self._fault(*self.rows.locate(row), f"sums to {sums[row]:z.10g}, not 1")
        if not (off := errors > ROUNDING).any():
            return []
        self.values /= np.repeat(np.where(off, sums, 1), self.row_entries.sizes)
        worst = np.maximum.reduceat(errors, self.rows.starts)
        named = np.flatnonzero(worst > LAST_DIGIT).tolist()[:MOST_NOTES]
        notes = [self._note(x, np.flatnonzero(self.rows.part(off, x)), self.rows.part(sums, x)) for x in named]
        if rest := int(np.count_nonzero(worst > ROUNDING)) - len(named):
            which = "Rows" if len(named) == MOST_NOTES else "Rows within a millionth of summing to 1"
            notes.append(f"{which} were rescaled in {counted(rest, 'more variable' if named else 'variable')}.")
        return notes

    def split(self) -> list[Array]:
        tables = self.entries.split(self.values)
        return [table.reshape(-1, len(each.states)) for each, table in zip(self.declared, tables, strict=True)]

    def _check_shape(self, x: int, limits: Limits) -> None:
        variable = self.declared[x]
        name, table, width = variable.name, variable.table, len(variable.states)
        rows = check_table_size(name, width, map(self.states.__getitem__, variable.parents), limits)
        if len(table) != rows:
            parents = listed(variable.parents)
            reason = f"one per combination of the states of {parents}" if parents else "as it has no parents"
            raise fault(name, f"has a table of {counted(len(table), 'row')} but needs {rows:,}, {reason}.")
        if set(map(len, table[:1] if isinstance(table, np.ndarray) else table)) != {width}:
            row = next(row for row, entries in enumerate(table) if len(entries) != width)
            raise self._fault(x, row, f"has {counted(len(table[row]), 'number')} but needs {width:,}, one per state")

    def _numbers(self) -> Iterator[Array]:
        for kind, tables in groupby((each.table for each in self.declared), type):
            if kind is np.ndarray:
                yield from map(np.ravel, tables)
            else:
                yield as_floats(list(chain.from_iterable(chain.from_iterable(tables))))

    def _check_entries(self) -> None:
        for wrong, what in (~np.isfinite(self.values), "not finite"), (self.values < 0, "negative"):
            for place in first(wrong):
                x, entry = self.entries.locate(place)
                row, column = divmod(entry, len(self.declared[x].states))
                if not is_number(given := self.declared[x].table[row][column]):
                    raise self._fault(x, row, f"holds {quoted(given)}, which is not a number")
                raise self._fault(x, row, f"holds {self.values[place]:g}, which is {what}")

    def _note(self, x: int, rows: NDArray[np.intp], sums: Array) -> str:
        others = f", along with {counted(len(rows) - 1, 'other row')}" if len(rows) > 1 else ""
        return f"{self._place(x, rows[0])} summed to {sums[rows[0]]:.13g} and was rescaled to 1{others}."

    def _place(self, x: int, row: int) -> str:
        name, parents = self.declared[x].name, self.declared[x].parents
        pairs = zip(parents, joint_states([self.states[parent] for parent in parents], row), strict=True)
        given = ", ".join(f"{parent} = {state}" for parent, state in pairs)
        return f"Variable {quoted(name)}, row {row + 1}" + (f" ({given})" if given else "")

    def _fault(self, x: int, row: int, problem: str) -> InvalidNetwork:
        return InvalidNetwork(f"{self._place(x, row)} {problem}.", [self.declared[x].name])
