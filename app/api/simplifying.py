"""Making a network singly connected. The client keeps the result of each change, and sends it as `simplified`."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field, NonNegativeInt, SkipValidation

from belieflab.engine import Budget, Network, examples, simplifying
from belieflab.engine.formats import native
from belieflab.engine.learning import Cases
from belieflab.engine.simplifying.divergence_working import why_infinite
from belieflab.engine.simplifying.hidden import MOST_RESTARTS, MOST_STATES
from belieflab.engine.simplifying.pairing import check_pair

from ..networks import NetworkCache
from ..settings import Settings
from .common import Answer, Configured, Networks, QuickRoute, Schema
from .data import DataSource, PseudoCount, read_data
from .progress import Patiently
from .questions import EvidenceData, NetworkData, example
from .simplifying_answers import ChangeAnswer, CostAnswer, LoopedExample, LoopsAnswer
from .working import WorkingAnswer

router = APIRouter(prefix="/simplify", tags=["Simplifying"], route_class=QuickRoute)

DROP = {"kind": "drop", "parent": "C", "child": "D"}


@dataclass(frozen=True)
class Given:
    original: Network
    simplified: Network
    cases: Cases | None
    budget: Budget


class DropArc(Schema):
    kind: Literal["drop"]
    parent: str
    child: str
    source: Literal["average", "data", "original"] | None = None
    """Of the new table. By default it is the data if that covers the child's family, and else the average."""
    pseudo_count: PseudoCount = 0


class AddHidden(Schema):
    kind: Literal["hidden"]
    parents: list[str] = []
    children: list[str]
    states: Annotated[int, Field(ge=1, le=MOST_STATES)] = 4
    name: str | None = None
    source: Literal["data", "original"] | None = None
    """What EM fits. By default it is the data if that covers the node's neighbourhood, and else the original."""
    pseudo_count: PseudoCount = 0
    restarts: Annotated[int, Field(ge=1, le=MOST_RESTARTS)] = 5
    seed: NonNegativeInt = 0
    """That of the first restart. The others count on from it."""
    max_iterations: Annotated[int, Field(ge=1, le=10_000)] = 200


ChangeData = Annotated[DropArc | AddHidden, Field(discriminator="kind")]


class Simplification(Schema):
    model_config = example(network="six-nodes")

    network: SkipValidation[NetworkData | str]
    """The original: a network, or the id of an example."""
    simplified: SkipValidation[NetworkData | None] = None
    """The result of the changes so far, if there have been any."""
    data: DataSource | None = None

    @contextmanager
    def given(self, settings: Settings, networks: NetworkCache, budget: Budget) -> Iterator[Given]:
        latest = self.network if self.simplified is None else self.simplified
        with networks.use(self.network) as original, networks.use(latest) as simplified:
            check_pair(original, simplified)
            cases = read_data(self.data, settings, networks, budget) if self.data else None
            yield Given(original, simplified, cases, budget)


class ChangeRequest(Simplification):
    model_config = example(network="six-nodes", change=DROP)

    change: ChangeData


class CostRequest(Simplification):
    model_config = example(network="six-nodes", evidence={"F": "f2"})

    evidence: EvidenceData = {}


class SimplifyingWorkingRequest(CostRequest):
    model_config = example(network="six-nodes", change=DROP, subject="table:1:D")

    subject: str
    """`kl`, `error:NAME`, `dependency:N:NAME` or `cost:N:NAME` for the arc from its Nth parent, `table:ROW:NAME` for a
    row that `change` makes, or `before:` or `after:` and any subject of inference. Numbers count from 0."""
    change: ChangeData | None = None
    start: NonNegativeInt = 0


def _make(change: DropArc | AddHidden, given: Given) -> simplifying.Change:
    make: Callable[..., simplifying.Change] = simplifying.drop_arc if change.kind == "drop" else simplifying.add_hidden
    options = change.model_dump(exclude={"kind"})
    return make(given.simplified, original=given.original, cases=given.cases, budget=given.budget, **options)


@router.get("/examples", summary="List the examples that have loops", response_model=list[LoopedExample])
def looped_examples() -> Answer:
    own = [entry for entry in examples.gallery().values() if "network" not in entry]
    counts = [(entry, simplifying.count_loops(examples.example(entry["id"]))) for entry in own]
    return Answer([{"id": entry["id"], "name": entry["name"], "loops": count} for entry, count in counts if count])


@router.post("/loops", summary="Rank each loop's arcs, and suggest hidden nodes", response_model=LoopsAnswer)
def loops(body: Simplification, settings: Configured, networks: Networks, patiently: Patiently) -> Response:
    def job(budget: Budget) -> Any:
        with body.given(settings, networks, budget) as given:
            return {
                "count": simplifying.count_loops(given.simplified),
                "loops": simplifying.rank_arcs(given.simplified, given.cases, budget=budget),
                "places": simplifying.hidden_places(given.simplified, budget=budget),
            }

    return patiently(job)


@router.post("/change", summary="Drop an arc, or add a hidden node", response_model=ChangeAnswer)
def changed(body: ChangeRequest, settings: Configured, networks: Networks, patiently: Patiently) -> Response:
    def job(budget: Budget) -> Any:
        with body.given(settings, networks, budget) as given:
            change = _make(body.change, given)
        told = "changed", "summary", "source", "method", "unseen", "best", "ceiling"
        return {key: getattr(change, key) for key in told} | {
            "simplified": native.to_data(change.network),
            "restarts": [{"log_likelihood": fit.log_likelihood, "status": fit.status} for fit in change.restarts],
        }

    return patiently(job)


@router.post("/cost", summary="Compare a simplified network with its original", response_model=CostAnswer)
def cost(body: CostRequest, settings: Configured, networks: Networks, patiently: Patiently) -> Response:
    def job(budget: Budget) -> Any:
        with body.given(settings, networks, budget) as given:
            errors = simplifying.belief_errors(given.original, given.simplified, body.evidence, budget=budget)
            found = simplifying.divergence(given.original, given.simplified, budget=budget)
        finite = found.bits < math.inf
        kl = {
            "bits": found.bits if finite else None,
            "infinite": None if finite else why_infinite(found),
            "exact": found.exact,
            "standard_error": found.standard_error,
        }
        return vars(errors) | {"kl": kl}

    return patiently(job)


@router.post(
    "/working", summary="Show the arithmetic behind a figure of a simplification", response_model=WorkingAnswer
)
def simplifying_working(body: SimplifyingWorkingRequest, settings: Configured, networks: Networks) -> Answer:
    change = body.change
    with body.given(settings, networks, Budget(settings.limits)) as given:
        working = simplifying.explain_simplifying(
            given.original,
            given.simplified,
            body.subject,
            evidence=body.evidence,
            cases=given.cases,
            change=(lambda: _make(change, given)) if change else None,
            start=body.start,
            budget=given.budget,
        )
    return Answer(working.to_data())
