"""Questions on Pearl's quantities under some evidence. Each mistake is the right rule fed the wrong thing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from ..inference import infer
from ..model.evidence import read_evidence
from ..model.network import Array, Network
from ..structure.ancestry import ancestors
from ..structure.loops import find_loop
from .drawing import conditional, over
from .exercise import Known, Mistake, Part, Replay, Solution, value_of
from .mistakes import ECHOED, FORGOTTEN_PARENT, TRANSPOSED, normalised, unnormalised
from .numbers import close
from .pearl_figures import Figures

Vector = Callable[[Known], Array]


class PearlParts:
    """A part's id is the name of its figure, after a `prefix` that keeps one lot of evidence from another."""

    def __init__(self, network: Network, findings: Mapping[str, str], prefix: str = "") -> None:
        self.network, self.findings, self.prefix = network, findings, prefix
        self.evidence = read_evidence(network, findings)
        self.informed = {network.names[x] for x in ancestors(network, self.evidence.findings)}

    def pi(self, x: str) -> Part:
        name, parents = f"pi:{x}", self.network[x].parents
        messages = r"\, ".join(rf"\pi_{x}({u.lower()})" for u in parents)
        states = ", ".join(parents).lower()
        hints = [
            rf"$\pi({x})$ uses only the evidence that reaches {x} through its parents. "
            "An observed parent sends 1 for its state and 0 for the other.",
            rf"$\pi({x.lower()}) = \sum_{{{states}}} P({x.lower()} \mid {states})\, {messages}$.",
        ]
        mistakes = [*self._transposed(name, x), *self._forgotten(name, x, parents)]
        return self._part(name, rf"Find $\pi({x})$, the causal support for {x}.", x, mistakes, hints)

    def lambda_(self, x: str) -> Part:
        name, children = f"lambda:{x}", self._informed_children(x)

        def added(known: Known) -> Array:
            return reduce(np.add, [self._figures(known)[f"lambda:{y}>{x}"] for y in children])

        diagnosis = f"You added the messages. Given {x}, its children's findings are independent, so they multiply."
        mistakes = [Mistake("messages added", diagnosis, added), *self._unheard(name, x, children)]
        hints = [rf"$\lambda({x})$ is the product, state by state, of the $\lambda$ messages from its children."]
        return self._part(name, rf"Find $\lambda({x})$, the diagnostic support for {x}.", x, mistakes, hints)

    def lambda_message(self, x: str, u: str) -> Part:
        name, others = f"lambda:{x}>{u}", [each for each in self.network[x].parents if each != u]
        diagnosis = (
            rf"You multiplied in $\pi_{x}({u})$, which came from {u}. A message leaves out what its receiver sent, "
            f"or {u} would count its own evidence twice."
        )
        echo = Mistake(ECHOED, diagnosis, lambda known: self._rule(name)(known) * self._figures(known)[f"pi:{u}>{x}"])
        mistakes = [*self._transposed(name, x), *self._forgotten(name, x, others), echo]
        summed, given = ", ".join([x, *others]).lower(), ", ".join(self.network[x].parents).lower()
        weights = "".join(rf"\, \pi_{x}({each.lower()})" for each in others)
        hints = [
            f"For each state of {u}, how likely is the evidence on {x}'s side of the arc?",
            rf"$\lambda_{x}({u.lower()}) = \sum_{{{summed}}} \lambda({x.lower()})\, P({x.lower()} \mid {given})"
            rf"{weights}$. An observed variable's $\lambda$ is 1 for its state and 0 for the other.",
        ]
        return self._part(name, rf"Find $\lambda_{x}({u})$, the message from {x} up to {u}.", u, mistakes, hints)

    def pi_message(self, x: str, y: str) -> Part:
        name, others = f"pi:{x}>{y}", [each for each in self._informed_children(x) if each != y]

        def product(known: Known) -> Array:
            figures = self._figures(known)
            return reduce(np.multiply, [figures[f"lambda:{each}>{x}"] for each in others], figures[f"pi:{x}"])

        diagnosis = (
            rf"This is {x}'s whole belief, which includes $\lambda_{y}({x})$. That came from {y}, so leave it out, "
            f"or {y} would count its own evidence twice."
        )
        echo = [Mistake(ECHOED, diagnosis, self._belief(x))] * (y in self.informed)
        mistakes = [*echo, *self._unheard(name, x, others), *[unnormalised(product)] * bool(others)]
        hints = [
            f"{x} tells {y} all that it has heard from anyone but {y}.",
            rf"Multiply $\pi({x})$ by the $\lambda$ messages from {x}'s other children, then normalise.",
        ]
        prompt = rf"Find $\pi_{y}({x})$, the message from {x} down to {y}, normalised."
        return self._part(name, prompt, x, mistakes, hints)

    def belief(self, x: str) -> Part:
        def only(kind: str) -> Vector:
            return lambda known: normalised(self._figures(known)[f"{kind}:{x}"])

        mistakes = [
            unnormalised(self._rule(f"product:{x}")),
            Mistake("λ left out", rf"This is $\pi({x})$ alone. It ignores the evidence below {x}.", only("pi")),
            Mistake("π left out", rf"This is $\lambda({x})$ alone. Weigh it by $\pi({x})$ too.", only("lambda")),
        ]
        hints = [
            rf"Combine $\lambda({x})$ with $\pi({x})$. A root's $\pi$ is its prior.",
            rf"$\mathrm{{BEL}}({x.lower()}) = \alpha\, \lambda({x.lower()})\, \pi({x.lower()})$, "
            r"where $\alpha$ makes the two sum to 1.",
        ]
        part = self._part(f"belief:{x}", rf"Find the posterior $\mathrm{{BEL}}({x})$.", x, mistakes, hints)
        return replace(part, answer=self._belief(x))

    def _part(self, name: str, prompt: str, about: str, mistakes: Sequence[Mistake], hints: Sequence[str]) -> Part:
        return Part(
            id=self.prefix + name,
            prompt=prompt,
            form=over(about, scaled=name.startswith("lambda")),
            answer=self._rule(name),
            mistakes=mistakes,
            hints=hints,
            solution=lambda: self._solution(name),
        )

    def _solution(self, name: str) -> Solution:
        options = {"partial": True} if find_loop(self.network, self.evidence.observed) else {}
        if ">" in name:
            steps = infer(self.network, self.findings, algorithm="pearl", options=options).trace.steps
            name = next(f"step:{step.id}" for step in steps if name == f"{step.kind}:{step.sender}>{step.receiver}")
        return Solution(replay=Replay(self.network, self.findings, "pearl", name, options))

    def _figures(
        self, known: Known, instead: Mapping[str, Array] | None = None, tables: Mapping[int, Array] | None = None
    ) -> Figures:
        stated = {name.removeprefix(self.prefix): known[name] for name in known if name.startswith(self.prefix)}
        return Figures(self.network, self.evidence, {**stated, **(instead or {})}, tables or {})

    def _rule(
        self, name: str, instead: Mapping[str, Array] | None = None, tables: Mapping[int, Array] | None = None
    ) -> Vector:
        return lambda known: self._figures(known, instead, tables).work_out(name)

    def _belief(self, x: str) -> Vector:
        return lambda known: normalised(self._rule(f"product:{x}")(known))

    def _informed_children(self, x: str) -> list[str]:
        return [y for y in self.network.titles(self.network.children[self.network.find(x)]) if y in self.informed]

    def _misread(self, diagnosis: str, called: str, wrong: Vector) -> Mistake:
        """A mistake is the same one whether or not its result was then normalised."""
        return Mistake(
            called,
            diagnosis,
            wrong,
            lambda given, known: close(given.tolist(), value_of(wrong, known).tolist(), scaled=True),
        )

    def _transposed(self, name: str, x: str) -> list[Mistake]:
        variable, count = self.network[x], len(self.network[x].parents)
        if count == 1:
            table, how = variable.table.T, f"Each column is for a state of {variable.parents[0]}, and sums to 1."
        else:
            table = variable.table.reshape([2] * (count + 1)).transpose(*reversed(range(count)), count)
            how = f"You swapped the parents: along the columns, {variable.parents[-1]} changes fastest."
        diagnosis = f"You read ${conditional(variable)}$ the wrong way round. {how}"
        wrong = self._rule(name, tables={self.network.find(x): table.ravel()})
        return [self._misread(diagnosis, TRANSPOSED, wrong)]

    def _forgotten(self, name: str, x: str, parents: Sequence[str]) -> list[Mistake]:
        return [
            self._misread(
                rf"You left out {u}'s message. Weigh each term by $\pi_{x}({u.lower()})$ as you sum over {u}.",
                FORGOTTEN_PARENT,
                self._rule(name, {f"pi:{u}>{x}": np.ones(2)}),
            )
            for u in parents
        ]

    def _unheard(self, name: str, x: str, children: Sequence[str]) -> list[Mistake]:
        return [
            Mistake(
                "forgotten child",
                rf"You left out $\lambda_{y}({x})$, so the evidence on {y}'s side is lost.",
                self._rule(name, {f"lambda:{y}>{x}": np.ones(2)}),
            )
            for y in children
        ]
