"""The working of Pearl's messages, of each variable's π, λ and belief, and of its finding."""

from collections.abc import Sequence

from ..inference.arithmetic import log_sum
from ..inference.pearl_trace import PearlTrace
from . import pearl_meanings as meanings
from . import pearl_sums
from .equations import finding_working
from .pearl_evidence import evidence_working
from .pearl_notation import Notation
from .pearl_sources import from_children, halves
from .pearl_writer import Writer
from .sheet import Style, Working
from .subjects import answer, find_step


def explain_pearl(trace: PearlTrace, subject: str, style: Style) -> Working:
    notation, find = Notation(trace, style), trace.network.find
    return answer(
        subject,
        {
            "step": lambda which: _message(notation, find_step(trace, which)),
            "belief": lambda name: _belief(notation, find(name)),
            "pi": lambda name: _pi(notation, find(name)),
            "lambda": lambda name: _lambda(notation, find(name)),
            "finding": lambda name: finding_working(trace, find(name), style.start),
            "evidence": lambda _: evidence_working(notation),
        },
    )


def _start(notation: Notation, topic: str, x: int, head: str, name: str, meaning: str) -> Writer:
    variable = notation.network.variables[x]
    title = f"{name} {'in' if topic == 'belief' else 'for'} {variable.title}"
    working = Working(subject=f"{topic}:{variable.name}", kind=topic, name=name, title=title, meaning=meaning)
    working.legend = notation.legend([x])
    return Writer(notation, x, head, working)


def _message(notation: Notation, step: int) -> Working:
    trace, is_pi = notation.trace, notation.trace.is_pi(step)
    sender, receiver, _ = trace.ends(step)
    name, ends = f"{'π' if is_pi else 'λ'} message", notation.network.titles([sender, receiver])
    working = Working(
        subject=f"step:{step}",
        kind=trace.route(step).kind,
        name=name,
        title=f"{name} from {ends[0]} to {ends[1]}",
        meaning=(meanings.pi_message if is_pi else meanings.lambda_message)(trace, step),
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


def _pi(notation: Notation, x: int) -> Working:
    writer = _start(notation, "pi", x, r"\pi", "Causal support π", meanings.pi(notation.trace, x))
    writer.working.legend = notation.legend([x, *notation.network.parents[x]])
    writer.working.shade = _shade(notation.trace, x, "pi")
    return pearl_sums.pi(writer)


def _lambda(notation: Notation, x: int) -> Working:
    """λ(x) = finding(x) Π λ_Y(x)"""
    trace = notation.trace
    writer = _start(notation, "lambda", x, r"\lambda", "Diagnostic support λ", meanings.lambda_(trace, x))
    writer.working.shade = _shade(trace, x, "lambda")
    if x in trace.evidence.findings:
        writer.working.cite(notation.finding(x))
    if x not in trace.evidence.observed:
        writer.working.legend = notation.legend([x, *notation.network.children[x]])
        for step in from_children(trace, x):
            writer.working.cite(notation.message(step))
    return writer.product(notation.shown(trace.log_lambda(x)), alpha=notation.style.figures == "normalised")


def _belief(notation: Notation, x: int) -> Working:
    """BEL(x) = α λ(x) π(x)"""
    trace = notation.trace
    writer = _start(notation, "belief", x, r"\mathrm{BEL}", "Belief", meanings.belief(trace, x))
    working, state = writer.working, notation.lower(x)
    working.shade = _shade(trace, x, "pi", "lambda")
    lambda_, pi = working.cite(notation.lambda_(x)), working.cite(notation.pi(x))
    likelihood, prior = working.mark(lambda_, rf"P(E^- \mid {state})"), working.mark(pi, rf"P({state} \mid E^+)")
    working.rules.append(rf"P({state} \mid E^+, E^-) \propto {likelihood}\, {prior}")
    logs = trace.log_lambda(x) + trace.log_pi(x)
    return writer.product(logs - log_sum(logs), alpha=True)


def _shade(trace: PearlTrace, x: int, *kinds: str) -> dict[str, list[str]]:
    sides = dict(zip(("pi", "lambda"), halves(trace, x), strict=True))
    return {kind: [trace.network.names[u] for u in sides[kind]] for kind in kinds}
