"""Figures on the pages other than Explore: each page's state, and what the engine computes from it.

The whole state is sent to the frame, defaults included, so that the page and the text cannot disagree.
"""

from abc import abstractmethod
from dataclasses import asdict
from typing import Any, Literal

import numpy as np
from pydantic import Field

from belieflab.engine import Budget, Refusal, simplifying
from belieflab.engine.continuous import Committee, GaussianProcess, Hyper, landscape
from belieflab.engine.continuous.datasets import datasets
from belieflab.engine.continuous.experts import RULES, Sharing
from belieflab.engine.continuous.optimisation import Strategy
from belieflab.engine.continuous.optimisation_lab import OptimisationLab
from belieflab.engine.continuous.rejection_lab import RejectionLab
from belieflab.engine.examples import example
from belieflab.engine.learning import mutual_information, read_joint, sample_cases
from belieflab.engine.model.wording import listed, quoted

from .blocks import Block


class Lab(Block):
    @abstractmethod
    def compute(self, budget: Budget) -> dict[str, Any]: ...


class Sample(Block):
    network: str
    count: int = 1000
    seed: int = Field(0, ge=0)
    missing: float = Field(0, ge=0, le=0.9)


class Source(Block):
    table: str | None = None
    sample: Sample | None = None


class Data(Lab):
    data: Source
    stage: Literal["data", "tree", "tables"] = "data"
    root: str = ""
    arcs: Literal["tree", "links", "network"] = "tree"
    step: int | None = None
    inspect: str = ""

    def compute(self, budget: Budget) -> dict[str, Any]:
        if sample := self.data.sample:
            network = example(sample.network)
            cases = sample_cases(network, sample.count, seed=sample.seed, missing=sample.missing, budget=budget)
        else:
            cases = read_joint(self.data.table or "", budget=budget)
        pairs = {a: {b: cases.counts([a, b]) for b in cases.names if b != a} for a in cases.names}
        return {
            "counts": {a: {b: table.tolist() for b, table in row.items()} for a, row in pairs.items()},
            "bits": {a: {b: mutual_information(table) for b, table in row.items()} for a, row in pairs.items()},
        }


class Drop(Block):
    kind: Literal["drop"]
    parent: str
    child: str


class Hidden(Block):
    kind: Literal["hidden"]
    parents: list[str] = Field(default_factory=list)
    children: list[str]
    states: int = 4


class Simplify(Lab):
    network: str = "six-nodes"
    evidence: dict[str, str] = Field(default_factory=dict)
    changes: list[Drop | Hidden] = Field(default_factory=list)

    def compute(self, budget: Budget) -> dict[str, Any]:
        original = network = example(self.network)
        for change in self.changes:
            make: Any = simplifying.drop_arc if change.kind == "drop" else simplifying.add_hidden
            network = make(network, original=original, budget=budget, **change.model_dump(exclude={"kind"})).network
        beliefs = simplifying.belief_errors(original, network, self.evidence, budget=budget)
        return {
            "original": {each.name: each.table.tolist() for each in original.variables},
            "tables": {each.name: each.table.tolist() for each in network.variables},
            "before": beliefs.before.beliefs,
            "after": beliefs.after.beliefs,
            "kl": simplifying.divergence(original, network, budget=budget).bits,
        }


class Points(Lab):
    """A hyper-parameter that is left out is the data set's."""

    data: str
    points: list[tuple[float, float]] | None = None
    lengthscale: float | None = None
    signal_variance: float | None = None
    noise_variance: float | None = None
    at: float = 0
    inspect: str = ""

    def given(self) -> tuple[Any, Any, Hyper]:
        if not (chosen := datasets().get(self.data)):
            raise Refusal(f"There is no data set {quoted(self.data)}. Choose {listed(list(datasets()), word='or')}.")
        x, y = (chosen.x, chosen.y) if self.points is None else np.reshape(self.points, (-1, 2)).T
        return x, y, Hyper(**asdict(chosen.hyper) | self.model_dump(include={*asdict(chosen.hyper)}, exclude_none=True))


class Regression(Points):
    data: str = "five"
    view: Literal["fit", "train", "optima", "mcmc"] = "fit"
    samples: int = Field(3, ge=0, le=5)
    seed: int = Field(0, ge=0)
    step: int | None = None

    def compute(self, budget: Budget) -> dict[str, Any]:
        x, y, hyper = self.given()
        gp = GaussianProcess(x, y, hyper)
        optima = landscape(x, y, budget=budget).optima if self.view == "optima" else []
        return {
            **asdict(hyper),
            **gp.predict([self.at]).to_data(),
            **gp.likelihood._asdict(),
            "log_likelihood": gp.log_marginal_likelihood,
            "optima": [asdict(each.hyper) | {"log_likelihood": each.log_marginal_likelihood} for each in optima],
        }


class Experts(Points):
    data: str = "cluster"
    view: Literal["experts", "poe", "gpoe", "bcm", "rbcm", "all", "variance", "time"] = "poe"
    experts: int = 4
    sharing: Sharing = "blocks"

    def compute(self, _: Budget) -> dict[str, Any]:
        opinions = Committee(*self.given(), self.experts, sharing=self.sharing).ask([self.at])
        full = GaussianProcess(*self.given()).predict([self.at])
        return {"full": full.to_data()} | {rule: opinions.combine(rule).to_data() for rule in RULES}


class Optimisation(Lab):
    function: str = "valleys"
    acquisition: str = "pi"
    margin: float = 0
    kappa: float = 2
    noise: float = 0.02
    rounds: int = 12
    seed: int = Field(0, ge=0)
    reveal: bool = False
    step: int | None = None

    def compute(self, budget: Budget) -> dict[str, Any]:
        strategy = Strategy(acquisition=self.acquisition, margin=self.margin, kappa=self.kappa)
        run = self.model_dump(include={"function", "rounds", "noise", "seed"})
        return OptimisationLab(strategy=strategy, **run).to_data(budget)


class Rejection(Lab):
    width: float = 1.5
    dimensions: int = 1
    draws: int = 100_000
    seed: int = Field(0, ge=0)
    k: float = 2
    heights: Literal["linear", "log"] = "linear"
    step: int | None = None

    def compute(self, budget: Budget) -> dict[str, Any]:
        run = self.model_dump(include={"width", "dimensions", "draws", "seed"})
        found = RejectionLab(trial_k=self.k, **run).to_data(budget)["run"]
        return {"log_k": found["log_k"], **found["tallies"][-1]} if found else {}


LABS: dict[str, type[Lab]] = {
    "data": Data,
    "simplify": Simplify,
    "gp": Regression,
    "experts": Experts,
    "optimisation": Optimisation,
    "rejection": Rejection,
}
