"""What the graph alone says about independence."""

from typing import Literal

from fastapi import APIRouter

from belieflab.engine import markov_blanket, separation
from belieflab.engine.model.intervention import cut_network

from .common import Answer, Networks, QuickRoute, Schema
from .questions import AboutNetwork, example

router = APIRouter(tags=["Independence"], route_class=QuickRoute)


class SeparationRequest(AboutNetwork):
    model_config = example(network="burglary", x="Burglary", y="Earthquake", given=["John calls"])

    x: str
    y: str
    given: list[str] = []
    """Any variable in `do` is fixed, so it counts as given too."""


class JunctionData(Schema):
    variable: str
    rule: Literal["chain", "fork", "collider"]
    open: bool
    descendant: str | None
    """The given descendant that opens a collider."""
    reason: str


class TrailData(Schema):
    variables: list[str]
    open: bool
    junctions: list[JunctionData]
    """One for each variable between the two ends."""
    reason: str


class SeparationAnswer(Schema):
    separated: bool
    trails: list[TrailData]
    """Open ones first, shortest first. Unless separated, there is at least one open trail."""
    complete: bool
    """Whether these are all the trails. The verdict holds either way."""


class BlanketRequest(AboutNetwork):
    model_config = example(network="burglary", variable="Burglary")

    variable: str


class BlanketAnswer(Schema):
    parents: list[str]
    children: list[str]
    co_parents: list[str]
    """Its children's other parents."""


@router.post("/separation", summary="Judge whether two variables are d-separated", response_model=SeparationAnswer)
def separated(question: SeparationRequest, networks: Networks) -> Answer:
    with networks.use(question.network) as network:
        given = [*question.given, *(name for name in question.do if name not in (question.x, question.y))]
        return Answer(separation(cut_network(network, question.do), question.x, question.y, given))


@router.post("/blanket", summary="Find a variable's Markov blanket", response_model=BlanketAnswer)
def blanket(question: BlanketRequest, networks: Networks) -> Answer:
    with networks.use(question.network) as network:
        return Answer(markov_blanket(cut_network(network, question.do), question.variable))
