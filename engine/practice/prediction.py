"""Predict mode: a question about the frame that the player is about to play, in any message-passing run."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Literal, NamedTuple

import numpy as np

from ..formats.typed import read_number
from ..inference.approximation import Approximation
from ..inference.result import Result, name_beliefs
from ..model.errors import Refusal
from ..model.network import joint_states
from ..model.wording import listed
from ..replay.frames import Frame, message_frame
from ..working import explain
from ..working.sheet import Style, Table, Working
from . import numbers

Beliefs = Mapping[str, Mapping[str, float]]
Form = Literal["message", "direction", "numbers"]

MOST_CHOICES = 4
MOST_ENTRIES = 8
STILL = 1e-9
UNSEEN = 5e-4
"""An iteration that moves no belief this far has moved no bar, so its direction is no fair question."""

DIRECTIONS = "It goes up", "It stays where it is", "It goes down"


class Moment(NamedTuple):
    """The player is before `frames[at]`. `before` are the beliefs from which a bar will move, if it has any."""

    result: Result
    frames: Sequence[Frame]
    at: int
    before: Beliefs | None

    @property
    def frame(self) -> Frame:
        return self.frames[self.at]

    def name(self, step: int) -> str:
        return message_frame(self.result.trace, step, "").label


class Verdict(NamedTuple):
    """For numbers, `rows` are each entry's name, what was typed, and the message on the same scale."""

    right: bool
    reason: str
    rows: Sequence[tuple[str, str, str]] = ()


@dataclass(kw_only=True)
class Prediction:
    """`labels` name the choices, each with its verdict, or else the entries whose `values` are to be typed."""

    form: Form
    prompt: str
    subject: str
    labels: Sequence[str]
    verdicts: Sequence[Verdict] = ()
    values: Sequence[float] = field(default_factory=list)
    start: int = 0

    def givens(self, result: Result, style: Style) -> Working:
        """The rule, the inputs and the sender's table, with nothing that was computed from the message."""
        working = explain(result, self.subject, replace(style, start=self.start))
        return replace(working, meaning="", blocks=[], remarks=[], tables=list(map(_as_it_stood, working.tables[:1])))

    def judge(self, answer: int | Sequence[str]) -> Verdict:
        if self.verdicts:
            if not isinstance(answer, int) or answer not in range(len(self.verdicts)):
                raise Refusal(f"The guess must be the number of a choice, from 0 to {len(self.verdicts) - 1}.")
            return self.verdicts[answer]
        if isinstance(answer, int) or len(answer) != len(self.values):
            raise Refusal(f"The guess must be a list of {len(self.values)} numbers, as text.")
        given = [read_number(typed) for typed in answer]
        scale = sum(given) / sum(self.values) if sum(given) > 0 else 1
        right = numbers.close(given, self.values, scaled=True)
        reason = "Only the ratios between a message's entries matter, so it is shown on your scale."
        rows = zip(self.labels, answer, (numbers.written(scale * value) for value in self.values), strict=True)
        return Verdict(right, reason, list(rows))


def _as_it_stood(table: Table) -> Table:
    """A clique's table has a column from before it sent the message, and may have one from after."""
    if not table.subject:
        return table
    rows = [replace(row, cells=row.cells[:1]) for row in table.rows]
    return replace(table, columns=table.columns[:1], rows=rows, subject=None)


def predict(moment: Moment, form: Form | None = None) -> Prediction:
    """The question of this form if there is a fair one, or else another. With no form, they take turns."""
    if moment.at not in range(len(moment.frames)) or not (moment.frame.step or _steps(moment.frame)):
        raise Refusal("That step sends no message, so there is nothing to predict.")
    askers = {"message": _which_message, "direction": _which_way, "numbers": _what_numbers}
    turn = list(askers).index(form) if form else moment.at % len(askers)
    order = [*askers.values()][turn:] + [*askers.values()][:turn]
    return next(filter(None, (ask(moment) for ask in order)))


def _steps(frame: Frame) -> range:
    return range(*frame.steps) if frame.steps else range(0)


def _which_message(moment: Moment) -> Prediction | None:
    """A message can go once all of its inputs have come. Unless one must still wait, there is nothing to ask."""
    later = takewhile(lambda frame: not frame.act, moment.frames[moment.at + 1 :])
    unsent = [frame.step for frame in later if frame.step]
    if not (step := moment.frame.step):
        return None
    ahead = {step, *unsent}
    missing = {each: sorted(ahead.intersection(moment.result.trace.inputs(each))) for each in unsent[:50]}
    waiting = [each for each in missing if missing[each]][: MOST_CHOICES - 1]
    if not waiting:
        return None
    ready = f"{moment.name(step)} has all the inputs that it needs."
    verdicts = {step: Verdict(True, ready)}
    for each in waiting:
        needs = listed([moment.name(other) for other in missing[each]], most=3)
        verdicts[each] = Verdict(False, f"{moment.name(each)} must wait for {needs}. {ready}")
    order = random.Random(ready).sample(list(verdicts), len(verdicts))
    return Prediction(
        form="message",
        prompt="Which of these messages can be sent next?",
        subject=f"step:{step}",
        labels=[moment.name(each) for each in order],
        verdicts=[verdicts[each] for each in order],
    )


def _moves(moment: Moment, act: Mapping[str, Any]) -> dict[tuple[str, str], tuple[float, float]]:
    """By variable and state, where the frame's bars stand and where they go."""
    result = moment.result
    if isinstance(result, Approximation):
        kept = result.progress.beliefs[act["snapshot"] - 1 :][:2]
        before, after = (name_beliefs(result.trace.network, each) for each in kept)
        names = list(after) if np.abs(kept[1] - kept[0]).max() > UNSEEN else []
        return {(name, state): (before[name][state], after[name][state]) for name in names for state in after[name]}
    earlier, final = moment.before or {}, act.get("beliefs") or result.beliefs
    names = [name for name in moment.frame.settles if name in earlier and name in final]
    return {(name, state): (earlier[name][state], final[name][state]) for name in names for state in final[name]}


def _percent(probability: float, figures: int = 3) -> str:
    return f"{numbers.written(100 * probability, figures)}%"


def _which_way(moment: Moment) -> Prediction | None:
    """About the bar that this frame moves furthest."""
    frame = moment.frame
    act = next((each.act for each in moment.frames[moment.at :: -1] if each.act), {})
    if not (moves := _moves(moment, act)):
        return None
    furthest = max(abs(now - was) for was, now in moves.values())
    (name, state), (was, now) = next(item for item in moves.items() if abs(item[1][1] - item[1][0]) >= 0.99 * furthest)
    right = 1 - int(np.sign(now - was)) * (abs(now - was) > STILL * max(was, now))
    figures = next((n for n in range(3, 12) if _percent(was, n) != _percent(now, n)), 3)
    move = f"{DIRECTIONS[right]}, from {_percent(was, figures)} to {_percent(now, figures)}."
    reason = f"It stays at {_percent(was)}." if right == 1 else move
    event = f"in iteration {frame.label}"
    if frame.step:
        event = f"when {moment.name(frame.step)} arrives" + (f" ({act['title']})" if act else "")
    opening = "The prior" if frame.step and not frame.was else "The"
    about = f"{moment.result.trace.network[name].title} = {state}"
    return Prediction(
        form="direction",
        prompt=f"{opening} belief in {about} is {_percent(was)}. Which way does it move {event}?",
        subject=f"{act.get('prefix', '')}belief:{name}",
        labels=DIRECTIONS,
        verdicts=[Verdict(choice == right, reason) for choice in range(len(DIRECTIONS))],
    )


def _what_numbers(moment: Moment) -> Prediction:
    """Of an iteration's messages, the least even of the first few. Of a long message, the entries up to its largest."""
    trace = moment.result.trace
    step = moment.frame.step or max(_steps(moment.frame)[:16], key=lambda each: np.ptp(trace.message(each).values))
    (values, log_scale), scope = trace.message(step), trace.route(step).scope
    stop = max(int(values.argmax()) + 1, MOST_ENTRIES)
    entries = range(len(values))[stop - MOST_ENTRIES : stop]
    variables = [trace.network[name] for name in scope]
    states = [joint_states([each.states for each in variables], entry) for entry in entries]
    scale = np.exp(log_scale) if abs(log_scale) < 200 else 1
    which = "the numbers" if len(entries) == len(values) else f"these {len(entries)} of the {len(values):,} entries"
    return Prediction(
        form="numbers",
        prompt=f"What are {which} of {moment.name(step)}? Any multiple of them will do.",
        subject=f"step:{step}",
        labels=[
            ", ".join(f"{x.title} = {s}" for x, s in zip(variables, each, strict=True)) or "Total" for each in states
        ],
        values=(scale * values[entries]).tolist(),
        start=entries.start,
    )
