"""Bayesian optimisation of a hidden function."""

from fastapi import APIRouter, Response
from pydantic import Field

from belieflab.engine import Budget
from belieflab.engine.continuous.objectives import OBJECTIVES
from belieflab.engine.continuous.optimisation import ACQUISITIONS, MOST_FUNCTIONS, MOST_ROUNDS, Strategy
from belieflab.engine.continuous.optimisation_lab import OptimisationLab

from .common import Answer, Configured, QuickRoute, Schema
from .progress import Patiently
from .questions import example
from .replay import ScriptData
from .working import Paged, WorkingAnswer

router = APIRouter(tags=["Labs"], route_class=QuickRoute)


class OptimisationRequest(Schema):
    model_config = example(acquisition="pi", margin=0.3, rounds=6)

    function: str = Field("valleys", json_schema_extra={"enum": [*OBJECTIVES]})
    """`mystery` is drawn from the seed."""
    acquisition: str = Field("ei", json_schema_extra={"enum": [*ACQUISITIONS]})
    """Probability of improvement, expected improvement, or the lower confidence bound."""
    margin: float = Field(0, ge=0)
    """By how much an improvement must beat the best so far."""
    kappa: float = Field(2, ge=0)
    """How many standard deviations the confidence bound lies below the mean."""
    functions: int = Field(500, ge=1, le=MOST_FUNCTIONS)
    """How many sampled functions the probability of improvement is read off."""
    rounds: int = Field(12, ge=0, le=MOST_ROUNDS)
    chosen: list[float] | None = Field(None, max_length=MOST_ROUNDS)
    """Your own points, from 0 to 10, in place of the algorithm's `rounds`. Each goes to the nearest candidate."""
    noise: float = Field(0.02, ge=0)
    """The standard deviation of an evaluation."""
    seed: int = Field(0, ge=0)

    def lab(self) -> OptimisationLab:
        strategy = Strategy(**self.model_dump(include={"acquisition", "margin", "kappa", "functions"}))
        rounds = self.rounds if self.chosen is None else self.chosen
        return OptimisationLab(
            function=self.function, strategy=strategy, rounds=rounds, noise=self.noise, seed=self.seed
        )


class OptimisationWorkingRequest(Paged, OptimisationRequest):
    model_config = example(subject="score:1:60")

    subject: str
    """`best:ROUND`, `evaluation:ROUND`, `score:ROUND:CANDIDATE`, or the `subject` of any input."""


class SurveyData(Schema):
    """Each list has a number per candidate. Those of the posterior are rounded to six decimals, for drawing."""

    mean: list[float]
    variance: list[float]
    target: float
    """The best so far, less the margin."""
    samples: list[list[float]]
    """The first few of the sampled functions."""
    scores: list[float]
    exact: list[float] | None
    """The closed form, where the scores were sampled."""
    peak: int
    """The candidate that scores highest."""


class StagesData(Schema):
    fit: float
    maximise: float
    """Scoring every candidate, and picking the best."""
    evaluate: float


class OptimisationAnswer(Schema):
    candidates: list[float]
    hidden: list[float]
    """The function at each candidate, without noise."""
    x: list[float]
    y: list[float]
    start: int
    """How many of the evaluations `x` and `y` came before the first round."""
    surveys: list[SurveyData]
    """One for each round, and one for the round that would come next."""
    regret: list[float]
    """At the start, and after each round."""
    seconds: StagesData | None
    """The median over the rounds, as measured during this request."""
    summary: str
    script: ScriptData


@router.post("/optimisation", summary="Minimise a hidden function", response_model=OptimisationAnswer)
def optimisation(question: OptimisationRequest, patiently: Patiently) -> Response:
    return patiently(question.lab().to_data)


@router.post("/optimisation/working", summary="Show the arithmetic of a round", response_model=WorkingAnswer)
def optimisation_working(question: OptimisationWorkingRequest, settings: Configured) -> Answer:
    return question.whole(question.lab().explain(question.subject, Budget(settings.limits)))
