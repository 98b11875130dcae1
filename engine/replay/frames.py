"""Frames: all that the player knows. A message is one kind of frame; any event of an algorithm can be another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..inference.trace import Message, Trace

LETTERS = {"pi": "π", "lambda": "λ", "m": "m"}

MOST_VALUES = 16
"""A longer message is sent to the page without its numbers, which its working has."""


@dataclass(kw_only=True)
class Frame:
    """One beat of the player.

    `subject` names its working. `step` is the message that it sends, and `was` what that message replaces.
    `steps` instead are the start and stop of many that it sends together.
    `settles` lists the variables whose bars move when it ends. `note` says why a wave stops here.
    `show` tells a view what to draw for a frame that is not a message.
    `act` starts a part of the script that has its own `title`, `beliefs` and `given` states, and only its own messages.
    Its `prefix` goes before a variable's subject. A `snapshot` of the run's progress may stand for its beliefs.
    """

    group: str
    kind: str
    label: str
    caption: str
    subject: str | None = None
    step: int | None = None
    steps: tuple[int, int] | None = None
    was: Mapping[str, Any] | None = None
    settles: list[str] = field(default_factory=list)
    note: str | None = None
    show: Mapping[str, Any] | None = None
    act: Mapping[str, Any] | None = None

    @cached_property
    def data(self) -> dict[str, Any]:
        """Made once, since the frames that build a join tree go out with every click."""
        return {key: value for key, value in vars(self).items() if value}

    @property
    def subjects(self) -> list[str]:
        """Its own working, and those of the messages that it sends together."""
        own = [self.subject] if self.subject else []
        return own + [f"step:{step}" for step in range(*self.steps or (0,))]


@dataclass(frozen=True)
class Script:
    """`opening` describes the moment before the first frame. A variable that no frame settles is final by then."""

    opening: str
    frames: Sequence[Frame]

    def to_data(self) -> dict[str, Any]:
        return {"opening": self.opening, "frames": [frame.data for frame in self.frames]}


def message_frame(trace: Trace, step: int, group: str) -> Frame:
    route = trace.route(step)
    letter, sender, receiver = LETTERS[route.kind], trace.title(route.sender), trace.title(route.receiver)
    return Frame(
        group=group,
        kind=route.kind,
        label=f"{letter} {sender} → {receiver}",
        caption=f"{sender} sends {letter} to {receiver}.",
        subject=f"step:{step}",
        step=step,
    )


def message_data(message: Message) -> dict[str, Any]:
    short = len(message.values) <= MOST_VALUES
    return {"values": message.values.tolist() if short else None, "log_scale": message.log_scale}
