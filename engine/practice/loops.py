"""Exercises on loops: telling a polytree, and finding cutsets."""

from collections.abc import Collection, Iterator
from itertools import combinations
from random import Random

import networkx as nx

from ..model.errors import UncutLoop
from ..model.network import Network
from ..model.wording import listed
from ..structure.cutsets import check_cutset
from ..structure.loops import describe_loop, find_loop
from .drawing import draw_graph
from .exercise import Exercise, Generator, Known, Mistake, Part, Replay, Solution
from .forms import Choice, Numbers, Subset
from .mistakes import COLLIDER_AS_CHAIN

CUTS = "A variable cuts a loop unless both of the loop's arcs point into it."


def _polytree(random: Random) -> Exercise | None:
    extra = random.choice([0, 0, 1, 2])
    network = draw_graph(random, random.choice([(3, 2, 3), (2, 3, 2), (3, 4)]), extra)
    if max(map(len, network.parents)) < 2:
        return None
    loop = find_loop(network)
    if loop:
        why = f"No: {describe_loop(network, loop)} is a loop."
        mistake = Mistake(
            "loop taken for a directed cycle",
            "No Bayesian network has a directed cycle. A loop is a cycle once the arrows are ignored: look again.",
            "Yes",
        )
    else:
        why = "Yes: with the arrows ignored, there is just one path between any two variables."
        diagnosis = "In a polytree a variable may have several parents. Only a second path between two would spoil it."
        mistake = Mistake("polytree taken for a tree", diagnosis, "No")
    looped = sorted({name for cycle in nx.cycle_basis(skeleton(network)) for name in cycle})
    arcs = network.graph.number_of_edges()
    parts = [
        Part(
            id="polytree",
            prompt="Is this network a polytree?",
            form=Choice(("Yes", "No")),
            answer="No" if loop else "Yes",
            mistakes=[mistake],
            hints=["Ignore the arrows. Can you leave a variable and come back to it without using an arc twice?"],
            solution=Solution(why, replay=Replay(network)),
        ),
        Part(
            id="looped",
            prompt="Which variables, if any, lie on a loop?",
            form=Subset(network.names),
            answer=looped,
            hints=[
                "A variable with only one arc is on no loop. Strike those out, again and again, and see what is left."
            ],
            solution=Solution(
                f"The loops pass through {listed(looped, most=len(looped))}." if loop else "There is no loop."
            ),
        ),
        Part(
            id="spare",
            prompt="What is the fewest arcs that must go to leave a polytree?",
            form=Numbers(["arcs"], tolerance=0),
            answer=extra,
            hints=["A connected polytree has one arc fewer than it has variables."],
            solution=Solution(f"It has {arcs} arcs, and a tree on {len(network)} variables has {len(network) - 1}."),
        ),
    ]
    return Exercise(statement="Pearl's algorithm is exact on a polytree.", network=network, parts=parts)


def skeleton(network: Network) -> "nx.Graph[str]":
    """The graph by name, with the arrows ignored."""
    return nx.Graph([(u, each.name) for each in network.variables for u in each.parents])


def _candidates(network: Network) -> Iterator[tuple[str, ...]]:
    """Sets of the variables on loops, smallest first."""
    looped = sorted(nx.k_core(skeleton(network), 2))
    return (each for size in range(1, len(looped) + 1) for each in combinations(looped, size))


def _uncut(network: Network, names: Collection[str]) -> str | None:
    try:
        check_cutset(network, sorted(map(network.find, names)), ())
    except UncutLoop as refusal:
        return str(refusal)
    return None


def cutset_parts(network: Network) -> list[Part]:
    """Any cutset, what it costs, and a smallest one."""
    graph = skeleton(network)
    best = next(each for each in _candidates(network) if not find_loop(network, set(map(network.find, each))))

    def only_meets(names: Collection[str], _: Known | None = None) -> bool:
        """Every loop has one of them, but on some loop only where its arcs meet."""
        return not nx.cycle_basis(nx.restricted_view(graph, names, [])) and bool(_uncut(network, names))

    def not_smallest(names: Collection[str], _: Known) -> str | None:
        larger = f"That is a loop cutset, but there is one with fewer than {len(names)} variables."
        return _uncut(network, names) or (larger if len(names) > len(best) else None)

    diagnosis = (
        "Every loop holds one of your variables, but on one loop both arcs point into it. Observing a collider "
        "links its parents, so that loop stays uncut."
    )
    wrong = next(filter(only_meets, _candidates(network)), None)
    mistakes = [Mistake(COLLIDER_AS_CHAIN, diagnosis, wrong, only_meets)] if wrong else []
    replay = Replay(network, algorithm="cutset", options={"cutset": list(best)})
    one = f"{CUTS} With the arcs that leave {listed(best)} removed, no loop is left."
    return [
        Part(
            id="cutset",
            prompt="Give any loop cutset: variables that, once instantiated, leave no loop uncut.",
            form=Subset(network.names),
            answer=best,
            fault=lambda names, _: _uncut(network, names),
            mistakes=mistakes,
            hints=["List the loops, with the arrows ignored. Each must be cut.", CUTS],
            solution=Solution(one, replay=replay),
        ),
        Part(
            id="runs",
            prompt="The variables are binary. How many runs of Pearl's algorithm does conditioning on your set take?",
            form=Numbers(["runs"], tolerance=0),
            answer=lambda known: 2 ** len(known["cutset"]),
            hints=["There is one run for each joint state of the cutset."],
            solution=Solution(f"One for each joint state: $2^{len(best)}$ for {listed(best)}.", replay=replay),
        ),
        Part(
            id="smallest",
            prompt="Give a loop cutset with as few variables as possible.",
            form=Subset(network.names),
            answer=best,
            fault=not_smallest,
            mistakes=mistakes,
            hints=["Look for a variable that cuts several loops at once."],
            solution=Solution(f"{one} No smaller set does that.", replay=replay),
        ),
    ]


def _cutset(random: Random) -> Exercise | None:
    network = draw_graph(random, random.choice([(2, 3, 2), (3, 2, 3), (2, 3, 2, 1)]), random.choice([2, 2, 3]))
    parts = cutset_parts(network)
    statement = "Cutset conditioning runs Pearl's algorithm once for each joint state of a loop cutset."
    return Exercise(statement=statement, network=network, parts=parts) if parts[0].mistakes else None


POLYTREE = Generator(
    kind="polytree", title="Is this a polytree?", topic="Graphs", summary="Find the loops, if any.", draw=_polytree
)
CUTSET = Generator(
    kind="cutset", title="Loop cutsets", topic="Loops", summary="Cut every loop, and count the cost.", draw=_cutset
)
