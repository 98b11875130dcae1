"""The shape that Hugin, Netica and DSC files share: named blocks of `field = value;`, where a value is one token."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..model.errors import InvalidNetwork
from ..model.network import Array
from ..model.wording import quoted
from .text import at_line, point, table_numbers

_QUOTED = r'"(?:[^"\\]++|\\[\s\S])*+"'
STRING = rf'"(?:[^"\\\n]++|\\[\s\S])*+"|{_QUOTED}(?=\s*+;)'
"""In quotes. It runs over a bare line break only if it ends its field, so a lost quote is found on its own line."""

SLASH_COMMENT = r"\/\/[^\n]*+|\/\*(?:[^*]++|\*(?!\/))*+\*\/"

_ITEM = re.compile(rf'{_QUOTED}|[^\s,(){{}}"]++')
_ESCAPE = re.compile(r'\\(?:\n[ \t]*+(?:\\\|)?|([nrt"\\]))')
_ESCAPED = {None: "", "n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\"}


class Comments:
    """How a format writes its comments."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    @cached_property
    def _outside_strings(self) -> re.Pattern[str]:
        return re.compile(f"({_QUOTED})|{self.pattern}")

    def removed(self, text: str) -> str:
        return self._outside_strings.sub(r"\1 ", text) if '"' in text else re.sub(self.pattern, " ", text)


@dataclass(frozen=True)
class Block:
    """`WORD WORD : ORIGIN (HEAD) { ... }`, from a lark tree whose subtrees are named `field` or `block`."""

    tree: Any
    comments: Comments

    @cached_property
    def words(self) -> list[str]:
        return [str(token) for token in self._tokens("WORD")]

    @property
    def kind(self) -> str:
        """The words before the name, or the only word."""
        return " ".join(self.words[:-1] or self.words)

    @property
    def name(self) -> str:
        return self.words[-1]

    @property
    def origin(self) -> str:
        """What the block is a copy of, after a colon."""
        return "".join(self._tokens("ORIGIN"))

    @property
    def head(self) -> str:
        """What stands in round brackets after the words."""
        return "".join(self.comments.removed(token[1:-1]) for token in self._tokens("HEAD"))

    @property
    def blocks(self) -> list["Block"]:
        return [Block(tree, self.comments) for tree in self._trees("block")]

    def __contains__(self, field: str) -> bool:
        return field in self._fields

    def value(self, field: str) -> str:
        """A field as it is written but for comments, or nothing."""
        values = {self.comments.removed("".join(tokens[1:])).strip() for tokens in self._fields.get(field, ())}
        if len(values) > 1:
            raise at_line(self._fields[field][-1][0].line, f"{quoted(field)} is given twice, with different values.")
        return "".join(values)

    def items(self, field: str) -> list[str]:
        return items(self.value(field))

    def text(self, field: str) -> str:
        return "".join(self.items(field))

    def numbers(self, field: str, variable: str) -> Array:
        return table_numbers(self.value(field), variable, self._fields[field][0][0].line)

    def point(self, field: str) -> tuple[float, float] | None:
        pair = self.items(field)
        return point(*pair) if len(pair) == 2 else None

    def fault(self, problem: str) -> InvalidNetwork:
        return at_line(self._tokens("WORD")[0].line, problem)

    @cached_property
    def _fields(self) -> dict[str, list[Any]]:
        fields = defaultdict(list)
        for tree in self._trees("field"):
            fields[str(tree.children[0])].append(tree.children)
        return fields

    def _tokens(self, kind: str) -> list[Any]:
        return [child for child in self.tree.children if getattr(child, "type", None) == kind]

    def _trees(self, kind: str) -> list[Any]:
        return [child for child in self.tree.children if getattr(child, "data", None) == kind]


def items(value: str) -> list[str]:
    """The words and strings in a value, however it is bracketed."""
    return [_unquoted(item) if item[0] == '"' else item for item in _ITEM.findall(value)]


def _unquoted(string: str) -> str:
    return _ESCAPE.sub(lambda escape: _ESCAPED[escape[1]], string[1:-1])
