"""A result as a notebook shows it: the player, and the beliefs as a table for wherever scripts do not run."""

from contextlib import suppress
from itertools import islice

from belieflab.engine import Budget, LimitExceeded, Limits, Result, Style
from belieflab.engine.model.evidence import FORCED
from belieflab.engine.replay.recording import record

from .demo import Demo, assemble
from .pages import templates

MOST_VARIABLES, MOST_WORKINGS, MOST_SECONDS = 60, 2000, 10
"""Past these a result is only a table, of its first variables."""


def display(result: Result) -> str:
    network, player = result.trace.network, None
    if len(network) <= MOST_VARIABLES:
        with suppress(LimitExceeded):
            player = _player(result)
    rows = [(network[name].title, belief) for name, belief in islice(result.beliefs.items(), MOST_VARIABLES)]
    return templates.get_template("notebook.html").render(page=player and player.html, result=result, rows=rows)


def _player(result: Result) -> Demo:
    """This one run, so no variable is clickable."""
    network, evidence = result.trace.network, result.trace.evidence
    given: dict[str, dict[str, object]] = {"evidence": {}, "do": {}}
    for x, likelihood in evidence.findings.items():
        finding = network.variables[x].states[evidence.observed[x]] if x in evidence.observed else likelihood.tolist()
        given["do" if evidence.wording.get(x) == FORCED else "evidence"][network.names[x]] = finding
    recording = record(lambda _: result, {}, {}, Style(), Budget(Limits(seconds=MOST_SECONDS)), MOST_WORKINGS)
    return assemble(network, given | {"algorithm": result.algorithm, "options": {}}, recording, Style(), "clicker=0")
