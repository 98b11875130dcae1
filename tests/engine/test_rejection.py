import math

import numpy as np
import orjson
import pytest
from scipy import stats

from belieflab.engine import Budget, Limits, Refusal
from belieflab.engine.continuous import Envelope, rejection_sample
from belieflab.engine.continuous.rejection import Tally
from belieflab.engine.continuous.rejection_lab import RejectionLab
from tests.terms import check_equations


def lab(width, dimensions, draws=1000, trial_k=2):
    return RejectionLab(width=width, dimensions=dimensions, draws=draws, seed=0, trial_k=trial_k)


def test_the_exam_s_case():
    run = rejection_sample(width=1.01, dimensions=1000, draws=1_000_000)
    assert round(math.exp(run.envelope.log_k)) == 20_959
    low, high = run.tally.interval
    assert low < 4.771e-5 < high < 2 * low


@pytest.mark.parametrize(("width", "dimensions"), [(1, 3), (1.5, 1), (1.2, 7), (1.02, 100)])
def test_it_matches_drawing_every_coordinate(width, dimensions):
    x = np.random.default_rng(0).normal(0, width, (5000, dimensions))
    ratios = (stats.norm.logpdf(x) - stats.norm.logpdf(x, scale=width)).sum(1)
    run = rejection_sample(width=width, dimensions=dimensions)
    assert run.envelope.log_k + run.envelope.log_acceptance(np.linalg.norm(x, axis=1)) == pytest.approx(ratios)
    assert run.tally.rate == pytest.approx(width**-dimensions, rel=0.03)


def test_accepted_draws_follow_the_target_and_not_the_proposal():
    runs = [rejection_sample(width=1.5, dimensions=1, draws=400, seed=seed) for seed in range(5)]
    samples = [draw.side * draw.r for run in runs for draw in run.kept if draw.accepted]
    assert stats.kstest(samples, stats.norm.cdf).pvalue > 0.01 > stats.kstest(samples, stats.norm(0, 1.5).cdf).pvalue


@pytest.mark.parametrize("accepted", [0, 1, 17, 50])
def test_the_interval_is_scipy_s(accepted):
    assert Tally(50, accepted).interval == pytest.approx(tuple(stats.binomtest(accepted, 50).proportion_ci()))


def test_the_picture_has_areas_1_and_k_with_the_accepted_draws_under_the_target():
    for each in lab(1.5, 1), lab(1.3, 5), lab(1.01, 1000, 100_000):
        picture = each.to_data(Budget())["picture"]
        target, envelope = (
            np.trapezoid(10 ** np.array(picture[name]), picture["x"]) for name in ("target", "envelope")
        )
        assert envelope / target == pytest.approx(each.width**each.dimensions, rel=0.01)
        assert {draw["accepted"] for draw in picture["draws"]} == {True, False}
        for draw in picture["draws"]:
            above = draw["height"] - np.interp(draw["x"], picture["x"], picture["target"])
            assert above < 0.01 if draw["accepted"] else above > -0.01


@pytest.mark.parametrize("case", [(1.5, 1), (1, 2), (1.01, 1000, 100_000), (1.5, 1_000_000), (2, 1, 1)])
def test_every_frame_and_drawn_point_has_its_working(case):
    each = lab(*case)
    data = each.to_data(Budget())
    assert b"null" not in orjson.dumps(data)
    for frame, tally in zip(data["script"]["frames"], data["run"]["tallies"], strict=True):
        working = each.explain(frame["subject"], Budget())
        assert working.meaning in frame["caption"]
        assert frame["subject"].endswith(f":{tally['draws']}")
        check_equations(working.to_data())
    for subject in "k", "rate", f"draw:{data['picture']['draws'][-1]['number']}":
        check_equations(each.explain(subject, Budget()).to_data())


def test_accepting_nothing_is_said_plainly():
    assert "Nothing was accepted in 1,000 draws" in lab(2, 1000).explain("tally:1000", Budget()).meaning


@pytest.mark.parametrize(("width", "dimensions", "k"), [(0.7, 1, 1), (0.99, 1, 1e6), (0.9, 50, 3)])
def test_a_narrower_proposal_is_crossed_whatever_the_k(width, dimensions, k):
    x = np.zeros(dimensions)
    x[0] = Envelope(width, dimensions).crossing(math.log(k))
    assert stats.norm.logpdf(x).sum() == pytest.approx(math.log(k) + stats.norm.logpdf(x, scale=width).sum())
    each = lab(width, dimensions, trial_k=k)
    data = each.to_data(Budget())
    assert data["run"] is None
    assert data["picture"]["target"][-1] > data["picture"]["envelope"][-1]
    check_equations(each.explain("crossing", Budget()).to_data())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"width": 0.99}, "no valid k"),
        ({"width": math.nan}, "times as wide"),
        ({"dimensions": 0}, "dimensions"),
        ({"draws": 10**9}, "draws"),
        ({"budget": Budget(Limits(seconds=-1))}, "time limit"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(Refusal, match=words):
        rejection_sample(**{"width": 2, "dimensions": 1} | options)
