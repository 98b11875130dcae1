"""The continuous exercises, over hundreds of seeds, against a student who reads only what is shown."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy import stats
from scipy.special import ndtr

from belieflab.engine.practice.continuous import GENERATORS
from belieflab.engine.practice.exercise import value_of
from belieflab.engine.practice.marking import mark
from tests.terms import check_equations, entries, equations

KINDS = {each.kind: each for each in GENERATORS}
SEEDS = 200
NUMBER = r"(-?[\d.]*\d)"
NODES, WEIGHTS = np.polynomial.legendre.leggauss(40)


@cache
def drawn(kind):
    return [KINDS[kind](seed) for seed in range(SEEDS)]


def read(exercise, pattern):
    text = " ".join([exercise.statement, *(part.prompt for part in exercise.parts)])
    return float(re.search(re.escape(pattern).replace("@", NUMBER), text)[1])


def columns(exercise):
    return np.array([row[1:] for row in exercise.tables[0].rows], float).T


def covariance(exercise, x, length=None):
    """Of f at the points x, and of the observations at the first two."""
    length = length or read(exercise, r"\ell = @")
    prior = read(exercise, r"\sigma_f^2 = @") * np.exp(-(np.subtract.outer(x, x) ** 2) / length**2 / 2)
    prior[[0, 1], [0, 1]] += read(exercise, r"\sigma_n^2 = @")
    return prior


def prediction(exercise):
    """By conditioning the joint Gaussian through its precision matrix."""
    x, y = columns(exercise)
    joint = covariance(exercise, [*x, read(exercise, "x_* = @")])
    precision = np.linalg.inv(joint)[2]
    fitted = {"matrix": joint[0, :2], "weights": np.linalg.solve(joint[:2, :2], y)}
    return fitted | {"kernel": joint[2, :2], "mean": -precision[:2] @ y / precision[2], "variance": 1 / precision[2]}


def likelihood(exercise):
    x, y = columns(exercise)
    a, longer = covariance(exercise, x), "longer" in exercise.parts[-1].prompt
    total, at_zero = stats.multivariate_normal(cov=a).logpdf([y, 0 * y])
    rises = np.linalg.det(covariance(exercise, x, 10 if longer else 0.1)) < np.linalg.det(a)
    return {
        "matrix": a[0],
        "weights": np.linalg.solve(a, y),
        "fit": total - at_zero,
        "complexity": at_zero + np.log(2 * np.pi),
        "total": total,
        "change": "It rises" if rises else "It falls",
    }


def multiplied(means, variances, prior):
    """Each rule's mean and variance, from the product of the densities on a grid."""
    f = np.linspace(-15, 15, 601)
    logs = (-((f[:, None] - means) ** 2) / variances / 2).sum(1)
    for product in logs, logs / len(means), logs + (len(means) - 1) * f**2 / prior / 2:
        mean = np.average(f, weights=np.exp(product))
        yield mean, np.average((f - mean) ** 2, weights=np.exp(product))


def experts(exercise):
    prior, many = read(exercise, r"\sigma_f^2 = @"), int(read(exercise, "among @ experts"))
    near = dict(zip(("poe", "gpoe", "bcm"), multiplied(*columns(exercise), prior), strict=True))
    return near | {"far": [variance for _, variance in multiplied(np.zeros(many), prior, prior)]}


def choosing(scores):
    signs = {name: -1 if name == "bound" else 1 for name in scores}
    return scores | {f"{name}:choice": "ABC"[np.argmax(signs[name] * each)] for name, each in scores.items()}


def improvement(exercise):
    """From the plot, not the table."""
    places = [float(re.search(NUMBER, heading)[1]) for heading in exercise.tables[0].columns[1:]]
    lines = [curve for curve in exercise.plot.curves if curve.style == "line"]
    gains = read(exercise, "so far is $@") - np.array([np.interp(places, curve.x, curve.y) for curve in lines])
    return choosing({"pi": (gains > 0).mean(0), "margin": (gains > read(exercise, "margin @")).mean(0)})


def acquisition(exercise):
    (mu, sigma), best = columns(exercise), read(exercise, "{best} = @")
    gains = 4 * sigma * (NODES[:, None] + 1)
    ei = 4 * sigma * (WEIGHTS @ ndtr((best - gains - mu) / sigma))
    return choosing({"pi": ndtr((best - mu) / sigma), "ei": ei, "bound": mu - read(exercise, r"\kappa = @") * sigma})


def rejection(exercise):
    def ratio(x, width):
        return width * np.exp(-(x**2) / 2) / np.exp(-((x / width) ** 2) / 2)

    grid, width = np.arange(-50, 51) / 10, read(exercise, "q = N(0, @^2")
    k = ratio(grid, read(exercise, "deviation $@")).max() ** read(exercise, "D = @")
    chance = ratio(read(exercise, "$x = @"), width) / ratio(grid, width).max()
    verdict = "Accepted" if read(exercise, "u = @") < chance else "Rejected"
    return {"k": k, "rate": 1 / k, "draws": k * read(exercise, "get @ samples"), "chance": chance, "verdict": verdict}


STUDENTS = {
    "gp-prediction": prediction,
    "gp-likelihood": likelihood,
    "experts": experts,
    "improvement": improvement,
    "acquisition": acquisition,
    "rejection": rejection,
}
IN_WORDS = [kind for kind in KINDS if kind not in STUDENTS]


def typed(value):
    return [value] if isinstance(value, str) else [f"{each:.3g}" for each in np.round(np.ravel(value), 11)]


def verdicts(exercise, answers):
    return {name: each.verdict for name, each in mark(exercise, {k: typed(v) for k, v in answers.items()}).items()}


@pytest.mark.parametrize("kind", STUDENTS)
def test_an_independent_answer_gets_full_marks(kind):
    for seed, exercise in enumerate(drawn(kind)):
        assert verdicts(exercise, STUDENTS[kind](exercise)) == dict.fromkeys(exercise.key, "right"), seed


@pytest.mark.parametrize("kind", KINDS)
def test_each_planted_mistake_is_caught_and_named(kind):
    for seed, exercise in enumerate(drawn(kind)[:50]):
        for part in exercise.parts:
            assert part.mistakes
            for mistake in part.mistakes:
                found = mark(exercise, {part.id: part.form.write(value_of(mistake.answer, exercise.key))})[part.id]
                assert (found.marks, found.mistake) == (0, mistake.name), (seed, part.id)


def test_forgetting_the_noise_costs_only_the_mark_for_the_matrix():
    for exercise in drawn("gp-prediction")[:20]:
        noiseless = replace(exercise, statement=re.sub(r"(?<=sigma_n\^2 = )[\d.]+", "0", exercise.statement))
        answers = {name: [str(each) for each in np.ravel(value)] for name, value in prediction(noiseless).items()}
        lost = {name: each.mistake for name, each in mark(exercise, answers).items() if not each.marks}
        assert lost == {"matrix": "noise left out"}


@pytest.mark.parametrize("kind", STUDENTS)
def test_a_solution_reaches_the_answer(kind):
    exercise = drawn(kind)[0]
    for part in exercise.parts:
        solution = part.solution() if callable(part.solution) else part.solution
        workings = [each.to_data() for each in solution.workings]
        for working in workings:
            check_equations(working)
        figures = [float(v) for working in workings for each in equations(working) for v in entries(each["value"])]
        figures += [float(each) for each in re.findall(NUMBER, solution.text.replace(",", ""))]
        if not isinstance(answer := exercise.key[part.id], str) and kind != "improvement":
            assert all(np.isclose(figures, each, rtol=1e-3).any() for each in answer), part.id


@pytest.mark.parametrize("kind", IN_WORDS)
def test_a_statement_is_true_only_if_it_is_a_rightly_filled_sentence_and_guessing_does_not_pay(kind):
    parts = [part for exercise in drawn(kind) for part in exercise.parts]
    filled, judged = ([part for part in parts if part.id.startswith(name)] for name in ("gaps", "claim"))
    truths = {part.form.show(part.answer) for part in filled}
    assert len(truths) >= 8
    assert all((part.prompt.removeprefix("True or false? ") in truths) == (part.answer == "True") for part in judged)
    assert 0.4 < np.mean([part.answer == "True" for part in judged]) < 0.6
    assert np.mean([part.form.gaps[0][0] == part.answer[0] for part in filled]) < 0.6
