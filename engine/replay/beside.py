"""What stands beside an approximate answer on the page: how it got there, and the exact one."""

from time import monotonic
from typing import Any

import numpy as np

from ..inference import exactly
from ..inference.approximation import Approximation, Progress
from ..inference.result import Beliefs
from ..inference.trace import Trace
from ..model.errors import LimitExceeded
from ..model.limits import Budget, Limits
from ..model.network import Network

CHEAP = Limits(entries=3_000_000, seconds=2)
"""The exact answer is shown only if it comes within these."""


def beside(result: Approximation, budget: Budget) -> dict[str, Any]:
    return {
        "exact": _exact(result.trace, min(CHEAP.entries, budget.limits.entries)),
        "progress": _rounded(result.progress),
    }


def _exact(trace: Trace, entries: int) -> Beliefs | None:
    too_small, budget = trace.network.compiled(_limits_passed), Budget(Limits(entries=entries, seconds=CHEAP.seconds))
    try:
        return None if entries in too_small else exactly(trace.network, trace.evidence, budget).beliefs
    except LimitExceeded:
        if monotonic() < budget.deadline:
            too_small.add(entries)
        return None


def _limits_passed(_: Network) -> set[int]:
    """The limits that a network's join tree is known to pass, which spares finding that out at every click."""
    return set()


def _rounded(progress: Progress) -> dict[str, Any]:
    """Five decimals are plenty for a plot."""
    beliefs, errors = (
        None if rows is None else np.round(rows, 5).tolist() for rows in (progress.beliefs, progress.errors)
    )
    return {"unit": progress.unit, "at": progress.at, "beliefs": beliefs, "errors": errors, "changes": progress.changes}
