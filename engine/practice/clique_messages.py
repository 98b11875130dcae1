"""Exercises on the messages between two cliques."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from ..inference import infer
from ..model.evidence import read_evidence
from ..model.network import Array, Factor, Network
from ..working import explain
from .cliques import clique_names, join_tree
from .drawing import draw_network, given, over, spelled
from .exercise import Exercise, Generator, Known, Mistake, Part, Replay, Solution
from .mistakes import ECHOED, TRANSPOSED, normalised, unnormalised
from .potentials import clique_product, tree_exercise


def _summed(network: Network, k: int, table: Array, onto: Sequence[int]) -> Array:
    scope = join_tree(network).scopes[k]
    return np.ravel(table.reshape([2] * len(scope)).sum(tuple(i for i, x in enumerate(scope) if x not in onto)))


class CliqueMessages:
    """Questions on the link between leaf clique k, which holds the one finding, and its parent."""

    def __init__(self, network: Network, findings: Mapping[str, str], k: int) -> None:
        self.network, self.findings, self.k, self.tree = network, findings, k, join_tree(network)
        self.parent, self.s = self.tree.parent[k] or 0, self.tree.s[k]
        self.name, self.above = clique_names(network)[k], clique_names(network)[self.parent]
        self.on = spelled(network, self.s)
        self.found = [Factor((x,), finding) for x, finding in read_evidence(network, findings).findings.items()]

    def up(self) -> Part:
        def summed(known: Known, *found: Factor) -> Array:
            return _summed(self.network, self.k, self._times(known, self.k, *found), self.s)

        diagnosis = "You summed the whole table. First put zeros in the entries that the finding rules out."
        return Part(
            id="up",
            prompt=rf"Given ${given(self.findings)}$, find the message $\lambda({self.on})$ "
            f"from {self.name} to {self.above}.",
            form=over(self.on, scaled=True),
            answer=lambda known: summed(known, *self.found),
            mistakes=[Mistake("finding not entered", diagnosis, summed)],
            hints=[
                rf"Keep the entries of $\psi({self.name})$ that agree with the finding.",
                r"$\lambda(S) = \sum_R \psi$.",
            ],
            solution=lambda: self._solution("lambda"),
        )

    def absorbed(self) -> Part:
        def misaligned(known: Known) -> Array:
            return self._times(known, self.parent, Factor(self.tree.scopes[self.parent][:1], known["up"]))

        diagnosis = f"You matched the message to the wrong entries. Go by each entry's own state of {self.on}."
        return Part(
            id="absorbed",
            prompt=f"Find the table of {self.above} once it has taken in that message.",
            form=over(self.above, scaled=True),
            answer=lambda known: self._times(known, self.parent, Factor(self.s, known["up"])),
            mistakes=[Mistake(TRANSPOSED, diagnosis, misaligned)],
            hints=[rf"Multiply each entry of $\psi({self.above})$ by $\lambda$ at its state of {self.on}."],
            solution=Solution(replay=Replay(self.network, self.findings, "jointree", f"table:K{self.parent + 1}:1")),
            marks=2,
        )

    def down(self) -> Part:
        """The parent must be the root, whose table is its posterior once normalised."""

        def summed(known: Known) -> Array:
            return _summed(self.network, self.parent, known["absorbed"], self.s)

        return Part(
            id="down",
            prompt=rf"Find the message $\pi({self.on})$ that {self.above} sends back, normalised.",
            form=over(self.on),
            answer=lambda known: normalised(summed(known)),
            mistakes=[unnormalised(summed)],
            hints=[f"The root's table, normalised, is its posterior. Sum that down to {self.on}."],
            solution=lambda: self._solution("pi"),
        )

    def belief(self, x: str) -> Part:
        def marginal(known: Known, divisor: Array) -> Array:
            table = self._times(known, self.k, *self.found, Factor(self.s, known["down"] / divisor))
            return normalised(_summed(self.network, self.k, table, [self.network.find(x)]))

        def solution() -> Solution:
            result = infer(self.network, self.findings, algorithm="jointree")
            workings = [explain(result, f"{topic}:K{self.k + 1}") for topic in ("divided", "clique")]
            return Solution("", workings, Replay(self.network, self.findings, "jointree", f"belief:{x}"))

        diagnosis = (
            rf"You did not divide $\psi({self.name})$ by the $\lambda$ that it sent. That message comes back inside "
            r"$\pi$, so the finding was counted twice."
        )
        return Part(
            id="belief",
            prompt=rf"Find $P({x} \mid {given(self.findings)})$ from the final table of {self.name}.",
            form=over(x),
            answer=lambda known: marginal(known, self.up().answer(known)),
            mistakes=[Mistake(ECHOED, diagnosis, lambda known: marginal(known, np.ones(2)))],
            hints=[
                rf"On the way up, $\psi({self.name})$ was divided by $\lambda({self.on})$.",
                rf"Multiply that by $\pi({self.on})$, and sum down to {x}.",
            ],
            solution=solution,
            marks=2,
        )

    def _times(self, known: Known, k: int, *factors: Factor) -> Array:
        """Clique k's potential, which is the student's own if it was asked for, times these factors."""
        own = [factor for factor in self.network.factors if self.tree.home(factor.scope) == k]
        if (name := f"potential:{clique_names(self.network)[k]}") in known:
            own = [Factor(self.tree.scopes[k], known[name])]
        return clique_product(self.network, k, [*own, *factors])

    def _solution(self, kind: str) -> Solution:
        steps = infer(self.network, self.findings, algorithm="jointree").trace.steps
        step = next(each for each in steps if each.kind == kind and "".join(each.scope) == self.on)
        return Solution(replay=Replay(self.network, self.findings, "jointree", f"step:{step.id}"))


def _draw_messages(random: Random) -> Exercise:
    network = draw_network(
        random, {"A": ("", 0, 0), "B": ("A", 0, 1), "C": (random.choice(["", "B"]), 1.2, 1), "D": ("BC", 0.6, 2)}
    )
    ask = CliqueMessages(network, {"D": random.choice(network["D"].states)}, 1)
    more = r"AB is the root, and its potential is $P(A)\, P(B \mid A)$. The other two tables make that of BCD."
    return tree_exercise(network, more, [ask.up(), ask.absorbed(), ask.down(), ask.belief("C")], "D")


MESSAGES = Generator(
    kind="clique-messages",
    title="Clique messages",
    topic="Join trees",
    summary="Pass λ up and π down between two cliques.",
    draw=_draw_messages,
)
