"""`<<P(Rain=yes | Wet=yes) %>>`: arithmetic on the engine's figures, written into a lesson's text."""

import re
from functools import cache
from typing import Any

import numpy as np
from lark import Lark, Token, Tree, UnexpectedInput

from belieflab.engine import Refusal
from belieflab.engine.model.network import Array
from belieflab.engine.model.wording import listed, quoted

from .figures import Figure
from .quantities import QUANTITIES

PLACEHOLDER = re.compile(r"<<(?P<expression>.*?)(?P<percent>%?)>>", re.DOTALL)

GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
?signed: power | "-" signed -> negative
?power: atom | atom "^" signed -> power
?atom: NUMBER -> number | CALL -> call | "(" sum ")" | atom "[" INT "]" -> entry | FUNCTION "(" sum ")" -> apply
FUNCTION.2: /(sum|max|min|sqrt|exp|ln)(?=\()/
CALL: /[A-Za-z]\w*\([^()]*\)/
%import common (INT, NUMBER, WS)
%ignore WS
"""

FUNCTIONS: dict[str, Any] = {"sum": np.sum, "max": np.max, "min": np.min, "sqrt": np.sqrt, "exp": np.exp, "ln": np.log}


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr")


def evaluate(expression: str, figure: Figure) -> Array:
    """One number or several, all finite. Arithmetic on lists goes entry by entry."""
    try:
        tree = _parser().parse(" ".join(expression.split()))
    except UnexpectedInput:
        raise Refusal(f"Cannot read the placeholder {quoted(expression)}.") from None
    with np.errstate(all="ignore"):
        values = _value(tree, figure)
    if not np.isfinite(values).all():
        raise Refusal(f"The placeholder {quoted(expression)} does not come to a finite number.")
    return values


def _value(tree: Tree[Token], figure: Figure) -> Array:
    match tree.data, tree.children:
        case "number", [str(digits)]:
            return np.array([float(digits)])
        case "call", [str(call)]:
            return _quantity(*call[:-1].split("(", 1), figure=figure)
        case "apply", [str(name), Tree() as inner]:
            return np.atleast_1d(FUNCTIONS[name](_value(inner, figure)))
        case "entry", [Tree() as inner, str(count)]:
            values = _value(inner, figure)
            if not 1 <= int(count) <= len(values):
                raise Refusal(f"There is no entry {count}: they run from 1 to {len(values)}.")
            return values[[int(count) - 1]]
    operands = [_value(child, figure) for child in tree.children if isinstance(child, Tree)]
    if len({len(each) for each in operands} - {1}) > 1:
        raise Refusal("Arithmetic on two lists needs them to be of one length.")
    outcome: Array = getattr(np, tree.data)(*operands)
    return outcome


def _quantity(name: str, argument: str, *, figure: Figure) -> Array:
    if name not in QUANTITIES:
        raise Refusal(f"There is no quantity {quoted(name)}. Choose {listed(list(QUANTITIES), most=20, word='or')}.")
    found = QUANTITIES[name](figure, argument.strip())
    try:
        values = np.array(found, dtype=float).ravel()
    except (TypeError, ValueError):
        values = np.empty(0)
    if not values.size:
        raise Refusal(f"{name}({argument}) is not a number or a list of numbers.")
    return values


def written(value: float, *, percent: bool = False) -> str:
    """To four significant figures or the whole number. A percentage has a decimal, or two figures if it is tiny."""
    if percent:
        return f"{_rounded(100 * value, 2)}%" if abs(value) < 0.01 else f"{100 * value:.1f}%".replace(".0%", "%")
    return f"{value:,.0f}" if abs(value) >= 1000 else _rounded(value, 4)


def _rounded(value: float, figures: int) -> str:
    return np.format_float_positional(value + 0.0, precision=figures, fractional=False, trim="-").replace("-", "−")


def fill(match: re.Match[str], figure: Figure) -> str:
    return ", ".join(written(value, percent=bool(match["percent"])) for value in evaluate(match["expression"], figure))
