"""The arithmetic of Pearl's messages and of each variable's π, λ and belief. What they mean is the caller's to say."""

from collections.abc import Sequence

from ..inference.arithmetic import log_sum
from . import pearl_sums
from .pearl_notation import Notation
from .pearl_writer import Writer
from .sheet import Working


def _start(notation: Notation, topic: str, x: int, head: str, name: str, meaning: str) -> Writer:
    variable = notation.network.variables[x]
    title = f"{name} {'in' if topic == 'belief' else 'for'} {variable.title}"
    working = Working(subject=f"{topic}:{variable.name}", kind=topic, name=name, title=title, meaning=meaning)
    working.legend = notation.legend([x])
    return Writer(notation, x, head, working)


def message(notation: Notation, step: int, meaning: str) -> Working:
    trace, is_pi = notation.trace, notation.trace.is_pi(step)
    sender, receiver, _ = trace.ends(step)
    name, ends = f"{'π' if is_pi else 'λ'} message", notation.network.titles([sender, receiver])
    working = Working(
        subject=f"step:{step}",
        kind=trace.route(step).kind,
        name=name,
        title=f"{name} from {ends[0]} to {ends[1]}",
        meaning=meaning,
    )
    steps = [each for each in trace.inputs(step) if trace.is_pi(each) != is_pi]
    working.legend = notation.legend([sender, receiver, *(trace.ends(each)[0] for each in steps)])
    writer = Writer(notation, notation.about(step), notation.head(step), working)
    return (_pi_message if is_pi else pearl_sums.lambda_message)(writer, step, steps)


def _pi_message(writer: Writer, step: int, lambdas: Sequence[int]) -> Working:
    """π_Y(x) = α π(x) finding(x) Π λ from the other children; for an observed X, just its finding."""
    notation, x, evidence = writer.notation, writer.x, writer.notation.trace.evidence
    if x not in evidence.observed:
        writer.working.cite(notation.pi(x))
    if x in evidence.findings:
        writer.working.cite(notation.finding(x))
    for each in lambdas:
        writer.working.cite(notation.message(each))
    return writer.product(notation.trace.log_message(step), alpha=len(writer.working.inputs) > 1)


def pi(notation: Notation, x: int, meaning: str) -> Working:
    writer = _start(notation, "pi", x, r"\pi", "Causal support π", meaning)
    writer.working.legend = notation.legend([x, *notation.network.parents[x]])
    return pearl_sums.pi(writer)


def lambda_(notation: Notation, x: int, meaning: str) -> Working:
    """λ(x) = finding(x) Π λ_Y(x)"""
    trace = notation.trace
    writer = _start(notation, "lambda", x, r"\lambda", "Diagnostic support λ", meaning)
    if x in trace.evidence.findings:
        writer.working.cite(notation.finding(x))
    if x not in trace.evidence.observed:
        writer.working.legend = notation.legend([x, *notation.network.children[x]])
        for step in trace.heard_by(x, trace.arcs.out[x]):
            writer.working.cite(notation.message(step))
    return writer.product(notation.shown(trace.log_lambda(x)), alpha=notation.style.figures == "normalised")


def belief(notation: Notation, x: int, meaning: str) -> Working:
    """BEL(x) = α λ(x) π(x)"""
    trace = notation.trace
    writer = _start(notation, "belief", x, r"\mathrm{BEL}", "Belief", meaning)
    writer.working.cite(notation.lambda_(x))
    writer.working.cite(notation.pi(x))
    logs = trace.log_lambda(x) + trace.log_pi(x)
    return writer.product(logs - log_sum(logs), alpha=True)
