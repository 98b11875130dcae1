"""The parts that the workings of all Pearl's vectors share."""

from collections.abc import Callable, Sequence

import numpy as np

from ..model.network import Array
from .equations import WITH_NUMBERS, conditional_table, needs_normalising, normalising, product_of_inputs
from .latex import marked
from .pearl_notation import MOST_SYMBOLS, Notation
from .sheet import Block, Equation, Working
from .terms import MOST_TERMS, Number, Operator, Term, apply, from_log, vector, written_out

TOO_LARGE = "This is too large to write as matrices, so it is written as sums."


class Writer:
    """The working of one vector over the states of variable `x`, written `head`(x)."""

    def __init__(self, notation: Notation, x: int, head: str, working: Working) -> None:
        self.notation, self.x, self.head, self.working = notation, x, head, working
        self.matrices = notation.style.notation == "matrix"
        working.styles = ["figures", "notation", "subscripts"]
        working.start, working.entries = notation.style.start, notation.network.sizes[x]

    def left(self, argument: str) -> str:
        return marked(self.working.kind, None, f"{self.head}({argument})")

    def left_at(self, state: int) -> str:
        return self.left(self.notation.state(self.x, state))

    def cited(self, index: int, x: int) -> str:
        """An input's symbol, for one state of x or, in matrix notation, for all."""
        symbol, upper = self.working.inputs[index].symbol, self.notation.upper(x)
        return self.working.mark(
            index, symbol if self.matrices else f"{symbol.removesuffix(f'{upper})')}{self.notation.lower(x)})"
        )

    def use_matrices_if(self, fits: bool) -> None:
        if self.matrices and not fits:
            self.matrices = False
            self.working.remarks.append(TOO_LARGE)

    def rule(self, right: str, *, alpha: bool) -> None:
        argument = self.notation.upper(self.x) if self.matrices else self.notation.lower(self.x)
        self.working.rules.append(f"{self.left(argument)} = " + r"\alpha\, " * alpha + right)

    def by_entry(self, term: Callable[[int], tuple[Term, Sequence[int]]], logs: Array, scaled: bool) -> list[Equation]:
        terms = {state: term(state) for state in self.working.page}
        return [
            Equation(self.left_at(state), its_term, from_log(logs[state]), scaled, written_out(rows), state)
            for state, (its_term, rows) in terms.items()
        ]

    def as_vector(self, term: Term, logs: Array, scaled: bool, rows: Sequence[int] = ()) -> Equation:
        shape: Operator = (
            "column" if not isinstance(term, Number) and term.op == "dot" and self.working.kind == "pi" else "row"
        )
        return Equation(self.left(self.notation.upper(self.x)), term, vector(logs, shape), scaled, rows)

    def finish(self, equations: list[Equation], logs: Array, recorded: Array) -> Working:
        self.working.blocks.append(Block(WITH_NUMBERS, equations))
        if any(equation.proportional for equation in equations):
            self.working.blocks.append(normalising(self.working, self.left_at, logs, recorded))
        return self.working

    def product(self, recorded: Array, *, alpha: bool) -> Working:
        """The inputs multiplied entry by entry, which is every rule that has no table in it."""
        working, count = self.working, len(self.working.inputs)
        logs = np.sum([source.logs for source in working.inputs], axis=0) if count else np.zeros(working.entries)
        self.use_matrices_if(count <= MOST_SYMBOLS and working.entries <= 8)
        factors = [self.cited(index, self.x) for index in range(min(count, MOST_SYMBOLS))] + [r"\cdots"] * (
            count > MOST_SYMBOLS
        )
        self.rule((r" \odot " if self.matrices else r"\, \allowbreak ").join(factors) or "1", alpha=alpha)
        scaled = alpha and needs_normalising(logs)
        values = logs if scaled else recorded
        if self.matrices:
            term = apply("each", map(working.vector, range(count))) if count else vector(logs)
            return self.finish([self.as_vector(term, values, scaled)], logs, recorded)
        equations = self.by_entry(lambda i: (product_of_inputs(working, i), ()), values, scaled)
        return self.finish(equations, logs, recorded)

    def show_table(self, x: int, equations: Sequence[Equation]) -> None:
        """All of x's table if it is short, or else the rows that the equations read."""
        network = self.notation.network
        every, used = range(len(network.variables[x].table)), {row for each in equations for row in each.rows}
        rows = every if len(every) <= 8 else sorted(used)[: 2 * MOST_TERMS]
        self.working.tables.append(conditional_table(network, x, rows, self.working.start if x == self.x else 0))
