"""The Bayesian optimisation lab: a search with its pictures and its script, and the working of any of its numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from ..inference.options import one_of
from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Array
from ..model.wording import counted, quoted
from ..replay.frames import Frame, Script
from ..working.sheet import Working
from . import gp_working
from .figures import short
from .objectives import OBJECTIVES
from .optimisation import ACQUISITIONS, Search, Seconds, Strategy, Survey, optimise
from .optimisation_working import best_working, evaluation_working, score_working

FUNCTIONS_DRAWN = 8
NEAR = 0.3
"""A point within this many length scales of the best so far is beside it."""
SUBJECT = re.compile(r"(best|evaluation):([0-9]{1,3})|(score|prediction|kernel|weights):([0-9]{1,3}):([0-9]{1,3})")


@dataclass(frozen=True, kw_only=True)
class OptimisationLab:
    """`rounds` is how many the algorithm takes, or the points that a student chose."""

    function: str
    strategy: Strategy
    rounds: int | Sequence[float]
    noise: float
    seed: int

    def run(self, rounds: int | Sequence[float], budget: Budget) -> Search:
        objective = OBJECTIVES[one_of("function", self.function, list(OBJECTIVES))](self.seed)
        return optimise(objective, self.strategy, rounds, noise=self.noise, seed=self.seed, budget=budget)

    def to_data(self, budget: Budget) -> dict[str, Any]:
        search = self.run(self.rounds, budget)
        candidates, times = search.objective.candidates, [each.seconds for each in search.rounds]
        surveys = [each.survey for each in search.rounds] + [search.survey(search.fit())]
        return {
            "candidates": candidates.tolist(),
            "hidden": _drawn(search.objective.f(candidates)),
            "x": search.x,
            "y": search.y,
            "start": len(search.objective.start),
            "surveys": [_survey_data(survey) for survey in surveys],
            "regret": search.regret.tolist(),
            "seconds": Seconds(*np.median(times, axis=0).tolist())._asdict() if times else None,
            "summary": _summary(search),
            "script": _script(search).to_data(),
        }

    def explain(self, subject: str, budget: Budget) -> Working:
        """Of any round, or of the one that would come next."""
        chosen = self.rounds if isinstance(self.rounds, Sequence) else None
        last = 1 + (len(self.rounds) if isinstance(self.rounds, Sequence) else self.rounds)
        if not (found := SUBJECT.fullmatch(subject)):
            raise Refusal(f"There is no working of {quoted(subject)}. Ask for the subject of a frame or of an input.")
        what, number, at = found[1] or found[3], int(found[2] or found[4]), int(found[5] or 0)
        if not 1 <= number <= last - (what == "evaluation"):
            raise Refusal(f"The search has no round {number}.")
        search = self.run(number - 1 if chosen is None else chosen[: number - 1], budget)
        search.step(chosen[number - 1] if chosen and number < last else None)
        if at >= len(search.objective.candidates):
            raise Refusal(f"There is no candidate {at}.")
        match what:
            case "best":
                return best_working(search, number)
            case "evaluation":
                return evaluation_working(search, number)
            case "score":
                return score_working(search, number, at)
        working = gp_working.explain(
            search.rounds[-1].model.gp, cast(gp_working.Subject, what), search.objective.candidates[at]
        )
        working.rename(lambda name: f"{name}:{number}:{at}")
        return working


def _drawn(values: Array) -> Any:
    """No more figures than a picture can show."""
    return values.round(6).tolist()


def _survey_data(survey: Survey) -> dict[str, Any]:
    return {
        "mean": _drawn(survey.mean),
        "variance": _drawn(survey.deviation**2),
        "target": survey.target,
        "samples": _drawn(survey.functions[:FUNCTIONS_DRAWN]),
        "scores": survey.scores.tolist(),
        "exact": survey.exact.tolist() if len(survey.functions) else None,
        "peak": survey.peak,
    }


def _beside_best(search: Search, number: int) -> bool:
    model, _, chosen = search.rounds[number - 1][:3]
    away = abs(search.objective.candidates[chosen] - model.gp.x[model.means.argmin(), 0])
    return bool(away <= NEAR * search.objective.lengthscale)


def _summary(search: Search) -> str:
    count = len(search.rounds)
    beside = sum(_beside_best(search, number + 1) for number in range(count))
    regret = f"After {counted(count, 'round')} the regret is {short(search.regret[-1])}"
    if search.strategy.acquisition == "pi" and beside > max(2, 2 * count / 3):
        return (
            f"{regret}. The search creeps: {beside} of its points fell right beside the best so far. Raise the margin."
        )
    return f"{regret}, with {counted(beside, 'point')} right beside the best so far and {count - beside} further off."


def _script(search: Search) -> Script:
    frames = [frame for number in range(1, len(search.rounds) + 1) for frame in _frames(search, number)]
    known = counted(len(search.objective.start), "noisy evaluation")
    return Script(
        f"The function is hidden. All that is known of it is {known}, and the aim is its lowest point.", frames
    )


def _frames(search: Search, number: int) -> list[Frame]:
    model, survey, chosen, y, _ = search.rounds[number - 1]
    strategy, x = search.strategy, search.objective.candidates
    name, target = ACQUISITIONS[strategy.acquisition], short(survey.target)
    scoring = {
        "pi": f"At each x, count the share of {counted(strategy.functions, 'sampled function')} below {target}.",
        "ei": f"At each x, find how far below {target} the function is expected to be.",
        "lcb": f"At each x, go {strategy.kappa:g} standard deviations below the mean. The lower, the higher the score.",
    }[strategy.acquisition]
    best = int(model.means.argmin())
    fit = f"Fit a Gaussian process to {counted(len(model.means), 'point')}. The best so far is {short(model.best)}."
    peak = f"The {name} scores highest, {short(survey.scores[survey.peak])}, at x = {x[survey.peak]:g}."
    near = " That is right beside the best so far." * (chosen == survey.peak and _beside_best(search, number))
    found = f"Evaluating x = {x[chosen]:g} gives {short(y)}. The regret is now {short(search.regret[number])}."
    stages = [
        ("Fit", "pi", fit, f"best:{number}"),
        ("Score", "lambda", scoring, f"score:{number}:{search.nearest(search.x[best])}"),
        ("Maximum", "lambda", peak + near, f"score:{number}:{survey.peak}"),
        ("Evaluate", "finding", found, f"evaluation:{number}"),
    ]
    group = f"Round {number}"
    return [
        Frame(group=group, kind=kind, label=label, caption=caption, subject=subject, show={"round": number, "stage": i})
        for i, (label, kind, caption, subject) in enumerate(stages)
    ]
