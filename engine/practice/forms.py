"""The forms that an answer takes. Whatever its form, an answer travels as a list of strings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import Any

import numpy as np

from ..formats.typed import read_number
from ..model.errors import Refusal
from ..model.network import Array
from ..model.wording import listed, quoted
from .numbers import TOLERANCE, close, stated, tex, written


@dataclass(frozen=True)
class Form(ABC):
    @abstractmethod
    def read(self, typed: Sequence[str]) -> Any:
        """The value that was typed, or a Refusal that says what is missing."""

    @abstractmethod
    def on_paper(self) -> str:
        """What a printed sheet offers, with `___` wherever there is something to write."""

    def write(self, value: Any) -> list[str]:
        """What a student would type for this value."""
        return list(value)

    def show(self, value: Any) -> str:
        """The value as text with mathematics, for an answer key."""
        return ", ".join(self.write(value))

    def same(self, given: Any, expected: Any) -> bool:
        return bool(given == self.read(self.write(expected)))

    def confusable(self, one: Any, other: Any) -> bool:
        """Whether a student who meant one could be marked as having given the other."""
        return self.same(self.read(self.write(one)), other)

    def to_data(self) -> dict[str, Any]:
        return {"type": type(self).__name__.lower(), **vars(self)}


@dataclass(frozen=True)
class Numbers(Form):
    """A field for each label, read as an array. If `scaled`, any positive multiple is as good."""

    labels: Sequence[str]
    scaled: bool = False
    tolerance: float = TOLERANCE

    def read(self, typed: Sequence[str]) -> Array:
        if len(typed) != len(self.labels) or not all(map(str.strip, typed)):
            raise Refusal("Type a number in every box.")
        return np.array([read_number(each) for each in typed])

    def on_paper(self) -> str:
        return _blanks(self.labels)

    def write(self, value: Any) -> list[str]:
        return list(map(written, _flat(value)))

    def show(self, value: Any) -> str:
        return f"${tex(*np.ravel(value))}$" + ", or any multiple" * self.scaled

    def same(self, given: Any, expected: Any, *, margin: float = 0) -> bool:
        tolerance = self.tolerance and self.tolerance + margin
        return close(_flat(given), _flat(expected), tolerance=tolerance, scaled=self.scaled)

    def confusable(self, one: Any, other: Any) -> bool:
        return self.same(one, other, margin=0.02) or self.same([float(written(x, 2)) for x in _flat(one)], other)

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"note": stated(self.tolerance) + " Any scaling will do." * self.scaled}


@dataclass(frozen=True)
class Choice(Form):
    """One of the options, which is its value."""

    options: Sequence[str] = ("True", "False")

    def read(self, typed: Sequence[str]) -> str:
        if len(typed) != 1:
            raise Refusal("Choose one answer.")
        return _among(typed, self.options)[0]

    def on_paper(self) -> str:
        return f"Circle one: {' / '.join(self.options)}"

    def write(self, value: str) -> list[str]:
        return [value]


@dataclass(frozen=True)
class Gaps(Form):
    """A sentence with `___` for each gap, and the options for each, in plain words. Its value lists those chosen."""

    sentence: str
    gaps: Sequence[Sequence[str]]

    def read(self, typed: Sequence[str]) -> list[str]:
        if len(typed) != len(self.gaps) or not all(typed):
            raise Refusal("Fill every gap.")
        return [_among([word], options)[0] for word, options in zip(typed, self.gaps, strict=True)]

    def on_paper(self) -> str:
        return f"{self.sentence} Choose from: {' / '.join(dict.fromkeys(chain(*self.gaps)))}"

    def show(self, value: Sequence[str]) -> str:
        return "".join(piece + word for piece, word in zip(self.sentence.split("___"), [*value, ""], strict=True))


@dataclass(frozen=True)
class Subset(Form):
    """Any number of the options, as a frozenset."""

    options: Sequence[str]

    def read(self, typed: Sequence[str]) -> frozenset[str]:
        return frozenset(_among(typed, self.options))

    def on_paper(self) -> str:
        return f"Circle any: {' / '.join(self.options)}"

    def write(self, value: Iterable[str]) -> list[str]:
        return sorted(value, key=self.options.index)

    def show(self, value: Iterable[str]) -> str:
        return listed(self.write(value), most=len(self.options)) or "none"


@dataclass(frozen=True)
class Edges(Subset):
    """A subset of edges, each named by `edge`. The page draws those chosen on the network."""

    @classmethod
    def among(cls, names: Iterable[str], but: Iterable[str] = ()) -> "Edges":
        return cls(sorted({edge(*pair) for pair in combinations(names, 2)} - set(but)))

    def on_paper(self) -> str:
        return "Edges: ___ ___"


def edge(one: str, other: str) -> str:
    return "–".join(sorted((one, other)))


@dataclass(frozen=True)
class Ordering(Form):
    """All of the options, as a list in some order."""

    options: Sequence[str]

    def read(self, typed: Sequence[str]) -> list[str]:
        if sorted(typed) != sorted(self.options):
            raise Refusal("Put every one of them in its place, once.")
        return list(typed)

    def on_paper(self) -> str:
        return " ".join(["___"] * len(self.options))


@dataclass(frozen=True)
class Sets(Form):
    """Sets of variables with one-letter names, each spelt like ABC: one for each label, or else any number of them."""

    options: Sequence[str]
    labels: Sequence[str] = ()

    def read(self, typed: Sequence[str]) -> list[str]:
        sets = ["".join(sorted(set(_among(list(each), self.options)))) for each in typed]
        if len(sets) != len(self.labels) if self.labels else not any(sets):
            raise Refusal("Choose the variables of each set.")
        return sets if self.labels else sorted(set(filter(None, sets)))

    def on_paper(self) -> str:
        return _blanks(self.labels) or "___ ___ ___ ___"

    def show(self, value: Sequence[str]) -> str:
        if not self.labels:
            return ", ".join(value)
        return "; ".join(f"{label}: {each or 'empty'}" for label, each in zip(self.labels, value, strict=True))


def _flat(value: Any) -> list[float]:
    return np.asarray(value, float).ravel().tolist()  # type: ignore[no-any-return]


def _among(typed: Sequence[str], options: Sequence[str]) -> Sequence[str]:
    for each in typed:
        if each not in options:
            raise Refusal(f"{quoted(each)} is not one of the choices.")
    return typed


def _blanks(labels: Sequence[str]) -> str:
    return " ".join(f"{label}\N{NO-BREAK SPACE}___" for label in labels)
