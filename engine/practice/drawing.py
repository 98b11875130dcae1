"""Small networks with friendly numbers, and how an exercise writes them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from random import Random
from string import ascii_uppercase

import networkx as nx
import numpy as np

from ..model.network import Array, Network, Variable
from ..working.notation import probability
from .exercise import Table
from .forms import Numbers
from .numbers import written

Shape = Mapping[str, tuple[str, float, float]]
"""For each variable's letter: its parents' letters, its column and its row."""

TENTHS = (1, 2, 3, 4, 6, 7, 8, 9)


def draw_network(random: Random, shape: Shape) -> Network:
    """Binary variables whose probabilities are tenths."""
    variables = []
    for name, (parents, column, row) in sorted(shape.items()):
        firsts = _firsts(random, 2 ** len(parents))
        table = np.array([[first, 10 - first] for first in firsts]) / 10
        states = (f"{name.lower()}1", f"{name.lower()}2")
        variables.append(Variable(name, states, tuple(parents), table, position=(240.0 * column, 170.0 * row)))
    return Network(variables, name="Practice")


def _firsts(random: Random, rows: int) -> list[int]:
    """No two rows are alike, and a square table differs from its transpose."""
    while sum(firsts := random.sample(TENTHS, rows)) == 10 and rows == 2:
        pass
    return firsts


def draw_graph(random: Random, rows: Sequence[int], loops: int) -> Network:
    """A connected network on a triangular lattice, so that no arcs cross. It has `loops` more arcs than a tree."""
    places = [(column - (count - 1) / 2, row) for row, count in enumerate(rows) for column in range(count)]
    at = dict(zip(ascii_uppercase, places, strict=False))
    near = [(u, x) for u, x in combinations(at, 2) if math.dist(at[u], at[x]) < 1.2]
    random.shuffle(near)
    joined: nx.utils.UnionFind[str] = nx.utils.UnionFind()
    arcs, spare = list[tuple[str, str]](), list[tuple[str, str]]()
    for u, x in sorted(near, key=lambda arc: at[arc[0]][1] == at[arc[1]][1] and random.random() < 0.7):
        (spare if joined[u] == joined[x] else arcs).append((u, x))
        joined.union(u, x)
    arcs += spare[:loops]
    return draw_network(random, {x: ("".join(sorted(u for u, y in arcs if y == x)), *at[x]) for x in at})


def spelled(network: Network, scope: Iterable[int]) -> str:
    """'ABC'."""
    return "".join(sorted(network.titles(scope)))


def states(names: Sequence[str]) -> list[str]:
    """The joint states of binary variables as LaTeX, last variable fastest: a_1 b_1, a_1 b_2, ..."""
    return [" ".join(each) for each in product(*([f"{name.lower()}_{i}" for i in (1, 2)] for name in names))]


def over(names: Sequence[str], *, scaled: bool = False) -> Numbers:
    """A field for each joint state."""
    return Numbers([f"${each}$" for each in states(names)], scaled)


def given(evidence: Mapping[str, str]) -> str:
    """'a_1, c_2'."""
    return ", ".join(f"{state[0]}_{state[1:]}" for _, state in sorted(evidence.items()))


def conditional(variable: Variable) -> str:
    """'P(E | C, D)' as LaTeX."""
    return probability([variable.name], variable.parents)


def matrix(title: str, rows: Sequence[str], columns: Sequence[str], values: Array) -> Table:
    """A row for each joint state of some variables, and a column for each of others."""
    cells = [[f"${state}$", *map(written, row)] for state, row in zip(states(rows), values, strict=True)]
    return Table(f"${title}$", ["", *(f"${each}$" if each else "" for each in states(columns))], cells)


def link_matrices(network: Network) -> list[Table]:
    """A row for each of a variable's states, and a column for each joint state of its parents."""
    return [matrix(conditional(each), each.name, each.parents, each.table.T) for each in network.variables]
