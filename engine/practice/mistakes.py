"""The mistakes that many kinds of exercise share, and the arithmetic that gives them."""

from typing import Any

import numpy as np

from ..inference.arithmetic import FLOATS
from ..model.network import Array
from .exercise import Known, Mistake, Rule, value_of
from .numbers import close

TRANSPOSED = "transposed table"
UNNORMALISED = "no normalisation"
ECHOED = "message echoed to its sender"
FORGOTTEN_PARENT = "forgotten parent"
COLLIDER_AS_CHAIN = "collider treated as a chain"


def normalised(values: Array) -> Array:
    return FLOATS.normalised(values)[0]


def unnormalised(product: Rule) -> Mistake:
    """The right proportions at any scale, though they should sum to 1."""

    def matches(given: Any, known: Known) -> bool:
        return abs(sum(given) - 1) > 0.01 and close(
            given.tolist(), np.ravel(value_of(product, known)).tolist(), scaled=True
        )

    diagnosis = "The proportions are right, but these do not sum to 1. Divide each by their sum."
    return Mistake(UNNORMALISED, diagnosis, product, matches)
