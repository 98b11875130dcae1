"""An exercise, its parts, and the generator that draws it from a seed.

All text is plain, with mathematics between dollar signs and a blank line between paragraphs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from random import Random
from typing import Any, Literal

from ..model.errors import Refusal
from ..model.network import Network
from ..model.wording import quoted
from ..working.sheet import Working
from .forms import Form

Known = Mapping[str, Any]
"""The values of the earlier parts, by id: the right ones, or the student's own."""

Rule = Callable[[Known], Any] | Any
"""A value, or a function that gives it from the earlier parts' values."""


class Reading(dict[str, Any]):
    """The parts' values in order, which remembers what each rule comes to under them."""

    def __init__(self, values: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__(values)
        self.worked: dict[Rule, Any] = {}

    def having(self, name: str, value: Any) -> "Reading":
        """With this value for a part. If that is news, the parts after it are yet to be worked out."""
        if name in self and self[name] is value:
            return self
        return Reading([*takewhile(lambda item: item[0] != name, self.items()), (name, value)])


def value_of(rule: Rule, known: Known) -> Any:
    if not callable(rule):
        return rule
    worked = known.worked if isinstance(known, Reading) else {}
    if rule not in worked:
        worked[rule] = rule(known)
    return worked[rule]


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong, and the answer that it gives. If it can give many, `matches` tells them."""

    name: str
    diagnosis: str
    answer: Rule
    matches: Callable[[Any, Known], bool] | None = None

    def shows(self, form: Form, given: Any, known: Known) -> bool:
        return self.matches(given, known) if self.matches else form.same(given, value_of(self.answer, known))


@dataclass(frozen=True)
class Replay:
    """A run to open in the player at the frame whose working is `subject`, or else the last `frame` of a kind.

    `ask` opens the independence tool instead, on two variables and those given.
    """

    network: Network
    evidence: Mapping[str, Any] = field(default_factory=dict)
    algorithm: str = "auto"
    subject: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    frame: str | None = None
    ask: tuple[str, str, Sequence[str]] | None = None


@dataclass(frozen=True)
class Solution:
    """Words, then any arithmetic. A `replay` with a subject brings that subject's working with it."""

    text: str = ""
    workings: Sequence[Working] = ()
    replay: Replay | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Part:
    """Where many answers are right, `answer` is one of them and `fault` says what is wrong with any other, or None.

    A `solution` that is costly may be a function, which is called only when it is asked for.
    """

    id: str
    prompt: str
    form: Form
    answer: Rule
    solution: Solution | Callable[[], Solution]
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    fault: Callable[[Any, Known], str | None] | None = None
    marks: int = 1
    heading: str = ""
    tables: Sequence["Table"] = ()

    def accepts(self, given: Any, known: Known) -> bool:
        return not self.fault(given, known) if self.fault else self.form.same(given, value_of(self.answer, known))

    def telling_mistakes(self, known: Known) -> list[Mistake]:
        """The mistakes whose answers differ plainly from the right one and from each other's."""
        kept: list[Mistake] = []
        rivals = [value_of(self.answer, known)]
        for mistake in self.mistakes:
            wrong = value_of(mistake.answer, known)
            if any(self.form.confusable(wrong, rival) for rival in rivals):
                continue
            claims = [*[self.accepts] * bool(self.fault), *(each.matches for each in kept if each.matches)]
            read = self.form.read(self.form.write(wrong)) if claims else None
            if not any(claim(read, known) for claim in claims):
                kept.append(mistake)
                rivals.append(wrong)
        return kept


@dataclass(frozen=True)
class Table:
    """Each row starts with its heading."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Curve:
    label: str
    x: Sequence[float]
    y: Sequence[float]
    style: Literal["line", "dashed", "points"] = "line"


@dataclass(frozen=True)
class Plot:
    """Its labels are plain words."""

    x_label: str
    y_label: str
    curves: Sequence[Curve]


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """The `network` is drawn at its variables' positions, with those in `observed` shaded."""

    statement: str
    parts: Sequence[Part]
    network: Network | None = None
    observed: Sequence[str] = ()
    tables: Sequence[Table] = ()
    plot: Plot | None = None

    @cached_property
    def key(self) -> Reading:
        """The right value of every part."""
        known = Reading()
        for part in self.parts:
            known[part.id] = value_of(part.answer, known)
        return known

    def part(self, name: str) -> Part:
        for part in self.parts:
            if part.id == name:
                return part
        raise Refusal(f"The exercise has no part {quoted(name)}.")

    def is_fair(self) -> bool:
        """Whether every mistake can be told from the right answer, and from the others."""
        return all(len(part.telling_mistakes(self.key)) == len(part.mistakes) for part in self.parts)

    def pruned(self) -> "Exercise":
        """Without the mistakes that its numbers hide."""
        return replace(self, parts=[replace(part, mistakes=part.telling_mistakes(self.key)) for part in self.parts])


@dataclass(frozen=True, kw_only=True)
class Generator:
    """`draw` may return None to be called again. Links and printed sheets carry a seed and the `version`,
    so raise that whenever a seed comes to give another exercise.

    A `long` exercise would seldom be fair in every part, so it is pruned rather than drawn again.
    """

    kind: str
    title: str
    topic: str
    summary: str
    draw: Callable[[Random], Exercise | None]
    version: int = 1
    varies: bool = True
    long: bool = False

    def __call__(self, seed: int) -> Exercise:
        random = Random(f"{self.kind} {self.version} {seed}")
        for _ in range(2000):
            if (exercise := self.draw(random)) and (self.long or exercise.is_fair()):
                return exercise.pruned() if self.long else exercise
        raise RuntimeError(f"{self.kind} draws no fair exercise from seed {seed}")
