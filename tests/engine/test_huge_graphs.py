"""A huge graph is refused from a part of it, but only if the whole would be."""

import pytest

from belieflab.engine import Budget, LimitExceeded
from belieflab.engine.structure.triangulation import triangulate


class Counting(Budget):
    checks = 0

    def check(self):
        self.checks += 1


def grid(width, size):
    across = [(x, x + 1) for x in range(size - 1) if (x + 1) % width]
    return [2] * size, across + [(x, x + width) for x in range(size - width)]


def test_a_wide_grid_is_refused_before_most_of_it_is_read():
    budget = Counting()
    with pytest.raises(LimitExceeded):
        triangulate(*grid(141, 141**2), budget)
    assert budget.checks < 5000


def test_a_narrow_grid_near_the_limit_is_not():
    assert 2_000_000 < triangulate(*grid(10, 6000), Budget()).entries <= 50_000_000
