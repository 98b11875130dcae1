r"""Terms and users' text as LaTeX.

A piece that comes from an input is wrapped as `\term{kind}{input}{piece}`, for a page to colour and link.
`plain` removes those marks.
"""

import re
import unicodedata
from collections.abc import Sequence

from .terms import Number, Operation, Operator, Term

_SPELLED = {"\\": "backslash", "^": "asciicircum", "~": "asciitilde", "<": "less", ">": "greater", "|": "bar"}
_FUNCTIONS = {"exp": r"\exp", "ln": r"\ln", "log2": r"\log_2", "Phi": r"\Phi", "phi": r"\phi"}
_JOINS = {"sum": "+", "difference": "-", "product": r"\cdot", "each": r"\odot", "outer": r"\otimes", "dot": ""}
_FOLDED = {"sum": "terms", "product": "factors"}


def words(written: str) -> str:
    """A user's words for running text, with nothing in them read as a command."""
    return "".join(map(_character, unicodedata.normalize("NFC", written)))


def text(written: str) -> str:
    """The same within a formula."""
    return rf"\text{{{words(written)}}}"


def _character(character: str) -> str:
    if character in _SPELLED:
        return rf"\text{_SPELLED[character]}{{}}"
    if character in "{}$&#_%":
        return "\\" + character
    if character in "-`'":
        return character + "{}"
    if character.isspace():
        return " "
    if unicodedata.category(character).startswith("C") or "\u0300" <= character <= "\u036f":
        return rf'\char"{ord(character):X}{{}}'
    return character


def marked(kind: str, index: int | None, piece: str) -> str:
    return rf"\term{{{kind}}}{{{'' if index is None else index}}}{{{piece}}}"


def plain(tex: str) -> str:
    return re.sub(r"\\term\{\w+\}\{\d*\}", "", tex)


def digits(number: Number, figures: int = 4) -> tuple[str, int]:
    """Significant figures, halves rounded up as by hand, and the power of ten that they still need."""
    if not number.exponent and 0 < number.value < 1e6 and number.value % 1 == 0:  # a count is written in full
        return f"{number.value:.0f}", 0
    mantissa, _, power = f"{number.value * (1 + 1e-12):.{figures}g}".partition("e")
    if number.exponent and mantissa == "10":
        mantissa, power = "1", "1"
    return mantissa, int(power or 0) + number.exponent


def figure(number: Number | float, figures: int = 4) -> str:
    """A number in running text."""
    mantissa, power = digits(number if isinstance(number, Number) else Number(float(number)), figures)
    return f"{mantissa}e{power}" if power else mantissa


def parts(term: Term, kinds: Sequence[str]) -> list[str]:
    """A term in pieces between which a line may break. `kinds` are those of the working's inputs."""
    if isinstance(term, Number) or term.op not in _JOINS:
        return [render(term, kinds)]
    pieces = _operands(term, kinds)
    return [pieces[0], *(f"{{}} {_JOINS[term.op]} {piece}" for piece in pieces[1:])]


def render(term: Term, kinds: Sequence[str] = ()) -> str:
    if isinstance(term, Number):
        return _number(term, kinds)
    if term.op in _JOINS:
        return _joined(term, kinds)
    if term.op == "matrix":
        rows = [" & ".join(render(cell, kinds) for cell in row.args) for row in term.args if isinstance(row, Operation)]
        return _bracketed(rows)
    args = [render(arg, kinds) for arg in term.args]
    if term.op == "column":
        return _bracketed(args)
    if term.op == "quotient":
        return " / ".join(_operands(term, kinds))
    if term.op == "negative":
        return "-" + _operands(term, kinds)[0]
    if term.op == "power":
        return f"{{{_operands(term, kinds)[0]}}}^{{{args[1]}}}"
    if term.op == "sqrt":
        return rf"\sqrt{{{args[0]}}}"
    if term.op in _FUNCTIONS:
        return f"{_FUNCTIONS[term.op]}({args[0]})"
    inside = r",\allowbreak\; ".join(args)
    return rf"\max({inside})" if term.op == "max" else f"[{inside}]"


def _number(number: Number, kinds: Sequence[str]) -> str:
    mantissa, power = digits(number)
    tex = rf"{{{mantissa}{{\times}}10^{{{power}}}}}" if power else mantissa
    return tex if number.input is None else marked(kinds[number.input], number.input, tex)


def _joined(term: Operation, kinds: Sequence[str]) -> str:
    tex, *pieces = _operands(term, kinds)
    for piece in pieces:
        tex += rf"\,{piece}" if term.op == "product" and piece.startswith("(") else f" {_JOINS[term.op]} {piece}"
    return tex


def _operands(outer: Operation, kinds: Sequence[str]) -> list[str]:
    return [_operand(outer, arg, kinds, first=index == 0) for index, arg in enumerate(outer.args)]


def _operand(outer: Operation, term: Term, kinds: Sequence[str], *, first: bool) -> str:
    tex = render(term, kinds)
    if isinstance(term, Number) and term.folded:
        label = rf"\text{{{term.folded:,} more {_FOLDED.get(outer.op, 'terms')}}}"
        return rf"\underbrace{{{tex}}}_{{{label}}}"
    return f"({tex})" if _needs_brackets(outer.op, term, first) else tex


def _needs_brackets(outer: Operator, term: Term, first: bool) -> bool:
    if outer == "power":
        return isinstance(term, Operation) or term.value < 0 or digits(term)[1] != 0
    if _starts_with_minus(term) and (outer == "negative" or not first):
        return True
    if isinstance(term, Number):
        return False
    if term.op in ("sum", "difference"):
        return outer != "sum" and not (outer == "difference" and first)
    return outer == "quotient" and not first and term.op in ("product", "quotient")


def _starts_with_minus(term: Term) -> bool:
    if isinstance(term, Number):
        return term.value < 0
    return term.op == "negative" or (term.op in ("product", "quotient") and _starts_with_minus(term.args[0]))


def _bracketed(rows: Sequence[str]) -> str:
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
