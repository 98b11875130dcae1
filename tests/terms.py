"""Evaluate the JSON of a working's terms in decimals, which cannot underflow. Nothing here uses the engine."""

import math
import operator
from decimal import Decimal
from functools import reduce

import numpy as np

TOLERANCE = Decimal("1e-9")


def _each(left, right):
    assert left.shape == right.shape
    return left * right


OPERATORS = {
    "sum": sum,
    "difference": lambda args: reduce(operator.sub, args),
    "negative": lambda args: -args[0],
    "power": lambda args: args[0] ** args[1],
    "exp": lambda args: args[0].exp(),
    "sqrt": lambda args: args[0].sqrt(),
    "ln": lambda args: args[0].ln(),
    "log2": lambda args: args[0].ln() / Decimal(2).ln(),
    "Phi": lambda args: Decimal(math.erfc(-float(args[0]) / math.sqrt(2)) / 2),
    "phi": lambda args: (-(args[0] ** 2) / 2).exp() / Decimal(math.tau).sqrt(),
    "product": lambda args: reduce(operator.mul, args, Decimal(1)),
    "quotient": lambda args: reduce(operator.truediv, args),
    "max": max,
    "row": lambda args: np.array([args]),
    "column": lambda args: np.array([args]).T,
    "matrix": np.vstack,
    "dot": lambda args: reduce(operator.matmul, args),
    "each": lambda args: reduce(_each, args),
    "outer": lambda args: reduce(np.kron, args),
}


def evaluate(term):
    """A Decimal, or a two-dimensional array of them: shapes must fit as they would on paper."""
    if term["op"] == "number":
        return Decimal(term["value"]).scaleb(term.get("exponent", 0))
    return OPERATORS[term["op"]]([evaluate(arg) for arg in term["args"]])


def entries(term):
    """What a term comes to, as a flat list."""
    return list(np.ravel(evaluate(term)))


def numbers(term):
    """Every number that a term is made of."""
    return [term] if term["op"] == "number" else [number for arg in term["args"] for number in numbers(arg)]


def equations(working):
    return [equation for block in working["blocks"] for equation in block["equations"]]


def close(found, expected):
    """Whether two lists agree entry by entry in relative terms, so that tiny figures count and zeros are exact."""
    pairs = [(Decimal(a), Decimal(b)) for a, b in zip(found, expected, strict=True)]
    return all(abs(a - b) <= TOLERANCE * max(abs(a), abs(b)) for a, b in pairs)


def check_equations(working):
    """Every equation's term evaluates to its value."""
    assert equations(working)
    for equation in equations(working):
        found, expected = entries(equation["term"]), entries(equation["value"])
        assert close(found, expected), f"{working['subject']}: {equation['tex']} comes to {found}"
