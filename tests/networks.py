"""Networks as JSON data: the textbooks' own, regular shapes of any size, and seeded random ones."""

import math
from random import Random


def network(*variables, name="Test"):
    return {"format": 1, "name": name, "variables": list(variables)}


def variable(name, states, parents, table):
    return {"name": name, "states": list(states), "parents": list(parents), "table": table}


def binary(name, parents, *firsts, states=("yes", "no")):
    """A variable of two states, from the probability of the first in each row."""
    return variable(name, states, parents, [[first, 1 - first] for first in firsts])


def six_node():
    def lettered(name, parents, *firsts):
        return binary(name, parents, *firsts, states=(f"{name.lower()}1", f"{name.lower()}2"))

    return network(
        lettered("A", "", 0.2),
        lettered("B", "", 0.4),
        lettered("C", "", 0.3),
        lettered("D", "ABC", 1, 0, 0.3, 1, 1, 0.6, 0, 0),
        lettered("E", "CD", 0, 0.3, 0, 0.8),
        lettered("F", "E", 0.4, 0.5),
    )


def sprinkler():
    return network(
        binary("Cloudy", [], 0.5),
        binary("Sprinkler", ["Cloudy"], 0.1, 0.5),
        binary("Rain", ["Cloudy"], 0.8, 0.2),
        binary("Wet", ["Sprinkler", "Rain"], 0.99, 0.9, 0.9, 0),
    )


def asia():
    return network(
        binary("asia", [], 0.01),
        binary("smoke", [], 0.5),
        binary("tub", ["asia"], 0.05, 0.01),
        binary("lung", ["smoke"], 0.1, 0.01),
        binary("bronc", ["smoke"], 0.6, 0.3),
        binary("either", ["lung", "tub"], 1, 1, 1, 0),
        binary("xray", ["either"], 0.98, 0.05),
        binary("dysp", ["either", "bronc"], 0.9, 0.7, 0.8, 0.1),
    )


def chain(n, link=(0.9, 0.2)):
    """X0 → X1 → … with n variables. X0 is even, and `link` is P(yes | yes), P(yes | no)."""
    return network(binary("X0", [], 0.5), *(binary(f"X{i}", [f"X{i - 1}"], *link) for i in range(1, n)))


def hub(n, link=(0.9, 0.1)):
    """Hub, with P(yes) = 0.3, and its n children Y0, Y1, …"""
    return network(binary("Hub", [], 0.3), *(binary(f"Y{i}", ["Hub"], *link) for i in range(n)))


def random_polytree(seed, size=7, *, states=(1, 2, 2, 2, 3, 3, 4), zeros=0.15, apart=0.1, most_parents=3):
    """Each variable joins an earlier one by an arc either way, or with probability `apart` starts a new component."""
    rng, parents = Random(seed), [[] for _ in range(size)]
    for x in range(1, size):
        other = rng.randrange(x)
        if rng.random() < apart:
            continue
        if rng.random() < 0.5 and len(parents[other]) < most_parents:
            parents[other].append(x)
        else:
            parents[x].append(other)
    return with_random_tables(rng, parents, states, zeros)


def random_network(seed, size=7, *, states=(1, 2, 2, 2, 3, 3, 4), zeros=0.15, density=0.4, most_parents=3):
    """Each earlier variable is a parent with probability `density`, so most of these have loops."""
    rng = Random(seed)
    parents = [[u for u in rng.sample(range(x), x) if rng.random() < density][:most_parents] for x in range(size)]
    return with_random_tables(rng, parents, states, zeros)


def with_random_tables(rng, parents, states, zeros):
    """Each variable's number of states is drawn from `states`."""
    return shaped(parents, [rng.choice(states) for _ in parents], zeros, rng)


def shaped(parents, sizes, zeros=0.1, rng=None):
    """Variables V0, V1, … with these parents and sizes, in shuffled order. About `zeros` of the entries are 0."""
    rng, variables = rng or Random(0), []
    for x, its_parents in enumerate(parents):
        shuffled = rng.sample(its_parents, len(its_parents))
        table = [_distribution(rng, sizes[x], zeros) for _ in range(math.prod(sizes[u] for u in shuffled))]
        variables.append(variable(f"V{x}", [f"s{i}" for i in range(sizes[x])], [f"V{u}" for u in shuffled], table))
    return network(*rng.sample(variables, len(variables)))


def random_evidence(seed, network, *, observed=0.25, likelihoods=0.2, possible=True):
    """Findings on about these shares of the variables. If `possible`, they allow one draw from the network."""
    rng, evidence = Random(f"evidence {seed}"), {}
    world = draw(rng, network)
    for each in rng.sample(network["variables"], len(network["variables"])):
        state, luck = world[each["name"]] if possible else rng.randrange(len(each["states"])), rng.random()
        if luck < observed:
            evidence[each["name"]] = each["states"][state]
        elif luck < observed + likelihoods:
            evidence[each["name"]] = [3 * weight for weight in _weights(rng, len(each["states"]), 0.2, state)]
    return evidence


def draw(rng, network):
    """A state by number for every variable, sampled parents first."""
    variables, world = {each["name"]: each for each in network["variables"]}, {}

    def state(name):
        if name not in world:
            row = 0
            for parent in variables[name].get("parents", []):
                row = row * len(variables[parent]["states"]) + state(parent)
            world[name] = rng.choices(range(len(variables[name]["states"])), variables[name]["table"][row])[0]
        return world[name]

    return {name: state(name) for name in variables}


def _weights(rng, size, zeros, positive):
    return [0.0 if i != positive and rng.random() < zeros else rng.uniform(0.05, 1) for i in range(size)]


def _distribution(rng, size, zeros):
    weights = _weights(rng, size, zeros, rng.randrange(size))
    total = sum(weights)
    return [weight / total for weight in weights]
