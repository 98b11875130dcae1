"""Problem sheets as LaTeX for pdflatex, with networks and plots drawn in TikZ."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

from ..model.limits import Budget
from ..working.latex import words
from ..working.printing import document, heading, printed
from .exercise import Exercise, Plot, Table
from .sheets import Question, Sheet
from .showing import answer_text, figure_data, solved

BLANK = r"\rule[-0.3ex]{17mm}{0.4pt}\hspace{0.8em}\allowbreak{}"
COLOURS = ("pi", "lambda", "finding", "black", "teal")
LINES = {"line": "thick", "dashed": "thick, dashed", "points": "only marks, mark=*, mark size=1.5pt"}


def sheet_latex(sheet: Sheet, budget: Budget) -> str:
    """Each variant starts a page, and the keys follow them all."""
    pages = []
    for content, name in ("questions", ""), ("keys", ": answer key"):
        for number, questions in enumerate(sheet.variants, 1) if sheet.content in (content, "both") else ():
            title = sheet.title + f", variant {number}" * (len(sheet.variants) > 1) + name
            page = [r"\setcounter{page}{1}", heading("section", title)]
            for place, question in enumerate(questions, 1):
                budget.check()
                page.append(heading("subsection", f"{place}. {question.generator.title}"))
                page += _key(question, working=sheet.working) if name else _question(question.exercise)
            pages.append("\n\n".join(page))
    plotted = any(question.exercise.plot for questions in sheet.variants for question in questions)
    return document("\n\n\\clearpage\n".join(pages), packages=["tikz", *["pgfplots"] * plotted])


def _prose(text: str) -> str:
    """Text with mathematics between dollar signs, and blanks."""

    def plain(piece: str) -> str:
        lines = (BLANK.join(map(words, line.split("___"))) for line in piece.split("\n"))
        return "\n".join(lines).replace(f" {BLANK}", f"~{BLANK}")

    return "".join(f"${piece}$" if place % 2 else plain(piece) for place, piece in enumerate(text.split("$")))


def _question(exercise: Exercise) -> Iterator[str]:
    yield _prose(exercise.statement)
    drawings = [_network(figure_data(exercise.network, exercise.observed))] if exercise.network else []
    drawings += [_plot(exercise.plot)] if exercise.plot else []
    yield from (rf"\nopagebreak\medskip\centerline{{{each}}}\medskip" for each in drawings)
    yield _tables(exercise.tables)
    for number, part in enumerate(exercise.parts, 1):
        if part.heading:
            yield rf"\subsubsection{{{_prose(part.heading)}}}"
        yield rf"\textbf{{({number})}} {_prose(part.prompt)} \hfill\mbox{{\small [{part.marks}]}}\nopagebreak"
        yield _tables(part.tables)
        yield rf"{{\leftskip=2em\baselineskip=2em {_prose(part.form.on_paper())}\par}}\medskip"


def _key(question: Question, *, working: bool) -> Iterator[str]:
    yield rf"{{\small\ttfamily {words(question.address)}}}\nopagebreak"
    for number, part in enumerate(question.exercise.parts, 1):
        prompt, answer = _prose(part.prompt), _prose(answer_text(question.exercise, part))
        yield rf"\textbf{{({number})}} \textcolor{{darkgray}}{{{prompt}}}\quad {answer}"
        if working:
            solution = solved(part)
            yield _prose(solution.text)
            for each in solution.workings:
                yield from printed(each)


def _tables(tables: Sequence[Table]) -> str:
    """Side by side, as many as fit on a line."""

    def one(table: Table) -> str:
        head, *rows = (" & ".join(map(_prose, row)) + r" \\" for row in [table.columns, *table.rows])
        title = [rf"\multicolumn{{{len(table.columns)}}}{{l}}{{{_prose(table.title)}}} \\"] * bool(table.title)
        start = rf"\fitted{{\begin{{tabular}}[t]{{l{'r' * (len(table.columns) - 1)}}}"
        heads = [head, r"\midrule"] * any(table.columns)
        return "\n".join([start, *title, r"\toprule", *heads, *rows, r"\bottomrule", r"\end{tabular}}"])

    return r"{\lineskip=1em " + "\n\\hspace{1.5em}\n".join(map(one, tables)) + r"\par}" if tables else ""


def _network(figure: Mapping[str, Any]) -> str:
    lines = [r"\begin{tikzpicture}[x=18mm, y=-18mm, >=latex, thick]"]
    for node in figure["nodes"]:
        look = "draw, circle, minimum size=8mm" + ", fill=black!20" * node["observed"]
        lines.append(rf"\node[{look}] ({node['name']}) at ({node['x']}, {node['y']}) {{${node['name']}$}};")
    lines += [rf"\draw[{'->' if figure['directed'] else '-'}] ({u}) -- ({x});" for u, x in figure["arcs"]]
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _plot(plot: Plot) -> str:
    labels = f"xlabel={{{words(plot.x_label)}}}, ylabel={{{words(plot.y_label)}}}"
    lines = [
        rf"\begin{{tikzpicture}}\begin{{axis}}[width=11cm, height=6cm, grid, legend pos=outer north east, {labels}]"
    ]
    for curve, colour in zip(plot.curves, cycle(COLOURS)):
        points = " ".join(f"({x:.4g}, {y:.4g})" for x, y in zip(curve.x, curve.y, strict=True))
        lines.append(rf"\addplot[{colour}, {LINES[curve.style]}] coordinates {{{points}}};")
        lines.append(rf"\addlegendentry{{{words(curve.label)}}}")
    return "\n".join([*lines, r"\end{axis}\end{tikzpicture}"])
