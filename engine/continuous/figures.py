"""Pieces shared by the workings of the Gaussian process labs."""

from collections.abc import Callable, Iterable, Sequence

from ..model.network import Array
from ..working.latex import figure
from ..working.terms import Number, Term, apply, long_sum
from .kernel import Hyper

SHOWN = 8
"""How many points, or experts, a working writes out."""

HALF = Number(0.5)


def short_sum(term: Callable[[int], Term], values: Array, order: Sequence[int] | None = None) -> Term:
    """Σ term(i), whose values are given. One number stands for all after the first few in `order`."""
    order = range(len(values)) if order is None else order
    return long_sum(values, term, sorted(order if len(order) <= SHOWN + 1 else order[:SHOWN]))


def squared(term: Term) -> Term:
    return apply("power", [term, Number(2)])


def short(value: float, figures: int = 3) -> str:
    """A number in a sentence."""
    return figure(value, figures).replace("-", "−")


def place(point: Iterable[float]) -> str:
    return ", ".join(short(coordinate, 6) for coordinate in point)


def described(hyper: Hyper) -> str:
    return "ℓ = {}, σf² = {} and σn² = {}".format(*map(short, hyper.values))
