"""Equations that many rules share: one per entry, a product of inputs, normalising, and a variable's table."""

from collections.abc import Callable, Sequence

import numpy as np

from ..inference.arithmetic import log, log_sum
from ..inference.trace import Trace
from ..model.errors import Refusal
from ..model.network import Array, Network
from ..model.wording import quoted
from .latex import marked, text
from .notation import probability_title, states_of
from .sheet import PAGE, Block, Equation, Input, Row, Table, Working, numbers
from .terms import Number, Term, apply, fold, from_log

WITH_NUMBERS = "With the numbers"


def worked(left: str, term: Term, value: float) -> Equation:
    return Equation(left, term, Number(float(value)))


def needs_normalising(logs: Array) -> bool:
    return bool(abs(log_sum(logs)) > 1e-12)


def product_of(values: Array) -> Term:
    return fold("product", range(len(values)), lambda i: Number(float(values[i])), log(values))


def product_of_inputs(working: Working, entry: int) -> Term:
    """One entry of every input, multiplied."""
    logs = np.array([source.logs[entry] for source in working.inputs])
    return fold("product", range(len(logs)), lambda index: working.number(index, entry), logs)


def normalising(working: Working, left: Callable[[int], str], logs: Array, values: Array) -> Block:
    """α makes figures that sum to something else sum to 1. `logs` are ln of those, and `values` ln of the result."""
    total = from_log(float(log_sum(logs)))
    equations = [Equation(r"1/\alpha", fold("sum", range(len(logs)), lambda i: from_log(logs[i]), logs), total)]
    for entry in working.page:
        quotient = apply("quotient", [from_log(logs[entry]), total])
        equations.append(Equation(left(entry), quotient, from_log(values[entry]), entry=entry))
    return Block("Normalised", equations)


def open_belief(network: Network, x: int, meaning: str, start: int, when: str = "") -> Working:
    """The working of a variable's belief, with its arithmetic still to add."""
    variable = network.variables[x]
    return Working(
        subject=f"belief:{variable.name}",
        kind="belief",
        name="Belief",
        title=f"Belief in {variable.title}{when}",
        meaning=meaning,
        start=start,
        entries=len(variable.states),
    )


def conditional_table(network: Network, x: int, rows: Sequence[int], start: int = 0) -> Table:
    """These rows of P(x | parents), with a page of columns from `start`."""
    variable, parents = network.variables[x], network.parents[x]

    shown = [Row(row, states_of(network, parents, row), numbers(variable.table[row, start:][:PAGE])) for row in rows]
    title = probability_title(variable.title, network.titles(parents))
    return Table(title, network.titles(parents), variable.states[start:][:PAGE], shown, len(variable.table))


def finding_input(trace: Trace, x: int, symbol: str) -> Input:
    name, source = trace.network.names[x], trace.evidence.describe(trace.network, x)
    return Input(f"finding:{name}", "finding", symbol, source, log(trace.evidence.findings[x]), [name])


def finding_working(trace: Trace, x: int, start: int) -> Working:
    """Where following inputs back ends: evidence that was given."""
    variable, evidence = trace.network.variables[x], trace.evidence
    if x not in evidence.findings:
        raise Refusal(f"There is no finding on {quoted(variable.name)}.", [variable.name])
    given = evidence.describe(trace.network, x) if x in evidence.observed else "a likelihood for each state"
    working = Working(
        subject=f"finding:{variable.name}",
        kind="finding",
        name="Finding",
        title=f"Finding on {variable.title}",
        meaning=f"This was given, not computed: {given}.",
        start=start,
        entries=len(variable.states),
    )
    values = numbers(evidence.findings[x])
    lefts = {i: marked("finding", None, rf"\mathrm{{finding}}({text(variable.states[i])})") for i in working.page}
    working.blocks.append(Block(WITH_NUMBERS, [Equation(lefts[i], values[i], values[i], entry=i) for i in lefts]))
    return working
