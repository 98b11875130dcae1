"""A network's factors as inputs and workings. They are numbered from 1, in the order of `network.factors`."""

from collections.abc import Iterable, Sequence

from ..inference.arithmetic import log
from ..model.errors import Refusal
from ..model.network import Network, joint_states
from ..model.wording import counted, listed, quoted
from .equations import WITH_NUMBERS
from .latex import marked, text
from .sheet import Block, Equation, Input, Row, Table, Working, numbers
from .symbols import factor_symbol, symbols

MOST_NAMED = 12


def factor_input(network: Network, number: int) -> Input:
    """Its `logs` are flat over the factor's own scope, last variable fastest."""
    scope, values = network.factors[number - 1]
    every = network.compiled(symbols)
    symbol = _written(network, scope, [every[x].variable for x in scope])
    titles = listed(network.titles(scope), most=4)
    source = f"{network.variables[scope[-1]].title}'s table" if network.directed else f"the factor on {titles}"
    return Input(f"factor:{number}", "table", symbol, source, log(values), [network.names[x] for x in scope])


def factor_working(network: Network, number: int | str, start: int = 0) -> Working:
    """Where following inputs back ends: a table that was given. The number may be as a subject spells it."""
    number = _find_factor(network, str(number))
    scope, values = network.factors[number - 1]
    titles = network.titles(scope)
    if network.directed:
        name, title = "Table", f"Table of {titles[-1]}"
        what = f"the probability of each state of {titles[-1]}" + ", given its parents" * (len(scope) > 1)
    else:
        name, title = "Factor", f"Factor on {listed(titles, most=4)}"
        what = f"a weight for each {'joint ' * (len(scope) > 1)}state. Weights need not sum to 1, as only ratios count"
    working = Working(
        subject=f"factor:{number}",
        kind="table",
        name=name,
        title=title,
        meaning=f"This was given, not computed: {what}.",
        legend=legend(network, scope),
        start=start,
        entries=len(values),
    )
    working.tables.append(factor_table(network, number, working.page))
    rows = working.tables[0].rows
    lefts = [marked("table", None, _written(network, scope, map(text, row.states))) for row in rows]
    equations = [
        Equation(left, row.cells[0], row.cells[0], rows=[row.index], entry=row.index)
        for left, row in zip(lefts, rows, strict=True)
    ]
    working.blocks.append(Block(WITH_NUMBERS, equations))
    return working


def factor_table(network: Network, number: int, rows: Iterable[int]) -> Table:
    scope, values = network.factors[number - 1]
    titles = network.titles(scope)
    shown = [Row(row, states_of(network, scope, row), numbers([values[row]])) for row in rows]
    kind, column = ("Table", "P") if network.directed else ("Factor", "Weight")
    return Table(f"{kind} on {listed(titles, most=4)}", titles, [column], shown, len(values))


def legend(network: Network, scope: Sequence[int]) -> dict[str, str]:
    every = network.compiled(symbols)
    titles = {every[x].variable: network.variables[x].title for x in scope[:MOST_NAMED]}
    return {symbol: title for symbol, title in titles.items() if symbol != title}


def states_of(network: Network, scope: Sequence[int], entry: int) -> list[str]:
    return joint_states([network.variables[x].states for x in scope], entry)


def _find_factor(network: Network, which: str) -> int:
    count = len(network.factors)
    if not (which.isdecimal() and len(which) < 12 and 1 <= int(which) <= count):
        raise Refusal(f"There is no factor {quoted(which)}: the network has {counted(count, 'factor')}.")
    return int(which)


def _written(network: Network, scope: Sequence[int], arguments: Iterable[str]) -> str:
    """P(c | a, b), or ψ_AB(a, b)."""
    *given, last = arguments
    if network.directed:
        return rf"P({last} \mid {', '.join(given)})" if given else f"P({last})"
    return f"{factor_symbol(network, scope)}({', '.join([*given, last])})"
