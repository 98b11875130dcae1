"""Exercises on building a join tree: the moral graph, its triangulation and its cliques."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, permutations
from random import Random

import networkx as nx

from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import listed
from ..structure.jointree import JoinTree
from ..structure.triangulation import triangulate
from .drawing import draw_graph, spelled
from .exercise import Exercise, Generator, Known, Mistake, Part, Replay, Solution
from .forms import Edges, Sets, edge
from .mistakes import FORGOTTEN_PARENT


def _join_tree(network: Network) -> JoinTree:
    return JoinTree(network.sizes, triangulate(network.sizes, [each.scope for each in network.factors], Budget()), 0)


def join_tree(network: Network) -> JoinTree:
    """The tree that the engine builds, rooted at A."""
    return network.compiled(_join_tree)


def clique_names(network: Network) -> list[str]:
    return [spelled(network, scope) for scope in join_tree(network).scopes]


def _pairs(network: Network, groups: Iterable[Sequence[int]]) -> set[str]:
    return {edge(*network.titles(pair)) for group in groups for pair in combinations(group, 2)}


def _graph(*edges: Iterable[str]) -> "nx.Graph[str]":
    return nx.Graph([(each[0], each[-1]) for some in edges for each in some])


def _cliques(*edges: Iterable[str]) -> list[str]:
    return sorted("".join(sorted(each)) for each in nx.find_cliques(_graph(*edges)))


def building(network: Network, frame: str) -> Replay:
    """The player, once one stage of building the tree is done."""
    return Replay(network, algorithm="jointree", frame=frame)


def clique_parts(network: Network) -> list[Part]:
    arcs = _pairs(network, network.graph.edges)
    married, siblings = (_pairs(network, groups) - arcs for groups in (network.parents, network.children))
    fills = _pairs(network, (each[:2] for each in join_tree(network).triangulation.fills))
    form = Edges.among(network.names, but=arcs)

    def not_triangulated(added: Collection[str], known: Known) -> str | None:
        if not nx.is_chordal(_graph(arcs, known["moral"], added)):
            return "A cycle of four or more variables still has no chord."
        spare = [each for each in sorted(added) if nx.is_chordal(_graph(arcs, known["moral"], set(added) - {each}))]
        return f"{spare[0]} is not needed: every long cycle has a chord without it." if spare else None

    missing = Mistake(
        FORGOTTEN_PARENT,
        "Some parents are still apart. Every pair of a variable's parents must be joined.",
        sorted(married)[1:],
        lambda given, _: given < married,
    )
    children = Mistake(
        "children married", "You joined variables that share a parent. Join those that share a child.", siblings
    )
    unmarried = Mistake("added edges ignored", "These are the cliques before any edge was added.", _cliques(arcs))
    inside = Mistake(
        "clique not maximal",
        "One of your sets lies within another. Only the largest count as cliques here.",
        [*(names := sorted(clique_names(network))), max(names, key=len)[:2]],
        lambda given, _: any(set(one) < set(other) for one, other in permutations(given, 2)),
    )
    chordal = "The moral graph is already triangulated: no cycle of four or more lacks a chord."
    return [
        Part(
            id="moral",
            prompt="Which edges must be added to make the moral graph?",
            form=form,
            answer=married,
            mistakes=[missing, *[children] * bool(siblings - married)],
            hints=["Find each variable with more than one parent.", "Join every pair of its parents."],
            solution=Solution(
                f"Joining the parents of each variable adds {form.show(married)}.", replay=building(network, "marry")
            ),
        ),
        Part(
            id="fill",
            prompt="Which further edges, if any, triangulate it? Add none that could be spared.",
            form=form,
            answer=fills,
            fault=not_triangulated,
            hints=["Look for a cycle of four or more variables with no chord across it."],
            solution=Solution(
                f"Adding {form.show(fills)} gives every long cycle a chord." if fills else chordal,
                replay=building(network, "fill"),
            ),
        ),
        Part(
            id="cliques",
            prompt="List the cliques of the graph that you now have.",
            form=Sets(network.names),
            answer=lambda known: _cliques(arcs, known["moral"], known["fill"]),
            mistakes=[inside, unmarried],
            hints=["A clique is a set of variables that are all joined to each other, and to which none can be added."],
            solution=Solution(
                f"With {form.show(married | fills)} added, the largest sets that are fully joined are {listed(names)}.",
                replay=building(network, "clique"),
            ),
        ),
    ]


def _draw_cliques(random: Random) -> Exercise | None:
    network = draw_graph(random, random.choice([(2, 3, 2), (1, 2, 3, 2), (2, 3, 2)]), random.choice([1, 2]))
    parts = clique_parts(network)
    statement = "Take the first steps from this network to a join tree."
    return Exercise(statement=statement, network=network, parts=parts) if parts[0].answer else None


CLIQUES = Generator(
    kind="cliques",
    title="Moral graph and cliques",
    topic="Join trees",
    summary="Marry the parents, triangulate, and list the cliques.",
    draw=_draw_cliques,
)
