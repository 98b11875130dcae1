"""Marking, part by part, with credit for what follows correctly from an earlier slip."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..model.errors import Refusal
from ..model.network import Array
from ..model.wording import listed
from .exercise import Exercise, Known, Part, Reading, value_of
from .forms import Numbers, Subset
from .numbers import PERCENT, close, is_rounded, ungrouped

Verdict = Literal["right", "follows", "wrong", "unreadable"]
Answers = Mapping[str, Sequence[str]]

FOLLOWS = "This follows correctly from your earlier answers, so it earns its marks."


@dataclass(frozen=True)
class Mark:
    """`mistake` names the known mistake that the answer shows, if any."""

    verdict: Verdict
    marks: int
    comment: str
    mistake: str | None = None


def mark(exercise: Exercise, answers: Answers) -> dict[str, Mark]:
    """A mark for each part that was answered. A part left out counts as following from those before it."""
    places = [exercise.parts.index(exercise.part(name)) for name in answers]
    return _Marker(exercise.key).read(exercise.parts[min(places, default=0) : max(places, default=0) + 1], answers)


def after_choices(exercise: Exercise, part: Part, answers: Answers) -> Any:
    """A part's right value, given what the student chose in those earlier parts that have many right answers."""
    marker = _Marker(exercise.key)
    marker.read(exercise.parts[: exercise.parts.index(part)], answers)
    return value_of(part.answer, marker.exact)


class _Marker:
    """Three readings of the parts so far.

    `exact` has the right values, given the student's choices where many are right. `sound` has the same as the
    student rounded them. `theirs` has whatever the student wrote, slips and all.
    """

    def __init__(self, key: Reading) -> None:
        self.exact = self.sound = self.theirs = key

    def read(self, parts: Sequence[Part], answers: Answers) -> dict[str, Mark]:
        marks = {}
        with np.errstate(all="ignore"):
            for part in parts:
                if part.id not in answers:
                    self.skip(part)
                    continue
                try:
                    marks[part.id] = self.judge(part, self._value(part, answers[part.id]))
                except Refusal as refusal:
                    marks[part.id] = Mark("unreadable", 0, str(refusal))
                    self.skip(part)
        return marks

    def _value(self, part: Part, typed: Sequence[str]) -> Any:
        if isinstance(part.form, Numbers) and len(typed) == len(part.form.labels):
            typed = list(map(ungrouped, typed, np.ravel(value_of(part.answer, self.exact))))
        return part.form.read(typed)

    def skip(self, part: Part) -> None:
        self._note(part, *(value_of(part.answer, known) for known in (self.exact, self.sound, self.theirs)))

    def judge(self, part: Part, given: Any) -> Mark:
        exact = sound = value_of(part.answer, self.exact)
        if part.accepts(given, self.exact) or part.accepts(given, self.sound):
            found = Mark("right", part.marks, "Right.")
            exact, sound = given if part.fault else exact, given
        elif part.accepts(given, self.theirs):
            found = Mark("follows", part.marks, FOLLOWS)
        else:
            found = _diagnosis(part, given, self.exact, self.theirs)
        all_zeros = isinstance(given, np.ndarray) and given.size > 1 and not given.any()  # all else would follow as 0
        self._note(part, exact, sound, value_of(part.answer, self.theirs) if all_zeros else given)
        return found

    def _note(self, part: Part, exact: Any, sound: Any, theirs: Any) -> None:
        self.exact = self.exact.having(part.id, exact)
        self.sound = self.sound.having(part.id, sound)
        self.theirs = self.theirs.having(part.id, theirs)


def _diagnosis(part: Part, given: Any, exact: Known, theirs: Known) -> Mark:
    for known in exact, theirs:
        for mistake in part.mistakes:
            if mistake.shows(part.form, given, known):
                return Mark("wrong", 0, mistake.diagnosis, mistake.name)
    readings = [value_of(part.answer, known) for known in (exact, theirs)]
    near = isinstance(part.form, Numbers) and next(filter(None, (_nearly(part.form, given, x) for x in readings)), None)
    return Mark("wrong", 0, near or (part.fault and part.fault(given, theirs)) or _how_far(part, given, readings[0]))


def _nearly(form: Numbers, given: Array, expected: Any) -> str | None:
    """What to tell a student whose method looks right."""
    values = np.ravel(expected)
    if form.scaled and abs(given.sum() - 1) < 0.03:
        values = values / values.sum()
    pairs = list(zip(given.tolist(), values.tolist(), strict=True))

    def all_but_for(slip: Callable[[float, float], bool]) -> bool:
        return all(close([ours], [right], tolerance=form.tolerance) or slip(ours, right) for ours, right in pairs)

    if not form.tolerance:
        return None
    if all_but_for(lambda ours, right: 0 < right <= 1 and close([ours / 100], [right])):
        return PERCENT
    if all_but_for(is_rounded):
        return "That is rounded too far. Give every number to at least two significant figures, such as 0.064."
    if form.same(given, expected, margin=0.04):
        return "Close, but outside the tolerance. Check the arithmetic, and keep more figures on the way."
    return None


def _how_far(part: Part, given: Any, expected: Any) -> str:
    form = part.form
    if isinstance(form, Numbers):
        right = sum(form.same(*pair) for pair in zip(given, np.ravel(expected), strict=True))
        if right and not form.scaled:
            return f"Not yet: {right} of the {len(given)} numbers {'is' if right == 1 else 'are'} right."
    if isinstance(form, Subset):
        counts = {"missing": len(set(expected) - given), "that should not be there": len(given - set(expected))}
        return f"Not yet: {listed([f'{count} {what}' for what, count in counts.items() if count])}."
    return "That is not right yet."
