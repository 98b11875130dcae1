"""The schemas of what the simplifying routes answer."""

from typing import Literal

from .common import Schema
from .questions import NetworkData


class LoopedExample(Schema):
    id: str
    name: str
    loops: int


class RankedArc(Schema):
    parent: str
    child: str
    bits: float
    """The mutual information of its ends."""
    source: Literal["data", "network"]
    cost: float
    """The KL divergence, in bits, from the network as it stands to the one with this arc averaged away."""


class LoopData(Schema):
    variables: list[str]
    description: str
    arcs: list[RankedArc]
    """Weakest first."""


class HiddenPlace(Schema):
    parents: list[str]
    children: list[str]
    loops_left: int
    lossless: int | None
    """A number of states with which a hidden node here need lose nothing, if one is known."""
    reason: str


class LoopsAnswer(Schema):
    count: int
    """How many arcs must go to leave it singly connected."""
    loops: list[LoopData]
    """The first 30."""
    places: list[HiddenPlace]


class RestartData(Schema):
    log_likelihood: list[float]
    """Of the starting tables, and after each iteration."""
    status: Literal["converged", "unconverged", "out of time"]


class ChangeAnswer(Schema):
    simplified: NetworkData
    changed: list[str]
    """The variables with new tables, a hidden node first."""
    summary: str
    source: Literal["average", "data", "original"]
    method: str
    """How the tables were got, with any assumption."""
    unseen: dict[str, list[int]]
    """By variable: the rows that no case bears on."""
    restarts: list[RestartData]
    best: int | None
    """Which restart was kept."""
    ceiling: float | None
    """The log-likelihood of a perfect fit, if no value is missing."""


class SideData(Schema):
    beliefs: dict[str, dict[str, float]] | None
    impossible: str | None
    """Why it has no beliefs."""


class DivergenceData(Schema):
    bits: float | None
    infinite: str | None
    """Why it has no `bits`."""
    exact: bool
    """Otherwise it is estimated from seeded samples."""
    standard_error: float


class CostAnswer(Schema):
    kl: DivergenceData
    """KL(original ‖ simplified)."""
    before: SideData
    after: SideData
    errors: dict[str, float]
    """By variable: the largest gap between its two beliefs."""
