"""All that the page could ask about some runs, answered in advance, so that it can play them with no server.

A case is one combination of findings on the clickable variables. Cases are numbered as the rows of a table are, with
the last variable fastest. Equal answers are stored once, on a shelf with their like, which also compresses well.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import orjson

from ..inference.approximation import Approximation
from ..inference.pearl_trace import PearlTrace
from ..inference.result import Result, Window
from ..model.errors import LimitExceeded, Refusal
from ..model.evidence import Findings
from ..model.limits import Budget
from ..model.wording import counted
from ..working.pearl_sources import grounds
from ..working.sheet import Style, Working
from . import NARRATORS, messages_data, plays_changes, replay, whole_script
from .document import conclusions, pages

MOST_WORKINGS = 10_000
"""In one recording, over all its cases."""

LONG_RUN = 200

Choices = Mapping[str, Sequence[str | Sequence[float] | None]]
"""By clickable variable, the findings that it may have. The first is None, which is no finding."""

Case = tuple[int, ...]
"""The place of each variable's finding among its choices."""


def record(
    answer: Callable[[Findings], Result],
    start: Findings,
    choices: Choices,
    style: Style,
    budget: Budget,
    most: int = MOST_WORKINGS,
) -> dict[str, Any]:
    """`answer` runs the algorithm. Variables that have no choices keep the findings that they `start` with."""
    recorder = _Recorder(style, budget, most)
    recorder.check_room(answer(start), choices)
    fixed = {name: finding for name, finding in start.items() if name not in choices}
    cases = list(product(*(range(len(findings)) for findings in choices.values())))
    results: dict[Case, Result] = {}
    entries: dict[Case, dict[str, Any]] = {}
    for number, case in enumerate(cases):
        budget.report(0.7 * number / len(cases), f"Working out combination {number + 1} of {len(cases)}")
        chosen = {name: finding for name, at in zip(choices, case, strict=True) if (finding := choices[name][at])}
        try:
            results[case] = answer(fixed | chosen)
        except LimitExceeded:
            raise
        except Refusal as refusal:
            entries[case] = {"refusal": {"detail": str(refusal), "code": refusal.code, "variables": refusal.variables}}
        else:
            entries[case] = recorder.run(results[case])
    numbers = {case: number for number, case in enumerate(cases)}
    for case, result in results.items():
        budget.report(0.7 + 0.3 * numbers[case] / len(cases), "Finding what each click changes")
        earlier = [other for other in results if _one_click_apart(case, other)] if plays_changes(result) else []
        entries[case]["changes"] = {str(numbers[each]): recorder.change(result, results[each]) for each in earlier}
    return {"choices": list(choices.items()), "cases": list(entries.values()), "shelves": recorder.stored()}


def _one_click_apart(a: Case, b: Case) -> bool:
    """They differ in one finding, or Reset leads from one to the other."""
    return sum(map(int.__ne__, a, b)) == 1 or any(a) != any(b)


def _check_room(choices: Choices, room: int) -> None:
    sizes = sorted(map(len, choices.values()))
    count = math.prod(sizes)
    if count > room:
        fit = next(n for n in range(len(sizes)) if math.prod(sizes[: n + 1]) > room)
        raise LimitExceeded(
            f"Clicking {counted(len(sizes), 'variable')} makes {f'{count:,}' if count < 1e9 else 'over a billion'} "
            f"combinations of evidence, and a file has room for {room:,} at best. "
            f"Choose fewer clickable variables: {f'at most {fit}' if fit else 'none'}."
        )


class _Recorder:
    def __init__(self, style: Style, budget: Budget, most: int) -> None:
        self.style, self.budget, self.most = style, budget, most
        self.shelves: dict[str, dict[bytes, int]] = defaultdict(dict)
        self.written: dict[Hashable, tuple[list[int], list[str]]] = {}

    def store(self, shelf: str, data: Any) -> int:
        """The place of the data on a shelf."""
        return self.shelves[shelf].setdefault(orjson.dumps(data), len(self.shelves[shelf]))

    def stored(self) -> dict[str, list[orjson.Fragment]]:
        return {name: list(map(orjson.Fragment, shelf)) for name, shelf in self.shelves.items()}

    def check_room(self, result: Result, choices: Choices) -> None:
        """Each case is taken to be as long as this run. A long one is first judged without working it out."""
        self._check(len(result.beliefs))
        fewest = len(set(_clickable_subjects(result)))
        self._check(fewest)
        if fewest > LONG_RUN:
            _check_room(choices, self.most // fewest)
        _check_room(choices, self.most // max(1, sum(map(len, self.workings(result).values()))))

    def run(self, result: Result) -> dict[str, Any]:
        data = replay(result, None, self.budget, Window())
        if isinstance(result, Approximation):
            sent = max((frame["steps"][1] - 1 for frame in data["run"]["frames"] if "steps" in frame), default=0)
            data["messages"] = messages_data(result.trace, sent)
        return {"replay": self.store("replay", data), "workings": self.workings(result)}

    def change(self, result: Result, earlier: Result) -> int:
        changes = NARRATORS[result.algorithm].changes
        script = changes(result.trace, earlier.trace, self.budget) if changes else None
        return self.store("change", script and script.to_data())

    def workings(self, result: Result) -> dict[str, list[int]]:
        """The places of the pages of every subject that can be clicked, and of all that those lead back to."""
        subjects = list(dict.fromkeys(_clickable_subjects(result)))
        places, known, count = {}, set(subjects), 0
        for subject in subjects:
            places[subject], links = self._working(result, subject)
            self._check(max(len(subjects), count := count + len(places[subject])))
            subjects += [link for link in links if link not in known]
            known.update(links)
        return places

    def _working(self, result: Result, subject: str) -> tuple[list[int], list[str]]:
        """The places of its pages, and the subjects that they link to. Most of Pearl's recur from case to case."""
        if not isinstance(result.trace, PearlTrace):
            return self._write(result, subject)
        if (key := (subject, grounds(result.trace, subject))) not in self.written:
            self.written[key] = self._write(result, subject)
        return self.written[key]

    def _write(self, result: Result, subject: str) -> tuple[list[int], list[str]]:
        places, links = [], []
        for page in pages(result, subject, self.style):
            places.append(self.store(subject, _as_shown(page)))
            links += [each.subject for each in page.inputs] + [each.subject or "" for each in page.tables]
            self._check(len(places))
        return places, list(dict.fromkeys(filter(None, links)))

    def _check(self, workings: int) -> None:
        self.budget.check()
        if workings > self.most:
            raise LimitExceeded(
                f"This run alone has more than the {self.most:,} workings that a file holds. "
                "Use a smaller network or fewer iterations."
            )


def _clickable_subjects(result: Result) -> Iterator[str]:
    """Frames, variables at every stage of the run, and cliques or regions."""
    yield from conclusions(result)
    for frame in whole_script(result).frames:
        yield from frame.subjects
        if frame.act and frame.act["prefix"]:
            yield from (f"{frame.act['prefix']}belief:{name}" for name in result.beliefs)
    topics = {"jointree": ["clique", "potential"], "mpe": ["clique", "potential"], "gbp": ["equation"]}
    yield from (f"{topic}:{node.id}" for topic in topics.get(result.algorithm, []) for node in result.trace.nodes)


def _as_shown(working: Working) -> dict[str, Any]:
    """The page draws an equation's LaTeX, and has no use for its terms."""
    data = working.to_data()
    for equation in (each for block in data["blocks"] for each in block["equations"]):
        del equation["term"], equation["value"]
    return data
