"""A network's factors as inputs and workings. They are numbered from 1, in the order of `network.factors`."""

from collections.abc import Iterable

from ..inference.arithmetic import log
from ..model.network import Network
from ..model.wording import listed
from .equations import WITH_NUMBERS
from .latex import marked
from .notation import factor_tex, legend, spelled, states_of
from .sheet import Block, Equation, Input, Row, Table, Working, numbers
from .subjects import find_number
from .symbols import symbols


def factor_input(network: Network, number: int) -> Input:
    """Its `logs` are flat over the factor's own scope, last variable fastest."""
    scope, values = network.factors[number - 1]
    every = network.compiled(symbols)
    symbol = factor_tex(network, scope, [every[x].variable for x in scope])
    titles = listed(network.titles(scope), most=4)
    source = f"{network.variables[scope[-1]].title}'s table" if network.directed else f"the factor on {titles}"
    return Input(f"factor:{number}", "table", symbol, source, log(values), [network.names[x] for x in scope])


def factor_working(network: Network, which: str, start: int = 0) -> Working:
    """Where following inputs back ends: a table that was given."""
    number = find_number("factor", which, range(1, len(network.factors) + 1))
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
    lefts = [marked("table", None, factor_tex(network, scope, spelled(network, scope, row.index))) for row in rows]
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
