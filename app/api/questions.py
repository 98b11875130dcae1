"""The schemas of a network, and of a question about one."""

from typing import Any, Literal

from pydantic import ConfigDict, Field, SkipValidation

from belieflab.engine import Budget, Network, Refusal, Result, infer
from belieflab.engine.inference import ALGORITHMS

from .common import Schema


class VariableData(Schema):
    model_config = ConfigDict(extra="allow")

    name: str
    states: list[str]
    parents: list[str] = []
    table: list[list[float]] | None = None
    """P(variable | parents): a row per combination of parent states, last parent fastest. A row within 0.02 of
    summing to 1 is rescaled, and `notes` in the answer says so. Left out in a Markov field."""
    label: str | None = None
    """Shown instead of the name."""
    position: tuple[float, float] | None = None


class FactorData(Schema):
    scope: list[str]
    values: list[float]
    """A weight per joint state, last variable fastest."""


class NetworkData(Schema):
    model_config = ConfigDict(extra="allow")

    format: Literal[1] = 1
    name: str = ""
    variables: list[VariableData]
    """In any order."""
    factors: list[FactorData] | None = None
    """These make it a Markov random field."""


EvidenceData = dict[str, SkipValidation[str | list[float]]]


class AboutNetwork(Schema):
    """The engine checks networks and evidence itself, so that its errors can name the variable and the row."""

    network: SkipValidation[NetworkData | str]
    """A network, or the id of an example."""
    do: dict[str, str] = {}
    """By variable: a state to force. The arcs into it are cut."""


class Question(AboutNetwork):
    evidence: EvidenceData = {}
    """By variable: an observed state, or a likelihood per state, used as given."""
    algorithm: str = Field("auto", json_schema_extra={"enum": ["auto", *ALGORITHMS]})
    """`auto` is always exact."""
    options: dict[str, Any] = {}
    """The algorithm's own: `partial` for pearl, `root` for jointree and mpe, `cutset` for cutset; `damping`,
    `tolerance` and `max_iterations` for loopy (with `schedule`) and gbp (with `clusters`);
    `samples` and `seed` for samplers."""

    def answer(self, network: Network, budget: Budget) -> Result:
        return infer(network, self.evidence, do=self.do, algorithm=self.algorithm, options=self.options, budget=budget)

    def answer_if(self, network: Network, budget: Budget, **changes: object) -> Result | None:
        """The answer with some fields changed, unless that is refused."""
        try:
            return self.model_copy(update=changes).answer(network, budget)
        except Refusal:
            return None


def example(**body: Any) -> ConfigDict:
    """The body that the API page offers to try."""
    return ConfigDict(json_schema_extra={"examples": [body]})


def example_body(**fields: Any) -> ConfigDict:
    return example(network="burglary", evidence={"John calls": "yes"}, **fields)
