"""Whether the numbers that a student types are close enough, and how an exercise writes its own."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from ..working.latex import figure, render
from ..working.sheet import numbers
from ..working.terms import Number, apply

TOLERANCE = 0.01
ZERO = 1e-12
"""What is left of an exact zero after rounding errors."""
PERCENT = "If that is a percentage, put % after it."

_GROUPED = re.compile(r"\s*[-+−]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?\s*")


def ungrouped(typed: str, expected: float) -> str:
    """Where the answer runs to thousands, 20,959 is not read with a decimal comma."""
    return typed.replace(",", "") if abs(expected) >= 1000 and _GROUPED.fullmatch(typed) else typed


def close(
    given: Sequence[float], expected: Sequence[float], *, tolerance: float = TOLERANCE, scaled: bool = False
) -> bool:
    """Whether each entry is within a share of its own size, or is rounded correctly to two significant figures.

    So 0 is never close to 0.001. If `scaled`, any positive multiple of `expected` will do. A tolerance
    of 0 is for counts, which may not be rounded.
    """
    if len(given) != len(expected) or not all(map(math.isfinite, expected)):
        return False
    scales = [1.0]
    if scaled and sum(expected) > 0 and sum(given) > 0:
        scales += [sum(given) / sum(expected), 1 / sum(expected), 1 / max(expected)]
    for scale in scales:
        for ours, theirs in zip(given, expected, strict=True):
            if not _near(ours, scale * theirs, tolerance):
                break
        else:
            return True
    return bool(tolerance) and len(given) == 2 and _complementary(given, expected, scaled=scaled)


def _complementary(given: Sequence[float], expected: Sequence[float], *, scaled: bool) -> bool:
    """Whether one of two probabilities was rounded, and the other taken from 1: 0.94 and 0.06 for 0.936 and 0.064."""
    total = sum(expected)
    if abs(sum(given) - 1) > ZERO or min(given) <= 0 or not (total > 0 if scaled else abs(total - 1) < ZERO):
        return False
    return is_rounded(given[0], expected[0] / total)


def is_rounded(given: float, expected: float) -> bool:
    """To two decimal places or more."""
    return any(given == round(given, n) and abs(given - expected) <= 0.5 / 10**n + ZERO for n in (2, 3, 4))


def _near(given: float, expected: float, tolerance: float) -> bool:
    gap, size = abs(given - expected), abs(expected)
    if gap <= (tolerance + ZERO) * size or (given == 0 and gap < ZERO):
        return True
    if not tolerance or gap > size / 20:
        return False
    either_way = expected, expected * (1 - 1e-9)  # a half may be rounded up or down
    return any(math.isclose(given, float(written(each, 2))) for each in either_way)


def stated(tolerance: float = TOLERANCE) -> str:
    if not tolerance:
        return "This must be exact."
    return f"Each number may be {100 * tolerance:g}% out, or rounded correctly to two significant figures."


@lru_cache(maxsize=4096)
def written(value: float, figures: int = 4) -> str:
    """A number as a student could type it."""
    return figure(value + 0.0, figures)


def tex(*values: float) -> str:
    """A number, or several as a vector, for use between dollar signs."""
    return render(Number(float(values[0])) if len(values) == 1 else apply("row", numbers(values)))
