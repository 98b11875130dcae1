"""The working of one draw: the distribution, the random number, and the state that it picked."""

import math
from collections.abc import Mapping
from functools import partial

import numpy as np

from ..inference.arithmetic import log, log_sum
from ..inference.factors import entries_with
from ..inference.gibbs_kernel import Layout
from ..inference.sampling_trace import Draw, SamplingTrace
from ..model.network import Array, Factor, Network
from ..model.wording import listed
from .equations import WITH_NUMBERS, conditional_table, normalising
from .latex import figure, text
from .notation import factor_tex, lower, probability_title
from .sampling_weights import MOST_TABLES, cite_finding, parents_row, told
from .sheet import PAGE, Block, Equation, Row, Table, Working, numbers
from .symbols import symbols
from .terms import Number, Term, fold, from_log, written_out


def consulted(trace: SamplingTrace, x: int) -> list[int]:
    """The variables that a draw of x depends on: its parents, or for Gibbs its Markov blanket."""
    if not trace.chains:
        return list(trace.network.parents[x])
    return sorted({y for factor in _factors(trace, x) for y in factor.scope} - {x})


def is_hopeless(trace: SamplingTrace, x: int, states: Mapping[int, int]) -> bool:
    """Whether likelihood weighting finds that x's likelihood rules out every state that its parents allow."""
    if trace.algorithm != "likelihood" or x not in trace.evidence.findings:
        return False
    row = trace.network.variables[x].table[parents_row(trace.network, x, states)]
    return not row[trace.evidence.findings[x] > 0].any()


def draw_working(trace: SamplingTrace, number: int, start: int) -> Working:
    """P(x | u), or where several tables or a finding hold x, their product over its sum."""
    network, draw, states = trace.network, trace.draws[number - 1], trace.states_after(number)
    x, variable, factors = draw.variable, network.variables[draw.variable], _factors(trace, draw.variable)
    working = Working(
        subject=f"draw:{number}",
        kind="belief",
        name="Draw",
        title=f"Draw of {variable.title} in {trace.unit} {draw.sample}",
        meaning=_draw_meaning(trace, draw, states),
        start=start,
        entries=network.sizes[x],
    )
    if draw.random is None:
        return _setting(trace, working, x, states)
    others = {y: states[y] for y in consulted(trace, x)}
    values = [factor.values[entries_with(network.sizes, factor.scope, others)] for factor in factors]
    working.tables += [
        _slice(network, x, *each, states, start) for each in zip(factors[:MOST_TABLES], values, strict=False)
    ]
    if is_hopeless(trace, x, states):
        factors, values, working.meaning = [], [], hopeless_words(variable.title)
    pieces = [_factor_tex(network, factors[i]) for i in written_out(range(len(factors)))]
    pieces += [r"\cdots"] * (len(pieces) < len(factors))
    weighed = x in trace.evidence.findings and trace.algorithm != "rejection"
    symbol = network.compiled(symbols)[x].state
    if weighed:
        pieces.append(working.mark(cite_finding(trace, working, x), rf"\mathrm{{finding}}({symbol})"))
        values.append(trace.evidence.findings[x])
    logs = log(np.array(values or [np.ones(working.entries)]))

    def term(row: int, state: int) -> Term:
        return working.number(0, state) if weighed and row == len(factors) else from_log(logs[row, state])

    def left(state: int) -> str:
        return f"P({text(variable.states[state])})"

    plain, totals = not (trace.chains or weighed), logs.sum(axis=0)
    given = r" \mid \text{the rest}" if trace.chains else ""
    rule = r"\, ".join(pieces) or "1"
    working.rules.append(rf"{symbol} \sim {rule}" if plain else rf"P({symbol}{given}) = \alpha\, {rule}")
    products = [
        Equation(
            left(i),
            fold("product", range(len(logs)), partial(term, state=i), logs[:, i]),
            from_log(totals[i]),
            not plain,
            entry=i,
        )
        for i in working.page
    ]
    working.blocks.append(Block(WITH_NUMBERS, products))
    if not plain:
        working.blocks.append(normalising(working, left, totals, totals - log_sum(totals)))
    _add_pick(working, draw, draw.random, variable.states[draw.state])
    return working


def hopeless_words(title: str) -> str:
    return (
        f"The likelihood on {title} rules out every state that its table allows here, so this sample has weight 0. "
        "To finish the sample, a state is drawn from the likelihood alone."
    )


def _factors(trace: SamplingTrace, x: int) -> list[Factor]:
    """The tables that a draw of x reads, its own first."""
    network = trace.network
    held = [f for f, _ in network.compiled(Layout).touching[x]] if trace.chains else [x]
    return [network.factors[f] for f in sorted(held, key=lambda f: network.directed and f != x)]


def _draw_meaning(trace: SamplingTrace, draw: Draw, states: Mapping[int, int]) -> str:
    network, x = trace.network, draw.variable
    title, given = network.variables[x].title, told(network, states, consulted(trace, x))
    if draw.random is None:
        return (
            f"{title} is observed, so it is set and not drawn. The sample's weight is multiplied by its table's entry."
        )
    if trace.chains:
        blanket = f"Only its Markov blanket matters: {given}." if given else "It shares no table with any of them."
        return (
            f"{title} is redrawn given all the other variables. {blanket} The tables that do not hold {title} cancel."
        )
    if not given:
        return f"{title} has no parents, so it is drawn from its prior."
    return f"The parents of {title} already have states, {given}. They select the row of its table to draw from."


def _setting(trace: SamplingTrace, working: Working, x: int, states: Mapping[int, int]) -> Working:
    """The factor that an observed variable gives the weight."""
    network, row = trace.network, parents_row(trace.network, x, states)
    entry, tex = Number(float(network.variables[x].table[row, states[x]])), _factor_tex(network, network.factors[x])
    cite_finding(trace, working, x)
    working.rules.append(rf"w \leftarrow w \cdot {tex}")
    working.tables.append(conditional_table(network, x, [row], working.start))
    working.blocks.append(Block(WITH_NUMBERS, [Equation(tex, entry, entry, rows=[row])]))
    return working


def _add_pick(working: Working, draw: Draw, random: float, state: str) -> None:
    """The stretch of the line from 0 to 1 that belongs to the state drawn."""
    logs, ends = log(draw.chances), []
    for name, stop in (("from", draw.state), ("to", draw.state + 1)):
        total = fold("sum", range(stop), lambda i: from_log(logs[i]), logs)
        ends.append(Equation(rf"\text{{{name}}}", total, Number(math.fsum(draw.chances[:stop]))))
    working.blocks.append(Block(f"The stretch of {state}", [*ends, Equation("r", Number(random), Number(random))]))
    working.remarks.append(
        "The states share the line from 0 to 1, each with a stretch as long as its probability. The random number "
        f"r = {figure(random)} falls in the stretch of {state}."
    )


def _slice(network: Network, x: int, factor: Factor, values: Array, states: Mapping[int, int], start: int) -> Table:
    """A factor's entries for each state of x, with its other variables as they are."""
    *parents, child = titles = network.titles(factor.scope)
    title = probability_title(child, parents) if network.directed else f"The factor on {listed(titles)}"
    others, variable = [y for y in factor.scope if y != x], network.variables[x]
    row = Row(0, [network.variables[y].states[states[y]] for y in others], numbers(values[start:][:PAGE]))
    columns = [f"{variable.title} = {state}" for state in variable.states[start:][:PAGE]]
    return Table(title, network.titles(others), columns, [row], 1)


def _factor_tex(network: Network, factor: Factor) -> str:
    return factor_tex(network, factor.scope, lower(network, factor.scope))
