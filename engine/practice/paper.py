"""The six-node exercise as a whole mock paper, with the exam's numbers or with others."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ..examples import example
from ..model.network import Network
from .clique_messages import CliqueMessages
from .cliques import clique_parts
from .drawing import draw_network, link_matrices
from .dropping import dropped_part, hidden_parts
from .exercise import Exercise, Generator, Part
from .loops import cutset_parts
from .ordering import ordering_parts
from .pearl_parts import PearlParts
from .potentials import potential_parts
from .spanning import JointTable, draw_joint

SHAPE = {
    "A": ("", 0, 0),
    "B": ("", 0.9, 0),
    "C": ("", 1.8, 0),
    "D": ("ABC", 0.6, 1),
    "E": ("CD", 1.8, 1.7),
    "F": ("E", 0.6, 2.2),
}
JOINT = np.array([[0, 0.06, 0, 0.32], [0.1, 0.14, 0.3, 0.08]])


def _section(heading: str, parts: Sequence[Part]) -> list[Part]:
    return [replace(parts[0], heading=heading), *parts[1:]]


def _paper(network: Network, joint: JointTable) -> Exercise:
    first = PearlParts(network, {"A": "a1"}, "first/")
    second = PearlParts(network, {"A": "a1", "C": "c2"}, "second/")
    third = PearlParts(network, {"A": "a1", "C": "c2", "F": "f2"}, "third/")
    posterior = [third.pi("D"), third.lambda_message("F", "E"), third.lambda_message("E", "D"), third.belief("D")]
    information, *tree = joint.parts()
    messages = CliqueMessages(network, {"F": "f2"}, 2)
    parts = [
        *_section("Propagation, given $a_1$", [first.pi("D")]),
        *_section("Propagation, given $a_1, c_2$", [second.pi("E")]),
        *_section("Propagation, given $a_1, c_2, f_2$", posterior),
        *_section("A spanning tree from data", [replace(information, tables=[joint.table]), *tree]),
        *_section("Dropping an arc, with no data", [dropped_part(network, lambda _: network["C"].table[0])]),
        *_section("The join tree", [*clique_parts(network), *ordering_parts(network)]),
        *_section("Potentials and messages", [*potential_parts(network, range(3)), messages.up(), messages.absorbed()]),
        *_section("Cutset conditioning", cutset_parts(network)),
        *_section("A hidden node", hidden_parts(network)),
    ]
    statement = (
        "All six variables are binary. Each column of a table is a distribution, given the parents' states at its head."
    )
    return Exercise(statement=statement, network=network, tables=link_matrices(network), parts=parts)


def _as_set(_: Random) -> Exercise:
    return _paper(example("six-nodes"), JointTable(JOINT))


def _variant(random: Random) -> Exercise:
    return _paper(draw_network(random, SHAPE), draw_joint(random))


GENERATORS = [
    Generator(
        kind="paper",
        title="The six-node paper",
        topic="Mock papers",
        summary="Every task on one network, after Imperial College London's exam C493 of 2017.",
        draw=_as_set,
        varies=False,
        long=True,
    ),
    Generator(
        kind="paper-variant",
        title="The paper with other numbers",
        topic="Mock papers",
        summary="The same tasks, with new tables each time.",
        draw=_variant,
        long=True,
    ),
]
