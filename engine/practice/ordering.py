"""Exercises on ordering the cliques, with their sets R and S."""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from random import Random

from ..model.network import Network
from ..model.wording import listed
from .cliques import building, clique_names, join_tree
from .drawing import draw_graph
from .exercise import Exercise, Generator, Known, Mistake, Part, Solution
from .forms import Ordering, Sets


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
    names, replay = sorted(best), building(network, "order")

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


def _draw_ordering(random: Random) -> Exercise | None:
    network = draw_graph(random, (2, 3, 2), random.choice([1, 2]))
    if join_tree(network).triangulation.fills or len(names := sorted(clique_names(network))) < 4:
        return None
    statement = f"The moral graph of this network has the cliques {listed(names)}."
    return Exercise(statement=statement, network=network, parts=ordering_parts(network))


ORDERING = Generator(
    kind="ordering",
    title="Ordering, with R and S",
    topic="Join trees",
    summary="Put the cliques in a running-intersection order.",
    draw=_draw_ordering,
)
