"""Turn a declared Markov random field into a network, or say what is wrong with it."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from .entries import Pieces, as_floats, first
from .errors import InvalidNetwork, LimitExceeded, Refusal
from .limits import DEFAULT_LIMITS, Limits
from .network import Array, Factor, Network, Variable
from .validation import Declaration, check_names
from .wording import counted, listed, quoted, suggestion

DeclaredFactor = tuple[Sequence[str], Sequence[Any]]
"""A scope by name, and its values, last variable fastest."""


def build_field(
    declared: Sequence[Declaration],
    factors: Sequence[DeclaredFactor],
    *,
    name: str = "",
    limits: Limits = DEFAULT_LIMITS,
) -> Network:
    check_names(declared, limits)
    index, sizes = {each.name: x for x, each in enumerate(declared)}, [len(each.states) for each in declared]
    scopes = _scopes(factors, index)
    _check_sizes(factors, [math.prod(map(sizes.__getitem__, scope)) for scope in scopes], limits)
    no_rows = {size: np.empty((0, size)) for size in set(sizes)}
    variables = [
        Variable(each.name, tuple(each.states), (), no_rows[len(each.states)], each.label, each.position)
        for each in declared
    ]
    return Network(variables, name=name, factors=list(map(Factor._make, zip(scopes, _values(factors), strict=True))))


def _scopes(factors: Sequence[DeclaredFactor], index: Mapping[str, int]) -> list[tuple[int, ...]]:
    scopes = []
    for k, (scope, _) in enumerate(factors):
        try:
            scopes.append(tuple(map(index.__getitem__, scope)))
        except KeyError as error:
            (name,) = error.args
            problem = f"has an unknown variable {quoted(name)}.{suggestion(name, index)}"
            raise InvalidNetwork(f"{_place(k, scope)} {problem}") from None
        if not scope or len(set(scope)) < len(scope):
            raise _fault(factors, k, "must name each of one or more variables once.")
    return scopes


def _check_sizes(factors: Sequence[DeclaredFactor], sizes: Sequence[int], limits: Limits) -> None:
    for k, ((_, values), size) in enumerate(zip(factors, sizes, strict=True)):
        if size > limits.entries:
            raise _fault(factors, k, f"needs more than {limits.entries:,} entries, which is the limit.", LimitExceeded)
        if len(values) != size:
            raise _fault(factors, k, f"has {counted(len(values), 'value')} but needs {size:,}, one per joint state.")


def _values(factors: Sequence[DeclaredFactor]) -> list[Array]:
    given = [values for _, values in factors]
    values, pieces = as_floats(list(chain.from_iterable(given))), Pieces(list(map(len, given)))
    for k, entry in map(pieces.locate, first(~(np.isfinite(values) & (values >= 0)))):
        problem = f"holds {quoted(given[k][entry])} as value {entry + 1}"
        raise _fault(factors, k, f"{problem}, but values must be finite numbers, not negative.")
    for k in first(np.maximum.reduceat(values, pieces.starts) == 0):
        raise _fault(factors, k, "is all zeros, which rules out every state.")
    return pieces.split(values)


def _fault(factors: Sequence[DeclaredFactor], k: int, problem: str, kind: type[Refusal] = InvalidNetwork) -> Refusal:
    scope, _ = factors[k]
    return kind(f"{_place(k, scope)} {problem}", scope)


def _place(k: int, scope: Sequence[str]) -> str:
    return f"Factor {k + 1}, on {listed(scope) or 'no variable'},"
