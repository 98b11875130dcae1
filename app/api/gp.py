"""Gaussian process regression."""

from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field

from belieflab.engine import Budget
from belieflab.engine.continuous import GaussianProcess, Hyper, landscape, metropolis, read_columns, train
from belieflab.engine.continuous.datasets import datasets
from belieflab.engine.continuous.gp_replay import SINGLE_DRAWS, Played, ascent, burn_in, wandering
from belieflab.engine.continuous.gp_working import Subject, explain
from belieflab.engine.continuous.kernel import MOST_EXPLORED, as_data
from belieflab.engine.continuous.mcmc import MOST_DRAWS, integrated
from belieflab.engine.continuous.training import Bounds, Step, first_guess

from .common import Answer, Configured, QuickRoute, Schema
from .gp_schemas import (
    AscentAnswer,
    ChainAnswer,
    ColumnsAnswer,
    DatasetData,
    Drawn,
    HyperData,
    LandscapeAnswer,
    Model,
    Points,
    RegressionAnswer,
    gp_example,
)
from .progress import Patiently
from .questions import example
from .working import Paged, WorkingAnswer

router = APIRouter(prefix="/gp", tags=["Labs"], route_class=QuickRoute)


class RegressionRequest(Model):
    model_config = gp_example(query=[[0.5], [3]])

    query: list[list[float]]
    samples: int = Field(0, ge=0, le=100)
    """How many functions to draw from the posterior, at up to 1,000 query points."""
    seed: int = Field(0, ge=0)


@router.post("", summary="Predict with a Gaussian process", response_model=RegressionAnswer)
def regression(body: RegressionRequest, settings: Configured) -> Answer:
    budget, gp = Budget(settings.limits), GaussianProcess(body.x, body.y, body.hyper)
    samples = gp.sample(body.query, body.samples, body.seed).tolist() if body.samples else []
    return Answer(
        gp.predict(body.query, budget=budget).to_data()
        | gp.likelihood._asdict()
        | {"log_marginal_likelihood": gp.log_marginal_likelihood, "jitter": gp.jitter, "samples": samples}
    )


class GpWorkingRequest(Paged, Model):
    model_config = gp_example(at=[0.5], subject="prediction")

    at: list[float]
    """The query point."""
    subject: Subject


@router.post("/working", summary="Show the arithmetic of a prediction or likelihood", response_model=WorkingAnswer)
def gp_working(body: GpWorkingRequest) -> Answer:
    return body.whole(explain(GaussianProcess(body.x, body.y, body.hyper), body.subject, body.at))


class LandscapeRequest(Points, Drawn):
    model_config = example(x=[[-1], [0], [2]], y=[0.5, 1, -1], query=[[0.5]])


@router.post("/landscape", summary="Map the likelihood over length scale and noise", response_model=LandscapeAnswer)
def likelihood_landscape(body: LandscapeRequest, patiently: Patiently) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        grid = landscape(body.x, body.y, budget=budget)._asdict()
        optima = [_fit(body, step, budget) for step in grid.pop("optima")]
        return {name: values.tolist() for name, values in grid.items()} | {"optima": optima}

    return patiently(job)


class AscentRequest(Model, Drawn):
    model_config = gp_example(query=[[0.5]])


@router.post("/train", summary="Climb the likelihood from these hyper-parameters", response_model=AscentAnswer)
def trained(body: AscentRequest, patiently: Patiently) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        x, y = as_data(body.x, body.y, MOST_EXPLORED)
        path = train(x, y, body.hyper, budget=budget)
        fits = [_fit(body, step, budget) for step in path]
        return {"optimum": fits[-1]} | _played(ascent(path, fits, Bounds.around(x, y)))

    return patiently(job)


class ChainRequest(AscentRequest):
    optima: list[HyperData] = Field([], max_length=10)
    """From `landscape`, for the chain to leap between."""
    draws: int = Field(2000, ge=2 * SINGLE_DRAWS, le=MOST_DRAWS)
    seed: int = Field(0, ge=0)


@router.post("/mcmc", summary="Integrate the hyper-parameters out", response_model=ChainAnswer)
def integrated_out(body: ChainRequest, patiently: Patiently) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        optima = [each.hyper for each in body.optima]
        chain = metropolis(
            body.x, body.y, body.query, body.hyper, optima=optima, draws=body.draws, seed=body.seed, budget=budget
        )
        states = [vars(Hyper.from_logs(draw.outcome.logs)) for draw in chain]
        summary = {"chain": states, "burn_in": burn_in(chain)} | integrated(chain[burn_in(chain) :]).to_data()
        return summary | _played(wandering(chain, body.query[-1]))

    return patiently(job)


class ColumnsRequest(Schema):
    model_config = example(text="x;y\n0,5;1,2\n1,5;-0,3")

    text: str = Field(max_length=1_000_000)
    """Two columns, parted by tabs, semicolons, commas or spaces. A title, a header and decimal commas may be there."""


@router.post("/columns", summary="Read pasted points", response_model=ColumnsAnswer)
def columns(body: ColumnsRequest) -> Answer:
    x, y = read_columns(body.text)
    return Answer({"x": x.tolist(), "y": y.tolist(), "hyper": first_guess(x, y)})


@router.get("/datasets", summary="List the built-in points", response_model=dict[str, DatasetData])
def built_in() -> Answer:
    return Answer({key: each._asdict() for key, each in datasets().items()})


def _fit(body: LandscapeRequest | AscentRequest, step: Step, budget: Budget) -> dict[str, Any]:
    prediction = GaussianProcess(body.x, body.y, step.hyper).predict(body.query, budget=budget)
    return {"hyper": vars(step.hyper), "log_marginal_likelihood": step.log_marginal_likelihood} | prediction.to_data()


def _played(played: Played) -> dict[str, Any]:
    script, workings = played
    return {"run": script.to_data(), "workings": {working.subject: working.to_data() for working in workings}}
