"""Cases from a CSV file as people save one, and as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import math
import re
from itertools import count
from statistics import mean, median_low

import numpy as np

from ..formats import MOST_BYTES, unpacked
from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..model.wording import counted, quoted
from .cases import MISSING, Cases, Codes, InvalidData, check_cells, check_columns, plain
from .rows import Rows, decode, delimiter_of, split

ABSENT = {"", "?", "na", "n/a"}
MOST_SORTED = 10_000
OPENING = 50
"""The header is looked for in this many rows."""

_FORMULA = re.compile(r"[=+@]|-(?![0-9.]*$)")


def read_cases(
    content: bytes, *, header: bool | None = None, most_bytes: int = MOST_BYTES, budget: Budget | None = None
) -> Cases:
    """Every column as it is written. `header` says whether a row names them, if the file is not to be asked."""
    budget = budget or Budget()
    text = decode(unpacked(content, most_bytes) if content.startswith(b"\x1f\x8b") else content)
    rows = split(text, delimiter_of(text) or ",", budget)
    if not len(rows):
        raise InvalidData("The file is empty.")
    top, named = _top(rows, header)
    width = int(rows.extents[top] if named else rows.extents[top:].max())
    check_columns(width)
    _check_widths(rows, top, width if named else int(rows.widths[top]))
    starts = _without_repeats(rows, top, width) if named else rows.starts[top:]
    if not len(starts):
        raise InvalidData(f"The file has no cases below its header, on line {rows.lines[top]}.")
    check_cells(len(starts), width, budget)
    notes = [f"Line {rows.lines[row]} was taken for a title, and skipped." for row in range(top)][:3]
    notes += [f"Line {rows.lines[top]} was taken for a case, so the columns are numbered."] * (not named)
    headings = rows[top] if named else [""] * width
    columns: dict[str, tuple[tuple[str, ...], Codes]] = {}
    for j, heading in enumerate(headings):
        budget.check()
        states, codes = _column(rows.words, rows.cells[starts + j])
        name = _unguarded(heading) or f"Column {j + 1}"
        if name in columns:
            raise InvalidData(f"Two columns on line {rows.lines[top]} are named {quoted(name)}. Names must differ.")
        if heading or states:
            columns[name] = states, codes
    if not columns:
        raise InvalidData("Every value in the file is missing.")
    all_states, all_codes = zip(*columns.values(), strict=True)
    return Cases(tuple(columns), all_states, np.array(all_codes).T, np.ones(len(starts)), notes=tuple(notes))


def _top(rows: Rows, header: bool | None) -> tuple[int, bool]:
    """The first row as full as most, and whether it is a header. One is not if each of its cells recurs below it.

    If it looks like a case and has several cells above it, those are a header that is too short, and no title.
    """
    extents = rows.extents[:OPENING].tolist()
    top = next(row for row, extent in enumerate(extents) if extent >= median_low(extents))
    first, below = rows[top], [rows[row] for row in range(top + 1, min(len(rows), 4 * OPENING))]
    if top and extents[top - 1] > 1 and _recurring(first, below) > 0.5:
        return top - 1, header is not False
    return top, _recurring(first, [row for row in below if row != first]) < 1 if header is None else header


def _recurring(cells: list[str], below: list[list[str]]) -> float:
    """The share of these cells that are missing values, or come again in their column."""
    seen = {(j, plain(cell)) for row in below for j, cell in enumerate(row)}
    return mean((j, cell) in seen or cell in ABSENT for j, cell in enumerate(map(plain, cells)))


def _check_widths(rows: Rows, top: int, width: int) -> None:
    """Empty cells past the last column do no harm."""
    for row in top + np.flatnonzero((rows.widths[top:] < width) | (rows.extents[top:] > width))[:1]:
        cells = counted(int(rows.widths[row]), "cell")
        raise InvalidData(f"Line {rows.lines[row]} has {cells}, but line {rows.lines[top]} has {width:,}.")


def _without_repeats(rows: Rows, top: int, width: int) -> Codes:
    """Where the rows below the header start, but for copies of it, which joining files leaves."""
    starts, same = rows.starts[top + 1 :], np.arange(len(rows) - top - 1)
    for j in range(width):
        same = same[rows.cells[starts[same] + j] == rows.cells[rows.starts[top] + j]]
    return np.delete(starts, same)


def _column(words: list[str], cells: Codes) -> tuple[tuple[str, ...], Codes]:
    """Its states, each spelt in its commonest way, and its codes. Unless they are very many, they are sorted."""
    tally = np.bincount(cells)
    used = np.flatnonzero(tally)
    used = used[np.argsort(-tally[used], kind="stable")]
    written = [words[cell] for cell in used.tolist()]
    keys = list(map(plain, written))
    spelling = dict(zip(reversed(keys), reversed(written), strict=True))
    present = [key for key in dict.fromkeys(keys) if key not in ABSENT]
    order = dict(zip(sorted(present, key=_natural) if len(present) <= MOST_SORTED else present, count()))
    codes = np.empty(len(tally), np.int32)
    codes[used] = [order.get(key, MISSING) for key in keys]
    return tuple(_unguarded(spelling[key]) for key in order), codes[cells]


def _natural(word: str) -> str:
    """So that 2 sorts before 10."""
    return re.sub(r"(?<![.,0-9])[0-9]+", lambda digits: digits[0].zfill(12), word)


def write_cases(cases: Cases, *, most_bytes: float = math.inf) -> bytes:
    """A row for each case, with `?` where it has no value. The byte-order mark tells Excel that it is UTF-8."""
    spelled = [np.array([*map(_guarded, states), "?"], object) for states in cases.states]
    lengths = (np.array([len(word.encode()) + 1 for word in words]) for words in spelled)
    if sum(each[codes].sum() for each, codes in zip(lengths, cases.codes.T, strict=True)) > most_bytes:
        raise LimitExceeded(
            f"The file would be larger than the limit of {most_bytes / 2**20:g} MB. Sample fewer cases."
        )
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_guarded, cases.names))
    writer.writerows(zip(*(words[cases.codes[:, j]] for j, words in enumerate(spelled)), strict=True))
    return out.getvalue().encode("utf-8-sig")


def _needs_guard(word: str) -> bool:
    bare = plain(word).lstrip("'")
    return bare in ABSENT or bool(_FORMULA.match(bare))


def _guarded(word: str) -> str:
    """An apostrophe goes before what a spreadsheet would run as a formula, or this reader take as missing."""
    return "'" * _needs_guard(word) + " ".join(word.split())


def _unguarded(word: str) -> str:
    return word[1:] if word.startswith("'") and word != "'" and _needs_guard(word) else word
