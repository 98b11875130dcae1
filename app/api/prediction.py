"""Predict mode's questions, and their marking."""

from typing import Any

from fastapi import APIRouter
from pydantic import PositiveInt

from belieflab.engine import Budget, Network, Result, explain
from belieflab.engine.practice.prediction import Form, Moment, predict
from belieflab.engine.replay import NARRATORS, whole_script

from .common import Answer, Configured, Networks, QuickRoute, Schema
from .questions import EvidenceData, Question, example_body
from .working import WorkingAnswer

router = APIRouter(tags=["Practice"], route_class=QuickRoute)


class PredictRequest(Question):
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
            | {"given": _givens(moment.result, asked.subject) if asked.form == "numbers" else None}
            | {"verdict": None if question.guess is None else asked.judge(question.guess)._asdict()}
        )


def _moment(question: PredictRequest, network: Network, budget: Budget) -> Moment:
    """In a whole run, a bar is compared with where it would stand with no evidence."""
    result = question.answer(network, budget)
    changes = NARRATORS[result.algorithm].changes if result.algorithm in NARRATORS else None
    if not changes or (question.before is None and not question.evidence):
        return Moment(result, whole_script(result).frames, question.frame - 1, None)
    earlier = question.model_copy(update={"evidence": question.before or {}}).answer(network, budget)
    script = question.before is not None and changes(result.trace, earlier.trace, budget)
    return Moment(result, (script or whole_script(result)).frames, question.frame - 1, earlier.beliefs)


def _givens(result: Result, subject: str) -> dict[str, Any]:
    working = explain(result, subject)
    working.meaning, working.blocks, working.remarks = "", [], []
    return working.to_data()
