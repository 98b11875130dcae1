"""Loopy belief propagation: the rules that are exact on a tree, applied again and again in spite of the loops."""

from ..model.errors import LimitExceeded
from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Network
from .approximation import Approximation
from .iteration import Iterations, Stopping
from .loopy_kernel import work
from .loopy_run import Run
from .loopy_schedules import SCHEDULES, Given, Schedule
from .loopy_trace import LoopyTrace
from .options import below, one_of

TURNS_PER_SECOND = 8_000
USUAL_ITERATIONS = 20


def loopy(
    network: Network,
    evidence: Evidence,
    budget: Budget,
    *,
    schedule: str = "parallel",
    damping: float = 0,
    tolerance: float = 1e-6,
    max_iterations: int = 200,
) -> Approximation:
    """Pearl's π and λ on a Bayesian network, and sum-product on a Markov field. Messages start uniform."""
    schedule, damping = one_of("schedule", schedule, list(SCHEDULES)), below("damping", damping, 1)
    stopping = Stopping(tolerance, max_iterations)
    _check_size(network, budget)
    plan: Schedule = network.compiled(SCHEDULES[schedule])
    _check_time(schedule, plan.turns * min(max_iterations, USUAL_ITERATIONS), budget)
    run = Run(plan, Given(plan.graph.local(evidence), damping))
    iterations = Iterations(run.states(tolerance, budget), stopping, budget)
    return iterations.result("loopy", LoopyTrace(run, evidence, parallel=schedule == "parallel"), damping)


def _check_size(network: Network, budget: Budget) -> None:
    if (needed := network.compiled(_work)) > budget.limits.entries:
        raise LimitExceeded(
            f"One iteration of loopy belief propagation needs {needed:,} entries on this network, "
            f"and the limit is {budget.limits.entries:,}."
        )


def _work(network: Network) -> int:
    return sum(work(len(values), len(scope)) for scope, values in network.factors)


def _check_time(schedule: str, turns: int, budget: Budget) -> None:
    if schedule != "parallel" and turns > TURNS_PER_SECOND * budget.limits.seconds:
        raise LimitExceeded(
            f"The {schedule} schedule sends messages one after another, and this network has too many for the time "
            f"limit of {budget.limits.seconds:g} s. Use the parallel schedule, or a smaller max_iterations."
        )
