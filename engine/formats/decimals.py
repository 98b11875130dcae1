"""A column of numbers, written with decimal points or decimal commas, and perhaps grouped in thousands."""

import re
from collections.abc import Iterable

_NUMBER = r"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)(?:{point}\d*)?|{point}\d+)(?:[eE][+-]?\d+)?"
_NOTATIONS = {
    ".": re.compile(_NUMBER.format(point=r"\.", group="[,' ]")),
    ",": re.compile(_NUMBER.format(point=",", group="[.' ]")),
}
_OTHER = {".": ",", ",": "."}


def possible_marks(cell: str) -> list[str]:
    """The decimal marks with which it is a number: one for 1,25, both for 1,250 or 7, and none for a word."""
    return [mark for mark, notation in _NOTATIONS.items() if notation.fullmatch(cell)]


def decimal_mark(cells: Iterable[str]) -> str | None:
    """That of the first cell that can be read only one way, if any can."""
    readings = (possible_marks(cell) for cell in cells if "." in cell or "," in cell)
    return next((marks[0] for marks in readings if len(marks) == 1), None)


def read_decimal(cell: str, mark: str) -> float:
    """With its column's mark, unless it is a number only with the other. Raises ValueError for a word."""
    if _OTHER[mark] in cell and mark not in (possible := possible_marks(cell)):
        if not possible:
            raise ValueError(f"{cell!r} is not a number.")
        mark = possible[0]
    return float(cell.replace(_OTHER[mark], "").replace("'", "").replace(" ", "").replace(",", "."))
