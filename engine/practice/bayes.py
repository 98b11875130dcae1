"""Bayes' rule on two variables."""

from random import Random

from .drawing import draw_network, given, link_matrices, over
from .exercise import Exercise, Generator, Mistake, Part, Replay, Solution


def _draw(random: Random) -> Exercise:
    network = draw_network(random, {"A": ("", 0, 0), "B": ("A", 1, 0)})
    prior, table, seen = network["A"].table[0], network["B"].table, random.randrange(2)
    evidence = {"B": network["B"].states[seen]}
    b = given(evidence)
    likelihood = Part(
        id="lambda",
        prompt=r"Find the $\lambda$ message that B sends to A, $\lambda_B(A)$.",
        form=over("A", scaled=True),
        answer=table[:, seen],
        mistakes=[Mistake("transposed table", "You read the table the wrong way round.", table[seen])],
        hints=[rf"$\lambda_B(a) = P({b} \mid a)$: how likely the finding is under each state of A."],
        solution=Solution(replay=Replay(network, evidence, "pearl", "lambda:A")),
    )
    belief = Part(
        id="belief",
        prompt=rf"Find the posterior $P(A \mid {b})$.",
        form=over("A"),
        answer=lambda known: prior * known["lambda"] / (prior @ known["lambda"]),
        mistakes=[Mistake("no normalisation", "Divide by the sum.", lambda known: prior * known["lambda"])],
        hints=[r"$\mathrm{BEL}(a) = \alpha\, \lambda(a)\, \pi(a)$, and a root's $\pi$ is its prior."],
        solution=Solution(replay=Replay(network, evidence, "pearl", "belief:A")),
    )
    statement = f"B is observed in state ${b}$."
    return Exercise(
        statement=statement, network=network, observed="B", tables=link_matrices(network), parts=[likelihood, belief]
    )


GENERATORS = [
    Generator(kind="bayes", title="Bayes' rule", topic="Pearl's algorithm", summary="One arc, one finding.", draw=_draw)
]
