"""Generated exercises, their marking and solutions, and instructors' sheets."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from belieflab.engine import Budget, practice
from belieflab.engine.practice.marking import Verdict
from belieflab.engine.practice.sheets import Content
from belieflab.engine.practice.showing import exercise_data, solution_data

from ..sheets import sheet_page
from .common import Answer, Configured, QuickRoute, Schema
from .downloads import HTML, LATEX, download, file_answer
from .questions import example
from .working import WorkingAnswer

router = APIRouter(prefix="/practice", tags=["Practice"], route_class=QuickRoute)

Seed = Annotated[int, Field(ge=0, le=10**12)]
Typed = Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=100)]


class KindData(Schema):
    kind: str
    title: str
    topic: str
    summary: str
    version: int
    varies: bool
    """Whether another seed gives another exercise."""


class Which(Schema):
    model_config = example(kind="posterior", seed=1)

    kind: str
    seed: Seed = 1
    version: int | None = None
    """If given, a generator of any other version is refused, since the seed would mean other numbers."""

    def exercise(self) -> practice.Exercise:
        return practice.generate(self.kind, self.seed, self.version)


class ShownTable(Schema):
    title: str
    columns: list[str]
    rows: list[list[str]]


class PartData(Schema):
    id: str
    heading: str
    prompt: str
    hints: list[str]
    marks: int
    form: dict[str, Any]
    """Its `type` is `numbers`, `choice`, `gaps`, `subset`, `edges`, `ordering` or `sets`."""
    tables: list[ShownTable]


class ExerciseData(Schema):
    """Text has mathematics between dollar signs."""

    statement: str
    figure: dict[str, Any] | None
    """The network's `nodes` with their places, its `arcs`, and whether they are `directed`."""
    plot: dict[str, Any] | None
    tables: list[ShownTable]
    parts: list[PartData]


class ToMark(Which):
    model_config = example(kind="bayes", seed=1, answers={"lambda:B>A": ["0,7", "2/5"]})

    answers: dict[str, Typed]
    """By part: a string for each box, gap or set, or the options chosen."""


class MarkData(Schema):
    verdict: Verdict
    marks: int
    comment: str
    mistake: str | None


class ToSolve(Which):
    model_config = example(kind="bayes", seed=1, part="belief:A")

    part: str
    answers: dict[str, Typed] = {}
    """The student's so far, as `mark` takes them."""


class KeyData(Schema):
    answer: str
    text: str
    workings: list[WorkingAnswer]


class SolutionData(KeyData):
    yours: str | None
    """The answer after the student's own earlier choices, such as another valid order, if that differs."""
    typed: list[str]
    """The answer as `mark` takes it."""
    replay: dict[str, Any] | None
    """The network, evidence, algorithm and step at which the player shows it."""


class SheetRequest(Schema):
    model_config = example(kinds=["posterior", "cutset"], variants=2)

    kinds: Annotated[list[str], Field(max_length=100)]
    variants: Annotated[int, Field(le=10**6)] = 1
    seed: Seed = 1
    title: Annotated[str, Field(max_length=200)] = "Problem sheet"
    content: Content = "both"
    working: bool = False
    """Whether the keys show the working too."""


class QuestionData(Schema):
    title: str
    exercise: ExerciseData
    blanks: list[str]
    """What each part offers on paper, with `___` wherever there is something to write."""
    address: str | None
    key: list[KeyData] | None


class SheetData(Schema):
    format: int
    title: str
    content: Content
    variants: list[list[QuestionData]]


@router.get("", summary="List the kinds of exercise", response_model=list[KindData])
def kinds() -> Answer:
    return Answer([{key: getattr(each, key) for key in KindData.model_fields} for each in practice.GENERATORS.values()])


@router.post("/exercise", summary="Draw an exercise", response_model=ExerciseData)
def exercise(which: Which) -> Answer:
    return Answer(exercise_data(which.exercise()))


@router.post("/mark", summary="Mark some of an exercise's parts", response_model=dict[str, MarkData])
def marked(body: ToMark) -> Answer:
    return Answer(practice.mark(body.exercise(), body.answers))


@router.post("/solution", summary="Work one part", response_model=SolutionData)
def solution(body: ToSolve) -> Answer:
    found = body.exercise()
    return Answer(solution_data(found, found.part(body.part), body.answers))


@router.post(
    "/sheet",
    summary="Make variants of a sheet, with keys",
    response_model=SheetData,
    responses=file_answer(HTML, LATEX),
)
def sheet(
    body: SheetRequest,
    settings: Configured,
    kind: Annotated[Literal["json", "html", "latex"], Query(alias="format")] = "json",
) -> Response:
    budget = Budget(settings.limits)
    made = practice.make_sheet(**body.model_dump(), budget=budget)
    if kind == "json":
        return Answer(practice.sheet_data(made, budget))
    if kind == "html":
        return download(sheet_page(made, budget), HTML, "sheet", ".html")
    return download(practice.sheet_latex(made, budget), LATEX, "sheet", ".tex")
