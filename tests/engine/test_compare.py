"""Every algorithm on one question."""

import pytest

from belieflab.engine import Budget, ImpossibleEvidence, Limits, compare, load


def by_name(*args, **options):
    return {each.algorithm: each for each in compare(*args, **options)}


def test_errors_are_measured_against_the_exact_answer():
    found = by_name(load("sprinkler"))
    assert (found["pearl"].status, found["jointree"].error, found["jointree"].messages) == ("refused", 0, 2)
    assert found["loopy"].error == pytest.approx(0.6471 - 0.5985, abs=1e-4)
    assert all(0 < found[name].error < 0.05 for name in ("gibbs", "rejection", "likelihood"))


def test_a_field_too_large_for_an_exact_answer_has_no_errors():
    found = by_name(load("grid:8:0.2:0.5"), budget=Budget(Limits(entries=5000)))
    assert list(found) == ["jointree", "loopy", "gbp", "gibbs"]
    assert (found["jointree"].status, found["loopy"].status, found["loopy"].error) == ("refused", "converged", None)


def test_impossible_evidence_is_refused_as_a_whole():
    with pytest.raises(ImpossibleEvidence):
        compare(load("holmes"), {"Rain": "yes", "Watson's lawn": "dry"})
