"""Functions to minimise, with where the search starts and what the model assumes about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..inference.sampling import generator
from ..model.network import Array
from .gp import GaussianProcess
from .kernel import Hyper

CANDIDATES = np.arange(201) / 20


@dataclass(frozen=True)
class Objective:
    """`f` is searched among the `candidates`, after an evaluation at each of `start`."""

    f: Callable[[Array], Array]
    start: Sequence[float]
    lengthscale: float = 1.0
    signal_variance: float = 1.0
    candidates: Array = field(default_factory=CANDIDATES.copy)


def _dip(x: Array, centre: float, width: float) -> Array:
    return np.exp(-(((x - centre) / width) ** 2) / 2)


def valleys(_: int) -> Objective:
    """The search starts on the long slope into the shallower of two valleys."""
    return Objective(lambda x: 0.8 - 1.6 * _dip(x, 3.2, 1.4) - 2.6 * _dip(x, 8, 0.8), start=[0.3, 1.0])


def ripples(_: int) -> Objective:
    """Several minima of nearly one depth."""
    return Objective(lambda x: 0.8 * np.sin(3 * x) + 0.04 * (x - 6) ** 2 - 0.4, start=[1.0, 4.5, 9.0], lengthscale=0.6)


def mystery(seed: int) -> Objective:
    """A draw from the model's own prior, which nobody has seen."""
    own = int(generator(seed).integers(2**32))
    values = GaussianProcess([], [], Hyper(0.7, 1, 0)).sample(CANDIDATES, 1, own)[0]
    return Objective(lambda x: np.interp(x, CANDIDATES, values), start=[2.5, 7.5], lengthscale=0.7)


OBJECTIVES = {"valleys": valleys, "ripples": ripples, "mystery": mystery}
