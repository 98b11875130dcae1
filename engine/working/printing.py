"""Workings on paper: LaTeX that pdflatex compiles with a basic TeX installation, whatever the names in it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from . import latex
from .sheet import Table, Working

PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=22mm]{geometry}
\usepackage{amsmath,amssymb,booktabs,graphicx,xcolor}
\setcounter{MaxMatrixCols}{100}
\setcounter{secnumdepth}{0}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\raggedright
\colorlet{pi}{blue!65!teal}
\colorlet{lambda}{orange!60!red!75!black}
\colorlet{finding}{violet!70!blue}
% A piece of a formula takes the colour of the input that it comes from.
\newcommand{\term}[3]{\begingroup\ifcsname\string\color @#1\endcsname\color{#1}\fi#3\endgroup}
\newcommand{\worked}[1]{{\leftskip=3em\parindent=-2em\parskip=0.2em\lineskiplimit=3pt\lineskip=3pt
  \leavevmode#1\par}}
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
% What to print for a character that the fonts lack.
\newcommand{\standin}[3]{\ifdefined\DeclareUnicodeCharacter
  \ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{#3}\fi\fi}"""

MOST_ROWS, MOST_COLUMNS = 32, 12

_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
_LOOKALIKES = dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΧ−′", "oABEZHIKMNOPTX-'", strict=True))
_SIGNS = {"ς": "varsigma", "≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "∝": "propto", "∞": "infty", "∈": "in"}
_SIGNS |= {"∅": "emptyset", "∩": "cap", "∪": "cup", "∧": "wedge", "∨": "vee", "⊕": "oplus", "⊥": "perp", "∑": "Sigma"}
_SIGNS |= {letter: unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA").lower() for letter in _GREEK}
_SCRIPTS = {"<super>": "^", "<sub>": "_"}


def document(body: str, packages: Sequence[str] = ()) -> str:
    """A whole document round some LaTeX, with a stand-in for each character that pdflatex may not know."""
    body = re.sub(r'\\char"([0-9A-F]+)\{\}', r"{[U+\1]}", body)
    unusual = sorted(character for character in set(body) if not character.isascii())
    stand_ins = [rf"\standin{{{each}}}{{{ord(each):04X}}}{{{_stand_in(each)}}}" for each in unusual]
    used = [rf"\usepackage{{{each}}}" for each in packages]
    return "\n".join([PREAMBLE, *used, *stand_ins, r"\begin{document}", "", body, "", r"\end{document}", ""])


def _stand_in(character: str) -> str:
    """Its mathematical sign, or else the letter under its accents, or else its code point."""
    base = unicodedata.normalize("NFKD", character)[0]
    base = _LOOKALIKES.get(base, base)
    if sign := _SIGNS.get(character) or _SIGNS.get(base):
        return rf"\ensuremath{{\{sign.title() if base.isupper() else sign}}}"
    if script := _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0]):
        return rf"\ensuremath{{{{}}{script}{{{latex.text(base) if base.isascii() else '?'}}}}}"
    return latex.words(base) if base.isascii() else f"{{[U+{ord(character):04X}]}}"


def heading(level: str, title: str) -> str:
    return rf"\{level}{{{latex.words(title)}}}"


def tabular(title: str, keys: Sequence[str], columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The cells of `rows` are LaTeX already. The table shrinks if it is wider than the page."""
    head = [latex.words(name) for name in [*keys, *columns]]
    first, *rest = ["{}" + " & ".join(cells) + r" \\" for cells in [head, *rows]]
    lines = [rf"\begin{{tabular}}{{{'l' * len(keys)}{'r' * len(columns)}}}", r"\toprule", first, r"\midrule", *rest]
    caption = rf"\textit{{{latex.words(title)}}}\par\nopagebreak"
    return "\n".join([caption, r"\fitted{%", *lines, r"\bottomrule", r"\end{tabular}}"])


def printed(working: Working) -> Iterator[str]:
    """A working's paragraphs, in the order of the page: rule, inputs, tables and arithmetic."""
    data = working.to_data()
    if not working.start:
        yield latex.words(working.meaning)
        yield from map(_worked, working.rules)
        yield "; ".join(f"${symbol}$ is {latex.words(name)}" for symbol, name in working.legend.items())
        yield from (_worked(each["tex"], each["source"]) for each in data["inputs"])
    yield from chain.from_iterable(map(table, working.tables))
    for block in data["blocks"]:
        yield rf"\textit{{{latex.words(block['title'])}}}\par\nopagebreak"
        yield from (_worked(r" \allowbreak ".join(equation["tex"])) for equation in block["equations"])
    yield from map(latex.words, working.remarks)


def table(whole: Table) -> Iterator[str]:
    """A table in pieces that fit on a page."""
    for top in range(0, len(whole.rows), MOST_ROWS):
        for left in range(0, len(whole.columns), MOST_COLUMNS):
            part = slice(left, left + MOST_COLUMNS)
            rows = [
                [
                    *map(latex.words, row.states),
                    *(f"${latex.render(replace(cell, input=None))}$" for cell in row.cells[part]),
                ]
                for row in whole.rows[top : top + MOST_ROWS]
            ]
            yield tabular(whole.title + " (continued)" * bool(top or left), whole.keys, whole.columns[part], rows)
    if len(whole.rows) < whole.total:
        yield f"Those are {len(whole.rows):,} of its {whole.total:,} rows."


def _worked(tex: str, aside: str = "") -> str:
    after = aside and rf" \quad \textcolor{{darkgray}}{{\small {latex.words(aside)}}}"
    return rf"\worked{{$\displaystyle {tex}${after}}}"
