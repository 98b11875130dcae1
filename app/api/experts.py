"""Distributed Gaussian processes."""

from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from belieflab.engine import Budget
from belieflab.engine.continuous import Committee, GaussianProcess, train
from belieflab.engine.continuous.experts import (
    MOST_EXPERTS,
    RULES,
    Rule,
    Sharing,
    split,
    training_times,
    variances_by_count,
)
from belieflab.engine.continuous.experts_working import likelihood_working, rule_working
from belieflab.engine.continuous.kernel import MOST_POINTS, as_points

from .common import Answer, Configured, QuickRoute, Schema
from .gp_schemas import Drawn, HyperData, Model, PredictionData, gp_example
from .progress import Patiently
from .questions import example
from .working import Paged, WorkingAnswer

router = APIRouter(prefix="/experts", tags=["Labs"], route_class=QuickRoute)


class Split(Model):
    model_config = gp_example(experts=2)

    experts: int
    """M."""
    sharing: Sharing = "blocks"
    """In order of their first coordinate, the points go to the experts in `blocks`, or are dealt out in turn."""

    def committee(self) -> Committee:
        return Committee(self.x, self.y, self.hyper, self.experts, sharing=self.sharing)


class CommitteeRequest(Split, Drawn):
    model_config = gp_example(experts=2, query=[[0.5], [10]])


class ExpertData(PredictionData):
    points: list[int]
    """Indices into x."""


class CommitteeAnswer(Schema):
    experts: list[ExpertData]
    combined: dict[Rule, PredictionData]
    """The product of experts, the generalised product, the Bayesian committee machine and its robust form."""
    full: PredictionData
    log_marginal_likelihood: float
    """The sum over the experts."""
    jitter: float
    """The most that any of the fits needed."""


@router.post("", summary="Split the points among experts, and combine them", response_model=CommitteeAnswer)
def combined(body: CommitteeRequest, settings: Configured) -> Answer:
    budget, committee, full = Budget(settings.limits), body.committee(), GaussianProcess(body.x, body.y, body.hyper)
    opinions = committee.ask(body.query)
    each = zip(committee.groups, opinions.means.tolist(), opinions.variances.tolist(), strict=True)
    return Answer(
        {
            "experts": [{"points": points, "mean": mean, "variance": variance} for points, mean, variance in each],
            "combined": {rule: opinions.combine(rule).to_data() for rule in RULES},
            "full": full.predict(body.query, budget=budget).to_data(),
            "log_marginal_likelihood": committee.log_marginal_likelihood,
            "jitter": max(gp.jitter for gp in [full, *committee.experts]),
        }
    )


class Probed(Split):
    model_config = gp_example(experts=2, at=[10])

    at: list[float]
    """The query point."""


@router.post(
    "/variances", summary="Find each rule's variance with 1, 2, ... M experts", response_model=dict[Rule, list[float]]
)
def variances(body: Probed, settings: Configured) -> Answer:
    return Answer(variances_by_count(body.committee(), body.at, budget=Budget(settings.limits)))


class CommitteeWorkingRequest(Paged, Probed):
    model_config = gp_example(experts=2, at=[10], subject="poe")

    subject: Literal[Rule, "likelihood"]


@router.post("/working", summary="Show the arithmetic of a combination", response_model=WorkingAnswer)
def committee_working(body: CommitteeWorkingRequest) -> Answer:
    if body.subject == "likelihood":
        return body.whole(likelihood_working(body.committee(), GaussianProcess(body.x, body.y, body.hyper)))
    return body.whole(rule_working(body.committee(), body.subject, body.at))


class SharedAnswer(Schema):
    hyper: HyperData
    log_marginal_likelihood: float
    steps: int


@router.post("/train", summary="Maximise the sum of the experts' likelihoods", response_model=SharedAnswer)
def trained_together(body: Split, patiently: Patiently) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        groups = split(as_points(body.x, "x"), body.experts, body.sharing)
        *before, end = train(body.x, body.y, body.hyper, groups=groups, budget=budget)
        return {"hyper": end.hyper, "log_marginal_likelihood": end.log_marginal_likelihood, "steps": len(before)}

    return patiently(job)


class TimingRequest(Schema):
    model_config = example(points=200, up_to=4)

    points: int = Field(ge=MOST_EXPERTS, le=MOST_POINTS)
    up_to: int = Field(ge=1, le=MOST_EXPERTS)


class TimingData(Schema):
    experts: int
    seconds: float
    """For the likelihood and its gradient, the experts working one after another."""
    measured: float
    """How many times faster that is than one expert."""
    predicted: float
    """n³ / (M (n/M)³) = M²."""


@router.post("/timing", summary="Time a step of training with 1, 2, ... experts", response_model=list[TimingData])
def timing(body: TimingRequest, patiently: Patiently) -> Response:
    return patiently(lambda budget: [each._asdict() for each in training_times(body.points, body.up_to, budget=budget)])
