"""Assemble tables from the numbers in a file. Nothing is allocated from a size that a file only declares."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np

from ..model.errors import LimitExceeded
from ..model.limits import Limits
from ..model.network import Array, joint_states
from ..model.validation import check_family, check_table_size, fault
from ..model.wording import counted, quoted, suggestion

MOST_IMPLIED = 5_000_000
T = TypeVar("T")


class Tables:
    """The tables of one file, given the states of each of its variables."""

    def __init__(self, states: Mapping[str, Sequence[str]], limits: Limits) -> None:
        self.states, self.limits = states, limits
        self._room = min(MOST_IMPLIED, limits.entries)

    def shape(self, name: str, parents: Sequence[str]) -> tuple[int, int]:
        """Rows and columns, once the parents are known to exist and the size to be within the limit."""
        check_family(name, parents, self.states)
        width = len(self.states[name])
        return check_table_size(name, width, [self.states[parent] for parent in parents], self.limits), width

    def reserve(self, name: str, entries: int) -> None:
        """Call before making entries that the file implies but does not list. They are bounded over the whole file."""
        self._room -= entries
        if self._room < 0:
            most = min(MOST_IMPLIED, self.limits.entries)
            problem = f"takes the file past the limit of {most:,} entries that are implied and not listed."
            raise LimitExceeded(f"Variable {quoted(name)} {problem}", [name])

    def flat(self, name: str, parents: Sequence[str], values: Array, *, child_slowest: bool = False) -> Array:
        """From all its numbers, last parent fastest but for the child."""
        rows, width = self.shape(name, parents)
        if len(values) != rows * width:
            raise fault(name, f"has a table of {counted(len(values), 'number')} but needs {rows * width:,}.")
        return values.reshape(width, rows).T if child_slowest else values.reshape(rows, width)

    def labelled(
        self,
        name: str,
        parents: Sequence[str],
        labels: Sequence[Sequence[str]],
        values: Array,
        default: Array | None = None,
    ) -> Array:
        """From rows in any order, each labelled with a state per parent. `default` fills those that are left out.

        `values` holds the rows one after another. The caller has checked that each has a number per state.
        """
        rows, width = self.shape(name, parents)
        places = self._places(name, parents, labels)
        if len(given := set(places)) < len(places):
            twice = int(np.sort(places)[np.argmin(np.diff(np.sort(places)))])
            raise fault(name, f"has two rows for {self._given(parents, twice)}.")
        if len(given) < rows and default is None:
            missing = next(row for row in range(rows) if row not in given)
            raise fault(name, f"has no row for {self._given(parents, missing)}." if given else "has no table.")
        if default is not None and len(default) != width:
            raise fault(name, f"has a default row of {counted(len(default), 'number')} but needs {width:,}.")
        self.reserve(name, (rows - len(given)) * width)
        table = np.empty((rows, width)) if default is None else np.tile(default, (rows, 1))
        table[places] = values.reshape(-1, width)
        return table

    def _places(self, name: str, parents: Sequence[str], labels: Sequence[Sequence[str]]) -> list[int]:
        for label in labels:
            if len(label) != len(parents):
                problem = f"has {counted(len(parents), 'parent')}, but a row labelled {quoted(', '.join(label))}."
                raise fault(name, problem)
        places = [0] * len(labels)
        for parent, column in zip(parents, zip(*labels, strict=True), strict=False):
            index = {state: at for at, state in enumerate(self.states[parent])}
            size = len(index)
            try:
                places = [place * size + index[state] for place, state in zip(places, column, strict=True)]
            except KeyError as error:
                problem = f"has a row for {quoted(error.args[0])}, which is not a state of {quoted(parent)}."
                raise fault(name, problem) from None
        return places

    def _given(self, parents: Sequence[str], row: int) -> str:
        states = joint_states([self.states[parent] for parent in parents], row)
        return ", ".join(f"{a} = {b}" for a, b in zip(parents, states, strict=True)) or "its prior"


def by_variable(tables: Iterable[tuple[str, T]], variables: Collection[str]) -> dict[str, T]:
    """What a file says of each variable's table, once every variable is known to have exactly one."""
    found: dict[str, T] = {}
    for name, table in tables:
        if name not in variables:
            raise fault(name, f"has a table but is not declared.{suggestion(name, variables)}")
        if name in found:
            raise fault(name, "has two tables.")
        found[name] = table
    for name in variables:
        if name not in found:
            raise fault(name, "has no table.")
    return found
