"""The samplers' estimates and error bands against enumeration, and what they refuse."""

import json
from decimal import Decimal
from importlib import import_module

import numpy as np
import pytest

from belieflab.engine import Budget, ImpossibleEvidence, LimitExceeded, Limits, Refusal, infer, load
from belieflab.engine.model import limits
from tests import fields, networks, oracles

FORWARD = ["rejection", "likelihood"]
SAMPLERS = [*FORWARD, "gibbs"]
DAMP = {"Wet": [0.9, 0.2], "Cloudy": "yes"}


def sample(network, evidence, algorithm, budget=None, **options):
    return infer(load(network), evidence, algorithm=algorithm, options=options, budget=budget)


def gaps(result, exact):
    return np.abs(np.array(list(oracles.flat(result.beliefs).values())) - list(oracles.flat(exact).values()))


def check_within_bands(result, exact, widest=0.05):
    errors = result.progress.errors[-1]
    assert (gaps(result, exact) <= 4.5 * errors + 1e-12).all()
    assert errors.max() < widest
    assert all(oracles.flat(result.beliefs)[key] == 0 for key, p in oracles.flat(exact).items() if p == 0)


@pytest.mark.parametrize("algorithm", SAMPLERS)
@pytest.mark.parametrize("seed", range(12))
def test_estimates_agree_with_enumeration(algorithm, seed):
    network = networks.random_network(seed)
    evidence = networks.random_evidence(seed, network)
    result = sample(network, evidence, algorithm, samples=3000 if algorithm == "gibbs" else 50_000, seed=seed)
    assert (result.status, result.log_evidence, len(result.trace)) == ("sampled", None, 0)
    if result.reason != "the chains cannot mix":
        check_within_bands(result, oracles.beliefs(network, evidence))


@pytest.mark.parametrize("seed", range(10))
def test_gibbs_samples_markov_fields(seed):
    field = fields.random_field(seed, zeros=0.05)
    evidence = fields.random_evidence(seed, field)
    check_within_bands(sample(field, evidence, "gibbs", samples=3000), fields.beliefs(field, evidence))


@pytest.mark.parametrize("algorithm", SAMPLERS)
def test_many_states(algorithm):
    network = networks.shaped([[], [0], [1]], [300, 11, 2], zeros=0.2)
    check_within_bands(sample(network, {"V2": "s0"}, algorithm, samples=4000), oracles.beliefs(network, {"V2": "s0"}))


@pytest.mark.parametrize("algorithm", SAMPLERS)
def test_equal_seeds_repeat_a_run(algorithm):
    first, again, other = (sample(networks.sprinkler(), DAMP, algorithm, samples=500, seed=seed) for seed in (7, 7, 8))
    assert (first.to_data(), first.trace.events) == (again.to_data(), again.trace.events)
    assert first.beliefs != other.beliefs


@pytest.mark.parametrize("algorithm", SAMPLERS)
def test_the_error_falls_as_the_square_root_and_the_bands_hold_it(algorithm):
    network = networks.random_network(5, 8, states=(2,), zeros=0, density=0.25)
    evidence, loaded = {"V6": "s0", "V7": [0.2, 1]}, load(network)
    exact, sizes = oracles.beliefs(network, evidence), []
    for samples in 300, 4800:
        runs = [
            infer(loaded, evidence, algorithm=algorithm, options={"samples": samples, "seed": s}) for s in range(25)
        ]
        found, errors = np.array([gaps(run, exact) for run in runs]), np.array([r.progress.errors[-1] for r in runs])
        sizes.append(np.sqrt(np.mean(found**2)))
        assert 0.89 < np.mean((found < 2 * errors)[errors > 0]) < 0.99
    assert sizes[0] / sizes[1] == pytest.approx(4, rel=0.2)


def test_the_acceptance_rate_is_the_probability_of_the_evidence():
    found = sample(networks.asia(), {"dysp": "yes", "xray": [4, 1]}, "rejection").diagnostics
    expected = oracles.probability(networks.asia(), {"dysp": "yes", "xray": [1, 0.25]})
    assert found["acceptance_rate"] == found["accepted"] / found["samples"] == pytest.approx(expected, rel=0.03)


def test_the_effective_sample_size_follows_the_weights():
    found = sample(networks.hub(1), {"Y0": "yes"}, "likelihood").diagnostics
    expected = (0.3 * 0.9 + 0.7 * 0.1) ** 2 / (0.3 * 0.9**2 + 0.7 * 0.1**2)
    assert found["effective_sample_size"] / found["samples"] == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("algorithm", SAMPLERS)
@pytest.mark.parametrize("samples", [1, 2, 7, 61])
def test_a_short_run_counts_what_was_asked_and_warns(algorithm, samples):
    result = sample(networks.sprinkler(), {}, algorithm, samples=samples)
    assert result.progress.at[-1] == samples < result.remedy["samples"]
    assert result.warning
    assert all(sum(belief.values()) == pytest.approx(1) for belief in result.beliefs.values())
    json.dumps([result.to_data(), np.array(result.progress.errors).tolist()], allow_nan=False)


@pytest.mark.parametrize("algorithm", SAMPLERS)
def test_everything_may_be_observed(algorithm):
    result = sample(networks.chain(2), {"X0": "yes", "X1": "no"}, algorithm)
    assert result.beliefs == {"X0": {"yes": 1, "no": 0}, "X1": {"yes": 0, "no": 1}}
    assert result.warning is None


@pytest.mark.parametrize(
    ("algorithm", "error", "words"),
    [
        ("rejection", Refusal, "No sample was accepted"),
        ("likelihood", Refusal, "has weight 0"),
        ("gibbs", ImpossibleEvidence, "either"),
    ],
)
def test_impossible_evidence_is_refused_and_only_called_so_when_certain(algorithm, error, words):
    with pytest.raises(error, match=words) as caught:
        sample(networks.asia(), {"lung": "yes", "either": "no"}, algorithm)
    assert caught.type is error


@pytest.mark.parametrize(("children", "link"), [(1, (1, 1e-12)), (20, (0.9, 0.1))])
def test_weighting_warns_of_a_cause_too_rare_to_be_drawn(children, link):
    network, evidence = networks.hub(children, link), {f"Y{i}": "yes" for i in range(children)}
    network["variables"][0] = networks.binary("Hub", [], 1e-9)
    assert "Hub" in sample(network, evidence, "likelihood", samples=2000).warning
    assert sample(network, evidence | {"Hub": "no"}, "likelihood", samples=2000).warning is None


@pytest.mark.parametrize("seed", range(6))
def test_looking_conditionals_up_makes_the_same_draws(seed, monkeypatch):
    network = networks.random_network(seed, 5)
    evidence = networks.random_evidence(seed, network)
    tabulated = sample(network, evidence, "gibbs", samples=1024)
    monkeypatch.setattr(import_module("belieflab.engine.inference.gibbs"), "MOST_TABULATED", 0)
    assert sample(network, evidence, "gibbs", samples=1024).beliefs == tabulated.beliefs


def test_gibbs_finds_a_start_that_chance_would_not():
    network = networks.chain(40, (1, 0))
    network["variables"][0] = networks.binary("X0", [], 1e-30)
    result = sample(network, {"X39": "yes"}, "gibbs", samples=400)
    assert all(belief["yes"] == 1 for belief in result.beliefs.values())


@pytest.mark.parametrize("algorithm", ["likelihood", "gibbs"])
def test_many_observed_children_do_not_underflow(algorithm):
    evidence = {f"Y{i}": "yes" if i % 2 else "no" for i in range(1500)}
    result = sample(networks.hub(1500), evidence, algorithm)
    assert result.beliefs["Hub"]["yes"] == pytest.approx(0.3, abs=0.04)
    assert result.warning is None


@pytest.mark.parametrize("algorithm", SAMPLERS)
@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_the_scale_of_a_likelihood_does_not_matter(algorithm, scale):
    evidence = {name: [scale, 2 * scale] for name in ("Wet", "Rain", "Cloudy")}
    result = sample(networks.sprinkler(), evidence, algorithm, samples=4000)
    check_within_bands(result, oracles.beliefs(networks.sprinkler(), evidence, Decimal))


@pytest.mark.parametrize("algorithm", SAMPLERS)
@pytest.mark.parametrize(
    "options", [{"samples": bad} for bad in (0, 2.5, "9", True, 10**10)] + [{"seed": -1}, {"seed": None}]
)
def test_bad_options_are_refused(algorithm, options):
    with pytest.raises(Refusal, match=next(iter(options))):
        sample(networks.sprinkler(), {}, algorithm, **options)


@pytest.mark.parametrize("algorithm", SAMPLERS)
def test_a_run_that_cannot_finish_is_refused_at_once(algorithm):
    with pytest.raises(LimitExceeded, match="Ask for fewer"):
        sample(networks.asia(), {}, algorithm, Budget(Limits(seconds=5)), samples=10**9)


@pytest.mark.parametrize("algorithm", SAMPLERS)
def test_a_run_stops_when_its_time_is_up(algorithm, monkeypatch):
    monkeypatch.setattr(limits, "monotonic", iter(range(10**6)).__next__)
    with pytest.raises(LimitExceeded, match="stopped"):
        sample(networks.asia(), {}, algorithm, Budget(Limits(seconds=100)), samples=10**6)


def test_the_largest_grid_mixes_under_the_defaults():
    result = sample("grid:50:0.3:0.5", {}, "gibbs")
    assert result.warning is None
    assert result.progress.errors[-1].max() < 0.04


def test_a_weighted_estimate_gives_an_observed_state_exactly_one():
    options = {"samples": 50_000, "seed": 1}
    result = infer(load("burglary"), {"John calls": "yes"}, algorithm="likelihood", options=options)
    assert result.beliefs["John calls"] == {"yes": 1, "no": 0}
