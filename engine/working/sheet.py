"""The working of one quantity: what it means, its rule, its inputs, and the rule again with the numbers in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..inference.options import one_of
from ..model.network import Array
from . import latex
from .terms import Number, Operation, Operator, Term, from_log, term_data

PAGE = 32
"""How many entries of a quantity one working covers."""

PREVIEW = 8
"""How many entries of an input are listed with it."""

Notation = Literal["sums", "matrix"]
Subscripts = Literal["child", "both"]
Figures = Literal["by_hand", "normalised"]


@dataclass(frozen=True, kw_only=True)
class Style:
    """How a working is written, and from which entry on. Subscripts name the `child`, or sender and receiver `both`."""

    notation: Notation = "sums"
    subscripts: Subscripts = "child"
    figures: Figures = "by_hand"
    start: int = 0

    def __post_init__(self) -> None:
        for name, choices in ("notation", Notation), ("subscripts", Subscripts), ("figures", Figures):
            one_of(name, getattr(self, name), get_args(choices))


@dataclass(frozen=True)
class Input:
    """A quantity that a working uses. Ask for its `subject` to follow it back. `logs` are ln of the figures shown.

    Pointing at it lights its `variables` on the network, and its `link` between two of the trace's nodes.
    """

    subject: str
    kind: str
    symbol: str
    source: str
    logs: Array
    variables: Sequence[str] = ()
    link: tuple[str, str] | None = None
    values: Array | None = None

    @classmethod
    def signed(cls, subject: str, kind: str, symbol: str, source: str, values: ArrayLike) -> "Input":
        """An input whose figures may be negative, so that they have no logarithms."""
        figures = np.atleast_1d(np.asarray(values, float))
        return cls(subject, kind, symbol, source, np.full(len(figures), np.nan), values=figures)

    def number(self, entry: int, index: int | None = None) -> Number:
        """One of its figures, which may point back to this input by its `index` in a working."""
        if self.values is None:
            return from_log(float(self.logs[entry]), input=index, entry=entry)
        return Number(float(self.values[entry]), input=index, entry=entry)


@dataclass(frozen=True)
class Equation:
    """`left` equals, or is proportional to, `term`, which comes to `value`. It reads `rows` of the first table."""

    left: str
    term: Term
    value: Term
    proportional: bool = False
    rows: Sequence[int] = ()
    entry: int | None = None


@dataclass(frozen=True)
class Block:
    title: str
    equations: Sequence[Equation]


@dataclass(frozen=True)
class Row:
    index: int
    states: Sequence[str]
    cells: Sequence[Number]


@dataclass(frozen=True)
class Table:
    """Some of a table's `total` rows. A row gives a state for each of `keys`, then a number under each of `columns`.

    `subject` names the working of its last column, if that was computed.
    """

    title: str
    keys: Sequence[str]
    columns: Sequence[str]
    rows: Sequence[Row]
    total: int
    subject: str | None = None


@dataclass(kw_only=True)
class Working:
    """`name` is the start of `title` that takes the kind's colour. `shade` lists variables by the kind they feed.

    `styles` names the fields of a Style that make a difference to it.
    """

    subject: str
    kind: str
    name: str
    title: str
    meaning: str
    rules: list[str] = field(default_factory=list)
    legend: dict[str, str] = field(default_factory=dict)
    inputs: list[Input] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    shade: Mapping[str, Sequence[str]] = field(default_factory=dict)
    styles: Sequence[str] = ()
    start: int = 0
    entries: int = 1

    @property
    def page(self) -> range:
        """The entries that this working covers."""
        return range(self.entries)[self.start :][:PAGE]

    def cite(self, source: Input) -> int:
        self.inputs.append(source)
        return len(self.inputs) - 1

    def rename(self, renamed: Callable[[str], str]) -> None:
        """Give it and all that it links to the subjects that they have within a larger run."""
        self.subject = renamed(self.subject)
        self.inputs = [replace(source, subject=renamed(source.subject)) for source in self.inputs]
        self.tables = [replace(table, subject=table.subject and renamed(table.subject)) for table in self.tables]

    def number(self, index: int, entry: int) -> Number:
        """One entry of an input."""
        return self.inputs[index].number(entry, index)

    def vector(self, index: int, shape: Operator = "row") -> Term:
        entries = range(len(self.inputs[index].logs))
        return Operation(shape, tuple(self.number(index, entry) for entry in entries))

    def mark(self, index: int, symbol: str) -> str:
        """A symbol in a rule that stands for an input."""
        return latex.marked(self.inputs[index].kind, index, symbol)

    def latex(self) -> str:
        """The rules and equations as an amsmath environment."""
        kinds = [source.kind for source in self.inputs]
        return self._aligned(_equation_parts(each, kinds) for block in self.blocks for each in block.equations)

    def _aligned(self, equations: Iterable[Sequence[str]]) -> str:
        lines = [f"& {line}" for line in [*self.rules, *map(" ".join, equations)]]
        return latex.plain("\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}")

    def to_data(self) -> dict[str, Any]:
        kinds = [source.kind for source in self.inputs]
        words = "subject", "kind", "name", "title", "meaning", "rules", "remarks", "shade", "styles", "start", "entries"
        blocks = [(block.title, [_equation_data(each, kinds) for each in block.equations]) for block in self.blocks]
        return {key: getattr(self, key) for key in words} | {
            "stop": self.page.stop,
            "legend": [{"symbol": symbol, "name": name} for symbol, name in self.legend.items()],
            "inputs": [self._input_data(index) for index in range(len(self.inputs))],
            "tables": [_table_data(table) for table in self.tables],
            "blocks": [{"title": title, "equations": equations} for title, equations in blocks],
            "latex": self._aligned(each["tex"] for _, equations in blocks for each in equations),
        }

    def _input_data(self, index: int) -> dict[str, Any]:
        source = self.inputs[index]
        figures = [latex.render(source.number(entry)) for entry in range(len(source.logs))[:PREVIEW]]
        figures += [r"\dots"] * (len(source.logs) > PREVIEW)
        listing = r",\allowbreak\; ".join(figures)
        tex = f"{self.mark(index, source.symbol)} = " + (f"[{listing}]" if len(figures) > 1 else listing)
        return {
            "subject": source.subject,
            "kind": source.kind,
            "source": source.source,
            "tex": tex,
            "variables": source.variables,
            "link": source.link,
        }


def numbers(values: Iterable[float]) -> list[Number]:
    return [Number(value) for value in np.asarray(values).tolist()]


def _equation_parts(equation: Equation, kinds: Sequence[str]) -> list[str]:
    """The left side with its relation, the pieces of the term, and the value unless it only repeats the term."""
    left = equation.left + (r" \propto {}" if equation.proportional else " = {}")
    term, value = latex.parts(equation.term, kinds), latex.render(equation.value)
    if isinstance(equation.term, Number) or equation.term.op in ("row", "column"):
        return [left, *term]
    return [left, *term, rf"{{}} = \mathbf{{{value}}}" if isinstance(equation.value, Number) else f"{{}} = {value}"]


def _equation_data(equation: Equation, kinds: Sequence[str]) -> dict[str, Any]:
    return {
        "term": term_data(equation.term),
        "value": term_data(equation.value),
        "proportional": equation.proportional,
        "entry": equation.entry,
        "rows": list(equation.rows),
        "tex": _equation_parts(equation, kinds),
    }


def _table_data(table: Table) -> dict[str, Any]:
    rows = [{"index": row.index, "states": row.states, "cells": list(map(term_data, row.cells))} for row in table.rows]
    return {
        "title": table.title,
        "keys": table.keys,
        "columns": table.columns,
        "rows": rows,
        "total": table.total,
        "subject": table.subject,
    }
