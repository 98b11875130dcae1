"""Marking, part by part, with credit for what follows correctly from an earlier slip."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..model.errors import Refusal
from ..model.wording import listed
from .exercise import Exercise, Known, Part, value_of
from .forms import Numbers, Subset

Verdict = Literal["right", "follows", "wrong", "unreadable"]

FOLLOWS = "This follows correctly from your earlier answers, so it earns its marks."


@dataclass(frozen=True)
class Mark:
    """`mistake` names the known mistake that the answer shows, if any."""

    verdict: Verdict
    marks: int
    comment: str
    mistake: str | None = None


def mark(exercise: Exercise, answers: Mapping[str, Sequence[str]]) -> dict[str, Mark]:
    """A mark for each part that was answered. A part left out counts as following from those before it."""
    last = max((exercise.parts.index(exercise.part(name)) for name in answers), default=-1)
    marker, marks = _Marker(), dict[str, Mark]()
    with np.errstate(all="ignore"):
        for part in exercise.parts[: last + 1]:
            if part.id not in answers:
                marker.skip(part, None if marks else exercise.key)
                continue
            try:
                marks[part.id] = marker.judge(part, part.form.read(answers[part.id]))
            except Refusal as refusal:
                marks[part.id] = Mark("unreadable", 0, str(refusal))
                marker.skip(part)
    return marks


class _Marker:
    """Three readings of the parts so far.

    `exact` has the right values, given the student's choices where many are right. `sound` has the same as the
    student rounded them. `theirs` has whatever the student wrote, slips and all.
    """

    def __init__(self) -> None:
        self.exact: dict[str, Any] = {}
        self.sound: dict[str, Any] = {}
        self.theirs: dict[str, Any] = {}

    def skip(self, part: Part, key: Known | None = None) -> None:
        for known in self.exact, self.sound, self.theirs:
            known[part.id] = key[part.id] if key else value_of(part.answer, known)

    def judge(self, part: Part, given: Any) -> Mark:
        exact = value_of(part.answer, self.exact)
        if part.accepts(given, self.sound) or part.accepts(given, self.exact):
            found = Mark("right", part.marks, "Right.")
            self.exact[part.id], self.sound[part.id] = given if part.fault else exact, given
        else:
            follows = part.accepts(given, self.theirs)
            self.exact[part.id] = self.sound[part.id] = exact
            found = (
                Mark("follows", part.marks, FOLLOWS) if follows else _diagnosis(part, given, self.exact, self.theirs)
            )
        all_zeros = isinstance(given, np.ndarray) and given.size > 1 and not given.any()  # all else would follow as 0
        self.theirs[part.id] = value_of(part.answer, self.theirs) if all_zeros else given
        return found


def _diagnosis(part: Part, given: Any, exact: Known, theirs: Known) -> Mark:
    for known in exact, theirs:
        for mistake in part.mistakes:
            if mistake.shows(part.form, given, known):
                return Mark("wrong", 0, mistake.diagnosis, mistake.name)
    return Mark("wrong", 0, (part.fault and part.fault(given, theirs)) or _how_far(part, given, exact[part.id]))


def _how_far(part: Part, given: Any, expected: Any) -> str:
    form = part.form
    if isinstance(form, Numbers):
        if form.same(given, expected, margin=0.04):
            return "Close, but outside the tolerance. Check the arithmetic, and keep more figures on the way."
        right = sum(form.same(*pair) for pair in zip(given, np.ravel(expected), strict=True))
        if right and not form.scaled:
            return f"Not yet: {right} of the {len(given)} numbers {'is' if right == 1 else 'are'} right."
    if isinstance(form, Subset):
        counts = {"missing": len(set(expected) - given), "that should not be there": len(given - set(expected))}
        return f"Not yet: {listed([f'{count} {what}' for what, count in counts.items() if count])}."
    return "That is not right yet."
