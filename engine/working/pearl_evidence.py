"""The working of P(evidence) after a run of Pearl's algorithm."""

from collections.abc import Iterator

import numpy as np

from ..inference.arithmetic import log, log_sum
from ..inference.pearl_run import conclude
from ..inference.pearl_trace import PearlTrace
from .equations import WITH_NUMBERS, product_of_inputs
from .pearl_notation import Notation
from .pearl_sources import upstream
from .sheet import Block, Equation, Input, Working
from .terms import Number, from_log

LEFT = r"P(\text{evidence})"


def evidence_working(trace: PearlTrace, notation: Notation) -> Working:
    """Normalising divides probability out. Multiplying back all that was divided out gives P(evidence)."""
    working = Working(
        subject="evidence",
        kind="finding",
        name="Probability",
        title="Probability of the evidence",
        meaning="How likely all the findings are together. Each α divides a piece of it out, "
        "so multiplying back the 1/α of one belief, and of the π messages that led to it, restores the whole.",
    )
    for factor in _factors(trace, notation):
        working.cite(factor)
    if not working.inputs:
        working.meaning = "Nothing has been observed yet, and observing nothing is certain."
        working.blocks.append(Block(WITH_NUMBERS, [Equation(LEFT, Number(1), Number(1), entry=0)]))
        return working
    if len(trace.evidence.observed) < len(trace.evidence.findings):
        working.remarks.append("Likelihoods are used as given, so scaling one scales this number too.")
    if notation.style.figures == "normalised":
        working.remarks.append("This always uses the figures as by hand, because normalised λ's lose their scale.")
    working.rules.append(LEFT + r" = \prod 1/\alpha")
    value = from_log(conclude(trace.record)[1])
    working.blocks.append(Block(WITH_NUMBERS, [Equation(LEFT, product_of_inputs(working, 0), value, entry=0)]))
    return working


def _factors(trace: PearlTrace, notation: Notation) -> Iterator[Input]:
    """Observations cut the network into pieces. Each piece with a finding is collected at one of them."""
    network = trace.network
    collected: set[int] = set()
    for x in trace.evidence.findings:
        if x in collected:
            continue
        symbol, total = rf"1/\alpha_{{{notation.upper(x)}}}", log_sum(trace.log_lambda(x) + trace.log_pi(x))
        source = f"from the belief in {network.variables[x].title}"
        yield Input(f"belief:{network.names[x]}", "belief", symbol, source, np.array([total]))
        for step in upstream(trace, trace.heard_by(x, trace.listens[x])):
            sender, receiver, _ = trace.ends(step)
            if _is_cut(trace, step):
                continue
            collected.add(sender)
            if trace.is_pi(step) and abs(total := _divided_out(trace, step)) > 1e-13:
                symbol = rf"1/\alpha_{{{notation.upper(sender)} \to {notation.upper(receiver)}}}"
                source = "from the π message {} → {}".format(*network.titles([sender, receiver]))
                yield Input(f"step:{step}", "pi", symbol, source, np.array([total]))


def _divided_out(trace: PearlTrace, step: int) -> float:
    """ln 1/α of a π message, with the λ messages that went into it as they are by hand."""
    x, findings = trace.ends(step)[0], trace.evidence.findings
    factors = [trace.log_message(each) for each in trace.inputs(step) if not trace.is_pi(each)]
    factors += [log(findings[x])] if x in findings else []
    return float(log_sum(trace.log_pi(x) + sum(factors))) if factors else 0.0


def _is_cut(trace: PearlTrace, step: int) -> bool:
    return trace.is_pi(step) and trace.ends(step)[0] in trace.evidence.observed
