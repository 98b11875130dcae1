"""Data as weighted cases. A joint probability table is the same thing, with a case for each of its entries."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..inference.forward_sampler import Forward
from ..inference.options import below, whole_number
from ..inference.sampling import generator
from ..model.errors import LimitExceeded, Refusal
from ..model.limits import Budget
from ..model.network import Array, Network, Variable
from ..model.wording import counted, listed, quoted, suggestion

Codes = NDArray[np.int32]

MISSING = -1
ABSENT = {"", "?", "na", "n/a", "#n/a", "<na>", "nan"}
"""How files spell a missing value."""
MOST_COLUMNS = 250


class InvalidData(Refusal):
    code = "invalid_data"


@dataclass(frozen=True, eq=False)
class Cases:
    """`codes[row, j]` is an index into `states[j]`, or MISSING, and the row counts `weights[row]` times.

    The weights of a `joint` table are probabilities. `notes` say what was changed in reading the data.
    """

    names: tuple[str, ...]
    states: tuple[tuple[str, ...], ...]
    codes: Codes
    weights: Array
    joint: bool = False
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: j for j, name in enumerate(self.names)}

    def find(self, name: str) -> int:
        """The index of a column that a user named."""
        if name not in self.index:
            raise InvalidData(f"The data has no column {quoted(name)}.{suggestion(name, self.names)}")
        return self.index[name]

    def required(self) -> "Cases":
        """These cases, provided that they have a column."""
        if not self.names:
            raise InvalidData(" ".join(["No column is left to learn from.", *self.notes[-3:]]))
        return self

    def counts(self, names: Sequence[str]) -> Array:
        """The weight of each joint state of these columns, an axis for each, over the rows that have them all."""
        return self.tally(names).reshape([len(self.states[self.find(name)]) for name in names])

    def tally(self, names: Sequence[str]) -> Array:
        """The same counts, flat, last column fastest."""
        entries, known, size = np.zeros(len(self), np.intp), np.ones(len(self), bool), 1
        for j in map(self.find, names):
            entries = entries * len(self.states[j]) + self.codes[:, j]
            known &= self.codes[:, j] != MISSING
            size *= len(self.states[j])
        return np.bincount(entries[known], self.weights[known], size).astype(float)

    def select(self, names: Iterable[str]) -> "Cases":
        """Only these columns."""
        kept = list(map(self.find, names))
        states = tuple(self.states[j] for j in kept)
        return replace(self, names=tuple(self.names[j] for j in kept), states=states, codes=self.codes[:, kept])

    def where(self, rows: NDArray[np.bool_]) -> "Cases":
        return replace(self, codes=np.asfortranarray(self.codes[rows]), weights=self.weights[rows])

    def merged(self) -> "Cases":
        """Equal rows as one, with their weights added."""
        whole = np.ascontiguousarray(self.codes).view(f"V{self.codes.itemsize * len(self.names)}").ravel()
        _, first, merged = np.unique(whole, return_index=True, return_inverse=True)
        weights = np.bincount(merged, self.weights).astype(float)
        return replace(self, codes=np.asfortranarray(self.codes[first]), weights=weights)

    def aligned(self, network: Network) -> "Cases":
        """A column for each of a network's variables, in its states. One that the data lacks is all MISSING."""
        codes = np.full((len(self), len(network)), MISSING, np.int32, order="F")
        for x, j in self.columns_of(network).items():
            codes[:, x] = np.array([*self._states_in(network.variables[x], j), MISSING])[self.codes[:, j]]
        return replace(self, names=network.names, states=tuple(each.states for each in network.variables), codes=codes)

    def columns_of(self, network: Network) -> dict[int, int]:
        """The column of each variable that has one, by its name or else its label, whatever the letter case."""
        folded = {plain(name): j for j, name in enumerate(self.names)}
        found: dict[int, int] = {}
        taken: set[int] = set()
        for known, keys in (
            (self.index, network.names),
            (folded, map(plain, network.names)),
            (folded, (plain(each.title) for each in network.variables)),
        ):
            for x, key in enumerate(keys):
                if x not in found and key in known and known[key] not in taken:
                    found[x] = known[key]
                    taken.add(known[key])
        if not found:
            raise InvalidData(
                f"No column is named after a variable: the data has {_few(self.names)}, "
                f"and the network has {_few(network.names)}."
            )
        return found

    def _states_in(self, variable: Variable, j: int) -> list[int]:
        known = {spell(state): i for spell in (plain, str) for i, state in enumerate(variable.states)}
        found = [known.get(state, known.get(plain(state), MISSING)) for state in self.states[j]]
        if MISSING in found:
            raise InvalidData(
                f"Column {quoted(self.names[j])} holds {quoted(self.states[j][found.index(MISSING)])}, "
                f"but its states in the network are {_few(variable.states)}.",
                [variable.name],
            )
        return found


def plain(words: str) -> str:
    """What is left to compare once letter case, stray spaces and the .0 of a whole number are set aside."""
    folded = unicodedata.normalize("NFKC", " ".join(words.split())).casefold()
    return folded[:-2] if folded.endswith(".0") and folded[:-2].lstrip("-").isdecimal() else folded


def _few(words: Sequence[str]) -> str:
    return listed(list(map(quoted, words)), most=5)


def sample_cases(
    network: Network, count: int, *, seed: int = 0, missing: float = 0, budget: Budget | None = None
) -> Cases:
    """Independent draws from a network, parents first. Each value is then erased with the chance `missing`."""
    budget = budget or Budget()
    network.require_directed("Sampling cases")
    count, missing = whole_number("count", count, 1, 10**9), below("missing", missing, 1)
    check_cells(count, len(network), budget)
    rng = generator(seed)
    drawn = Forward(network).draw(count, rng, budget).states.astype(np.int32)
    for column in drawn if missing else ():
        column[rng.random(count) < missing] = MISSING
    return Cases(network.names, tuple(each.states for each in network.variables), drawn.T, np.ones(count))


def joint_cases(names: Sequence[str], states: Sequence[Sequence[str]], table: Array) -> Cases:
    """A joint probability table, last variable fastest."""
    sizes = [len(each) for each in states]
    codes = np.empty((math.prod(sizes), len(sizes)), np.int32, order="F")
    entries = np.arange(len(codes))
    for j in reversed(range(len(sizes))):
        entries, codes[:, j] = np.divmod(entries, sizes[j])
    return Cases(tuple(names), tuple(map(tuple, states)), codes, np.ravel(table).astype(float), joint=True)


def check_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise LimitExceeded(f"The data has {count:,} columns, and the limit is {MOST_COLUMNS}.")


def check_cells(rows: int, columns: int, budget: Budget) -> None:
    if rows * columns > budget.limits.entries:
        size = f"{counted(rows, 'row')} of {counted(columns, 'column')}"
        raise LimitExceeded(f"The data would have {size}, and the limit is {budget.limits.entries:,} cells.")
