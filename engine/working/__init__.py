"""The arithmetic behind any number in a trace, built on demand as terms."""

from collections.abc import Callable
from typing import Any

from ..inference.result import Result
from .cliques import explain_cliques
from .cutset import explain_cutset
from .gbp import explain_gbp
from .loopy import explain_loopy
from .pearl import explain_pearl
from .sampling import explain_sampling
from .sheet import Style, Working

EXPLAINERS: dict[str, Callable[[Any, str, Style], Working]] = {
    "pearl": explain_pearl,
    "jointree": explain_cliques,
    "mpe": explain_cliques,
    "cutset": explain_cutset,
    "loopy": explain_loopy,
    "gbp": explain_gbp,
    **dict.fromkeys(("gibbs", "rejection", "likelihood"), explain_sampling),
}


def explain(result: Result, subject: str, style: Style | None = None) -> Working:
    """The working of a subject such as `step:3`, `belief:Alarm` or `evidence`."""
    return EXPLAINERS[result.algorithm](result.trace, subject, style or Style())
