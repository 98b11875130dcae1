"""Exercises on building a join tree: the moral graph, its cliques, and their order with R and S."""

from collections.abc import Callable, Collection, Iterable, Sequence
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
from .forms import Edges, Ordering, Sets, edge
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


def _at(network: Network, frame: str) -> Replay:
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
                f"Joining the parents of each variable adds {form.show(married)}.", replay=_at(network, "marry")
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
                replay=_at(network, "fill"),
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
                f"The largest sets that are fully joined are {listed(names)}.", replay=_at(network, "clique")
            ),
        ),
    ]


def _overlap(clique: str, others: Iterable[str]) -> str:
    return "".join(sorted(set(clique) & set("".join(others))))


def _breach(order: Sequence[str]) -> str | None:
    """What breaks the running intersection property, if anything."""
    for k, clique in enumerate(order[1:], 1):
        shared = _overlap(clique, order[:k])
        if not any(set(shared) <= set(earlier) for earlier in order[:k]):
            return f"{clique} shares {listed(shared)} with the cliques before it, but no one of them holds all that."
    return None


def ordering_parts(network: Network) -> list[Part]:
    best = clique_names(network)
    names, replay = sorted(best), _at(network, "order")

    def overlaps(others: Callable[[Sequence[str], int], Iterable[str]]) -> Callable[[Known], list[str]]:
        return lambda known: [_overlap(each, others(known["order"], known["order"].index(each))) for each in names]

    def rest(known: Known) -> list[str]:
        return ["".join(x for x in each if x not in s) for each, s in zip(names, known["s"], strict=True)]

    broken = Mistake(
        "running intersection broken",
        "One clique's overlap with those before it is split between them. It must lie within a single earlier clique.",
        next((list(order) for order in permutations(best) if _breach(order)), best),
        lambda given, _: bool(_breach(given)),
    )
    later = Mistake(
        "later cliques counted",
        "S is the overlap with earlier cliques only. You included variables shared with later ones.",
        overlaps(lambda order, k: [*order[:k], *order[k + 1 :]]),
    )
    swapped = Mistake(
        "R and S swapped", "These are the S sets. R is what is left of each clique.", lambda known: known["s"]
    )
    for_order = f"For the order {', '.join(best)}"
    return [
        Part(
            id="order",
            prompt="Order the cliques to have the running intersection property, starting from one that holds A.",
            form=Ordering(names),
            answer=best,
            fault=lambda order, _: _breach(order) or (None if "A" in order[0] else "The first clique must hold A."),
            mistakes=[broken],
            hints=["Each clique's overlap with all those before it must lie within just one of them."],
            solution=Solution(f"{for_order}, each clique's overlap lies within one earlier clique.", replay=replay),
        ),
        Part(
            id="s",
            prompt="For your order, give each clique's set S.",
            form=Sets(network.names, names),
            answer=overlaps(lambda order, k: order[:k]),
            mistakes=[later],
            hints=["S holds the clique's variables that appear in an earlier clique. The first clique's is empty."],
            solution=Solution(f"{for_order}, S is each clique's overlap with those before it.", replay=replay),
        ),
        Part(
            id="r",
            prompt="Give each clique's set R.",
            form=Sets(network.names, names),
            answer=rest,
            mistakes=[swapped],
            hints=["R is the clique without its S, so each variable is in exactly one R."],
            solution=Solution(f"{for_order}, R is what each clique is the first to hold.", replay=replay),
        ),
    ]


def _draw_cliques(random: Random) -> Exercise | None:
    network = draw_graph(random, random.choice([(2, 3, 2), (1, 2, 3, 2), (2, 3, 2)]), random.choice([1, 2]))
    parts = clique_parts(network)
    statement = "Take the first steps from this network to a join tree."
    return Exercise(statement=statement, network=network, parts=parts) if parts[0].answer else None


def _draw_ordering(random: Random) -> Exercise | None:
    network = draw_graph(random, (2, 3, 2), random.choice([1, 2]))
    if join_tree(network).triangulation.fills or len(names := sorted(clique_names(network))) < 4:
        return None
    statement = f"The moral graph of this network has the cliques {listed(names)}."
    return Exercise(statement=statement, network=network, parts=ordering_parts(network))


CLIQUES = Generator(
    kind="cliques",
    title="Moral graph and cliques",
    topic="Join trees",
    summary="Marry the parents, triangulate, and list the cliques.",
    draw=_draw_cliques,
)
ORDERING = Generator(
    kind="ordering",
    title="Ordering, with R and S",
    topic="Join trees",
    summary="Put the cliques in a running-intersection order.",
    draw=_draw_ordering,
)
