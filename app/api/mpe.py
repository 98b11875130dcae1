"""The most probable explanation of the evidence."""

from fastapi import APIRouter

from belieflab.engine import Budget, most_probable

from .common import Answer, Configured, Networks, QuickRoute, Schema
from .questions import AboutNetwork, EvidenceData, example_body

router = APIRouter(tags=["Inference"], route_class=QuickRoute)


class ExplanationRequest(AboutNetwork):
    model_config = example_body()

    evidence: EvidenceData = {}


class ExplanationAnswer(Schema):
    assignment: dict[str, str]
    """A state for every variable, observed ones too."""
    log_probability: float
    """ln of the assignment's joint probability, times any likelihoods in the evidence."""


@router.post("/mpe", summary="Find the most probable state of all variables together", response_model=ExplanationAnswer)
def mpe(question: ExplanationRequest, settings: Configured, networks: Networks) -> Answer:
    budget = Budget(settings.limits)
    with networks.use(question.network) as network:
        best = most_probable(network, question.evidence, do=question.do, budget=budget)
    return Answer({"assignment": best.assignment, "log_probability": best.log_probability})
