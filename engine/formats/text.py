"""What the text formats share: decoding, parsing with the line at fault, and numbers in bulk."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..model.errors import InvalidNetwork
from ..model.limits import Budget, Limits
from ..model.network import Array
from ..model.validation import check_variable_count
from ..model.wording import quoted

if TYPE_CHECKING:
    from lark import Lark

NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+"
_NOT_NUMERIC = re.compile(r"[^-+.0-9eE\s]")

MOST_OPEN = 1000
"""Words that the parser holds at once, which only deep nesting makes many."""

MANY_VARIABLES = 5000


def check_count_first(declarations: int, limits: Limits) -> None:
    """A search counts a long file's variables far sooner than a parser. It counts those in comments too."""
    if declarations > MANY_VARIABLES:
        check_variable_count(declarations, limits)


def decode(content: bytes) -> str:
    """The text of a UTF-8 file, with every line ending in a line feed."""
    content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise at_line(error.object.count(b"\n", 0, error.start) + 1, "this is not UTF-8. Save it as UTF-8.") from None
    if not text.strip():
        raise InvalidNetwork("The file is empty.")
    return text


def at_line(line: int | None, problem: str, variables: Iterable[str] = ()) -> InvalidNetwork:
    return InvalidNetwork(f"Line {line}: {problem}", variables)


class Grammar:
    """A lark LALR grammar, built when it is first used. `kind` names the format, and `keyword` opens a variable."""

    def __init__(self, kind: str, rules: str, keyword: str = "node") -> None:
        self.kind, self.rules = kind, rules
        self._declaration = re.compile(rf'{keyword}\s++(?:"[^"\n]*+"|[^\s{{}};]++)\s*+(\{{)')

    @cached_property
    def _parser(self) -> "Lark":
        from lark import Lark

        return Lark(self.rules, parser="lalr")

    def parse(self, text: str, limits: Limits) -> Any:
        """The tree, whose tokens know their `line`. It stops at the time limit."""
        from lark import UnexpectedInput

        check_count_first(len(self._declaration.findall(text)), limits)
        parser, budget = self._parser.parse_interactive(text), Budget(limits)
        try:
            token = None
            for token in parser.iter_parse():
                budget.check()
                if len(parser.parser_state.state_stack) > MOST_OPEN:
                    raise at_line(token.line, "the file's blocks are nested too deeply.")
            return parser.feed_eof(token)  # type: ignore[no-untyped-call]
        except UnexpectedInput as error:
            if getattr(getattr(error, "token", None), "type", None) == "$END":
                problem = f"the file ends too soon to be valid {self.kind}."
                raise at_line(text.rstrip().count("\n") + 1, problem) from None
            found = text[error.pos_in_stream :][:30].partition("\n")[0].strip()
            raise at_line(error.line, f"this is not valid {self.kind}, at {quoted(found)}.") from None


def numbers(body: str, place: str, variables: Iterable[str] = ()) -> Array:
    """The numbers in a text, between white space, commas or round brackets. `place` opens the refusal."""
    body = body.replace(",", " ").replace("(", " ").replace(")", " ")
    words = body.split()
    try:
        if not _NOT_NUMERIC.search(body):
            return np.array(words, dtype=float)
    except ValueError:
        pass
    wrong = next(word for word in words if not re.fullmatch(NUMBER, word))
    raise InvalidNetwork(f"{place} holds {quoted(wrong)}, which is not a number.", variables)


def table_numbers(body: str, name: str, line: int | None = None) -> Array:
    """Those of a variable's table."""
    return numbers(body, f"{f'Line {line}: the' if line else 'The'} table of {quoted(name)}", [name])


def count_numbers(body: str) -> int:
    return len(body.replace(",", " ").split())


def bracketed_counts(body: str) -> list[int]:
    """How many numbers each innermost pair of round brackets holds."""
    return list(map(count_numbers, re.findall(r"\(([^()]*+)\)", body)))


def point(x: str, y: str) -> tuple[float, float] | None:
    """A position, if both are finite numbers."""
    if re.fullmatch(NUMBER, x) and re.fullmatch(NUMBER, y) and np.isfinite([float(x), float(y)]).all():
        return float(x), float(y)
    return None


def spelled(values: Array, separator: str = " ") -> str:
    """Numbers at full precision."""
    return separator.join(map(repr, values.ravel().tolist()))
