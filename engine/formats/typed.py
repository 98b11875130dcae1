"""One number, as a person types it."""

import re
import unicodedata
from functools import lru_cache

from ..model.errors import Refusal
from ..model.wording import quoted

_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII)
_POWER = re.compile(r"\s*[x×*·]\s*10\s*\^\s*\(?([+-]?\d+)\)?")
_RAISED = re.compile("[⁻⁰¹²³⁴-⁹]+")
_MIXED = re.compile(r"\d[¼-¾⅐-⅞]")


@lru_cache(maxsize=4096)
def read_number(typed: str) -> float:
    """One number: 0.25, .25, 0,25, 1/4, ¼, 25%, 2.5e-1 or 2.5×10^-1. A comma is a decimal mark."""
    text = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0>", typed))
    text = text.lower().translate(str.maketrans("−⁄,", "-/.")).strip()
    pieces = [_POWER.sub(r"e\1", piece).strip() for piece in text.removesuffix("%").split("/")]
    if len(pieces) > 2 or not all(map(_DECIMAL.fullmatch, pieces)) or _MIXED.search(typed):
        raise Refusal(f"{quoted(typed)} is not a number. Write one such as 0.25, 0,25, 1/4, 25% or 2.5e-1.")
    top, bottom = map(float, [*pieces, "1"][:2])
    if bottom == 0:
        raise Refusal(f"{quoted(typed)} divides by zero.")
    if not abs(value := top / bottom) < 1e100:
        raise Refusal(f"{quoted(typed)} is too large.")
    return value / 100 if text.endswith("%") else value
