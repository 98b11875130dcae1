"""A clique's table at each stage of propagation, rebuilt from the messages, and how each is written."""

from collections.abc import Sequence

import numpy as np

from ..inference.factors import entries_with, entry_at, log_product, states_at
from ..inference.jointree_trace import JoinTreeTrace
from ..inference.projections import project
from ..inference.semirings import MAXIMA
from ..model.network import Array, Factor, joint_states
from ..structure.triangulation import Scope
from .equations import finding_input
from .notation import MOST_NAMED
from .sheet import Input, Row, Table, Working
from .symbols import symbols
from .terms import Operator, Term, fold, from_log, written_out


class CliqueTables:
    """The stages are: the initial potential; with its findings and n children's λ's; divided by its own λ; final."""

    def __init__(self, trace: JoinTreeTrace) -> None:
        self.trace, self.tree, self.outline, self.network = trace, trace.tree, trace.outline, trace.network
        self.semiring = trace.run.kernel.semiring.in_logs()
        self.operator: Operator = "max" if self.semiring is MAXIMA else "sum"
        self.symbols = trace.network.compiled(symbols)

    def potential(self, k: int) -> Input:
        source = f"{self.outline.labels[k]}'s initial potential"
        return self._input(f"potential:{self.outline.ids[k]}", k, r"\psi", source, self.trace.log_potential(k))

    def gathered(self, k: int, heard: int | None = None) -> Input:
        """With its findings and the first `heard` of its children's λ's, by default all."""
        children, findings = self.outline.heard[k][:heard], self.trace.findings_in(k)
        if not children and not findings:
            return self.potential(k)
        taken = ["evidence"] * bool(findings) + ["λ messages"] * bool(children)
        source = f"{self.outline.labels[k]}'s table with its {' and '.join(taken)}"
        logs = self.trace.log_collected(k, children)
        return self._input(f"table:{self.outline.ids[k]}:{len(children)}", k, r"\psi", source, logs)

    def divided(self, k: int) -> Input:
        logs = self.trace.log_collected(k)
        with np.errstate(all="ignore"):
            self.semiring.condition(logs, project(self.tree.sizes, self.tree.scopes[k], self.tree.s[k]))
        source = f"{self.outline.labels[k]}'s table divided by its λ"
        return self._input(f"divided:{self.outline.ids[k]}", k, r"\psi", source, logs)

    def final(self, k: int) -> Input:
        factors = [Factor(self.tree.scopes[k], self.divided(k).logs), Factor(self.tree.s[k], self.trace.run.log_pi(k))]
        logs = log_product(self.tree.sizes, self.tree.scopes[k], factors)
        return self._input(
            f"clique:{self.outline.ids[k]}", k, self.final_letter, f"{self.outline.labels[k]}'s final table", logs
        )

    @property
    def final_letter(self) -> str:
        return "M" if self.operator == "max" else r"\mathrm{BEL}"

    def message(self, step: int) -> Input:
        route, scope = self.trace.route(step), self.tree.s[self.outline.sent[step - 1].child]
        symbol, source = self.written(rf"\{route.kind}", scope), f"from {self.trace.title(route.sender)}"
        return Input(f"step:{step}", route.kind, symbol, source, self.trace.log_message(step))

    def finding(self, x: int) -> Input:
        return finding_input(self.trace, x, self.written(r"\mathrm{finding}", (x,)))

    def _input(self, subject: str, k: int, head: str, source: str, logs: Array) -> Input:
        return Input(subject, "table", self.written(head, self.tree.scopes[k]), source, logs)

    def names(self, scope: Scope) -> str:
        names = [self.symbols[x].variable for x in scope[:MOST_NAMED]] + [r"\dots"] * (len(scope) > MOST_NAMED)
        return r",\allowbreak ".join(names)

    def written(self, head: str, scope: Scope) -> str:
        """ψ(A, B)."""
        return f"{head}({self.names(scope)})"

    def over(self, scope: Scope) -> str:
        """Σ over these variables, or max."""
        names = self.names(scope).replace(r"\allowbreak", "")
        return rf"\{self.operator}_{{{names}}} " if scope else ""

    def within(self, k: int, entry: int, scope: Scope) -> int:
        """The entry over `scope` that goes with an entry of clique k."""
        return entry_at(self.tree.sizes, scope, states_at(self.tree.sizes, self.tree.scopes[k], entry))

    def summed(self, working: Working, index: int, k: int, scope: Scope, entry: int) -> tuple[Term, Sequence[int]]:
        """One entry of a cited table of clique k summed down to `scope`, and the rows that it writes out."""
        sizes = self.tree.sizes
        rows = entries_with(sizes, self.tree.scopes[k], states_at(sizes, scope, entry))
        term = fold(self.operator, rows, lambda row: working.number(index, row), working.inputs[index].logs)
        return term, written_out(rows)

    def table(self, k: int, title: str, columns: dict[str, Input], rows: range | list[int]) -> Table:
        """Its last column is the one whose working it links to."""
        scope, logs = self.tree.scopes[k], np.transpose([column.logs[rows] for column in columns.values()]).tolist()
        states = [self.network.variables[x].states for x in scope]
        shown = [
            Row(row, joint_states(states, row), list(map(from_log, cells)))
            for row, cells in zip(rows, logs, strict=True)
        ]
        subject = [*columns.values()][-1].subject
        return Table(title, self.network.titles(scope), list(columns), shown, self.tree.entries[k], subject)
