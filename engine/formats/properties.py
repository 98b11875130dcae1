"""The free-text properties in which BIF and XMLBIF keep a variable's display name and position."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

from ..model.network import Variable
from .text import point

_PROPERTY = re.compile(r"(label|position)\b\s*+=?\s*+(.*)", re.DOTALL)
_POINT = re.compile(r"\(\s*+([^\s,]++)[\s,]++([^\s)]++)\s*+\)")
# Other programs end a property at the first semicolon, and a string at the first quotation mark.
_TO_ESCAPE = re.compile('[";\\\\\x00-\x1f\ufffe\uffff]')


def label_and_position(properties: Iterable[str]) -> tuple[str | None, tuple[float, float] | None]:
    found = {match[1]: match[2] for each in properties if (match := _PROPERTY.match(each))}
    place = _POINT.match(found.get("position", ""))
    return _unquoted(found.get("label", "")) or None, point(*place.groups()) if place else None


def properties_of(variable: Variable) -> list[str]:
    """A label is written as a JSON string."""
    found = []
    if variable.label:
        escaped = _TO_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", variable.label)
        found.append(f'label = "{escaped}"')
    if variable.position:
        x, y = (repr(float(each)).removesuffix(".0") for each in variable.position)
        found.append(f"position = ({x}, {y})")
    return found


def _unquoted(value: str) -> str:
    if value.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(value)).encode().decode()  # a lone surrogate fails to encode
    return value.strip('"')
