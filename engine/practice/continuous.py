"""Exercises on Gaussian processes, optimisation and rejection sampling."""

from .continuous_experts import EXPERTS
from .continuous_gp import PREDICTION
from .continuous_gp_facts import EXPERTS_FACTS, GP_FACTS
from .continuous_likelihood import LIKELIHOOD
from .continuous_optimisation import ACQUISITION, IMPROVEMENT
from .continuous_rejection import REJECTION
from .continuous_search_facts import OPTIMISATION_FACTS, REJECTION_FACTS

GENERATORS = [
    *(PREDICTION, LIKELIHOOD, GP_FACTS),
    *(EXPERTS, EXPERTS_FACTS),
    *(IMPROVEMENT, ACQUISITION, OPTIMISATION_FACTS),
    *(REJECTION, REJECTION_FACTS),
]
