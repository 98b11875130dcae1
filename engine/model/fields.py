"""Turn a declared Markov random field into a network, or say what is wrong with it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .errors import InvalidNetwork, LimitExceeded
from .limits import DEFAULT_LIMITS, Limits
from .network import Array, Factor, Network, Variable
from .validation import Declaration, as_float, check_names, is_number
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
    checked = [_factor(number, *factor, sizes, index, limits) for number, factor in enumerate(factors, 1)]
    variables = [
        Variable(each.name, tuple(each.states), (), np.empty((0, len(each.states))), each.label, each.position)
        for each in declared
    ]
    return Network(variables, name=name, factors=checked)


def _factor(
    number: int,
    scope: Sequence[str],
    values: Sequence[Any],
    sizes: Sequence[int],
    index: Mapping[str, int],
    limits: Limits,
) -> Factor:
    def place() -> str:
        return f"Factor {number}, on {listed(scope) or 'no variable'},"

    for name in scope:
        if name not in index:
            raise InvalidNetwork(f"{place()} has an unknown variable {quoted(name)}.{suggestion(name, index)}")
    if not scope or len(set(scope)) < len(scope):
        raise InvalidNetwork(f"{place()} must name each of one or more variables once.", scope)
    variables = tuple(map(index.__getitem__, scope))
    size = math.prod(map(sizes.__getitem__, variables))
    if size > limits.entries:
        raise LimitExceeded(f"{place()} needs more than {limits.entries:,} entries, which is the limit.", scope)
    if len(values) != size:
        raise InvalidNetwork(
            f"{place()} has {counted(len(values), 'value')} but needs {size:,}, one per joint state.", scope
        )
    floats = (
        values if set(map(type, values)) == {float} else [as_float(v) if is_number(v) else math.nan for v in values]
    )
    table: Array = np.array(floats)
    if math.isnan(sum(floats)) or not 0 <= min(floats) <= max(floats) < math.inf:
        entry = int(np.argmin(np.isfinite(table) & (table >= 0)))
        problem = (
            f"holds {quoted(values[entry])} as value {entry + 1}, but values must be finite numbers, not negative."
        )
        raise InvalidNetwork(f"{place()} {problem}", scope)
    if not any(floats):
        raise InvalidNetwork(f"{place()} is all zeros, which rules out every state.", scope)
    table.setflags(write=False)
    return Factor(variables, table)
