"""Points from two columns of text, as people paste them."""

import csv
import re
from itertools import islice, takewhile

from ..formats.decimals import decimal_mark, possible_marks, read_decimal
from ..model.errors import LimitExceeded, Refusal
from ..model.network import Array
from ..model.wording import counted, quoted
from .kernel import MOST_EXPLORED, as_data

LONGEST_LINE = 1_000

_PLAIN = str.maketrans({"−": "-", "\u00a0": " ", "\u202f": " ", "’": "'", "\ufeff": None})
_WORD = re.compile(r"""["' \t,;]*[^\W\d]""")
_ONLY_NUMBERS = re.compile(r"\W*\d[\W\deE]*")
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?])")
"""A spreadsheet's #N/A or #DIV/0! is a cell, and no comment."""


def read_columns(text: str) -> tuple[Array, Array]:
    """x and y, parted by tabs, semicolons, commas or spaces. There may be a title, a header and decimal commas."""
    numbered = enumerate(text.translate(_PLAIN).splitlines(), 1)
    lines = {number: line for number, line in numbered if line.strip(" \t,;") and not _COMMENT.match(line)}
    lines = dict(islice(lines.items(), _heading_length(list(lines.values())), None))
    if not lines:
        raise Refusal("There are no points here: paste two columns of numbers, x and then y.")
    if len(lines) > MOST_EXPLORED:
        raise LimitExceeded(f"There are {len(lines):,} rows, and the limit is {MOST_EXPLORED:,}.")
    delimiter = _delimiter(list(lines.values()))
    cells = [(number, cell) for number, line in lines.items() for cell in _pair(number, line, delimiter)]
    values = _numbers(cells)
    x, y = as_data(values[::2], values[1::2])
    return x[:, 0], y


def _heading_length(lines: list[str]) -> int:
    """How many lines there are down to the header. A title starts with a word, or is the first line and has one."""
    if not lines or _ONLY_NUMBERS.fullmatch(lines[0]):
        return 0
    heading = [lines[0], *takewhile(_WORD.match, lines[1:])]
    return max((count for count, line in enumerate(heading, 1) if _is_header(line)), default=0)


def _is_header(line: str) -> bool:
    """Its first and last cells are words. A first row with one bad number is a mistake to report."""
    cells = re.split(r"[\t;,]" if re.search(r"[\t;,]", line) else " ", line.strip(" \t,;"))
    return all(_WORD.match(cell) for cell in (cells[0], cells[-1]))


def _delimiter(lines: list[str]) -> str:
    text = "\n".join(lines)
    spaced = all(re.fullmatch(r"\s*\S*[^\s,] +[^\s,]\S*\s*", line) for line in lines)
    return next((each for each in "\t;" if each in text), "," if "," in text and not spaced else " ")


def _pair(number: int, line: str, delimiter: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"Line {number} is too long to be one point: put each x and y on a line of their own.")
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    if len(cells := [cell for cell in cells if cell]) != 2:
        hint = " If some commas are decimal marks, part the columns with semicolons or tabs."
        raise Refusal(
            f"Line {number} has {counted(len(cells), 'value')}, and a point needs two, x and y."
            + (hint if delimiter == "," and len(cells) > 2 else "")
        )
    return cells


def _numbers(cells: list[tuple[int, str]]) -> list[float]:
    """All must have one decimal mark, and leave no doubt about it."""
    mark = decimal_mark(cell for _, cell in cells)
    for number, cell in cells:
        if not (possible := possible_marks(cell)):
            raise Refusal(f"Line {number} has {quoted(cell)}, which is not a number.")
        if mark and mark not in possible:
            raise Refusal(f"Line {number} has {quoted(cell)}, with a different decimal mark from the lines before it.")
    if not mark and (unclear := [(number, cell) for number, cell in cells if "," in cell]):
        number, cell = unclear[0]
        raise Refusal(
            f"Line {number} has {quoted(cell)}, which could be {cell.replace(',', '.')} or {cell.replace(',', '')}: "
            "write decimal points, and leave out thousands separators."
        )
    return [read_decimal(cell, mark or ".") for _, cell in cells]
