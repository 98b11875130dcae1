import numpy as np
import pytest
from scipy import integrate, stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

from belieflab.engine import Budget, Refusal
from belieflab.engine.continuous import Objective, Strategy, optimise
from belieflab.engine.continuous.acquisition import expected_improvement, probability_of_improvement
from belieflab.engine.continuous.objectives import OBJECTIVES, mystery, valleys
from belieflab.engine.continuous.optimisation_lab import OptimisationLab
from tests.terms import check_equations


def lab(acquisition, rounds, function="valleys", noise=0.02, **options):
    strategy = Strategy(acquisition=acquisition, **options)
    return OptimisationLab(function=function, strategy=strategy, rounds=rounds, noise=noise, seed=0)


def test_improvement_agrees_with_numerical_integration():
    for mean, log_deviation, target in np.random.default_rng(0).normal(size=(20, 3)):
        deviation = np.exp(log_deviation)
        f = np.linspace(min(mean, target) - 10 * deviation, target, 4001)
        density = stats.norm.pdf(f, mean, deviation)
        chance, gain = (integrate.simpson(each, x=f) for each in (density, (target - f) * density))
        assert probability_of_improvement(mean, deviation, target) == pytest.approx(chance, rel=1e-6)
        assert expected_improvement(mean, deviation, target) == pytest.approx(gain, rel=1e-6)


def test_a_certain_value_improves_by_just_its_gap():
    assert expected_improvement([1, 3, 5], 0, 3) == pytest.approx([2, 0, 0])
    assert probability_of_improvement([1, 5], 0, 3).tolist() == [1, 0]


@pytest.mark.parametrize("acquisition", ["pi", "ei", "lcb"])
def test_each_round_scores_scikit_learn_s_posterior_and_evaluates_the_peak(acquisition):
    search = optimise(valleys(0), Strategy(acquisition=acquisition, margin=0.2, kappa=1.5), 4, noise=0.1)
    x, grid = np.array(search.x)[:, None], search.objective.candidates
    for known, each in enumerate(search.rounds, 2):
        peer = GaussianProcessRegressor(RBF(1), alpha=0.01, optimizer=None).fit(x[:known], search.y[:known])
        mean, deviation = peer.predict(grid[:, None], return_std=True)
        z = (peer.predict(x[:known]).min() - 0.2 - mean) / deviation
        chance = stats.norm.cdf(z)
        exact = {"pi": chance, "ei": deviation * (z * chance + stats.norm.pdf(z)), "lcb": 1.5 * deviation - mean}
        assert each.survey.exact == pytest.approx(exact[acquisition], abs=1e-6)
        assert each.survey.scores == pytest.approx(exact[acquisition], abs=0.09 if acquisition == "pi" else 1e-6)
        assert each.survey.scores[grid == search.x[known]] == each.survey.scores.max()


@pytest.mark.parametrize("seed", range(2))
def test_probability_of_improvement_creeps_until_it_has_a_margin(seed):
    creeping, cured = (optimise(valleys(0), Strategy(acquisition="pi", margin=m), seed=seed) for m in (0, 0.3))
    assert np.median(np.abs(np.diff(creeping.x))) < 0.25
    assert creeping.regret[-1] > 0.9
    assert cured.regret[-1] < 0.1


def test_the_same_points_have_the_same_luck_and_regret():
    algorithm = optimise(mystery(4), Strategy(), 5, noise=0.3, seed=4)
    student = optimise(
        mystery(4), Strategy(acquisition="lcb"), [x + 0.01 * (x < 10) for x in algorithm.x[2:]], noise=0.3, seed=4
    )
    assert (student.x, student.y) == (algorithm.x, algorithm.y)
    f = algorithm.objective.f
    lowest = f(np.linspace(0, 10, 2001)).min()
    assert student.regret == pytest.approx([f(np.array(student.x[:known])).min() - lowest for known in range(2, 8)])
    assert mystery(5).f(np.array(1.0)) != f(np.array(1.0))


def test_a_function_of_one_s_own():
    bowl = Objective(lambda x: (x - 0.3) ** 2, start=[-1], candidates=np.linspace(-1, 1, 101))
    assert optimise(bowl, Strategy(), 8, noise=0).regret[-1] < 1e-3


@pytest.mark.parametrize("function", OBJECTIVES)
def test_exact_evaluations_can_be_repeated_to_the_limit(function):
    for rounds in 50, [5.0] * 50:
        data = lab("ei", rounds, function, noise=0).to_data(Budget())
        assert np.isfinite([survey["scores"] for survey in data["surveys"]]).all()
        assert min(data["regret"]) >= 0


@pytest.mark.parametrize("each", [lab("pi", 2, margin=0.3), lab("ei", [4.0, 9.0]), lab("lcb", 2, "ripples")])
def test_every_frame_and_input_has_its_working(each):
    data = each.to_data(Budget())
    subjects = [frame["subject"] for frame in data["script"]["frames"]] + ["score:3:120"]
    for subject in subjects:
        working = each.explain(subject, Budget()).to_data()
        assert working["subject"] == subject
        check_equations(working)
        subjects += [source["subject"] for source in working["inputs"] if source["subject"] not in subjects]
    assert "weights:3:120" in subjects
    values = [equation.value.value for equation in each.explain("score:3:120", Budget()).blocks[0].equations]
    assert data["surveys"][2]["scores"][120] in values


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: lab("ucb", 1), "pi, ei or lcb"),
        (lambda: lab("pi", 1, margin=-1), "margin"),
        (lambda: lab("ei", 51).to_data(Budget()), "rounds"),
        (lambda: lab("ei", [10.5]).to_data(Budget()), "outside the range 0 to 10"),
        (lambda: lab("ei", 2).explain("evaluation:3", Budget()), "no round 3"),
        (lambda: lab("ei", 2).explain("score:1:201", Budget()), "no candidate 201"),
        (lambda: lab("ei", 2).explain("score", Budget()), "no working"),
    ],
)
def test_refusals(attempt, words):
    with pytest.raises(Refusal, match=words):
        attempt()
