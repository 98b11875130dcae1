"""Pieces of English shared by errors, captions and explanations."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice
from reprlib import Repr

LONGEST_ITEM = 200

_brief = Repr()
_brief.maxstring = 80


def quoted(value: object) -> str:
    """A user's value on one short line."""
    return _brief.repr(value)


def listed(items: Sequence[str], *, most: int = 8, word: str = "and") -> str:
    """'A', 'A and B', 'A, B and C', or the first few and a count of the rest."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    items = [item if len(item) <= LONGEST_ITEM else f"{item[:LONGEST_ITEM]}…" for item in items]
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    """'1 row', '2,000 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggestion(name: object, known: Iterable[str]) -> str:
    """A sentence offering the known name that was probably meant, or nothing."""
    by_case = {candidate[:80].casefold(): candidate for candidate in islice(known, 2000)}
    close = get_close_matches(str(name)[:80].casefold(), by_case, n=1)
    return f" Did you mean {quoted(by_case[close[0]])}?" if close else ""
