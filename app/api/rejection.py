"""Rejection sampling of a Gaussian from a wider one."""

from fastapi import APIRouter, Response
from pydantic import Field

from belieflab.engine import Budget
from belieflab.engine.continuous.rejection import MOST_DIMENSIONS, MOST_DRAWS, WIDTHS
from belieflab.engine.continuous.rejection_lab import RejectionLab

from .common import Answer, Configured, QuickRoute, Schema
from .progress import Patiently
from .questions import example
from .replay import ScriptData
from .working import Paged, WorkingAnswer

router = APIRouter(tags=["Labs"], route_class=QuickRoute)


class RejectionRequest(Schema):
    model_config = example(width=1.01, dimensions=1000, draws=1_000_000)

    width: float = Field(ge=WIDTHS[0], le=WIDTHS[1])
    """The proposal's standard deviation over the target's."""
    dimensions: int = Field(1, ge=1, le=MOST_DIMENSIONS)
    draws: int = Field(100_000, ge=1, le=MOST_DRAWS)
    seed: int = Field(0, ge=0)
    trial_k: float = Field(2, ge=1)
    """The scale to try on a proposal narrower than the target, for which none is valid."""

    def lab(self) -> RejectionLab:
        return RejectionLab(**self.model_dump(include=set(RejectionRequest.model_fields)))


class RejectionWorkingRequest(Paged, RejectionRequest):
    model_config = example(width=1.01, dimensions=1000, subject="k")

    subject: str
    """`k`, `rate`, `tally:N` or `draw:N`; for a narrower proposal, `crossing`."""


class PlaceData(Schema):
    x: float
    height: float


class DartData(PlaceData):
    number: int
    accepted: bool
    ceiling: float
    """The envelope's height above it."""


class EnvelopeData(Schema):
    """Heights are log₁₀ of a share of the highest. In more than one dimension, `x` is the distance from the centre."""

    x: list[float]
    target: list[float]
    envelope: list[float]
    crossings: list[PlaceData]
    """Where the target passes a narrower proposal."""
    draws: list[DartData]
    """The first few hundred, and the first few dozen that were accepted."""


class AcceptedData(Schema):
    dimensions: int
    draws: int
    accepted: int
    rate: float
    interval: tuple[float, float]
    """Clopper and Pearson's, at 95%."""


class CollapseData(Schema):
    dimensions: list[float]
    predicted: list[float]
    """log₁₀ of 1/k at each of them."""
    measured: list[AcceptedData]


class RejectionRunData(Schema):
    log_k: float
    """ln k. The predicted acceptance rate is exp(−log_k)."""
    k: str
    predicted: str
    tallies: list[AcceptedData]
    """After each frame of the script. The last is the whole run's."""
    collapse: CollapseData
    """The same proposal in other dimensions."""


class RejectionAnswer(Schema):
    picture: EnvelopeData
    script: ScriptData
    run: RejectionRunData | None
    """Null if the proposal is narrower than the target. The script's opening then says why no k is valid."""


@router.post("/rejection", summary="Sample a Gaussian by rejection", response_model=RejectionAnswer)
def rejection(question: RejectionRequest, patiently: Patiently) -> Response:
    return patiently(question.lab().to_data)


@router.post("/rejection/working", summary="Show the arithmetic of rejection sampling", response_model=WorkingAnswer)
def rejection_working(question: RejectionWorkingRequest, settings: Configured) -> Answer:
    return question.whole(question.lab().explain(question.subject, Budget(settings.limits)))
