"""The course, and an instructor's own lessons."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from belieflab.engine import Refusal
from belieflab.engine.model.wording import quoted, suggestion

from .. import lessons
from ..lessons.blocks import Header
from ..settings import Settings
from .common import Answer, Configured, QuickRoute, Schema
from .errors import refusal
from .questions import example

router = APIRouter(tags=["Lessons"], route_class=QuickRoute)


class UnknownLesson(Refusal):
    code = "unknown_lesson"


class LessonEntry(Schema):
    id: str
    title: str
    summary: str
    part: str
    steps: list[str]
    """Their headings."""
    mistake: str | None
    """Why the file's front matter or headings cannot be read."""


class LessonFigure(Schema):
    page: str
    """The page to embed. Empty for Explore."""
    set: dict[str, Any]
    """What to post to its frame."""


class LessonChoice(Schema):
    text: str
    right: bool
    because: str


class LessonNumber(Schema):
    answer: str
    tolerance: str


class LessonQuestion(Schema):
    ask: str
    hint: str
    choices: list[LessonChoice]
    number: LessonNumber | None
    then: LessonFigure
    """The figure once it is answered."""


class LessonStep(Schema):
    """All text but the title is HTML, with LaTeX in each element of the class `math`."""

    title: str
    figure: LessonFigure
    text: str
    question: LessonQuestion | None
    after: str
    """What answering reveals."""
    links: list[LessonFigure]
    """Where each button in the text leads, by its `data-link`."""


class LessonPractice(Schema):
    kind: str
    title: str


class LessonData(Schema):
    title: str
    steps: list[LessonStep]
    practice: list[LessonPractice]


class LessonAttempt(Schema):
    model_config = example(lesson="bayes-rule", step=1, answer="0.009")

    lesson: str
    step: int = Field(ge=1)
    answer: str = Field(max_length=200)
    """As typed: a decimal, a fraction or a percentage."""


class LessonVerdict(Schema):
    right: bool
    because: str | None
    """HTML that names the slip, if it is a known one."""


@router.get("/lessons", summary="List the lessons, in order", response_model=list[LessonEntry])
def contents(settings: Configured) -> Answer:
    return Answer([{"id": name, **_entry(path, settings)} for name, path in lessons.find(settings.lessons).items()])


def _entry(path: Path, settings: Settings) -> dict[str, Any]:
    try:
        found = lessons.read(path, settings.limits)
        header, steps, mistake = found.header, found.titles, None
    except lessons.Mistake as error:
        header, steps, mistake = Header(format="1", title=path.name), [], str(error)
    return header.model_dump(include={"title", "summary", "part"}) | {"steps": steps, "mistake": mistake}


@router.get("/lessons/{id}", summary="Get a lesson, with the engine's numbers in it", response_model=LessonData)
def lesson(id: str, settings: Configured) -> Answer:
    try:
        return Answer(_lesson(id, settings).to_data())
    except UnknownLesson as error:
        return refusal(404, str(error), error.code)


@router.post("/lessons/mark", summary="Mark the answer to a lesson's numeric question", response_model=LessonVerdict)
def marked(attempt: LessonAttempt, settings: Configured) -> Answer:
    steps = _lesson(attempt.lesson, settings).steps
    if attempt.step > len(steps) or not (key := steps[attempt.step - 1].key):
        raise Refusal(f"Step {attempt.step} of {quoted(attempt.lesson)} does not ask for a number.")
    return Answer(key.mark(attempt.answer))


def _lesson(name: str, settings: Settings) -> lessons.Lesson:
    files = lessons.find(settings.lessons)
    if name not in files:
        raise UnknownLesson(f"There is no lesson {quoted(name)}.{suggestion(name, files)}")
    return lessons.read(files[name], settings.limits)
