"""Answers by brute-force enumeration, straight from network JSON. Nothing here uses the engine.

With `number=Decimal` the arithmetic is slow but cannot underflow.
"""

from itertools import product

import numpy as np


def joint(network, evidence=None, number=float):
    """P(x) Π finding(x) for every assignment x, with an axis per variable in the network's order."""
    names = [variable["name"] for variable in network["variables"]]
    sizes = {variable["name"]: len(variable["states"]) for variable in network["variables"]}
    grid = dict(zip(names, np.indices(list(sizes.values()), sparse=True), strict=True))
    total = number(1)
    for variable in network["variables"]:
        row, state = 0, grid[variable["name"]]
        for parent in variable.get("parents", []):
            row = row * sizes[parent] + grid[parent]
        table = np.array([[number(entry) for entry in entries] for entries in variable["table"]])
        total = total * table[row, state] * finding(variable, evidence or {}, number)[state]
    return total


def finding(variable, evidence, number=float):
    """A likelihood as given, the indicator of an observed state, or all ones."""
    given = evidence.get(variable["name"], [1] * len(variable["states"]))
    if isinstance(given, str):
        given = [int(state == given) for state in variable["states"]]
    return np.array([number(entry) for entry in given])


def probability(network, evidence, number=float):
    """P(evidence)."""
    return joint(network, evidence, number).sum()


def marginal(network, table, scope):
    """A joint table summed down to these variables, with their axes in this order."""
    names = [variable["name"] for variable in network["variables"]]
    kept = np.moveaxis(table, [names.index(name) for name in scope], range(len(scope)))
    return kept.reshape(*kept.shape[: len(scope)], -1).sum(axis=-1)


def beliefs(network, evidence, number=float):
    """P(x | evidence) by variable and state."""
    table, found = joint(network, evidence, number), {}
    for variable in network["variables"]:
        weights = marginal(network, table, [variable["name"]])
        found[variable["name"]] = dict(zip(variable["states"], map(float, weights / weights.sum()), strict=True))
    return found


def rows(network, name):
    """A variable's table as pairs: each parent's state by number, and the row for them."""
    variables = {variable["name"]: variable for variable in network["variables"]}
    parents = variables[name].get("parents", [])
    combinations = product(*(range(len(variables[parent]["states"])) for parent in parents))
    given = [dict(zip(parents, states, strict=True)) for states in combinations]
    return list(zip(given, variables[name]["table"], strict=True))


def flat(beliefs):
    """Beliefs by (variable, state), a shape that `pytest.approx` can compare."""
    return {(name, state): value for name, belief in beliefs.items() for state, value in belief.items()}
