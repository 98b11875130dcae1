"""A learned figure's working is asked for by the counts behind it, so the data is neither sent nor fitted again."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, NonNegativeInt

from belieflab.engine import Refusal
from belieflab.engine.learning import CountedRow, information_working
from belieflab.engine.working.sheet import Working

from .common import Schema
from .data import PseudoCount
from .questions import example

Count = Annotated[float, Field(ge=0, le=1e30)]
Word = Annotated[str, Field(min_length=1)]
States = Annotated[list[Word], Field(min_length=1)]


class PairCounts(Schema):
    """Two columns' mutual information."""

    kind: Literal["pair"]
    names: tuple[Word, Word]
    states: tuple[States, States]
    counts: list[list[Count]]
    """A row for each state of the first."""
    joint: bool = False
    """Whether the counts are probabilities."""

    def working(self, subject: str, start: int) -> Working:
        if list(map(len, self.counts)) != [len(self.states[1])] * len(self.states[0]):
            raise Refusal(
                "The counts need a row for each state of the first column, and an entry for each of the second."
            )
        table = np.array(self.counts)
        return information_working(table, self.names, self.states, subject=subject, joint=self.joint, start=start)


class RowCounts(Schema):
    """One row of a table."""

    kind: Literal["row"]
    title: Word
    states: States
    given: list[tuple[Word, Word]] = []
    """Each parent, and its state in this row."""
    counts: list[Count]
    pseudo_count: PseudoCount = 0
    joint: bool = False
    """Whether the counts are probabilities."""
    expected: bool = False
    """Whether they are EM's."""
    unseen: bool = False

    def working(self, subject: str, start: int) -> Working:
        if len(self.counts) != len(self.states):
            raise Refusal("The row needs one count for each state.")
        fields: dict[str, Any] = self.model_dump(exclude={"kind"}) | {"counts": np.array(self.counts)}
        return CountedRow(**fields).working(subject, start)


class CountsRequest(Schema):
    model_config = example(of={"kind": "row", "title": "Rain", "states": ["yes", "no"], "counts": [3, 7]})

    of: Annotated[PairCounts | RowCounts, Field(discriminator="kind")]
    subject: Word = "counts"
    """What the answer is to call itself."""
    start: NonNegativeInt = 0
    """The first entry to work out, for a quantity too long for one answer."""
