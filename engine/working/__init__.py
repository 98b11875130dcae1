"""The arithmetic behind any number in a trace, built on demand as terms."""

from collections.abc import Callable
from typing import Any

from ..inference.pearl_trace import PearlTrace
from ..inference.result import Result
from ..inference.trace import Trace
from .pearl import explain_pearl
from .sheet import Style, Working

EXPLAINERS: dict[type[Trace], Callable[[Any, str, Style], Working]] = {PearlTrace: explain_pearl}


def explain(result: Result, subject: str, style: Style | None = None) -> Working:
    """The working of `step:ID`, `belief:NAME`, `pi:NAME`, `lambda:NAME`, `finding:NAME` or `evidence`."""
    return EXPLAINERS[type(result.trace)](result.trace, subject, style or Style())
