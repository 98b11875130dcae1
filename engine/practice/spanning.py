"""Exercises on finding a spanning tree, and its link matrices, from a joint table."""

import math
from random import Random

import numpy as np

from ..learning import information_working, joint_cases, link_matrix, mutual_information
from ..learning.working import row_working
from ..model.network import Array
from .drawing import matrix
from .exercise import Exercise, Generator, Known, Mistake, Part, Solution, Table
from .forms import Choice, Numbers
from .mistakes import TRANSPOSED, UNNORMALISED

PAIRS = [("C", "D"), ("C", "E"), ("D", "E")]
ARCS = [f"{x} → {y}" for x, y in PAIRS]
STATES = {x: (f"{x.lower()}1", f"{x.lower()}2") for x in "CDE"}


class JointTable:
    """Questions on P(C, D, E), given as a row for each state of E."""

    def __init__(self, rows: Array) -> None:
        self.rows, self.cases = rows, joint_cases(list(STATES), list(STATES.values()), rows.T)
        self.pairs = {pair: self.cases.counts(pair) for pair in PAIRS}
        self.bits = np.array(list(map(mutual_information, self.pairs.values())))

    @property
    def table(self) -> Table:
        return matrix("P(C, D, E)", "E", "CD", self.rows)

    def parts(self) -> list[Part]:
        return [self._information(), self._weakest(), self._link(0), self._link(1)]

    def _information(self) -> Part:
        def solution() -> Solution:
            return Solution(
                workings=[
                    information_working(table, pair, [STATES[x] for x in pair], subject="".join(pair), joint=True)
                    for pair, table in self.pairs.items()
                ]
            )

        return Part(
            id="information",
            prompt="Find the mutual information of each pair, in bits.",
            form=Numbers([f"$I({x}; {y})$" for x, y in PAIRS], tolerance=0.03),
            answer=self.bits,
            mistakes=[
                Mistake("wrong base", f"These use logarithms to base {base}. For bits, use base 2.", self.bits * factor)
                for base, factor in (("e", math.log(2)), ("10", math.log10(2)))
            ],
            hints=[
                "For each pair, sum out the third variable. Then sum again for each variable alone.",
                r"$I(X; Y) = \sum_{x, y} P(x, y) \log_2 \frac{P(x, y)}{P(x)\, P(y)}$, where $0 \log 0 = 0$.",
            ],
            solution=solution,
            marks=3,
        )

    def _weakest(self) -> Part:
        diagnosis = "That is the strongest dependency. The tree keeps the arcs with the most information."
        return Part(
            id="weakest",
            prompt="Which arc does the maximum spanning tree leave out?",
            form=Choice(ARCS),
            answer=lambda known: ARCS[np.argmin(known["information"])],
            mistakes=[Mistake("strongest arc dropped", diagnosis, lambda known: ARCS[np.argmax(known["information"])])],
            hints=["Add arcs from the strongest down, and skip any that would close a loop."],
            solution=Solution("The two strongest pairs join all three variables, and the weakest would close a loop."),
        )

    def _link(self, which: int) -> Part:
        def pair(known: Known) -> tuple[str, str]:
            return [each for each, arc in zip(PAIRS, ARCS, strict=True) if arc != known["weakest"]][which]

        def joint(known: Known) -> Array:
            return self.pairs[pair(known)]

        def solution() -> Solution:
            fit = link_matrix(self.cases, *pair({"weakest": ARCS[np.argmin(self.bits)]}))
            return Solution(workings=[row_working(fit, 1, row, f"row:{row}") for row in range(2)])

        undivided = "These are joint probabilities. Divide each by the probability of the parent's state."
        backwards = "This is the parent given the child. Divide by the parent's probability, not the child's."
        return Part(
            id=f"link-{which + 1}",
            prompt=rf"Of the two arcs that you kept, let $X \to Y$ be the one listed {('first', 'second')[which]}. "
            "Find the first row of its link matrix, taking that arc alone.",
            form=Numbers([r"$P(y_1 \mid x_1)$", r"$P(y_1 \mid x_2)$"]),
            answer=lambda known: joint(known)[:, 0] / joint(known).sum(axis=1),
            mistakes=[
                Mistake(UNNORMALISED, undivided, lambda known: joint(known)[:, 0]),
                Mistake(TRANSPOSED, backwards, lambda known: joint(known)[:, 0] / joint(known)[:, 0].sum()),
            ],
            hints=[r"Sum out the third variable. Then $P(y \mid x) = P(x, y) / P(x)$."],
            solution=solution,
        )


def draw_joint(random: Random) -> JointTable:
    """Fiftieths, in which every pair is dependent and no two pairs are nearly tied."""
    while True:
        counts = np.diff([0, *sorted(random.sample(range(1, 50), 7)), 50])
        joint = JointTable(counts.reshape(2, 4) / 50)
        least, middle, most = sorted(joint.bits)
        if least > 0.005 and middle > 1.3 * least and most > 1.3 * middle:
            return joint


def _draw(random: Random) -> Exercise:
    joint = draw_joint(random)
    statement = "This joint distribution was counted from data. Approximate it by a tree, which has no loops."
    return Exercise(statement=statement, tables=[joint.table], parts=joint.parts())


SPANNING = Generator(
    kind="spanning-tree",
    title="Spanning trees",
    topic="Loops",
    summary="Mutual information, and link matrices from data.",
    draw=_draw,
)
