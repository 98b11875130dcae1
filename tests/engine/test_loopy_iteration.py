"""What an iterative run keeps of its past, and what it says of how it ended."""

import math
from itertools import count

import numpy as np
import pytest

from belieflab.engine import Budget, infer, load
from belieflab.engine.inference.approximation import MOST_HISTORY
from belieflab.engine.inference.iteration import FIRST_KEPT, Iterations, Stopping
from tests import fields


def iterate(belief, iterations, size=2):
    states = ((np.full(size, belief(t)), abs(belief(t) - belief(t - 1))) for t in count())
    return Iterations(states, Stopping(1e-6, iterations), Budget())


@pytest.mark.parametrize(("iterations", "size"), [(3001, 2), (500, 5000)])
def test_a_long_history_is_thinned_but_keeps_its_ends_and_its_swing(iterations, size):
    def belief(t):
        return t % 2 / 2 + t / 1e4

    run = iterate(belief, iterations, size)
    at = list(run.kept)
    assert at == sorted(at)
    assert (at[: FIRST_KEPT + 1], at[-1], len(run.changes)) == (list(range(FIRST_KEPT + 1)), iterations, iterations)
    assert 10 < len(at) <= min(MOST_HISTORY // size, 1000) + 1
    assert [beliefs[0] for beliefs in run.kept.values()] == list(map(belief, at))
    assert {t % 2 for t in at[-4:-1]} == {0, 1}


@pytest.mark.parametrize("period", [2, 3, 7])
def test_the_shortest_period_is_found(period):
    run = iterate(lambda t: t % period / period, 50)
    assert (run.converged, run.period) == (False, period)


def test_a_steady_drift_has_no_period():
    run = iterate(lambda t: 1 / math.log(t + 3), 50)
    assert (run.converged, run.period) == (False, None)


def test_a_run_stops_at_the_first_change_within_tolerance():
    run = iterate(lambda t: 0.5**t, 50)
    assert (run.converged, len(run)) == (True, 20)


def test_a_slow_steady_run_is_offered_more_iterations_and_not_called_oscillating():
    result = infer(load("grid:4:0.3:0.3"), {}, algorithm="loopy", options={"damping": 0.999, "max_iterations": 30})
    assert "oscillat" not in result.warning
    assert result.remedy == {"max_iterations": 150}


@pytest.mark.parametrize("schedule", ["parallel", "sequential", "residual"])
def test_a_damped_run_does_not_stop_while_a_tiny_entry_still_decides_a_belief(schedule):
    rng = np.random.default_rng(1)
    for powers in [[21, 15, -14, -15], *rng.integers(-30, 30, (8, 4)).tolist()]:
        factors = [(pair, [1, 0, 0, 1]) for pair in ("AB", "BC", "CD")]
        factors += [(name, [10.0**power, 1]) for name, power in zip("ABCD", powers, strict=True)]
        options = {"damping": 0.5, "schedule": schedule, "max_iterations": 1000}
        result = infer(load(fields.field(dict.fromkeys("ABCD", 2), factors)), algorithm="loopy", options=options)
        assert result.status == "converged"
        firsts = [next(iter(belief.values())) for belief in result.beliefs.values()]
        assert firsts == pytest.approx([1 / (1 + 10.0 ** -sum(powers))] * 4, abs=0.005)
