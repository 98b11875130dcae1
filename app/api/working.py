"""The arithmetic behind one quantity."""

from dataclasses import replace
from typing import Literal

from fastapi import APIRouter
from pydantic import NonNegativeInt

from belieflab.engine import Budget, Style, explain
from belieflab.engine.working.sheet import Figures, Notation, Subscripts, Working
from belieflab.engine.working.subjects import within_range
from belieflab.engine.working.terms import Operator

from .common import Answer, Configured, Networks, QuickRoute, Schema
from .questions import Question, example_body

router = APIRouter(tags=["Inference"], route_class=QuickRoute)


class Styled(Question):
    notation: Notation = "sums"
    """Entry by entry, or with link matrices."""
    subscripts: Subscripts = "child"
    """Name a message after the child on its arc, or after its sender and receiver."""
    figures: Figures = "by_hand"
    """Leave each λ as the rules give it, or scale it to sum to 1."""

    def style(self, start: int = 0) -> Style:
        return Style(notation=self.notation, subscripts=self.subscripts, figures=self.figures, start=start)


class Paged(Schema):
    start: NonNegativeInt = 0
    """The first entry to work out, for a quantity too long for one answer."""

    def whole(self, working: Working) -> Answer:
        """A working that is one entry, so that no other start is in range."""
        return Answer(within_range(replace(working, start=self.start)).to_data())


class WorkingRequest(Paged, Styled):
    model_config = example_body(subject="step:5")

    subject: str
    """`step:ID`, `belief:NAME`, `evidence`, or the `subject` of any input or frame."""


class NumberData(Schema):
    op: Literal["number"]
    value: float
    exponent: int = 0
    """The number is `value` × 10^`exponent`. Only figures that a float cannot hold have one."""
    input: int | None = None
    """Which of `inputs` it is taken from."""
    entry: int | None = None
    """Which entry of that input it is."""
    folded: int = 0
    """How many terms of a long sum or product it stands for."""


class OperationData(Schema):
    op: Operator
    """`dot` is the matrix product, `each` multiplies entry by entry, and `outer` is the Kronecker product."""
    args: "list[NumberData | OperationData]"


class EquationData(Schema):
    term: NumberData | OperationData
    value: NumberData | OperationData
    """What `term` evaluates to."""
    proportional: bool
    """Whether the value is still to be normalised."""
    entry: int | None
    """Which entry of the quantity this works out, unless it is a step on the way or a whole vector."""
    rows: list[int]
    """The rows of the first table that it reads."""
    tex: list[str]
    """The left side, then pieces between which a line may break."""


class BlockData(Schema):
    title: str
    equations: list[EquationData]


class InputData(Schema):
    subject: str
    """Ask for this to follow the input back."""
    kind: str
    source: str
    tex: str
    variables: list[str]
    """What pointing at it lights on the network."""
    link: tuple[str, str] | None
    """What it lights between two of the trace's nodes."""


class RowData(Schema):
    index: int
    states: list[str]
    cells: list[NumberData]


class TableData(Schema):
    title: str
    keys: list[str]
    columns: list[str]
    rows: list[RowData]
    total: int
    subject: str | None
    """The working of its last column, if that was computed."""


class LegendData(Schema):
    symbol: str
    name: str


class WorkingAnswer(Schema):
    r"""In `rules` and `tex`, a piece that comes from an input is marked `\term{kind}{input}{piece}`."""

    subject: str
    kind: str
    name: str
    title: str
    meaning: str
    rules: list[str]
    legend: list[LegendData]
    inputs: list[InputData]
    tables: list[TableData]
    blocks: list[BlockData]
    remarks: list[str]
    shade: dict[str, list[str]]
    """For a variable: those reached through its parents (`pi`) and through its children (`lambda`)."""
    styles: list[str]
    """Which of `notation`, `subscripts` and `figures` make a difference to it."""
    start: int
    stop: int
    entries: int
    """The quantity has this many entries, and those from `start` up to `stop` are worked out."""
    latex: str
    """All of it as an amsmath environment, with no marks."""


@router.post("/working", summary="Show the arithmetic behind a message or a belief", response_model=WorkingAnswer)
def working(question: WorkingRequest, settings: Configured, networks: Networks) -> Answer:
    budget = Budget(settings.limits)
    style = question.style(question.start)
    with networks.use(question.network) as network:
        return Answer(explain(question.answer(network, budget), question.subject, style).to_data())
