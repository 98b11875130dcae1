"""Belief Lab against pyAgrum on one task: from a change of evidence to every variable's belief."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import pyagrum as gum

from belieflab.engine import Network, infer

from .timing import race

Data = Mapping[str, Any]
Observed = Mapping[str, str]
Runner = Callable[[Observed], Sequence[Sequence[float]]]

OURS = "Belief Lab"
AGREEMENT = 1e-6


@dataclass(frozen=True)
class Comparison:
    """Median seconds: ours, and those of each of pyAgrum's set-ups."""

    ours: float
    peers: Mapping[str, float]

    @property
    def fastest(self) -> str:
        return min(self.peers, key=self.peers.__getitem__)

    @property
    def ratio(self) -> float:
        return self.peers[self.fastest] / self.ours


def compare(data: Data, network: Network, cases: Sequence[Observed], algorithm: str) -> Comparison:
    """Race on the cases. The first one is not timed: it warms every runner up, and shows that they agree."""
    runners = {OURS: belief_lab(network, algorithm), **pyagrum_setups(data)}
    check_agreement(runners, cases[0])
    times = race(runners, cases[1:])
    return Comparison(times.pop(OURS), times)


def check_agreement(runners: Mapping[str, Runner], evidence: Observed) -> None:
    answers = {name: np.concatenate(run(evidence)) for name, run in runners.items()}
    for name, answer in answers.items():
        np.testing.assert_allclose(answer, answers[OURS], rtol=0, atol=AGREEMENT, err_msg=f"{name} disagrees")


def fresh_evidence(network: Network, count: int, seed: int = 0) -> Sequence[Observed]:
    """Cases with one to five variables observed, each from its own draw from the network so that it is possible."""
    rng, cases = Random(seed), []
    for _ in range(count):
        world = _draw(network, rng)
        chosen = rng.sample(range(len(network)), rng.randint(1, min(5, len(network))))
        cases.append({network.names[x]: network.variables[x].states[world[x]] for x in chosen})
    return cases


def belief_lab(network: Network, algorithm: str) -> Runner:
    def run(evidence: Observed) -> list[list[float]]:
        return [list(belief.values()) for belief in infer(network, evidence, algorithm=algorithm).beliefs.values()]

    return run


def pyagrum_setups(data: Data) -> dict[str, Runner]:
    """Each reuses one engine. Likelihoods in place of observations let it keep its join tree too."""
    model = to_pyagrum(data)
    states = {variable["name"]: variable["states"] for variable in data["variables"]}

    def softened(evidence: Observed) -> dict[str, list[float]]:
        return {name: [1 if each == state else 1e-30 for each in states[name]] for name, state in evidence.items()}

    def indices(evidence: Observed) -> dict[str, int]:
        return {name: states[name].index(state) for name, state in evidence.items()}

    return {
        "Shafer-Shenoy, likelihoods": _runner(model, gum.ShaferShenoyInference, softened),
        "Shafer-Shenoy": _runner(model, gum.ShaferShenoyInference, indices),
        "Lazy propagation": _runner(model, gum.LazyPropagation, indices),
    }


def to_pyagrum(data: Data) -> Any:
    """A pyAgrum network whose node ids follow the order of the variables."""
    model = gum.BayesNet()
    for variable in data["variables"]:
        model.add(gum.LabelizedVariable(variable["name"], "", variable["states"]))
    model.beginTopologyTransformation()
    for variable in data["variables"]:
        for parent in reversed(variable.get("parents", [])):  # pyAgrum's first parent runs fastest
            model.addArc(parent, variable["name"])
    model.endTopologyTransformation()
    for variable in data["variables"]:
        model.cpt(variable["name"]).fillWith(np.ravel(variable["table"]).astype(float).tolist())
    return model


def _runner(model: Any, engine_type: Any, translate: Callable[[Observed], object]) -> Runner:
    engine = engine_type(model)

    def run(evidence: Observed) -> list[Any]:
        engine.setEvidence(translate(evidence))
        engine.makeInference()
        return [engine.posterior(x).toarray() for x in range(model.size())]  # its tolist is four times slower

    return run


def _draw(network: Network, rng: Random) -> dict[int, int]:
    world: dict[int, int] = {}
    for x in network.order:
        row = 0
        for u in network.parents[x]:
            row = row * network.sizes[u] + world[u]
        world[x] = rng.choices(range(network.sizes[x]), network.variables[x].table[row].tolist())[0]
    return world
