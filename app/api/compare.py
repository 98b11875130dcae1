"""Every algorithm on one question."""

from fastapi import APIRouter

from belieflab.engine import Budget, compare

from .common import Answer, Configured, Networks, QuickRoute, Schema
from .questions import AboutNetwork, EvidenceData, example_body

router = APIRouter(tags=["Inference"], route_class=QuickRoute)


class CompareRequest(AboutNetwork):
    model_config = example_body()

    evidence: EvidenceData = {}


class ContenderData(Schema):
    algorithm: str
    status: str
    """As from `infer`, or `refused`."""
    reason: str
    beliefs: dict[str, dict[str, float]] | None
    warning: str | None
    error: float | None
    """The largest gap between one of its beliefs and the exact one, if any algorithm was exact."""
    messages: int | None
    seconds: float | None
    """With any compiling that it had to do."""


@router.post(
    "/compare", summary="Run every algorithm that applies, with its defaults", response_model=list[ContenderData]
)
def compared(question: CompareRequest, settings: Configured, networks: Networks) -> Answer:
    budget = Budget(settings.limits)
    with networks.use(question.network) as network:
        return Answer(compare(network, question.evidence, do=question.do, budget=budget))
