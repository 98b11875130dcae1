"""The working of one forward sample's weight, which under rejection is 1 or 0."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..inference.arithmetic import log, log_sum
from ..inference.factors import entry_at
from ..inference.forward import pass_rates
from ..inference.sampling_trace import SamplingTrace
from ..model.network import Array, Network
from ..model.wording import listed
from .equations import WITH_NUMBERS, conditional_table, finding_input
from .latex import figure
from .sheet import Block, Equation, Working
from .symbols import symbols
from .terms import Number, Term, apply, fold, from_log, written_out

MOST_TABLES = 6


def weight_working(trace: SamplingTrace, sample: int) -> Working:
    """w = Π Σ_x P(x | u) finding(x), over the findings. For rejection each gives 1 or 0 instead."""
    network, verdict, weighing = trace.network, trace.verdicts[sample], trace.algorithm == "likelihood"
    found = [x for x in verdict.states if x in trace.evidence.findings]
    working = Working(
        subject=f"weight:{sample}",
        kind="finding",
        name="Weight",
        title=f"Weight of sample {sample}",
        meaning="The findings were imposed on this sample, not drawn. Its weight makes up for that: it is how likely "
        "they are, given the states drawn for their parents."
        if weighing
        else "A sample counts once if it passes every finding, and not at all if it fails one.",
        rules=[r"w = \prod_{E} P(e \mid \text{parents of } E)" if weighing else r"w = \prod_{E} [\text{passes } E]"],
    )
    logs = np.array(
        [
            log_sum(_weighed(trace, x, verdict.states)) if weighing else log(np.array(float(x != verdict.failed)))
            for x in found
        ]
    )
    terms = {}
    for i in written_out(range(len(found))):
        x = found[i]
        cited = cite_finding(trace, working, x)
        terms[i] = _weight_term(trace, working, cited, x, verdict.states) if weighing else from_log(logs[i])
        if weighing and i < MOST_TABLES:
            working.tables.append(conditional_table(network, x, [parents_row(network, x, verdict.states)]))
    product = fold("product", range(len(found)), terms.__getitem__, logs)
    working.blocks.append(Block(WITH_NUMBERS, [Equation("w", product, from_log(verdict.log_weight), entry=0)]))
    if not weighing:
        working.remarks += [fate_at(trace, sample, x) for x in found[-MOST_TABLES:]]
    elif any(x not in trace.evidence.observed for x in found):
        working.remarks.append("A likelihood gives the sum over its states of the table's entry times the likelihood.")
    return working


def fate_at(trace: SamplingTrace, sample: int, x: int) -> str:
    """How a sample fared against one finding, under rejection."""
    states, _, failed, tests = trace.verdicts[sample]
    drawn, finding = told(trace.network, states, [x]), trace.evidence.describe(trace.network, x)
    if x not in tests:
        return f"It drew {drawn}, which {f'contradicts the finding {finding}' if x == failed else 'is as observed'}."
    rate, random = figure(pass_rates(trace.evidence, x)[states[x]]), figure(tests[x])
    fate = "is not below that" if x == failed else "is below that"
    return f"With {drawn}, {finding} keeps a sample with probability {rate}, and the random number {random} {fate}."


def told(network: Network, states: Mapping[int, int], variables: Sequence[int]) -> str:
    """'A = yes and B = no'."""
    return listed(
        [f"{network.variables[x].title} = {network.variables[x].states[states[x]]}" for x in variables], most=5
    )


def cite_finding(trace: SamplingTrace, working: Working, x: int) -> int:
    return working.cite(finding_input(trace, x, rf"\mathrm{{finding}}({trace.network.compiled(symbols)[x].state})"))


def parents_row(network: Network, x: int, states: Mapping[int, int]) -> int:
    return entry_at(network.sizes, network.parents[x], {u: states[u] for u in network.parents[x]})


def _weighed(trace: SamplingTrace, x: int, states: Mapping[int, int]) -> Array:
    """ln P(x | u) finding(x)"""
    row = trace.network.variables[x].table[parents_row(trace.network, x, states)]
    return log(row) + log(trace.evidence.findings[x])


def _weight_term(trace: SamplingTrace, working: Working, cited: int, x: int, states: Mapping[int, int]) -> Term:
    row = trace.network.variables[x].table[parents_row(trace.network, x, states)]
    if x in trace.evidence.observed:
        return Number(float(row[states[x]]))

    def term(state: int) -> Term:
        return apply("product", [Number(float(row[state])), working.number(cited, state)])

    return fold("sum", range(len(row)), term, _weighed(trace, x, states))
