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
        if name not in exercise.key:
            raise Refusal(f"The exercise has no part {quoted(name)}.")
    marks: dict[str, Mark] = {}
    theirs: dict[str, Any] = {}
    with np.errstate(all="ignore"):
        for part in exercise.parts:
            theirs[part.id] = value_of(part.answer, theirs)
            if part.id not in answers:
                continue
            try:
                given = part.form.read(answers[part.id])
            except Refusal as refusal:
                marks[part.id] = Mark("unreadable", 0, str(refusal))
                continue
            slipped = any(each.verdict == "wrong" for each in marks.values())
            marks[part.id] = _judge(part, given, exercise.key, theirs, slipped=slipped)
            theirs[part.id] = given
    return marks


def _judge(part: Part, given: Any, key: Known, theirs: Known, *, slipped: bool) -> Mark:
    """An answer that follows from earlier ones that were right, but rounded or in another order, is simply right."""
    follows = part.accepts(given, theirs)
    if (follows and not slipped) or part.accepts(given, key):
        return Mark("right", part.marks, "Right.")
    if follows:
        return Mark("follows", part.marks, "This follows correctly from your earlier answers, so it earns its marks.")
    for known in (key, theirs):
        for mistake in part.mistakes:
            matches = mistake.matches and mistake.matches(given, known)
            if matches or part.form.same(given, value_of(mistake.answer, known)):
                return Mark("wrong", 0, mistake.diagnosis, mistake.name)
    return Mark("wrong", 0, (part.fault and part.fault(given, theirs)) or _how_far(part, given, key[part.id]))


def _how_far(part: Part, given: Any, expected: Any) -> str:
    form = part.form
    if isinstance(form, Numbers):
        if form.same(given, expected, slack=5):
            return "Close, but outside the tolerance. Check the arithmetic, and keep more figures on the way."
        right = sum(form.same(*pair) for pair in zip(given, np.ravel(expected), strict=True))
        if right and not form.scaled:
            return f"Not yet: {right} of the {len(given)} numbers {'is' if right == 1 else 'are'} right."
    return "That is not right yet."
