"""A whole run's working as a LaTeX document, in the order that the player shows it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from ..inference.approximation import Approximation
from ..inference.result import Result
from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..working import explain, printing
from ..working.latex import figure, words
from ..working.sheet import Row, Style, Table, Working, numbers
from ..working.terms import from_log
from . import whole_script
from .frames import Frame

MOST_WORKINGS = 1000
"""About as many as the pages that a document would take. Each 32 entries of a long quantity count as one."""


def to_latex(result: Result, style: Style | None = None, budget: Budget | None = None) -> str:
    """Every step of a run and then every belief, each with its rule, inputs and arithmetic, for pdflatex."""
    _check_length(len(result.trace) + len(result.beliefs))
    writer, script = _Writer(result, style or Style(), budget or Budget()), whole_script(result)
    paragraphs = [*_introduction(result), words(script.opening)]
    for group, frames in groupby(script.frames, attrgetter("group")):
        paragraphs.append(printing.heading("section", group))
        paragraphs += [paragraph for frame in frames for paragraph in writer.frame(frame)]
    paragraphs.append(printing.heading("section", "Beliefs"))
    for subject in conclusions(result):
        paragraphs += writer.working(subject)
    return printing.document("\n\n".join(filter(None, paragraphs)))


def conclusions(result: Result) -> list[str]:
    """The subjects that a run ends with."""
    closing = ["evidence"] * (result.log_evidence is not None and bool(result.trace.evidence.findings))
    return [f"belief:{name}" for name in result.beliefs] + closing + ["assignment"] * (result.algorithm == "mpe")


def pages(result: Result, subject: str, style: Style) -> Iterator[Working]:
    """A subject's working, and its sequels if the quantity is too long for one."""
    working = explain(result, subject, replace(style, start=0))
    yield working
    while working.page.stop < working.entries:
        working = explain(result, subject, replace(style, start=working.page.stop))
        yield working


def _check_length(workings: int) -> None:
    if workings > MOST_WORKINGS:
        raise LimitExceeded(
            f"This run has more than the {MOST_WORKINGS:,} workings that one document holds. "
            "Use a smaller network or fewer iterations."
        )


def _introduction(result: Result) -> Iterator[str]:
    network, evidence = result.trace.network, result.trace.evidence
    known = ", ".join(evidence.describe(network, x) for x in evidence.findings) or "none"
    yield rf"{{\LARGE\bfseries {words(network.name[:200] or 'Network')}\par}}"
    yield words(f"Evidence: {known}.")
    yield words(f"{result.status.capitalize()} ({result.algorithm}): {result.reason}.")
    if isinstance(result, Approximation) and result.warning:
        yield rf"\textbf{{{words(result.warning)}}}"
    if result.log_evidence is not None and evidence.findings:
        yield f"{'P(evidence)' if network.directed else 'Z'} = {figure(from_log(result.log_evidence))}."
    rows = [
        Row(0, [network[name].title, state], numbers([p]))
        for name, belief in result.beliefs.items()
        for state, p in belief.items()
    ]
    yield from printing.table(Table("The answer", ["Variable", "State"], ["Belief"], rows, len(rows)))


class _Writer:
    """Writes each subject once, and counts what it has written."""

    def __init__(self, result: Result, style: Style, budget: Budget) -> None:
        self.result, self.style, self.budget = result, style, budget
        self.written: set[str] = set()
        self.count = 0

    def frame(self, frame: Frame) -> Iterator[str]:
        if not frame.step:
            yield words(frame.caption)
        for subject in frame.subjects:
            yield from self.working(subject)
        yield words(frame.note or "")

    def working(self, subject: str) -> Iterator[str]:
        if subject in self.written:
            return
        self.written.add(subject)
        for page in pages(self.result, subject, self.style):
            self.count += 1
            _check_length(self.count)
            self.budget.check()
            yield "" if page.start else printing.heading("subsection", page.title)
            yield from printing.printed(page)
