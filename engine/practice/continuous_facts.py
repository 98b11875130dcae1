"""Exercises in words: statements to judge true or false, and sentences with gaps to fill."""

import re
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from .exercise import Exercise, Generator, Mistake, Part, Solution
from .forms import Choice, Gaps

GAP = re.compile(r"\[(.*?)\]")
FILLED, JUDGED = 2, 4


class Fact(NamedTuple):
    """A sentence with each gap written [right|tempting|...]. Any one wrong option makes it false."""

    sentence: str
    hint: str
    why: str

    @property
    def gaps(self) -> list[list[str]]:
        return [gap.split("|") for gap in GAP.findall(self.sentence)]

    def words(self, wrong: int | None = None) -> list[str]:
        """The right option for each gap, but the tempting one for the gap numbered `wrong`."""
        return [options[index == wrong] for index, options in enumerate(self.gaps)]

    def form(self, random: Random) -> Gaps:
        return Gaps(GAP.sub("___", self.sentence), [random.sample(options, len(options)) for options in self.gaps])


def _filled(random: Random, fact: Fact, number: int) -> Part:
    return Part(
        id=f"gaps:{number}",
        prompt="Fill in the gaps.",
        form=fact.form(random),
        answer=fact.words(),
        mistakes=[
            Mistake(f"gap {gap + 1}", f"All is right but “{options[1]}”. {fact.hint}", fact.words(gap))
            for gap, options in enumerate(fact.gaps)
        ],
        hints=[fact.hint],
        solution=Solution(fact.why),
        marks=len(fact.gaps),
    )


def _judged(random: Random, fact: Fact, number: int) -> Part:
    form, true = fact.form(random), random.random() < 0.5
    statement = form.show(fact.words(None if true else random.randrange(len(fact.gaps))))
    correction = "" if true else f"It should read: {form.show(fact.words())} "
    return Part(
        id=f"claim:{number}",
        prompt=f"True or false? {statement}",
        form=Choice(),
        answer=str(true),
        mistakes=[Mistake("misjudged", fact.why, str(not true))],
        hints=[fact.hint],
        solution=Solution(correction + fact.why),
    )


def _draw(statement: str, facts: Sequence[Fact], random: Random) -> Exercise:
    drawn = enumerate(random.sample(facts, FILLED + JUDGED), 1)
    parts = [(_filled if number <= FILLED else _judged)(random, fact, number) for number, fact in drawn]
    return Exercise(statement=statement, parts=parts)


def quiz(*, kind: str, name: str, topic: str, statement: str, facts: Sequence[Fact]) -> Generator:
    summary = "Fill in the gaps, and judge statements true or false."
    return Generator(
        kind=kind, title=f"{name} in words", topic=topic, summary=summary, draw=partial(_draw, statement, facts)
    )
