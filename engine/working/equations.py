"""Equations that many rules share: one per entry, a product of inputs, normalising, and a variable's table."""

from collections.abc import Callable, Sequence

import numpy as np

from ..inference.arithmetic import log_sum
from ..inference.trace import Trace
from ..model.errors import Refusal
from ..model.network import Array, Network, joint_states
from ..model.wording import quoted
from .latex import marked, text
from .sheet import PAGE, Block, Equation, Row, Table, Working, numbers
from .terms import Number, Term, apply, fold, from_log

WITH_NUMBERS = "With the numbers"


def worked(left: str, term: Term, value: float) -> Equation:
    return Equation(left, term, Number(float(value)))


def needs_normalising(logs: Array) -> bool:
    return bool(abs(log_sum(logs)) > 1e-12)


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


def conditional_table(network: Network, x: int, rows: Sequence[int], start: int = 0) -> Table:
    """These rows of P(x | parents), with a page of columns from `start`."""
    variable, parents = network.variables[x], network.parents[x]
    states = [network.variables[u].states for u in parents]
    given = f" | {', '.join(network.titles(parents))}" if parents else ""
    shown = [Row(row, joint_states(states, row), numbers(variable.table[row, start:][:PAGE])) for row in rows]
    title = f"P({variable.title}{given})"
    return Table(title, network.titles(parents), variable.states[start:][:PAGE], shown, len(variable.table))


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
