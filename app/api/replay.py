"""A run as the player shows it."""

from typing import Any, Literal

from fastapi import APIRouter

from belieflab.engine import Budget
from belieflab.engine.replay import plays_changes
from belieflab.engine.replay import replay as script_of

from .common import Answer, Configured, Networks, QuickRoute, Schema
from .inference import Conclusion, NodeData, RouteData
from .questions import EvidenceData, Question, example_body

router = APIRouter(tags=["Inference"], route_class=QuickRoute)


class ReplayRequest(Question):
    model_config = example_body(before={})

    before: EvidenceData | None = None
    """The evidence before the click, to find what the click changed."""


class FiguresData(Schema):
    values: list[float] | None
    """Left out of a long message; its working has them."""
    log_scale: float


class MessageData(RouteData, FiguresData):
    pass


class FrameData(Schema):
    group: str
    kind: str
    label: str
    caption: str
    subject: str | None = None
    """What to ask the working of."""
    step: int | None = None
    """The message that it sends."""
    steps: tuple[int, int] | None = None
    """The start and stop of the messages that an iteration sends."""
    was: FiguresData | None = None
    """The message that this one replaces."""
    settles: list[str] = []
    """The variables whose beliefs are final once it ends."""
    note: str | None = None
    """Why the wave stops here."""
    show: dict[str, Any] | None = None
    """What to draw, for a frame that is not a message."""
    act: dict[str, Any] | None = None
    """Starts a part of the script with its own `title`, `beliefs` and `given` states, such as a run of a cutset."""


class ScriptData(Schema):
    opening: str
    frames: list[FrameData]


class ProgressData(Schema):
    unit: str
    at: list[int]
    """How many of the unit had passed at each moment kept."""
    beliefs: list[list[float]]
    """At each moment, all beliefs end to end, to five decimals."""
    errors: list[list[float]] | None
    """Their standard errors, from a sampler."""
    changes: list[float] | None
    """The largest change in every iteration."""


class ReplayAnswer(Conclusion):
    before: dict[str, dict[str, float]] | None
    """The beliefs before the click."""
    loops: Literal["none", "cut", "uncut"]
    """Whether the network has loops, and whether the evidence cuts them all. A Markov field is always `uncut`."""
    cutset: list[str] | None = None
    progress: ProgressData | None = None
    exact: dict[str, dict[str, float]] | None = None
    """Beside an approximation: the exact beliefs, if they come cheaply."""
    nodes: list[NodeData]
    messages: list[MessageData]
    run: ScriptData
    """The whole run, from initialisation."""
    change: ScriptData | None
    """Only the messages that the click changed. Null if `before` was not given, or has no answer."""


@router.post("/replay", summary="Get the frames that animate a run", response_model=ReplayAnswer)
def replay(question: ReplayRequest, settings: Configured, networks: Networks) -> Answer:
    budget = Budget(settings.limits)
    with networks.use(question.network) as network:
        result = question.answer(network, budget)
        compared = question.before is not None and plays_changes(result)
        earlier = question.answer_if(network, budget, evidence=question.before) if compared else None
        return Answer(script_of(result, earlier, budget, settings.window()))
