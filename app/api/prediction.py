"""Predict mode's questions, and their marking."""

from fastapi import APIRouter
from pydantic import PositiveInt

from belieflab.engine import Budget, Network
from belieflab.engine.practice.prediction import Form, Moment, predict
from belieflab.engine.replay import NARRATORS, whole_script

from .common import Answer, Configured, Networks, QuickRoute, Schema
from .questions import EvidenceData, example_body
from .working import Styled, WorkingAnswer

router = APIRouter(tags=["Practice"], route_class=QuickRoute)


class PredictRequest(Styled):
    model_config = example_body(frame=1, form="numbers", guess=["0.001", "0.999"])

    before: EvidenceData | None = None
    """Given, the script is what the click changed, as from `replay`. Otherwise it is the whole run."""
    frame: PositiveInt
    """The frame about to be played, counted from 1."""
    form: Form | None = None
    """What to ask, where that is possible. Left out, the forms take turns."""
    guess: int | list[str] | None = None
    """The number of a choice, counted from 0, or a typed number for each label."""


class VerdictData(Schema):
    right: bool
    reason: str
    rows: list[tuple[str, str, str]]
    """For numbers: each entry's name, what was typed, and the message on the same scale."""


class PredictAnswer(Schema):
    form: Form
    prompt: str
    labels: list[str]
    """The choices, or the entries to type."""
    subject: str
    given: WorkingAnswer | None
    """For numbers: the rule, the inputs and the tables, without the arithmetic."""
    verdict: VerdictData | None


@router.post("/predict", summary="Ask, or mark, a prediction about the next step", response_model=PredictAnswer)
def predicted(question: PredictRequest, settings: Configured, networks: Networks) -> Answer:
    with networks.use(question.network) as network:
        moment = _moment(question, network, Budget(settings.limits))
        asked = predict(moment, question.form)
        return Answer(
            {key: getattr(asked, key) for key in ("form", "prompt", "labels", "subject")}
            | {"given": asked.givens(moment.result, question.style()).to_data() if asked.form == "numbers" else None}
            | {"verdict": None if question.guess is None else asked.judge(question.guess)._asdict()}
        )


def _moment(question: PredictRequest, network: Network, budget: Budget) -> Moment:
    """In a whole run, a bar is compared with its prior, if the algorithm can give that."""
    result, script = question.answer(network, budget), None
    narrator = NARRATORS.get(result.algorithm)
    if narrator and narrator.changes and question.before is not None:
        earlier = question.answer_if(network, budget, evidence=question.before)
        script = earlier and narrator.changes(result.trace, earlier.trace, budget)
    if not script:
        informed = narrator and (question.evidence or question.do)
        earlier = question.answer_if(network, budget, evidence={}, do={}) if informed else None
    frames = (script or whole_script(result)).frames
    return Moment(result, frames, question.frame - 1, earlier.beliefs if earlier else None)
