"""Training, the landscape, MCMC and the experts, against scikit-learn, quadrature and products of densities."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

from belieflab.engine import Budget, LimitExceeded, Limits, Refusal
from belieflab.engine.continuous import Committee, GaussianProcess, Hyper, integrated, landscape, metropolis, train
from belieflab.engine.continuous.datasets import datasets
from belieflab.engine.continuous.experts import RULES
from belieflab.engine.continuous.experts_working import likelihood_working, rule_working
from belieflab.engine.continuous.training import Bounds
from tests.terms import check_equations

_, X, Y, START = datasets()["two-optima"]
CLUSTER = datasets()["cluster"][1:]


def test_both_optima_are_where_scikit_learn_ends_from_either_side():
    optima = landscape(X, Y).optima
    for optimum, (length, noise) in zip(optima, [(0.5, 0.03), (10, 0.5)], strict=True):
        model = GaussianProcessRegressor(ConstantKernel() * RBF(length) + WhiteKernel(noise), alpha=0).fit(np.c_[X], Y)
        path = train(X, Y, Hyper(length, 1, noise))
        assert (np.diff([step.log_marginal_likelihood for step in path]) >= 0).all()
        for found in optimum, path[-1]:
            assert found.log_marginal_likelihood == pytest.approx(model.log_marginal_likelihood_value_, abs=1e-6)
            assert found.hyper.logs == pytest.approx(model.kernel_.theta[[1, 0, 2]], abs=1e-3)


def test_the_landscape_is_the_likelihood_at_the_best_signal_variance():
    grid = landscape(X, Y)
    for cell in (5, 5), (20, 12), (33, 30), (36, 25):
        length, signal, noise = grid.hyper(*cell).values
        lower, there, higher = (
            GaussianProcess(X, Y, Hyper(length, signal * factor, noise)).log_marginal_likelihood
            for factor in (0.9, 1, 1.1)
        )
        assert grid.heights[cell] == pytest.approx(there, abs=1e-8)
        assert there > max(lower, higher)


def test_optima_do_not_depend_on_the_units():
    plain, scaled = landscape(X, Y).optima, landscape(np.multiply(X, 1e6) + 1e9, np.multiply(Y, 1e-4)).optima
    for a, b in zip(plain, scaled, strict=True):
        assert np.divide(b.hyper.values, a.hyper.values) == pytest.approx([1e6, 1e-8, 1e-8], rel=0.01)


@pytest.mark.parametrize(("x", "y"), [([0, 1], [0, 0]), ([0, 0, 1], [1, 2, 3]), ([0, 1, 2], [7, 7, 7]), (X, X)])
def test_degenerate_points_can_be_learnt_from(x, y):
    assert np.isfinite(landscape(x, y).heights).all()
    assert np.isfinite(integrated(metropolis(x, y, [0.5], Hyper(1e40, 1, 0), draws=50))).all()


def test_learning_is_refused_with_one_input_or_past_the_time_limit():
    with pytest.raises(Refusal, match="two points with different x"):
        train([1, 1], [0, 2], START)
    with pytest.raises(LimitExceeded, match="time limit"):
        train(X, Y, START, budget=Budget(Limits(seconds=-1)))


def test_mcmc_agrees_with_quadrature_and_crosses_between_the_optima():
    query, (low, high) = [-1.9, -1.3], Bounds.around(np.c_[X], np.array(Y))
    edges = np.linspace(low.logs, high.logs, 13)
    fits = [GaussianProcess(X, Y, Hyper.from_logs(np.array(logs))) for logs in product(*(edges[1:] + edges[:-1]).T / 2)]
    weights = np.exp([gp.log_marginal_likelihood for gp in fits])
    means, variances = np.stack([gp.predict(query) for gp in fits], axis=1)
    mean, square = (np.average(values, 0, weights) for values in (means, variances + means**2))
    chain = metropolis(X, Y, query, START, optima=[each.hyper for each in landscape(X, Y).optima], draws=3000)
    np.testing.assert_allclose(integrated(chain[200:]), [mean, square - mean**2], atol=0.05)
    assert np.diff([draw.outcome.logs[0] > np.log(2) for draw in chain]).sum() > 50


@pytest.mark.parametrize(("count", "sharing"), [(1, "blocks"), (3, "interleaved"), (16, "blocks")])
def test_far_from_the_data_only_the_product_falls_to_one_over_m(count, sharing):
    committee = Committee(*CLUSTER, count, sharing=sharing)
    assert sorted(point for group in committee.groups for point in group) == list(range(64))
    far = [committee.ask([50]).combine(rule).variance.item() for rule in RULES]
    assert far == pytest.approx([1 / count, 1, 1, 1])


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_is_a_product_of_powers_of_densities(rule):
    x, y, _ = CLUSTER
    committee, f = Committee(x, y, Hyper(0.8, 2, 0.1), 3), np.linspace(-10, 10, 4001)
    prior, experts = (
        norm(0, 2**0.5),
        [norm(m, v**0.5) for m, v in (np.ravel(e.predict([1.2])) for e in committee.experts)],
    )
    powers = {"gpoe": [1 / 3] * 3, "rbcm": [prior.entropy() - each.entropy() for each in experts]}.get(rule, [1] * 3)
    logs = sum(power * each.logpdf(f) for power, each in zip(powers, experts, strict=True))
    weights = np.exp(logs + ("bcm" in rule) * (1 - sum(powers)) * prior.logpdf(f))
    mean = np.average(f, weights=weights)
    found = np.ravel(committee.ask([1.2]).combine(rule))
    assert found == pytest.approx([mean, np.average((f - mean) ** 2, weights=weights)])
    for count in 1, 3, 12:
        check_equations(rule_working(Committee(*CLUSTER, count, sharing="interleaved"), rule, [1.2]).to_data())
    certain = Committee([0, 1], [3, 4], Hyper(1, 1, 0), 2).ask([0]).combine(rule)
    assert np.ravel(certain) == pytest.approx([3, 0])


def test_a_misspelt_rule_or_sharing_is_not_taken_for_another():
    with pytest.raises(Refusal, match="'BCM'"):
        Committee(*CLUSTER, 2).ask([0]).combine("BCM")
    with pytest.raises(Refusal, match="'block'"):
        Committee(*CLUSTER, 2, sharing="block")


def test_experts_are_trained_on_the_sum_of_their_likelihoods():
    x, y, hyper = CLUSTER
    end = train(x, y, hyper, groups=Committee(x, y, hyper, 4).groups)[-1]
    committee = Committee(x, y, end.hyper, 4)
    assert end.log_marginal_likelihood == pytest.approx(committee.log_marginal_likelihood)
    for move in [*np.eye(3) / 100, *np.eye(3) / -100]:
        moved = Committee(x, y, Hyper.from_logs(end.hyper.logs + move), 4)
        assert moved.log_marginal_likelihood < end.log_marginal_likelihood
    check_equations(likelihood_working(committee, GaussianProcess(x, y, end.hyper)).to_data())
