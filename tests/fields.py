"""Markov fields as JSON data, and their answers by enumeration. Nothing here uses the engine."""

import math
from random import Random

import numpy as np

from tests.oracles import finding, marginal


def field(sizes, factors, name="Test"):
    """`sizes` are numbers of states by name, and `factors` are pairs of a scope and its values."""
    return {
        "format": 1,
        "name": name,
        "variables": [{"name": each, "states": [f"s{i}" for i in range(size)]} for each, size in sizes.items()],
        "factors": [{"scope": list(scope), "values": list(values)} for scope, values in factors],
    }


def grid(rows, cols, seed=0, coupling=0.3):
    """Binary x1, x2, … numbered by rows. Each edge's four log weights are drawn between −coupling and coupling."""
    rng, names = Random(seed), {(r, c): f"x{r * cols + c + 1}" for r in range(rows) for c in range(cols)}
    factors = [([name], [rng.uniform(0.3, 1), rng.uniform(0.3, 1)]) for name in names.values()]
    factors += [
        ([name, names[beside]], [math.exp(coupling * rng.uniform(-1, 1)) for _ in range(4)])
        for (r, c), name in names.items()
        for beside in ((r, c + 1), (r + 1, c))
        if beside in names
    ]
    return field(dict.fromkeys(names.values(), 2), factors)


def random_field(seed, size=6, *, factors=8, states=(1, 2, 2, 2, 3, 3, 4), zeros=0.1, widths=(1, 2, 2, 2, 3)):
    """Factors on any variables, so most of these have loops, and some have a variable in no factor."""
    rng = Random(seed)
    scopes = [rng.sample(range(size), min(rng.choice(widths), size)) for _ in range(factors)]
    scopes += [rng.sample(scope, len(scope)) for scope in scopes if rng.random() < 0.2]
    return _with_random_values(rng, size, scopes, states, zeros)


def random_tree_field(seed, size=7, *, states=(1, 2, 2, 2, 3, 3, 4), zeros=0.1):
    """Each factor joins one or two new variables to an earlier one. Some unary and pair factors are repeated."""
    rng, scopes, x = Random(seed), [], 1
    while x < size:
        new = list(range(x, min(x + rng.choice((1, 1, 2)), size)))
        if rng.random() < 0.9:
            scopes.append([rng.randrange(x), *new])
        x += len(new)
    scopes += [[x] for x in range(size) if rng.random() < 0.6]
    scopes += [scope for scope in scopes if len(scope) < 3 and rng.random() < 0.3]
    return _with_random_values(rng, size, [rng.sample(scope, len(scope)) for scope in scopes], states, zeros)


def random_evidence(seed, field, *, observed=0.2, likelihoods=0.2):
    """Findings on about these shares of the variables, which allow one joint state of positive weight."""
    rng, table, evidence = Random(f"evidence {seed}"), joint(field), {}
    world = np.unravel_index(rng.choice(np.flatnonzero(table)), table.shape)
    for each, state in zip(field["variables"], world, strict=True):
        luck = rng.random()
        if luck < observed:
            evidence[each["name"]] = each["states"][state]
        elif luck < observed + likelihoods:
            evidence[each["name"]] = _weights(rng, len(each["states"]), 0.2, state)
    return evidence


def joint(field, evidence=None, number=float):
    """Π factors Π finding(x) for every assignment x, with an axis per variable in the field's order."""
    sizes = {variable["name"]: len(variable["states"]) for variable in field["variables"]}
    states = dict(zip(sizes, np.indices(list(sizes.values()), sparse=True), strict=True))
    total = number(1)
    for variable in field["variables"]:
        total = total * finding(variable, evidence or {}, number)[states[variable["name"]]]
    for factor in field["factors"]:
        entry = 0
        for name in factor["scope"]:
            entry = entry * sizes[name] + states[name]
        total = total * np.array([number(value) for value in factor["values"]])[entry]
    return total


def beliefs(field, evidence=None, number=float):
    """P(x | evidence) by variable and state."""
    table, found = joint(field, evidence, number), {}
    for variable in field["variables"]:
        weights = marginal(field, table, [variable["name"]])
        found[variable["name"]] = dict(zip(variable["states"], map(float, weights / weights.sum()), strict=True))
    return found


def _with_random_values(rng, size, scopes, states, zeros):
    """About `zeros` of the values are 0, but one joint state always keeps a positive weight."""
    sizes = [rng.choice(states) for _ in range(size)]
    world, factors = [rng.randrange(each) for each in sizes], []
    for scope in rng.sample(scopes, len(scopes)):
        shape = [sizes[x] for x in scope]
        kept = np.ravel_multi_index([world[x] for x in scope], shape)
        factors.append(([f"V{x}" for x in scope], _weights(rng, math.prod(shape), zeros, kept)))
    return field({f"V{x}": each for x, each in enumerate(sizes)}, factors)


def _weights(rng, size, zeros, positive):
    return [0.0 if i != positive and rng.random() < zeros else rng.uniform(0.1, 3) for i in range(size)]
