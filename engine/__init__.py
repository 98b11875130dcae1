"""Belief Lab's engine: inference that keeps every message, and the working behind each."""

from .inference import infer, most_probable
from .inference.compare import compare
from .inference.mpe import Explanation
from .inference.result import Result
from .inference.trace import Step, Trace
from .loading import load, save
from .model.errors import ImpossibleEvidence, InvalidEvidence, InvalidNetwork, LimitExceeded, Refusal, UncutLoop
from .model.limits import Budget, Limits
from .model.network import Network, Variable
from .replay.document import to_latex
from .structure.ancestry import markov_blanket
from .structure.separation import separation
from .working import explain
from .working.sheet import Style, Working

__all__ = [
    "Budget",
    "Explanation",
    "ImpossibleEvidence",
    "InvalidEvidence",
    "InvalidNetwork",
    "LimitExceeded",
    "Limits",
    "Network",
    "Refusal",
    "Result",
    "Step",
    "Style",
    "Trace",
    "UncutLoop",
    "Variable",
    "Working",
    "compare",
    "explain",
    "infer",
    "load",
    "markov_blanket",
    "most_probable",
    "save",
    "separation",
    "to_latex",
]
