"""The working of Pearl's messages, of each variable's π, λ and belief, and of its finding."""

from dataclasses import replace

from ..inference.pearl_trace import PearlTrace
from . import pearl_meanings as meanings
from . import pearl_vectors as vectors
from .equations import finding_working
from .pearl_evidence import evidence_working
from .pearl_notation import Notation
from .pearl_sources import halves, members
from .sheet import Style, Working
from .subjects import answer, find_step


def explain_pearl(trace: PearlTrace, subject: str, style: Style) -> Working:
    notation, find = Notation(trace, style), trace.network.find
    return answer(
        subject,
        {
            "step": lambda which: _message(trace, notation, find_step(trace, which)),
            "belief": lambda name: _belief(trace, notation, find(name)),
            "pi": lambda name: _pi(trace, notation, find(name)),
            "lambda": lambda name: _lambda(trace, notation, find(name)),
            "finding": lambda name: finding_working(trace, find(name), style.start),
            "evidence": lambda _: evidence_working(trace, notation),
        },
    )


def _message(trace: PearlTrace, notation: Notation, step: int) -> Working:
    meaning = meanings.pi_message if trace.is_pi(step) else meanings.lambda_message
    return vectors.message(notation, step, meaning(trace, step))


def _pi(trace: PearlTrace, notation: Notation, x: int) -> Working:
    return replace(vectors.pi(notation, x, meanings.pi(trace, x)), shade=_shade(trace, x, "pi"))


def _lambda(trace: PearlTrace, notation: Notation, x: int) -> Working:
    return replace(vectors.lambda_(notation, x, meanings.lambda_(trace, x)), shade=_shade(trace, x, "lambda"))


def _belief(trace: PearlTrace, notation: Notation, x: int) -> Working:
    """On a tree, BEL(x) = α λ(x) π(x) is Bayes' rule."""
    working, state = vectors.belief(notation, x, meanings.belief(trace, x)), notation.lower(x)
    likelihood, prior = working.mark(0, rf"P(E^- \mid {state})"), working.mark(1, rf"P({state} \mid E^+)")
    working.rules.insert(0, rf"P({state} \mid E^+, E^-) \propto {likelihood}\, {prior}")
    return replace(working, shade=_shade(trace, x, "pi", "lambda"))


def _shade(trace: PearlTrace, x: int, *kinds: str) -> dict[str, list[str]]:
    names, sides = trace.network.names, dict(zip(("pi", "lambda"), halves(trace, x), strict=True))
    return {kind: [names[u] for u in members(sides[kind])] for kind in kinds}
