"""A table without one of its parents, when there is no data: P(x | u) = Σ_c P(x | u, c) P(c)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..inference.arithmetic import log
from ..model.network import Array, Network
from ..model.wording import listed
from ..working.equations import WITH_NUMBERS, conditional_table
from ..working.notation import factor_tex, legend, lower, probability, probability_title, settings, spelled
from ..working.sheet import Block, Equation, Input, Working
from ..working.terms import Number, Term, apply, fold, written_out
from .marginals import by_parent


@dataclass(frozen=True, eq=False)
class Average:
    """The table of x averaged over its parent c, whose belief with no evidence is `prior`."""

    network: Network
    c: int
    x: int
    prior: Array

    @cached_property
    def old(self) -> Array:
        return by_parent(self.network, self.network.variables[self.x].table, self.c, self.x)

    @cached_property
    def table(self) -> Array:
        table: Array = np.einsum("acbx,c->abx", self.old, self.prior).reshape(-1, self.network.sizes[self.x])
        return table

    @property
    def kept(self) -> list[int]:
        return [u for u in self.network.parents[self.x] if u != self.c]

    @property
    def assumption(self) -> str:
        dropped, child = self.network.titles([self.c, self.x])
        if not self.kept:
            return f"{child} has no other parent, so its new table is simply its belief with no evidence."
        others = listed(self.network.titles(self.kept))
        return (
            f"This assumes that {dropped} is independent of {others}, "
            f"so that every row of {child}'s table can be averaged with the same P({dropped})."
        )

    def working(self, name: str, row: int, start: int) -> Working:
        network, child, dropped = self.network, self.network[name], self.network.variables[self.c]
        family = network.factors[self.x].scope
        title = probability_title(child.title, settings(network, self.kept, row))
        working = Working(
            subject=f"table:{row}:{name}",
            kind="table",
            name=title,
            title=title,
            meaning=f"The old table, averaged over {dropped.title}. {self.assumption}",
            legend=legend(network, family, len(family)),
            start=start,
            entries=len(child.states),
        )
        (c,), source = lower(network, [self.c]), f"{dropped.title}'s belief with no evidence"
        working.cite(Input(f"prior:belief:{dropped.name}", "pi", f"P({c})", source, log(self.prior), [dropped.name]))
        old, new = (factor_tex(network, scope, lower(network, scope)) for scope in (family, [*self.kept, self.x]))
        working.rules = [rf"{new} = \sum_{{{c}}} {old}\, {working.mark(0, f'P({c})')}"]
        equations = [self._equation(working, row, state) for state in working.page]
        rows = [old for each in equations[:1] for old in each.rows]
        working.tables = [conditional_table(network, self.x, rows, start)]
        working.blocks = [Block(WITH_NUMBERS, equations)]
        return working

    def _equation(self, working: Working, row: int, state: int) -> Equation:
        _, states, later, _ = self.old.shape
        a, b = divmod(row, later)
        column = self.old[a, :, b, state]

        def term(c: int) -> Term:
            return apply("product", [Number(float(column[c])), working.number(0, c)])

        of = spelled(self.network, [self.x], state)
        return Equation(
            probability(of, spelled(self.network, self.kept, row)),
            fold("sum", range(states), term, log(column * self.prior)),
            Number(float(self.table[row, state])),
            rows=[(a * states + c) * later + b for c in written_out(range(states))],
            entry=state,
        )
