"""The rejection sampling lab: a run with its pictures and its script, and the working of any of its numbers."""

import math
import re
from dataclasses import dataclass
from typing import Any

from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.wording import counted, quoted
from ..replay.frames import Frame, Script
from ..working.sheet import Working
from . import rejection_working as write
from .rejection import Envelope, Rejection, Tally, rejection_sample
from .rejection_plots import collapse, picture, tally_data

SINGLY = 10
"""How many draws are played one at a time."""


@dataclass(frozen=True, kw_only=True)
class RejectionLab:
    """`trial_k` is the scale to try on a proposal so narrow that none is valid."""

    width: float
    dimensions: int
    draws: int
    seed: int
    trial_k: float

    def __post_init__(self) -> None:
        if not 1 <= self.trial_k <= 1e100:
            raise Refusal("The k to try must be from 1 to 1e100.")

    @property
    def envelope(self) -> Envelope:
        return Envelope(self.width, self.dimensions)

    def run(self, draws: int, budget: Budget) -> Rejection:
        return rejection_sample(
            width=self.width, dimensions=self.dimensions, draws=draws, seed=self.seed, budget=budget
        )

    def to_data(self, budget: Budget) -> dict[str, Any]:
        envelope = self.envelope
        if not envelope.valid:
            script = Script(write.crossing_working(envelope, self.trial_k).meaning, [])
            return {"picture": picture(envelope, math.log(self.trial_k)), "script": script.to_data(), "run": None}
        run = self.run(self.draws, budget)
        return {
            "picture": picture(envelope, envelope.log_k, run.kept),
            "script": _script(run).to_data(),
            "run": {
                "log_k": envelope.log_k,
                "k": write.spoken(envelope.log_k),
                "predicted": write.spoken(-envelope.log_k),
                "tallies": [tally_data(tally, self.dimensions) for tally in _tallies(run)],
                "collapse": collapse(envelope, self.seed, budget),
            },
        }

    def explain(self, subject: str, budget: Budget) -> Working:
        envelope = self.envelope
        if not envelope.valid:
            if subject != "crossing":
                raise Refusal("A proposal narrower than the target has no valid k, and only 'crossing' has a working.")
            return write.crossing_working(envelope, self.trial_k)
        if subject in ("k", "rate"):
            return write.k_working(envelope) if subject == "k" else write.rate_working(envelope)
        if (found := re.fullmatch(r"(draw|tally):([1-9][0-9]{0,8})", subject)) and int(found[2]) <= self.draws:
            run = self.run(int(found[2]), budget)
            if found[1] == "tally":
                return write.tally_working(envelope, run.tally)
            if run.kept[-1].number == run.tally.draws:
                return write.draw_working(envelope, run.kept[-1])
        raise Refusal(
            f"There is no working of {quoted(subject)}. Ask for k, rate, tally:N, or draw:N of a drawn point."
        )


def _tallies(run: Rejection) -> list[Tally]:
    """One for each frame."""
    first = run.kept[:SINGLY]
    singly = [Tally(draw.number, sum(each.accepted for each in first[: draw.number])) for draw in first]
    return singly + [tally for tally in run.tallies if tally.draws > SINGLY]


def _script(run: Rejection) -> Script:
    frames = [
        Frame(
            group="One at a time",
            kind="pi" if draw.accepted else "lambda",
            label=f"{draw.number} {'accepted' if draw.accepted else 'rejected'}",
            caption=f"Draw {draw.number}. {write.verdict(run.envelope, draw)}",
            subject=f"draw:{draw.number}",
        )
        for draw in run.kept[:SINGLY]
    ]
    frames += [
        Frame(
            group="In bulk",
            kind="tally",
            label=counted(tally.draws, "draw"),
            caption=write.outcome(run.envelope, tally),
            subject=f"tally:{tally.draws}",
        )
        for tally in _tallies(run)[SINGLY:]
    ]
    k = write.spoken(run.envelope.log_k)
    return Script(
        f"The proposal is scaled by k = {k} to cover the target. Each draw is a random point under it.", frames
    )
