"""Arithmetic as a tree of terms, which can be drawn, copied as LaTeX, or evaluated to check it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..inference.arithmetic import log_sum
from ..model.network import Array

MOST_TERMS = 48
"""A longer sum or product is folded: its first terms are written out, and one number stands for the rest."""

Indices = Sequence[int] | NDArray[np.intp]
Operator = Literal[
    "sum", "difference", "negative", "product", "quotient", "power", "max",
    "exp", "sqrt", "ln", "log2", "Phi", "phi",
    "row", "column", "matrix", "dot", "each", "outer",
]  # fmt: skip


@dataclass(slots=True, unsafe_hash=True)  # never changed, but freezing would triple the cost of making one
class Number:
    """`value` × 10^`exponent`. It may be `entry` of the working's `input`, or stand for `folded` terms."""

    value: float
    exponent: int = 0
    input: int | None = None
    entry: int | None = None
    folded: int = 0


@dataclass(frozen=True)
class Operation:
    """A `matrix` holds rows. `dot` is the matrix product, `each` multiplies entry by entry, `outer` is Kronecker's.

    `Phi` and `phi` are the standard normal's distribution function and density.
    """

    op: Operator
    args: tuple["Term", ...]


Term = Number | Operation


def from_log(log: float, *, input: int | None = None, entry: int | None = None, folded: int = 0) -> Number:
    """exp(log), with a power of ten of its own where a float could not hold it."""
    if not 690 < abs(log) < math.inf:
        return Number(math.exp(log), 0, input, entry, folded)
    exponent = math.floor(log / math.log(10))
    return Number(math.exp(log - exponent * math.log(10)), exponent, input, entry, folded)


def apply(op: Operator, args: Iterable[Term]) -> Term:
    """The operation, or its one argument where there is nothing to combine. An empty sum is 0, and a product 1."""
    terms = tuple(args)
    if not terms and op in ("sum", "product"):
        return Number(1 if op == "product" else 0)
    return terms[0] if len(terms) == 1 and op in ("sum", "product", "max", "each", "outer") else Operation(op, terms)


def vector(logs: Array, shape: Operator = "row") -> Term:
    return Operation(shape, tuple(map(from_log, logs.tolist())))


def written_out(indices: Indices) -> Sequence[int]:
    """The indices whose terms `fold` shows."""
    return list(map(int, indices if len(indices) <= MOST_TERMS else indices[: MOST_TERMS // 4]))


def fold(op: Operator, indices: Indices, term: Callable[[int], Term], logs: Array) -> Term:
    """The sum, product or max of `term(i)` over the indices, where `logs[i]` is the logarithm of its value."""
    shown = [term(index) for index in written_out(indices)]
    if len(rest := logs[np.asarray(indices[len(shown) :], np.intp)]):
        total = log_sum(rest) if op == "sum" else rest.max() if op == "max" else math.fsum(rest)
        shown.append(from_log(float(total), folded=len(rest)))
    return apply(op, shown)


def long_sum(values: Array, term: Callable[[int], Term] | None = None, shown: Sequence[int] | None = None) -> Term:
    """Σ values, of either sign. Those `shown` are written out, as `term(i)`, and one number stands for the rest."""
    shown = written_out(range(len(values))) if shown is None else shown
    terms = [term(i) if term else Number(float(values[i])) for i in shown]
    if len(rest := np.delete(values, np.asarray(shown, np.intp))):
        terms.append(Number(math.fsum(rest), folded=len(rest)))
    return apply("sum", terms)


def summands(term: Term) -> Sequence[Term]:
    return term.args if isinstance(term, Operation) and term.op == "sum" else [term]


def term_data(term: Term) -> dict[str, Any]:
    if isinstance(term, Operation):
        return {"op": term.op, "args": [term_data(arg) for arg in term.args]}
    data = {"op": "number", "value": term.value}
    if term.exponent:
        data["exponent"] = term.exponent
    if term.input is not None:
        data["input"], data["entry"] = term.input, term.entry
    if term.folded:
        data["folded"] = term.folded
    return data
