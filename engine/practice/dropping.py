"""Exercises on making a network singly connected: by dropping an arc, or with a hidden node."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Array, Network
from ..model.wording import listed
from ..simplifying.averaging import Average
from ..simplifying.cycles import arcs_round
from ..simplifying.dropping import drop_arc
from ..simplifying.places import with_hidden
from ..structure.loops import describe_loop, find_loop
from .drawing import draw_network, link_matrices, over
from .exercise import Exercise, Generator, Known, Mistake, Part, Solution
from .forms import Gaps, Sets, Subset
from .mistakes import FORGOTTEN_PARENT, TRANSPOSED
from .numbers import tex
from .pearl_parts import PearlParts


def dropped_part(network: Network, prior: Callable[[Known], Array]) -> Part:
    """D's table without the arc from C, its last parent."""
    c, d, kept = network.find("C"), network.find("D"), network["D"].parents[:-1]

    def averaged(weights: Array) -> Array:
        return Average(network, c, d, weights).table[:, 0]

    def solution() -> Solution:
        change = drop_arc(network, "C", "D")
        return Solution(workings=[change.explain("D", row, 0) for row in range(2 ** len(kept))])

    given = ", ".join(kept)
    unweighted = "You gave C's states equal weight. Weigh each by its probability, $P(c)$."
    swapped = "You paired the wrong columns. Along the table C changes fastest, so its two states are side by side."
    return Part(
        id="dropped",
        prompt=rf"Drop $C \to D$, assuming that C is independent of {listed(kept)}. Find $P(d_1 \mid {given})$.",
        form=over(kept),
        answer=lambda known: averaged(prior(known)),
        mistakes=[
            Mistake(FORGOTTEN_PARENT, unweighted, averaged(np.full(2, 0.5))),
            Mistake(TRANSPOSED, swapped, lambda known: prior(known) @ network["D"].table[:, 0].reshape(2, -1)),
        ],
        hints=[rf"$P(d_1 \mid {given.lower()}) = \sum_c P(d_1 \mid {given.lower()}, c)\, P(c)$."],
        solution=solution,
        marks=2,
    )


def _arcs_part(network: Network) -> Part:
    def named(arcs: Sequence[tuple[int, int]]) -> list[str]:
        return [" → ".join(network.titles(arc)) for arc in sorted(arcs)]

    loop = find_loop(network) or []
    return Part(
        id="arcs",
        prompt="Which arcs could be dropped, each on its own, to leave the network singly connected?",
        form=Subset(named(list(network.graph.edges))),
        answer=named(arcs_round(network, loop)),
        hints=["Find the loop, with the arrows ignored."],
        solution=Solution(f"Any arc of the loop {describe_loop(network, loop)} will do."),
    )


def hidden_parts(network: Network) -> list[Part]:
    """For the six nodes: any place for the hidden node, and then the tables of one place that loses nothing."""

    def looped(sets: Sequence[str], _: Known) -> str | None:
        try:
            changed = with_hidden(network, sets[0], sets[1], 2, "H", Budget())
        except Refusal as refusal:
            return str(refusal)
        loop = find_loop(changed)
        return f"That leaves the loop {describe_loop(changed, loop)}." if loop else None

    d, e = network["D"].table[2], network["E"].table[:, 0]

    fitting = ["counting the cases", "EM or gradient descent", "triangulation"]
    counted = "No case records H, so there is nothing to count."
    return [
        Part(
            id="hidden",
            prompt="Place a hidden node H so that no loop is left. "
            "It replaces every arc into one of its children from one of its parents or other children.",
            form=Sets(network.names, ["Parents of H", "Children of H"]),
            answer=["ABC", "DE"],
            fault=looped,
            hints=["The loop is there because D and E share a cause. Let H carry all that they share."],
            solution=Solution(r"One way is $A, B, C \to H$ and $H \to D, E$, which replaces every arc into D and E."),
        ),
        Part(
            id="hidden-above",
            prompt=r"Take $A, B, C \to H \to D, E$, and let H's four states stand for those of the pair (C, D). "
            r"Find $P(H \mid a_1, b_2, c_1)$.",
            form=over("CD"),
            answer=[*d, 0, 0],
            mistakes=[
                Mistake(
                    FORGOTTEN_PARENT,
                    "C is given as $c_1$, so the states with $c_2$ are impossible.",
                    np.outer(network["C"].table[0], d).ravel(),
                )
            ],
            hints=["H copies C's state, and draws D's from its old table."],
            solution=Solution(rf"H agrees with $c_1$, and $P(D \mid a_1, b_2, c_1) = {tex(*d)}$ shares out the rest."),
        ),
        Part(
            id="hidden-below",
            prompt=r"Find $P(e_1 \mid H)$.",
            form=over("CD"),
            answer=e,
            mistakes=[Mistake(TRANSPOSED, "You swapped C and D: D changes fastest.", e[[0, 2, 1, 3]])],
            hints=["H tells E all that its old parents did."],
            solution=Solution(r"It is the old $P(e_1 \mid C, D)$. D simply copies its half of H, so nothing is lost."),
        ),
        Part(
            id="hidden-fitting",
            prompt="And if H is to have fewer states?",
            form=Gaps("Its link matrices are then fitted to data by ___.", [fitting]),
            answer=fitting[1:2],
            mistakes=[Mistake("hidden node counted", counted, fitting[:1])],
            hints=["The data has no column for H."],
            solution=Solution(
                f"{counted} EM fills in H's expected counts; gradient descent lowers the prediction error."
            ),
        ),
    ]


def _draw(random: Random) -> Exercise:
    shape = {"A": ("", 0, 1), "B": ("", 1.4, 0), "C": ("B", 1.4, 1), "D": ("AC", 0.5, 2), "E": ("CD", 2, 2)}
    network = draw_network(random, shape)
    marginal = replace(PearlParts(network, {}).pi("C"), prompt="Find $P(C)$, with no evidence.")
    return Exercise(
        statement="This network has a loop, and there is no data from which to learn a simpler one.",
        network=network,
        tables=link_matrices(network),
        parts=[_arcs_part(network), marginal, dropped_part(network, lambda known: known[marginal.id])],
    )


DROPPED = Generator(
    kind="dropped-arc", title="Dropped arcs", topic="Loops", summary="Average a parent out of a table.", draw=_draw
)
