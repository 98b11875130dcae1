"""Marking, part by part, with credit for what follows correctly from an earlier slip."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..model.errors import Refusal
from ..model.wording import quoted
from .exercise import Exercise, Known, Part, value_of
from .forms import Numbers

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
    for name in answers:
        exercise.part(name)
    marks: dict[str, Mark] = {}
    exact: dict[str, Any] = {}  # the right values, given the student's choices where many are right
    sound: dict[str, Any] = {}  # the same as the student rounded them
    theirs: dict[str, Any] = {}  # the student's, slips and all
    with np.errstate(all="ignore"):
        for part in exercise.parts:
            for known in exact, sound, theirs:
                known[part.id] = value_of(part.answer, known)
            if part.id not in answers:
                continue
            try:
                given = part.form.read(answers[part.id])
            except Refusal as refusal:
                marks[part.id] = Mark("unreadable", 0, str(refusal))
                continue
            if part.accepts(given, exact) or part.accepts(given, sound):
                marks[part.id] = Mark("right", part.marks, "Right.")
                sound[part.id] = given
                exact[part.id] = given if part.fault else exact[part.id]
            elif part.accepts(given, theirs):
                marks[part.id] = Mark("follows", part.marks, FOLLOWS)
            else:
                marks[part.id] = _diagnosis(part, given, exact, theirs)
            theirs[part.id] = given
    return marks


def _diagnosis(part: Part, given: Any, exact: Known, theirs: Known) -> Mark:
    for known in exact, theirs:
        for mistake in part.mistakes:
            if mistake.shows(part.form, given, known):
                return Mark("wrong", 0, mistake.diagnosis, mistake.name)
    return Mark("wrong", 0, (part.fault and part.fault(given, theirs)) or _how_far(part, given, exact[part.id]))


def _how_far(part: Part, given: Any, expected: Any) -> str:
    form = part.form
    if isinstance(form, Numbers):
        if form.tolerance and form.same(given, expected, slack=5):
            return "Close, but outside the tolerance. Check the arithmetic, and keep more figures on the way."
        right = sum(form.same(*pair) for pair in zip(given, np.ravel(expected), strict=True))
        if right and not form.scaled:
            return f"Not yet: {right} of the {len(given)} numbers {'is' if right == 1 else 'are'} right."
    return "That is not right yet."
