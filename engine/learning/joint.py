"""A joint probability table, typed or pasted, in long form or as a grid.

    C   D   P            c1d1  c1d2  c2d1  c2d2
    c1  d1  0.1      e1  0     .06   0     .32
    c1  d2  0.2      e2  .1    .14   .3    .08

A grid's label is a run of states such as `c1d2`, or of settings such as `Rain=yes & Wet=no`.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..formats.typed import read_number
from ..model.errors import LimitExceeded, Refusal
from ..model.limits import Budget
from ..model.validation import ROUNDING, ROW_TOLERANCE
from ..model.wording import counted, listed, quoted
from .cases import MISSING, Cases, InvalidData, check_columns, plain
from .rows import delimiter_of, split

MOST_CHARACTERS = 1_000_000
_DRESSING = re.compile(r"^[-|:+= \t]++\r?$|^ *+\||(?<=\b[Pp])\([^()\n]*+\)|\x00", re.MULTILINE)
"""The rules of a Markdown table, the brackets of a heading such as P(A, B), and null characters."""
_WEIGHT = re.compile(r"n|p|p\(.*\)|prob|probability|counts?|freq|frequency|cases")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
Setting = tuple[str, str]
Line = tuple[int, list[str]]


class Entry(NamedTuple):
    line: int
    settings: list[Setting]
    cell: str


def read_joint(text: str, *, budget: Budget | None = None) -> Cases:
    """Joint states that are not listed have probability 0. A table of whole numbers is read as counts."""
    if len(text) > MOST_CHARACTERS:
        raise LimitExceeded(f"A joint table may be {MOST_CHARACTERS:,} characters long.")
    text = _DRESSING.sub("", text)
    rows = split(text, delimiter_of(text) or " ", budget or Budget())
    lines = [(int(rows.lines[row]), rows[row]) for row in range(len(rows))]
    if len(lines) < 2:
        raise InvalidData("A joint table needs a line of headings, and at least one line of numbers below it.")
    labels = [_settings(cell) for cell in lines[0][1]]
    is_grid = len(labels) > 1 and all(labels[1:]) and _settings(lines[1][1][0])
    return _cases(list(_grid(lines) if is_grid else _long(lines)))


def weighted_by_last(cases: Cases) -> Cases:
    """A file with a row for each joint state, whose last column is named as their counts or probabilities."""
    *names, last = cases.names
    if len(names) < 2 or not _WEIGHT.fullmatch(plain(last)) or None in map(_weight, cases.states[-1]):
        return cases
    rest = cases.select(names)
    if MISSING in cases.codes[:, -1] or not _lists_joint_states(rest):
        note = f"Column {quoted(last)} was taken for a variable. If it holds weights, enter the file as a joint table."
        return replace(cases, notes=(*cases.notes, note))
    weights, joint, notes = _weights([cases.states[-1][code] for code in cases.codes[:, -1]])
    note = f"Each row is a joint state, so column {quoted(last)} was taken for its weight."
    return replace(rest, weights=np.array(weights), joint=joint, notes=(*cases.notes, note, *notes))


def _lists_joint_states(cases: Cases) -> bool:
    """No two rows are alike, though they cover most joint states, or are so many that cases would repeat."""
    rows, sizes = len(cases), list(map(len, cases.states))
    unlike_cases = rows**2 > 10 * math.prod(sizes) and rows > 2 * max(sizes)
    return (2 * rows > math.prod(sizes) or unlike_cases) and rows == len(cases.merged())


def _settings(label: str) -> list[Setting]:
    if re.fullmatch(r"([^\W\d_]+[0-9]+[ ,&]*)+", label):
        return [(name.upper(), name + number) for name, number in re.findall(r"([^\W\d_]+)([0-9]+)", label)]
    parts = [part.partition("=") for part in re.split(r"[&,]", label)]
    found = [(name.strip(), state.strip()) for name, _, state in parts]
    return found if all(name and state for name, state in found) else []


def _long(lines: Sequence[Line]) -> Iterator[Entry]:
    (first, (*names, last)), *body = lines
    if not names or not all(names) or _weight(last) is not None:
        raise InvalidData(f"Line {first} must name each variable, and then the column of probabilities.")
    for line, cells in body:
        if len(cells) != len(names) + 1 or not all(cells):
            raise InvalidData(f"Line {line} needs a state for {listed(names)}, and then a probability.")
        yield Entry(line, list(zip(names, cells[:-1], strict=True)), _checked(line, cells[-1]))


def _grid(lines: Sequence[Line]) -> Iterator[Entry]:
    (_, headings), *body = lines
    has_corner = not _settings(headings[0])
    columns = list(map(_settings, headings[has_corner:]))
    for line, (label, *cells) in body:
        if len(cells) != len(columns) or not _settings(label):
            raise InvalidData(f"Line {line} needs a label such as e1, and then {counted(len(columns), 'number')}.")
        for column, cell in zip(columns, cells, strict=True):
            yield Entry(line, column + _settings(label), _checked(line, cell))


def _weight(cell: str) -> float | None:
    """A probability or a count, such as 0.25, 0,25, 1/4 or 25%."""
    try:
        value = read_number(cell)
    except Refusal:
        return None
    return value if value == 0 or 1e-100 <= value <= 1e15 else None


def _checked(line: int, cell: str) -> str:
    if _weight(cell) is None:
        raise InvalidData(f"Line {line} holds {quoted(cell)}, which is not a probability or a count.")
    return cell


def _cases(entries: Sequence[Entry]) -> Cases:
    names = [name for name, _ in entries[0].settings]
    check_columns(len(names))
    states: dict[str, dict[str, tuple[int, str]]] = {plain(name): {} for name in names}
    rows: dict[tuple[int, ...], str] = {}
    for line, settings, cell in entries:
        given = {plain(name): state for name, state in settings}
        if given.keys() != states.keys() or len(given) < len(settings):
            variables = listed(list(dict.fromkeys(names)))
            raise InvalidData(f"Each number on line {line} needs exactly one state for each of {variables}.")
        row = tuple(own.setdefault(plain(given[key]), (len(own), given[key]))[0] for key, own in states.items())
        if row in rows:
            raise InvalidData(f"Line {line} gives {listed([state for _, state in settings])} a second time.")
        rows[row] = cell
    weights, joint, notes = _weights(list(rows.values()))
    if len(rows) < math.prod(map(len, states.values())):
        notes.append("Joint states that are not listed were taken as 0.")
    spelled = tuple(tuple(state for _, state in own.values()) for own in states.values())
    return Cases(tuple(names), spelled, np.array(list(rows), np.int32), np.array(weights), joint, tuple(notes))


def _weights(cells: Sequence[str]) -> tuple[list[float], bool, list[str]]:
    """The numbers, whether they are probabilities, and notes."""
    values = list(map(read_number, cells))
    total = math.fsum(values)
    if abs(total - 1) <= ROUNDING:
        return values, True, []
    if abs(total - 1) <= ROW_TOLERANCE + ROUNDING:
        return [value / total for value in values], True, [f"The table summed to {total:.10g} and was rescaled to 1."]
    if unclear := next(filter(_THOUSANDS.fullmatch, cells), None):
        raise InvalidData(f"The count {quoted(unclear)} could be read two ways. Write it with no comma or point.")
    if total and all(value.is_integer() for value in values):
        return values, False, [f"The whole numbers were read as counts of {total:,.0f} cases."]
    raise InvalidData(f"The table sums to {total:.10g}, but a joint probability table sums to 1.")
