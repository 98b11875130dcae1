"""Exercises on Pearl's algorithm, from one arc to a polytree."""

from collections.abc import Sequence
from functools import partial
from random import Random

from .drawing import Shape, draw_network, given, link_matrices
from .exercise import Exercise, Generator, Part
from .pearl_parts import PearlParts


def _situation(random: Random, shape: Shape, observed: str) -> PearlParts:
    network = draw_network(random, shape)
    return PearlParts(network, {name: random.choice(network[name].states) for name in observed})


def _exercise(ask: PearlParts, parts: Sequence[Part]) -> Exercise:
    return Exercise(
        statement=f"The evidence is ${given(ask.findings)}$. Each column of a table is a distribution, given the "
        "parents' states at its head. A message's subscript is the child on its arc.",
        network=ask.network,
        observed=list(ask.findings),
        tables=link_matrices(ask.network),
        parts=parts,
    )


def _bayes(random: Random) -> Exercise:
    ask = _situation(random, {"A": ("", 0, 0), "B": ("A", 0, 1)}, "B")
    return _exercise(ask, [ask.lambda_message("B", "A"), ask.belief("A")])


def _pi(random: Random) -> Exercise:
    shape = {"A": ("", 0, 0), "B": ("A", 0, 1), "C": ("", 1.4, 1), "D": ("BC", 0.7, 2), "E": ("D", 1.8, 2)}
    ask = _situation(random, shape, random.choice("AC"))
    return _exercise(ask, [*[ask.pi("B")] * ("C" in ask.findings), ask.pi("D"), ask.pi("E")])


def _lambda(random: Random) -> Exercise:
    shape = {"A": ("", 0, 0), "B": ("", 1.2, 0), "C": ("AB", 0.6, 1), "D": ("C", 0, 2), "E": ("C", 1.2, 2)}
    ask = _situation(random, shape, "DE")
    up = [ask.lambda_message("D", "C"), ask.lambda_message("E", "C"), ask.lambda_("C")]
    return _exercise(ask, [*up, ask.lambda_message("C", random.choice("AB"))])


def _posterior(random: Random) -> Exercise:
    shape = {"A": ("", 0.6, 0), "B": ("A", 0, 1), "C": ("", 1.8, 0), "D": ("AC", 1.2, 1), "E": ("D", 1.2, 2)}
    ask = _situation(random, shape, "BE")
    down = [ask.lambda_message("B", "A"), ask.pi_message("A", "D"), ask.pi("D")]
    return _exercise(ask, [*down, ask.lambda_message("E", "D"), ask.belief("D")])


_kind = partial(Generator, topic="Pearl's algorithm")

GENERATORS = [
    _kind(kind="bayes", title="Bayes' rule", summary="One arc and one finding.", draw=_bayes),
    _kind(kind="pi", title="π evidence", summary="Carry causal support down through two parents.", draw=_pi),
    _kind(kind="lambda", title="λ evidence", summary="Carry two findings up past another parent.", draw=_lambda),
    _kind(kind="posterior", title="Posteriors", summary="Combine π and λ on a polytree.", draw=_posterior),
]
