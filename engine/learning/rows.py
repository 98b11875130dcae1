"""A file's bytes as rows of cells, with the line that each came from."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from ..model.limits import Budget
from .cases import Codes, InvalidData

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp932", "gb18030"]
DELIMITERS = [",", ";", "\t", "|"]
SAMPLE = 20_000
"""The delimiter is found from this many characters."""


def decode(content: bytes) -> tuple[str, list[str]]:
    """UTF-8, or what Excel saves on Windows: UTF-16 or a code page. A code page is only a guess, so it gets a note."""
    from chardet import detect

    encoding = detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None or "\0" in (text := content.decode(encoding, "replace")):
        raise InvalidData("This is not a text file. From a spreadsheet, save it as CSV first.")
    if text.isascii() or encoding.lower().startswith("utf"):
        return text, []
    return text, [f"The file is not UTF-8, and was read as {encoding}. If names look wrong, save it as CSV UTF-8."]


def delimiter_of(text: str) -> str | None:
    """None if the text has one column, or only spaces between them."""
    from clevercsv import Detector

    sample = text[: text.rfind("\n", 0, SAMPLE) + 1 or SAMPLE] if len(text) > SAMPLE else text
    dialect = Detector().detect(sample, delimiters=DELIMITERS)
    return dialect.delimiter if dialect and dialect.delimiter in DELIMITERS else None


@dataclass(frozen=True)
class Rows:
    """Row r starts on `lines[r]` and has `widths[r]` cells, from `cells[starts[r]]` on. Each is an index into `words`.

    Its last cell that is not empty is number `extents[r]`. Rows with no such cell are left out.
    """

    words: list[str]
    cells: Codes
    starts: Codes
    widths: Codes
    extents: Codes
    lines: Codes
    opening: list[str]
    """The first lines, as written."""

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, row: int) -> list[str]:
        return [self.words[cell] for cell in self.cells[self.starts[row] :][: self.extents[row]].tolist()]

    def is_prose(self, row: int) -> bool:
        return any(", " in line for line in self.opening[self.lines[row] - 1 :][:1])


def split(text: str, delimiter: str, budget: Budget) -> Rows:
    """Each distinct cell is kept once, without its stray spaces."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    widths: list[int] = []
    ends = [0]

    def rows() -> Iterator[list[str]]:
        source = io.StringIO(f"{text}\n\n\n", newline=None)  # so the last row is empty, unless a quotation swallows it
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
        try:
            for row in reader:
                if not len(ends) % 4096:
                    budget.report(source.tell() / (len(text) + 3), "Reading the file")
                widths.append(len(row))
                ends.append(reader.line_num)
                yield row
            if widths[-1]:
                ends.pop()
                raise csv.Error
        except csv.Error:
            raise InvalidData(f"Line {ends[-1] + 1} has a quotation mark left open, or a very long cell.") from None

    cells = np.fromiter(map(numbers.__getitem__, chain.from_iterable(rows())), np.int32)
    words, sizes = [" ".join(word.split()) for word in numbers], np.array(widths, np.int32)
    stops = np.cumsum(sizes, dtype=np.int32)
    filled = np.array(list(map(bool, words)), bool)[cells]
    last_filled = np.maximum.accumulate(np.arange(len(cells) + 1, dtype=np.int32) * np.append(False, filled))
    extents = last_filled[stops] - (stops - sizes)
    kept = extents > 0
    lines, opening = np.array(ends[:-1], np.int32)[kept] + 1, text[:SAMPLE].splitlines()
    return Rows(words, cells, (stops - sizes)[kept], sizes[kept], extents[kept], lines, opening)
