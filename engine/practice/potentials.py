"""Exercises on a join tree's initial potentials."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from ..inference.arithmetic import log
from ..inference.factors import log_product
from ..model.network import Array, Factor, Network
from ..model.wording import listed
from .cliques import clique_names, join_tree
from .drawing import Shape, conditional, draw_network, link_matrices, over
from .exercise import Exercise, Generator, Known, Mistake, Part, Replay, Solution
from .forms import Gaps
from .mistakes import FORGOTTEN_PARENT, TRANSPOSED


def clique_product(network: Network, k: int, factors: Iterable[Factor]) -> Array:
    """Over clique k. A negative figure, which only a student could give, makes it all NaN and so matches nothing."""
    logs = [Factor(scope, log(values)) for scope, values in factors]
    return np.exp(log_product(network.sizes, join_tree(network).scopes[k], logs))


def potential_parts(network: Network, asked: Iterable[int]) -> list[Part]:
    """Which clique takes each table, and the numbers of some cliques."""
    tree, names = join_tree(network), clique_names(network)
    homes = [names[tree.home(factor.scope)] for factor in network.factors]
    families = [set(network.titles(factor.scope)) for factor in network.factors]

    def misplaced(chosen: Sequence[str], _: Known) -> str | None:
        strays = (x for x, home in enumerate(chosen) if not families[x] <= set(home))
        return next((f"{chosen[x]} lacks a variable of ${conditional(network.variables[x])}$." for x in strays), None)

    def without_parent(chosen: Sequence[str], known: Known) -> bool:
        return bool(misplaced(chosen, known)) and all(x in home for x, home in zip(network.names, chosen, strict=True))

    latest = [names[holders[-1]] for holders in tree.holders]
    diagnosis = "A table's clique must hold the variable and all of its parents, not just the variable."
    assign = Part(
        id="homes",
        prompt="Give each table to a clique.",
        form=Gaps(", ".join(f"${conditional(x)}$ to ___" for x in network.variables) + ".", [names] * len(network)),
        answer=homes,
        fault=misplaced,
        mistakes=[Mistake(FORGOTTEN_PARENT, diagnosis, latest, without_parent)],
        hints=["A table goes to one clique that holds all of its variables. If several do, any of them will serve."],
        solution=Solution("Here each goes to the first clique that holds its variable and that variable's parents."),
    )
    return [assign, *(_potential_part(network, k) for k in asked)]


def _potential_part(network: Network, k: int) -> Part:
    tree, name = join_tree(network), clique_names(network)[k]
    fitting = [x for x, factor in enumerate(network.factors) if set(factor.scope) <= set(tree.scopes[k])]

    def held(known: Known) -> list[Factor]:
        return [network.factors[x] for x in fitting if known["homes"][x] == name]

    def by_rows(known: Known) -> Array:
        return clique_product(
            network, k, [Factor(scope, table.reshape(-1, 2).T.ravel()) for scope, table in held(known)]
        )

    def last_only(known: Known) -> Array:
        return clique_product(network, k, held(known)[-1:])

    mistakes = [Mistake(TRANSPOSED, "You read a table along its rows. Check each entry against its states.", by_rows)]
    if len(own := [x for x in fitting if tree.home(network.factors[x].scope) == k]) > 1:
        mistakes.append(Mistake(FORGOTTEN_PARENT, "You left out the parents' own tables. Multiply them in.", last_only))
    if own != fitting:
        twice = clique_product(network, k, [network.factors[x] for x in fitting])
        mistakes.append(Mistake("table used twice", "You multiplied in a table that went to another clique.", twice))
    return Part(
        id=f"potential:{name}",
        prompt=rf"Find the initial potential $\psi({name})$.",
        form=over(name),
        answer=lambda known: clique_product(network, k, held(known)),
        mistakes=mistakes,
        hints=[f"For each joint state, multiply the entries of the tables given to {name}. It need not sum to 1."],
        solution=Solution(
            "Each table goes to the first clique that can hold it.",
            replay=Replay(network, algorithm="jointree", subject=f"potential:K{k + 1}"),
        ),
        marks=2,
    )


SHAPES: list[Shape] = [
    {"A": ("", 0, 0), "B": ("", 1.2, 0), "C": ("AB", 0.6, 1), "D": ("C", 0.6, 2)},
    {"A": ("", 0.6, 0), "B": ("A", 0, 1), "C": ("A", 1.2, 1), "D": ("BC", 0.6, 2)},
    {"A": ("", 0.6, 0), "B": ("A", 0, 1), "C": ("AB", 1.2, 1), "D": ("A", 1.8, 0)},
]


def tree_exercise(network: Network, more: str, parts: Sequence[Part], observed: str = "") -> Exercise:
    statement = f"The join tree of this network has the cliques {listed(clique_names(network))}. {more}"
    return Exercise(statement=statement, network=network, observed=observed, tables=link_matrices(network), parts=parts)


def _draw_potentials(random: Random) -> Exercise:
    network = draw_network(random, random.choice(SHAPES))
    return tree_exercise(network, "There is no evidence.", potential_parts(network, range(2)))


POTENTIALS = Generator(
    kind="potentials",
    title="Initial potentials",
    topic="Join trees",
    summary="Share the tables among the cliques, and multiply.",
    draw=_draw_potentials,
)
