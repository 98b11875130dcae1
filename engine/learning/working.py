"""The arithmetic behind one row of a learned table."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..model.errors import Refusal
from ..model.network import Array, joint_states
from ..working.equations import WITH_NUMBERS, worked
from ..working.latex import text
from ..working.notation import probability_title
from ..working.sheet import Block, Equation, Row, Table, Working, numbers
from ..working.terms import Number, Term, apply, long_sum
from .fitting import Fit, normalised


@dataclass(frozen=True, kw_only=True)
class CountedRow:
    """The `counts` of a variable's states, `given` each parent's name and state.

    They are probabilities if they come from a `joint` table, and `expected` if they are EM's.
    """

    title: str
    states: Sequence[str]
    given: Sequence[tuple[str, str]]
    counts: Array
    pseudo_count: float
    joint: bool
    expected: bool
    unseen: bool

    def working(self, subject: str, start: int = 0) -> Working:
        settings = [f"{parent} = {state}" for parent, state in self.given]
        name, given = probability_title(self.title, settings), ", ".join(settings)
        whole = ("probability" if self.joint else "cases") + (f" with {given}" if given else "")
        working = Working(
            subject=subject,
            kind="table",
            name=name,
            title=name,
            meaning=f"The share of the {whole} that each state of {self.title} takes.",
            rules=[self._rule()],
            legend={"x": f"a state of {self.title}"} | ({"u": given} if given else {}),
            remarks=self._remarks(),
            start=start,
            entries=len(self.states),
        )
        shown = [Row(i, [self.states[i]], numbers([self.counts[i]])) for i in working.page]
        measure = "Probability" if self.joint else "Expected cases" if self.expected else "Cases"
        heading = f"With {given}" if given else "In all"
        working.tables.append(Table(heading, [self.title], [measure], shown, len(self.states)))
        total = worked(self._symbols[2], long_sum(self.counts), self.counts.sum())
        working.blocks.append(Block(WITH_NUMBERS, [total, *self._entries(working.page)]))
        return working

    @property
    def _symbols(self) -> tuple[str, str, str]:
        """For an entry, its count and the row's total."""
        n = "P" if self.joint else "N"
        if self.given:
            return r"P(x \mid u)", f"{n}(x, u)", f"{n}(u)"
        return "P(x)", r"\text{the entries with } x" if self.joint else "N(x)", r"\text{total}"

    def _rule(self) -> str:
        entry, top, bottom = self._symbols
        if self.pseudo_count:
            top, bottom = f"{top} + a", rf"{bottom} + k\,a"
        return rf"{entry} = \frac{{{top}}}{{{bottom}}}"

    def _entries(self, page: range) -> list[Equation]:
        (shares,) = normalised(self.counts[None], self.pseudo_count)
        condition = rf" \mid {text(', '.join(state for _, state in self.given))}" if self.given else ""
        return [
            Equation(f"P({text(self.states[i])}{condition})", self._share(i), Number(float(shares[i])), entry=i)
            for i in page
        ]

    def _share(self, i: int) -> Term:
        top, bottom, k, a = numbers([self.counts[i], self.counts.sum(), len(self.states), self.pseudo_count])
        if self.pseudo_count:
            return apply("quotient", [apply("sum", [top, a]), apply("sum", [bottom, apply("product", [k, a])])])
        return apply("quotient", [top, bottom] if self.counts.any() else [Number(1.0), k])

    def _remarks(self) -> list[str]:
        remarks = {
            "The data never has these parent states, so it says nothing about this row.": self.unseen,
            f"The pseudo-count a = {self.pseudo_count:g} is added to each of the k states.": self.pseudo_count > 0,
            "These are the counts of EM's last iteration. A case with a missing value is shared among the states "
            "that it could have, by their probability given the rest of the case.": self.expected,
        }
        return [remark for remark, applies in remarks.items() if applies]


def row_working(fit: Fit, x: int, row: int, subject: str, start: int = 0) -> Working:
    """One row of variable x's table."""
    variable = fit.network.variables[x]
    if row not in range(len(variable.table)):
        raise Refusal(f"The table of {variable.title} has no row {row}, counting from 0.", [variable.name])
    parents = [fit.network[name] for name in variable.parents]
    states = joint_states([each.states for each in parents], row)
    return CountedRow(
        title=variable.title,
        states=variable.states,
        given=[(each.title, state) for each, state in zip(parents, states, strict=True)],
        counts=fit.counts[variable.name][row],
        pseudo_count=fit.pseudo_count,
        joint=fit.joint,
        expected=fit.iterations > 0,
        unseen=row in fit.unseen[variable.name],
    ).working(subject, start)
