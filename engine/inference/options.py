"""Checks on the options that users give to algorithms."""

import math
from collections.abc import Sequence

from ..model.entries import as_float, is_number
from ..model.errors import Refusal
from ..model.wording import listed, quoted


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if not (is_number(value) and least <= as_float(value) <= most and as_float(value).is_integer()):
        raise Refusal(f"The option {name!r} must be a whole number from {least:,} to {most:,}, not {quoted(value)}.")
    return value if isinstance(value, int) else int(as_float(value))


def below(name: str, value: object, bound: float = math.inf) -> float:
    """A number from 0 up to, but not including, the bound."""
    if not (is_number(value) and 0 <= as_float(value) < bound):
        limit = f"at least 0 and less than {bound:g}" if bound < math.inf else "that is not negative"
        raise Refusal(f"The option {name!r} must be a number {limit}, not {quoted(value)}.")
    return as_float(value)


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise Refusal(f"The option {name!r} must be {listed(choices, word='or')}, not {quoted(value)}.")
    return value
