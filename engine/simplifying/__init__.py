"""Making a network singly connected, and what that costs."""

from .beliefs import BeliefErrors, belief_errors
from .changes import Change
from .cycles import count_loops
from .divergence import Divergence, divergence
from .dropping import drop_arc
from .hidden import add_hidden
from .places import Place, hidden_places
from .ranking import Loop, rank_arcs
from .subjects import explain_simplifying

__all__ = [
    "BeliefErrors",
    "Change",
    "Divergence",
    "Loop",
    "Place",
    "add_hidden",
    "belief_errors",
    "count_loops",
    "divergence",
    "drop_arc",
    "explain_simplifying",
    "hidden_places",
    "rank_arcs",
]
