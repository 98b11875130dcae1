"""A figure: the whole state of the frame beside the text, checked by having the engine answer it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import orjson

from belieflab.engine import Budget, Limits, Network, Refusal, Result, UncutLoop, explain, infer, separation
from belieflab.engine.examples import example, gallery
from belieflab.engine.formats import native
from belieflab.engine.inference.result import Window
from belieflab.engine.model.evidence import read_evidence
from belieflab.engine.model.wording import counted, quoted, suggestion
from belieflab.engine.replay import whole_script

from .blocks import FigureBlock
from .labs import LABS, Lab
from .source import Place, validated

OPENERS = {"example", "network", "page"}
PASSING = {"step", "play", "inspect", "tab", "clickable"}
"""These hold for one figure only. Every other key lasts until it is changed."""

SHOWING = {"step", "inspect", "reveal", "heights", "stage"}
"""The fields of a page's state that change none of its numbers."""

NAMES = {"root", "cutset", "clusters"}
"""The options that name variables, which stay text even if they look like numbers."""


@dataclass(frozen=True, kw_only=True)
class Figure:
    """Of a network in Explore, or with a `lab` of another page. `networks` finds the lesson's own by name."""

    networks: Callable[[str], Network]
    limits: Limits
    block: FigureBlock = field(default_factory=FigureBlock)
    lab: Lab | None = None

    def changed(self, change: FigureBlock, place: Place) -> "Figure":
        given = {key: getattr(change, key) for key in change.model_fields_set}
        if len(OPENERS & given.keys()) > 1:
            raise place.mistake("A figure has only one of example, network and page.")
        kept = _opening(change) if OPENERS & given.keys() else self._lasting()
        if "algorithm" in given:
            kept["options"] = {}
        block = FigureBlock.model_validate(kept | given | {"state": kept.get("state", {}) | change.state})
        for key in sorted(given):
            if (key in ("page", "state")) != bool(block.page):
                raise place.of(key).mistake("A figure with a page has only a state, and no other figure has one.")
        lab = validated(block.state, LABS[block.page], place.of("state")) if block.page else None
        figure = replace(self, block=block, lab=lab)
        figure._check(place)
        return figure

    def _lasting(self) -> dict[str, Any]:
        state = {key: value for key, value in self.block.state.items() if key not in PASSING}
        return self.block.model_dump(exclude=PASSING) | {"state": state}

    @cached_property
    def network(self) -> Network:
        if self.block.example is not None:
            return example(self.block.example)
        if self.block.network is None:
            raise Refusal("This needs a figure above it with an example or a network.")
        return self.networks(self.block.network)

    @cached_property
    def result(self) -> Result:
        """As on the page, Pearl's algorithm answers what it can round an uncut loop."""
        block = self.block
        options = self._options() | ({"partial": True} if block.algorithm == "pearl" else {})
        return infer(
            self.network, block.evidence, do=block.do, algorithm=block.algorithm, options=options, budget=self.budget()
        )

    @cached_property
    def computed(self) -> dict[str, Any]:
        """What the engine answers to this figure, as plain data."""
        if not self.lab:
            return self.result.to_data(Window(steps=1))
        return _computed(type(self.lab), self.lab.model_dump_json(exclude=SHOWING), self.limits)

    def budget(self) -> Budget:
        return Budget(self.limits)

    def message(self, route: str) -> int:
        """The last step that goes along 'SENDER -> RECEIVER'. A clique or region may go by its label."""
        trace = self.result.trace
        nodes = {node.extra.get("label", node.id): node.id for node in trace.nodes}
        ends = tuple(nodes.get(end.strip(), end.strip()) for end in route.split("->"))
        for step in reversed(trace.ids):
            if trace.route(step)[1:3] == ends:
                return step
        raise Refusal(f"This figure has no message {quoted(route)}.")

    def to_data(self, *, locked: bool = False) -> dict[str, Any]:
        """The page to frame, and what to `set` in it. While it is `locked`, no click can give an answer away.

        An example is sent as a network, so that its hint in the gallery does not talk over the lesson.
        """
        block = self.block
        if self.lab:
            return {"page": block.page, "set": self.lab.model_dump(exclude_none=True)}
        worked_out = {
            "network": native.to_data(self.network),
            "options": self._options(),
            "clickable": [] if locked and block.clickable is None else block.clickable,
            "inspect": self._subject,
            "whole": block.step is not None or block.play,
        }
        plain = block.model_dump(include={"evidence", "do", "algorithm", "tool", "ask", "tab", "panels"})
        moved = plain | {"step": self._position, "play": block.play or None}
        return {"page": "", "set": {key: value for key, value in moved.items() if value is not None} | worked_out}

    def _options(self) -> dict[str, Any]:
        return {key: value if key in NAMES else _number(value) for key, value in self.block.options.items()}

    @cached_property
    def _position(self) -> int | None:
        """How many frames of the whole run have played. A frame goes by its label, or by 'GROUP / LABEL'."""
        if (step := self.block.step) is None:
            return None
        if step == "0":
            return 0
        frames = whole_script(self.result).frames
        positions = {str(count): count for count in range(len(frames) + 1)} | {"end": len(frames)}
        for count, frame in enumerate(frames, 1):
            positions.setdefault(frame.label, count)
            positions[f"{frame.group} / {frame.label}"] = count
        if step not in positions:
            run = f"The run has {counted(len(frames), 'step')}"
            raise Refusal(f"{run}, and none is {quoted(step)}.{suggestion(step, positions)}")
        return positions[step]

    @cached_property
    def _subject(self) -> str | None:
        if (subject := self.block.inspect) is None:
            return None
        return explain(self.result, f"step:{self.message(subject)}" if "->" in subject else subject).subject

    def _answer(self) -> None:
        with suppress(UncutLoop):  # the page draws the loop, which may be the point of the figure
            _ = self.result

    def _check(self, place: Place) -> None:
        """Key by key, so that a refusal gets the line of its cause."""
        block = self.block
        if block.page:
            with place.of("state").blamed():
                _ = self.computed
            return
        with place.of("example" if block.example else "network").blamed():
            network = self.network
        for key in ("evidence", "do"):
            for name, finding in getattr(block, key).items():
                with place.of(key, name).blamed():
                    read_evidence(network, {name: finding})
        checks: dict[str, Callable[[], object]] = {
            "clickable": lambda: [network.find(name) for name in block.clickable or ()],
            "ask": lambda: block.ask and separation(network, block.ask.x, block.ask.y, block.ask.given),
            "options" if block.options else "algorithm": self._answer,
            "step": lambda: self._position,
            "inspect": lambda: self._subject,
        }
        for key, check in checks.items():
            with place.of(key).blamed():
                check()


@lru_cache(maxsize=16)
def _computed(kind: type[Lab], state: str, limits: Limits) -> dict[str, Any]:
    return kind.model_validate_json(state).compute(Budget(limits))


def _opening(block: FigureBlock) -> dict[str, Any]:
    """What an example opens with in the gallery."""
    entry = gallery().get(block.example or "", {})
    return {key: entry[key] for key in ("evidence", "algorithm", "options") if key in entry}


def _number(value: Any) -> Any:
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(value)
    return value
