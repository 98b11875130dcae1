"""Which rows of a file are its cases: not the titles and headers above them, nor the totals and remarks below."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from statistics import median_low

import numpy as np

from .cases import ABSENT, InvalidData, plain
from .rows import Rows

OPENING = 50
"""The header is looked for in this many rows."""
MOST_STRAYS, FEWEST_ROWS = 4, 8
UNLIKE = 1e-3
"""A row at either end that a case has less chance than this of resembling is no case."""

_NUMBER = re.compile(r"[-+]?[.,]?[0-9][0-9., ]*(e[-+]?[0-9]+)?")
_TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?")


@dataclass(frozen=True)
class Layout:
    """By row. The header is None if the columns have no names."""

    header: int | None
    cases: range
    notes: list[str]


def find_layout(rows: Rows, header_line: int | None = None) -> Layout:
    """`header_line` is 0 if there is no header, and None if it is to be found."""
    sample = _Sample(rows)
    top, named = _top(rows, sample)
    if header_line is not None:
        top, named = _on_line(rows, header_line) if header_line else top, bool(header_line)
    first, stop = top + named, len(rows)
    if named:
        first += len(list(takewhile(sample.is_header, range(first, stop - 1)[:MOST_STRAYS])))
    stop -= len(list(takewhile(sample.is_footer, range(stop - 1, first, -1)[:MOST_STRAYS])))
    if named and header_line is None:
        top = max(range(top, first), key=lambda row: _fitness(rows, row, sample.width))
    taken_for = {
        "a title": range(top)[:MOST_STRAYS],
        "a second header": range(top + named, first),
        "totals or a remark": range(stop, len(rows)),
    }
    notes = [f"Line {rows.lines[r]} was taken for {what}, and skipped." for what, of in taken_for.items() for r in of]
    notes += [f"Line {rows.lines[top]} was taken for a case, so the columns are numbered."] * (not named)
    return Layout(top if named else None, range(first, stop), notes)


def _on_line(rows: Rows, line: int) -> int:
    if line not in rows.lines.tolist():
        raise InvalidData(f"No row starts on line {line}, so the header cannot be there.")
    return int(np.searchsorted(rows.lines, line))


def _top(rows: Rows, sample: "_Sample") -> tuple[int, bool]:
    """The first row as full as most, and whether it is a header.

    If it looks like a case and has several cells above it, those are a header that is too short, and no title.
    """
    extents = rows.extents[:OPENING].tolist()
    top = next(row for row, extent in enumerate(extents) if extent >= median_low(extents))
    if top and extents[top - 1] > 1 and sample.mostly_recurs(top):
        return top - 1, True
    return top, not sample.is_case(top)


def _fitness(rows: Rows, row: int, width: int) -> tuple[bool, int, bool, bool]:
    """Of several rows that could be the header, it is the one that names each column and is not set out as a title."""
    above_gap = row + 1 < len(rows) and rows.lines[row + 1] > rows.lines[row] + 1
    return rows.extents[row] <= width, len(set(rows[row]) - {""}), not above_gap, not rows.is_prose(row)


class _Sample:
    """What each column usually holds, from rows at both ends and between. Measurements all count as one value."""

    def __init__(self, rows: Rows) -> None:
        every = range(len(rows))
        picked = sorted({*every[: 2 * OPENING], *every[:: len(rows) // OPENING + 1], *every[-OPENING:]})
        self.rows, self.width = rows, median_low(rows.widths[picked].tolist())
        self.cells = {row: list(map(plain, rows[row][: self.width + 1])) for row in picked}
        self.tallies: list[Counter[str]] = [Counter() for _ in range(max(map(len, self.cells.values())))]
        for cells in self.cells.values():
            for tally, cell in zip(self.tallies, cells, strict=False):
                tally[cell] += 1
        self.measured = [sum(map(_is_number, tally)) > max(3, tally.total() / 3) for tally in self.tallies]

    def _chances(self, row: int, *, but_for_copies: bool = False) -> list[float | None]:
        """For each value: None if other rows have it, or else how often a case holds something new in that column."""
        cells, titles = self.cells[row], [self.cells[above] for above in range(row * (row <= MOST_STRAYS))]
        once = sum(each == cells for each in self.cells.values()) if but_for_copies else 1

        def chance(j: int, cell: str) -> float | None:
            tally, measured = self.tallies[j] - Counter(each[j] for each in titles if j < len(each)), self.measured[j]
            if tally[cell] > once or (measured and _is_number(cell)):
                return None
            new = sum(count == 1 and not (measured and _is_number(each)) for each, count in tally.items())
            return max(new, 1) / (len(self.cells) - len(titles))

        return [chance(j, cell) for j, cell in enumerate(cells) if cell not in ABSENT]

    def _strangeness(self, row: int) -> float:
        """The chance of a case whose every value is new. It is 1 if this row is not like that."""
        chances = self._chances(row)
        return 1 if None in chances else math.prod(filter(None, chances))

    def is_case(self, row: int) -> bool:
        """Its values recur, but for identifiers. Joining files repeats a header, so whole copies prove nothing."""
        chances = self._chances(row, but_for_copies=True)
        return None in chances and all(each is None or each > 0.5 for each in chances)

    def mostly_recurs(self, row: int) -> bool:
        chances = self._chances(row)
        return chances.count(None) > len(chances) / 2

    def is_header(self, row: int) -> bool:
        return len(self.cells) >= FEWEST_ROWS and self._strangeness(row) < UNLIKE

    def is_footer(self, row: int) -> bool:
        label, *rest = list(filter(None, self.cells[row])) or [""]
        if _TOTAL.fullmatch(label):
            return self._chances(row)[0] is not None
        if not rest and " " in label and self.width > 1:
            return self._strangeness(row) < 0.2
        return int(self.rows.widths[row]) == self.width and self.is_header(row)


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))
