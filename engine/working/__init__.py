"""The arithmetic behind any number in a trace, built on demand as terms."""

from collections.abc import Callable
from typing import Any

from ..inference.cutset import CutsetTrace
from ..inference.jointree_trace import JoinTreeTrace
from ..inference.mpe import MaxProductTrace
from ..inference.pearl_trace import PearlTrace
from ..inference.result import Result
from ..inference.trace import Trace
from .cliques import explain_cliques
from .cutset import explain_cutset
from .pearl import explain_pearl
from .sheet import Style, Working

EXPLAINERS: dict[type[Trace], Callable[[Any, str, Style], Working]] = {
    PearlTrace: explain_pearl,
    JoinTreeTrace: explain_cliques,
    MaxProductTrace: explain_cliques,
    CutsetTrace: explain_cutset,
}


def explain(result: Result, subject: str, style: Style | None = None) -> Working:
    """The working of a subject such as `step:3`, `belief:Alarm` or `evidence`."""
    return EXPLAINERS[type(result.trace)](result.trace, subject, style or Style())
