"""Loopy belief propagation on a Markov field: every message and belief is a product, summed down to one variable."""

from collections.abc import Sequence

import numpy as np

from ..inference.arithmetic import log_sum
from ..inference.factors import entries_with, entry_at, log_product, states_at
from ..inference.loopy_trace import LoopyTrace
from ..model.network import Array, Factor
from .equations import WITH_NUMBERS, finding_input, needs_normalising, normalising, open_belief
from .field_factors import factor_input, factor_table
from .latex import marked, text
from .loopy_view import View
from .notation import legend
from .pearl_notation import MOST_SYMBOLS
from .sheet import Block, Equation, Input, Style, Working
from .symbols import factor_symbol, subscript, symbols
from .table_sum import SHORT_SUM
from .terms import MOST_TERMS, Term, fold, from_log, written_out


class SumProduct:
    def __init__(self, trace: LoopyTrace, t: int, horizon: int, style: Style) -> None:
        self.view, self.style = View(trace, t, horizon), style
        self.trace, self.graph, self.network = trace, trace.graph, trace.network
        self.symbols = trace.network.compiled(symbols)
        self.topics = {"belief": self._belief}

    def head(self, step: int) -> str:
        k = self.trace.locate(step)[1]
        return rf"m_{{{self._node(self.graph.sender[k])} \to {self._node(self.graph.receiver[k])}}}"

    def message(self, step: int) -> Input:
        view, route, x = self.view, self.trace.route(step), self.graph.about[self.trace.locate(step)[1]]
        symbol = f"{self.head(step)}({self.symbols[x].variable})"
        source, link = f"from {self.trace.title(route.sender)}, {view.age(step)}", (route.sender, route.receiver)
        return Input(view.subject(step), route.kind, symbol, source, view.log_sent(step), route.scope, link)

    def step(self, step: int) -> Working:
        """m_i→j(x_j) = α Σ ψ(x_i, x_j) φ(x_i) Π_{k≠j} m_k→i(x_i). A factor has no φ, and a message to one no ψ."""
        graph, route, k = self.graph, self.trace.route(step), self.trace.locate(step)[1]
        sender, receiver, table = self.trace.title(route.sender), self.trace.title(route.receiver), graph.table_of[k]
        if table is None:
            what = f"What {sender} believes so far."
        elif graph.sender[k] < len(self.network):
            what = f"What {sender} suggests for {receiver}: its own view so far, passed through the factor they share."
        else:
            what = f"What this factor suggests for {receiver}, weighting its entries by what its other variables said."
        meaning = f"{what} It leaves out what {receiver} said, but news that has come round a loop is counted again."
        title = f"Message from {sender} to {receiver}"
        working = Working(subject=f"step:{step}", kind=route.kind, name="Message", title=title, meaning=meaning)
        factors = [] if table is None else graph.factors_in[table]
        self._cite(working, graph.sender[k], factors, self.view.inputs(step))
        if len(factors) > 1:
            working.remarks.append("Factors on the same variables are multiplied, and act as one.")
        return self._write(working, self.head(step), graph.about[k], factors, self.view.log_computed(step))

    def _belief(self, x: int) -> Working:
        """b(x) = α φ(x) Π m_k→i(x)"""
        variable, evidence = self.network.variables[x], self.trace.evidence
        meaning = (
            f"{variable.title} is {evidence.status(x)}, which rules out every other state."
            if x in evidence.observed
            else f"{variable.title} multiplies what it knows itself by the last message from each neighbour, as if "
            "those were independent. Where there are loops they are not, so this is only an estimate."
        )
        working = open_belief(self.network, x, meaning, self.style.start)
        self._cite(working, x, [], [] if x in evidence.observed else self.view.latest(self.graph.into(x)))
        return self._write(working, f"b_{{{self._node(x)}}}", x, [])

    def _node(self, node: int) -> str:
        if node < len(self.network):
            return subscript(self.network, [node])
        return factor_symbol(self.network, self.graph.tables[self.graph.factor_nodes[node - len(self.network)]].scope)

    def _cite(self, working: Working, node: int, factors: Sequence[int], steps: Sequence[int]) -> None:
        """An observed variable needs only its finding, as α undoes whatever else multiplies its one state."""
        network, evidence = self.network, self.trace.evidence
        own = self.graph.unary[node] if node < len(network) and node not in evidence.observed else []
        working.inputs += [factor_input(network, index + 1) for index in (*factors, *own)]
        if node in evidence.findings:
            working.cite(finding_input(self.trace, node, rf"\mathrm{{finding}}({self.symbols[node].variable})"))
        working.inputs += map(self.message, steps)

    def _write(self, working: Working, head: str, x: int, factors: Sequence[int], sent: Array | None = None) -> Working:
        working.start, working.entries = self.style.start, self.network.sizes[x]
        product = _Product(self, working, x)

        def left(state: int) -> str:
            return marked(working.kind, None, f"{head}({text(self.network.variables[x].states[state])})")

        working.legend = legend(self.network, product.scope)
        working.rules.append(marked(working.kind, None, f"{head}({self.symbols[x].state})") + " = " + product.rule())
        scaled = needs_normalising(product.sums)
        equations = [product.equation(left(state), state, scaled) for state in working.page]
        working.blocks.append(Block(WITH_NUMBERS, equations))
        if scaled:
            result = product.sums - log_sum(product.sums) if sent is None else sent
            working.blocks.append(normalising(working, left, product.sums, result))
        if factors:
            rows = sorted({row for equation in equations for row in equation.rows})[: 2 * MOST_TERMS]
            working.tables.append(factor_table(self.network, factors[0] + 1, rows))
        return working


class _Product:
    """A working's inputs multiplied over all their variables, in logarithms. `sums` is that summed down to x."""

    def __init__(self, writer: SumProduct, working: Working, x: int) -> None:
        self.working, self.x, self.symbols, self.sizes = working, x, writer.symbols, writer.network.sizes
        self.factors = [Factor(tuple(map(writer.network.find, each.variables)), each.logs) for each in working.inputs]
        self.scope = tuple(sorted({x}.union(*(factor.scope for factor in self.factors))))
        self.logs = log_product(self.sizes, self.scope, self.factors)
        self.sums = np.array([log_sum(self.logs[self._rows(state)]) for state in range(self.sizes[x])])

    def rule(self) -> str:
        others = ", ".join(self.symbols[x].state for x in self.scope if x != self.x)
        named = [self._symbol(index) for index in range(len(self.factors))[:MOST_SYMBOLS]]
        product = r"\, \allowbreak ".join(named + [r"\cdots"] * (len(self.factors) > MOST_SYMBOLS))
        return r"\alpha\, " + rf"\sum_{{{others}}} " * bool(others) + (product or "1")

    def equation(self, left: str, state: int, scaled: bool) -> Equation:
        rows = self._rows(state)
        if len(rows) > SHORT_SUM and 0 < len(counting := rows[self.logs[rows] > -np.inf]) < len(rows):
            rows, remark = counting, "Terms that are 0 are left out."
            self.working.remarks += [remark] * (remark not in self.working.remarks)
        read = [self._entries(row)[0] for row in written_out(rows)] if len(self.scope) > 1 else []
        return Equation(left, fold("sum", rows, self._term, self.logs), from_log(self.sums[state]), scaled, read, state)

    def _rows(self, state: int) -> np.ndarray:
        return entries_with(self.sizes, self.scope, {self.x: state})

    def _symbol(self, index: int) -> str:
        head = self.working.inputs[index].symbol.rpartition("(")[0]
        states = ", ".join(self.symbols[x].state for x in self.factors[index].scope)
        return self.working.mark(index, f"{head}({states})")

    def _entries(self, row: int) -> list[int]:
        states = states_at(self.sizes, self.scope, row)
        return [entry_at(self.sizes, factor.scope, states) for factor in self.factors]

    def _term(self, row: int) -> Term:
        entries = self._entries(row)
        logs = np.array([factor.values[entry] for factor, entry in zip(self.factors, entries, strict=True)])
        return fold("product", range(len(logs)), lambda index: self.working.number(index, entries[index]), logs)
