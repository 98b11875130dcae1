"""Cases from a CSV file as people save one, and as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import math
import re
from itertools import count

import numpy as np

from ..formats import MOST_BYTES, unpacked
from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..model.wording import counted, quoted
from .cases import ABSENT, MISSING, Cases, Codes, InvalidData, check_cells, check_columns, plain
from .joint import weighted_by_last
from .layout import Layout, find_layout
from .rows import SAMPLE, Rows, decode, delimiter_of, split

MOST_SORTED = 10_000

_FORMULA = re.compile(r"[=+@]|-(?![0-9.]*$)")


def read_cases(
    content: bytes, *, header_line: int | None = None, most_bytes: int = MOST_BYTES, budget: Budget | None = None
) -> Cases:
    """Every column as it is written. `header_line` names them, or is 0 if none does. By default it is found."""
    budget = budget or Budget()
    text, guessed = decode(unpacked(content, most_bytes))
    rows = split(text, delimiter_of(text) or (" " if _is_spaced(text) else ","), budget)
    if not len(rows):
        raise InvalidData("The file is empty.")
    check_columns(int(np.median(rows.extents)))
    layout = find_layout(rows, header_line)
    headings, notes = _headings(rows, layout), guessed + layout.notes
    check_columns(len(headings))
    starts = _starts(rows, layout, len(headings))
    check_cells(len(starts), len(headings), budget)
    columns: dict[str, tuple[tuple[str, ...], Codes]] = {}
    for j, heading in enumerate(headings):
        budget.check()
        states, codes = _column(rows.words, rows.cells[starts + j])
        name = _unguarded(heading) or f"Column {j + 1}"
        if name in columns:
            raise InvalidData(f"Two columns of the header are named {quoted(name)}. Names must differ.")
        if j == 0 and not heading and layout.header is not None and _are_row_names(states, len(codes)):
            notes.append("The first column has no name, so it was taken for row names, and left out.")
        elif heading or states:
            columns[name] = states, codes
    if not columns:
        raise InvalidData("Every value in the file is missing.")
    all_states, all_codes = zip(*columns.values(), strict=True)
    cases = Cases(tuple(columns), all_states, np.array(all_codes).T, np.ones(len(starts)), notes=tuple(notes))
    return weighted_by_last(cases)


def _is_spaced(text: str) -> bool:
    """Whether spaces divide the lines below the first alike, as R's write.table does."""
    widths = set(map(len, csv.reader(text[:SAMPLE].splitlines()[1:-1], delimiter=" ", skipinitialspace=True))) - {0}
    return len(widths) == 1 and widths != {1} and "," not in text[:SAMPLE]


def _are_row_names(states: tuple[str, ...], rows: int) -> bool:
    return len(states) == rows or (len(states) > 2 and all(map(str.isdecimal, states)))


def _headings(rows: Rows, layout: Layout) -> list[str]:
    """R may leave out the heading of its row names, the first of which is 1."""
    if layout.header is None:
        return [""] * int(rows.extents[layout.cases.start : layout.cases.stop].max())
    headings, opening = rows[layout.header], [rows[row] for row in layout.cases[:3]]
    numbered = [(row[0], len(row)) for row in opening] == [(number, len(headings) + 1) for number in "123"]
    return [""] * numbered + headings


def _starts(rows: Rows, layout: Layout, width: int) -> Codes:
    """Where the cases start. Empty cells past the last column do no harm, nor do copies of the header."""
    top, body = layout.cases.start if layout.header is None else layout.header, np.arange(len(rows))
    body = body[layout.cases.start : layout.cases.stop]
    width = int(rows.widths[top]) if layout.header is None else width
    for row in body[(rows.widths[body] < width) | (rows.extents[body] > width)][:1]:
        cells = counted(int(rows.widths[row]), "cell")
        raise InvalidData(f"Line {rows.lines[row]} has {cells}, but line {rows.lines[top]} has {width:,}.")
    starts, same = rows.starts[body], np.arange(0 if layout.header is None else len(body))
    for j in range(rows.extents[top]):
        same = same[rows.cells[starts[same] + j] == rows.cells[rows.starts[top] + j]]
    if len(same) == len(starts):
        raise InvalidData(f"The file has no cases below its header, on line {rows.lines[top]}.")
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


def _natural(word: str) -> tuple[float, str]:
    """So that 2 sorts before 10, and -2 before -1."""
    below_zero = float(word) if re.fullmatch(r"-[0-9]*\.?[0-9]+", word) else 0
    return below_zero, re.sub(r"(?<![.,0-9])[0-9]+", lambda digits: digits[0].zfill(12), word)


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
