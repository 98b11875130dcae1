"""Sums over the rows of a variable's table, as terms."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..inference.arithmetic import log, log_sum
from ..model.network import Array, Network
from .sheet import Working
from .terms import Number, Operation, Term, apply, fold

Rows = TypeVar("Rows", int, NDArray[np.intp])

SHORT_SUM = 8
"""In a longer sum, the terms that a π of 0 cancels are left out."""


class TableSum:
    """A variable's table, with a π input cited for some of its parents. `weights[row]` is ln Π π(u) over those."""

    def __init__(self, working: Working, network: Network, x: int, cited: Mapping[int, int]) -> None:
        self.working, self.cited = working, cited
        self.table = network.variables[x].table
        self.sizes = [network.sizes[u] for u in network.parents[x]]
        logs = [working.inputs[cited[i]].logs if i in cited else np.zeros(size) for i, size in enumerate(self.sizes)]
        self.weights: Array = reduce(lambda joint, more: np.add.outer(joint, more).ravel(), logs, np.zeros(1))

    @property
    def fits_a_matrix(self) -> bool:
        return len(self.table) <= 16 and self.table.shape[1] <= 8

    def state(self, row: Rows, parent: int) -> Rows:
        return row // math.prod(self.sizes[parent + 1 :]) % self.sizes[parent]

    def rows(self, parent: int | None = None, state: int = 0) -> list[int]:
        """The rows that a sum runs over: all of them, or those in which one parent has this state."""
        rows = np.arange(len(self.table))
        if parent is not None:
            rows = rows[self.state(rows, parent) == state]
        counting = rows[self.weights[rows] > -np.inf]
        if len(rows) <= SHORT_SUM or len(counting) == len(rows):
            return list(rows.tolist())
        if (remark := "Terms whose π is 0 are left out.") not in self.working.remarks:
            self.working.remarks.append(remark)
        return list(counting.tolist())

    def pis(self, row: int) -> list[Term]:
        return [self.working.number(index, self.state(row, parent)) for parent, index in self.cited.items()]

    def entry(self, row: int, state: int) -> Number:
        return Number(float(self.table[row, state]))

    def predicted(self, rows: Sequence[int], state: int) -> Term:
        """Σ_u P(x | u) Π π(u)"""
        logs = self.weights + log(self.table[:, state])
        return fold("sum", rows, lambda row: apply("product", [self.entry(row, state), *self.pis(row)]), logs)

    def explained_logs(self, lambda_: int) -> Array:
        """ln Σ_x P(x | u) λ(x), for every row u."""
        logs: Array = log_sum(log(self.table) + self.working.inputs[lambda_].logs, 1)
        return logs

    def explained(self, row: int, lambda_: int) -> Term:
        """Σ_x P(x | u) λ(x)"""
        logs = self.working.inputs[lambda_].logs

        def term(state: int) -> Term:
            return apply("product", [self.entry(row, state), self.working.number(lambda_, state)])

        return fold("sum", range(len(logs)), term, log(self.table[row]) + logs)

    def weighted(self, rows: Sequence[int], inner: Callable[[int], Term], logs: Array) -> Term:
        """Σ_u Π π(u) inner(u), where `logs` are ln inner(u) for every row."""
        return fold("sum", rows, lambda row: apply("product", [*self.pis(row), inner(row)]), self.weights + logs)

    def link_matrix(self) -> Term:
        """A row per state of the child, and a column per joint state of the parents."""
        return Operation("matrix", tuple(Operation("row", tuple(map(Number, row))) for row in self.table.T.tolist()))
