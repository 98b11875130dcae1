"""Beliefs, with the trace of how they were reached."""

from fastapi import APIRouter
from pydantic import ConfigDict, Field, PositiveInt

from belieflab.engine import Budget

from .common import Answer, Configured, Networks, QuickRoute, Schema
from .questions import Question, example_body

router = APIRouter(tags=["Inference"], route_class=QuickRoute)


class Range(Schema):
    model_config = ConfigDict(frozen=True)

    start: PositiveInt = 1
    """The id of the first step wanted: `trace.next` of the answer before."""
    count: PositiveInt | None = None
    """At most this many steps."""


class InferRequest(Question):
    model_config = example_body()

    trace: bool = True
    range: Range = Range()
    """Which steps of the trace to send."""


class NodeData(Schema):
    """Whatever exchanges messages. A variable has its name as `id`."""

    id: str
    scope: list[str]
    s: list[str] | None = None
    """For a clique: its overlap with earlier cliques."""
    r: list[str] | None = None
    """For a clique: the rest of its variables."""
    parent: str | None = None
    """For a clique other than a root: where its λ goes."""
    tables: list[str] | None = None
    """For a clique: the variables whose tables it holds."""
    label: str | None = None
    """What people call a clique, a region or a factor."""
    count: int | None = None
    """For a region: its counting number."""
    parents: list[str] | None = None
    """For a region: those directly above it."""
    level: int | None = None
    """For a region: its depth in the region graph, from 0."""
    factor: bool = False
    """It is a Markov field's factor on three or more variables."""


class RouteData(Schema):
    id: int
    """Steps count from 1, in the order computed."""
    kind: str = Field(examples=["pi", "lambda"])
    sender: str = Field(alias="from")
    to: str
    scope: list[str]
    round: int
    """One more than the latest round among its inputs."""


class StepData(RouteData):
    values: list[float]
    """They sum to 1, last variable of `scope` fastest."""
    log_scale: float
    """`values` times exp(`log_scale`) are the figures worked by hand."""
    inputs: list[int]
    """The earlier steps that it was computed from."""


class EventData(Schema):
    """Something that is played but is not a message."""

    model_config = ConfigDict(extra="allow")

    kind: str


class TraceData(Schema):
    nodes: list[NodeData]
    steps: list[StepData]
    events: list[EventData]
    total: int
    """How many steps the whole trace has."""
    truncated: bool
    """Whether more steps follow the last one here."""
    next: int | None
    """Where the next `range` starts, if truncated."""
    cutset: list[str] | None = None
    """From `cutset`: the variables conditioned on. `events` then lists each of their joint states, with its weight."""


class Conclusion(Schema):
    algorithm: str
    status: str = Field(examples=["exact", "converged", "unconverged", "sampled"])
    reason: str = Field(examples=["this is a polytree"])
    """Why the numbers have that status."""
    log_evidence: float | None
    """From an exact algorithm: ln P(evidence), or for a Markov field ln of its partition function with the evidence."""
    beliefs: dict[str, dict[str, float]]
    """By variable and state."""
    notes: list[str]
    """What was changed in reading the network."""
    diagnostics: dict[str, float | None] | None = None
    """From an approximation: its iterations, acceptance rate, effective sample size and the like."""
    warning: str | None = None
    """Why an approximation should not be trusted."""
    remedy: dict[str, float] | None = None
    """Options that may cure that."""
    loop: list[str] | None = None
    """From `pearl` with `partial`: an uncut loop. Variables that a loop affects are missing from `beliefs`."""
    assignment: dict[str, str] | None = None
    """From `mpe`: the most probable state of all variables together."""
    log_probability: float | None = None
    """From `mpe`: ln of that assignment's joint probability."""


class InferAnswer(Conclusion):
    trace: TraceData | None = None


@router.post("/infer", summary="Compute every belief, with the messages", response_model=InferAnswer)
def infer(question: InferRequest, settings: Configured, networks: Networks) -> Answer:
    budget = Budget(settings.limits)
    window = settings.window(question.range.start, question.range.count) if question.trace else None
    with networks.use(question.network) as network:
        return Answer(question.answer(network, budget).to_data(window))
