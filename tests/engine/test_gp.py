"""Regression against scikit-learn, its gradient against finite differences, and inputs that are degenerate."""

from decimal import Decimal, localcontext
from itertools import product

import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel

from belieflab.engine import LimitExceeded, Refusal
from belieflab.engine.continuous import GaussianProcess, Hyper, read_columns
from belieflab.engine.continuous.gp_working import explain
from belieflab.engine.continuous.kernel import MOST_POINTS
from tests.terms import check_equations, entries, equations


def drawn(count, dimensions):
    random = np.random.default_rng(count)
    x, query = random.uniform(-3, 3, (count, dimensions)), random.uniform(-4, 4, (1200, dimensions))
    return x, np.sin(x.sum(1)) + random.normal(0, 0.1, count), query, Hyper.from_logs(random.uniform(-2, 1, 3))


def oracle(x, y, hyper):
    kernel = ConstantKernel(hyper.signal_variance) * RBF(hyper.lengthscale)
    return GaussianProcessRegressor(kernel, alpha=hyper.noise_variance, optimizer=None).fit(x, y)


SHAPES = [(1, 1), (2, 1), (9, 2), (50, 1), (120, 5)]


@pytest.mark.parametrize(("count", "dimensions"), SHAPES)
def test_agrees_with_scikit_learn(count, dimensions):
    x, y, query, hyper = drawn(count, dimensions)
    gp, expected = GaussianProcess(x, y, hyper), oracle(x, y, hyper)
    mean, deviation = expected.predict(query, return_std=True)
    np.testing.assert_allclose(gp.predict(query), [mean, deviation**2], rtol=0, atol=1e-9)
    assert gp.log_marginal_likelihood == pytest.approx(expected.log_marginal_likelihood_value_, abs=1e-9)
    assert gp.likelihood.complexity == pytest.approx(-np.log(expected.L_.diagonal()).sum())
    assert gp.jitter == 0


@pytest.mark.parametrize(("count", "dimensions"), SHAPES)
def test_slopes_agree_with_finite_differences(count, dimensions):
    x, y, _, hyper = drawn(count, dimensions)
    up, down = (
        np.transpose([GaussianProcess(x, y, Hyper.from_logs(hyper.logs + move)).likelihood[:2] for move in moves])
        for moves in (1e-5 * np.eye(3), -1e-5 * np.eye(3))
    )
    gp = GaussianProcess(x, y, hyper)
    np.testing.assert_allclose(gp.slopes(), (up - down) / 2e-5, atol=1e-6)
    np.testing.assert_allclose(gp.gradient(), (up - down).sum(0) / 2e-5, atol=1e-6)


def test_samples_have_the_posteriors_moments_and_move_smoothly_with_a_point():
    x, y, query, hyper = drawn(9, 1)
    mean, covariance = oracle(x, y, hyper).predict(query[:6], return_cov=True)
    samples = GaussianProcess(x, y, hyper).sample(query[:6], 100_000)
    np.testing.assert_allclose(samples.mean(0), mean, atol=0.02)
    np.testing.assert_allclose(np.cov(samples.T), covariance, atol=0.02)
    before, after = (GaussianProcess(x + shift, y, hyper).sample(query[:100], 3, seed=4) for shift in (0, 1e-4))
    assert 0 < np.abs(after - before).max() < 0.01


def test_no_points_is_the_prior():
    gp = GaussianProcess([], [], Hyper(1, 3, 0))
    np.testing.assert_array_equal(gp.predict([[0, 1], [2, 3]]), [[0, 0], [3, 3]])
    assert gp.log_marginal_likelihood == 0


def test_duplicates_with_no_noise_take_jitter_if_they_agree_and_are_named_if_they_do_not():
    twice, once = GaussianProcess([0, 1, 1], [1, 2, 2], Hyper(1, 1, 0)), GaussianProcess([0, 1], [1, 2], Hyper(1, 1, 0))
    assert twice.jitter > once.jitter == 0
    np.testing.assert_allclose(twice.predict([0.3, 1, 4]), once.predict([0.3, 1, 4]), atol=1e-8)
    with pytest.raises(Refusal, match="Points 2 and 3 are duplicates"):
        GaussianProcess([0, 1, 1], [1, 2, 3], Hyper(1, 1, 0))


def exactly(x, y, query, length, noise):
    """The mean, the variance and the likelihood's complexity at σf² = 1, by elimination with 100 digits."""
    with localcontext(prec=100):
        points = [*map(Decimal, x), Decimal(query)]
        rows = np.array([[(-(((a - b) / Decimal(length)) ** 2) / 2).exp() for b in points] for a in points])
        rows = np.column_stack([rows, [*map(Decimal, y), 0]])
        for i in range(len(x)):
            rows[i, i] += Decimal(noise)
            rows[i + 1 :] -= np.outer(rows[i + 1 :, i], rows[i]) / rows[i, i]
        return [-float(rows[-1, -1]), float(rows[-1, -2]), -float(np.prod(rows.diagonal()[:-1]).ln()) / 2]


@pytest.mark.parametrize("x", [[0.0], [0, 0, 1], [0, 1e-6, 1], np.linspace(0, 1, 8).tolist()], ids=range(4))
def test_a_nearly_singular_fit_is_refused_or_agrees_with_exact_arithmetic(x):
    answered = 0
    for length, noise in product([1e-9, 1, 3, 10, 1e9], [0, 1e-14, 1e-10]):
        try:
            gp = GaussianProcess(x, np.cos(x), Hyper(length, 1, noise))
        except Refusal:
            continue
        answered += 1
        found = [*np.ravel(gp.predict([3])), gp.likelihood.complexity]
        assert found == pytest.approx(exactly(x, np.cos(x), 3, length, noise + gp.jitter), abs=2e-4)
    assert answered >= 9


def test_extreme_length_scales_reach_their_limits():
    x, y = [1e9, 1e9 + 1, 1e9 + 2], [1, 2, 6]
    np.testing.assert_allclose(GaussianProcess(x, y, Hyper(1e-50, 1, 1)).predict([x[2], 0]), [[3, 0], [0.5, 1]])
    np.testing.assert_allclose(GaussianProcess(x, y, Hyper(1e50, 1, 1)).predict([0]), [[9 / 4], [1 / 4]])
    with pytest.raises(Refusal, match="shorten the length scale"):
        GaussianProcess(x, y, Hyper(1e50, 1, 0))


def test_every_extreme_is_refused_or_passes_through_its_noiseless_points():
    inputs = [0], [0, 0, 1], [0, 1e-9, 1], [-1e50, 1e50], np.linspace(0, 1, 30)
    answered = 0
    for x, *values in product(inputs, [1e-50, 1e-3, 1, 1e4, 1e50], [1e-50, 1, 1e50], [0, 1e-300, 1e-12, 1e50]):
        try:
            gp = GaussianProcess(x, np.cos(x), Hyper(*values))
        except Refusal:
            continue
        answered += 1
        mean, variance = gp.predict(x)
        assert np.isfinite([*mean, *variance, *gp.gradient(), gp.log_marginal_likelihood, *gp.sample(x, 1)[0]]).all()
        assert (variance >= 0).all()
        assert values[2] or np.allclose(mean, np.cos(x), atol=1e-3)
    assert answered > 250


@pytest.mark.parametrize(
    ("x", "y", "values", "cause"),
    [
        ([0], [0], (0, 1, 1), "length scale"),
        ([0], [0], (1, np.nan, 1), "signal variance"),
        ([0], [0], (1, 1, -1), "noise variance"),
        ([0, 1], [0], (1, 1, 1), "x has 2 and y has 1"),
        ([[0], [1, 2]], [0, 0], (1, 1, 1), "one dimension"),
        ([[0, 1]], [0], (1, 1, 1), "differ in dimension"),
        ([0, 1], [0, np.inf], (1, 1, 1), "Point 2 of y"),
    ],
)
def test_a_mistake_is_named(x, y, values, cause):
    with pytest.raises(Refusal, match=cause):
        GaussianProcess(x, y, Hyper(*values)).predict([0])


def test_too_many_points_are_refused():
    with pytest.raises(LimitExceeded, match=f"limit is {MOST_POINTS:,}"):
        GaussianProcess(*np.zeros((2, MOST_POINTS + 1)), Hyper(1, 1, 1))


@pytest.mark.parametrize(("count", "dimensions"), SHAPES[:4])
def test_the_working_comes_to_the_answer(count, dimensions):
    x, y, query, hyper = drawn(count, dimensions)
    gp, values = GaussianProcess(x, y, hyper), {}
    for subject in "prediction", "kernel", "weights", "likelihood":
        working = explain(gp, subject, query[0]).to_data()
        check_equations(working)
        values[subject] = [float(entries(equation["term"])[0]) for equation in equations(working)]
    assert values["prediction"] == pytest.approx(np.ravel(gp.predict(query[:1])))
    assert values["likelihood"] == pytest.approx([*gp.likelihood, gp.log_marginal_likelihood])


@pytest.mark.parametrize(
    "text",
    [
        "1.5\t-2\n3\t1250.5\n",
        "\ufeffx,y\r\n1.5, -2\r\n\r\n3, 1.2505e3",
        "Zeit (s);Höhe, m\n1,5;−2\n3;1.250,5;",
        "# measured\n  1,5   -2\n  3   1250,5",
        '"t 1","y 2"\n"1.5","-2"\n"3","1,250.5"',
        "Growth, by week;\nRun 3\n\nx\ty\n1.5\t-2\n3\t1250.5",
        "2024 results,\nx,y\n1.5,-2\n3,1250.5",
        "x1 x2\n+1.5 -2.\n3 1250.5",
        "1,5\t-2\n3\t1\u202f250,5",
    ],
)
def test_columns_are_read_as_people_paste_them(text):
    np.testing.assert_array_equal(read_columns(text), [[1.5, 3], [-2, 1250.5]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x\ty", "no points"),
        ("1,5,2,5", "Line 1 has 4 values.*semicolons"),
        ("1\t2\n3\t1,250", "Line 2.*could be 1.250 or 1250"),
        ("1.5;2\n2,5;3", "Line 2.*different decimal mark"),
        ("1,abc\n2,3", "Line 1 has 'abc'"),
        ("1,2\nx,y\n3,4", "Line 2 has 'x'"),
        ("Title\nx,y\n1,abc\nNA,NA\n3,4", "Line 3 has 'abc'"),
        ("1,2\n3,", "Line 2 has 1 value"),
        ("1,2\n#DIV/0!,3", "Line 2 has '#DIV/0!'"),
        ("1,2\n3,1e999", "Point 2 of y"),
        ("1,2\n" * 501, "limit is 500"),
    ],
    ids=range(11),
)
def test_unclear_columns_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_columns(text)
