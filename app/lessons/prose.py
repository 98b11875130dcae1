"""Markdown as HTML. Raw HTML stays text, mathematics is left for the page to typeset, and links drive the figure."""

import re
from collections.abc import Sequence
from functools import partial
from html import escape
from itertools import product
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from belieflab.engine.model.wording import quoted
from belieflab.engine.working.notation import probability_title

from .blocks import FigureBlock
from .figures import Figure
from .placeholders import PLACEHOLDER, fill, written
from .source import Place, read_yaml

MOST_ROWS = 64
UNBROKEN = re.compile(r"\([−\d.]+(,\s[−\d.]+){1,3}\)")
"""A short vector, such as (0.2, 0.8), stays on one line."""


def _joined(match: re.Match[str]) -> str:
    return re.sub(r"\s", "\N{NO-BREAK SPACE}", match[0])


def _maths(tex: str, _: object) -> str:
    """A filled-in percentage must not start a comment."""
    return escape(re.sub(r"(?<=\d)%", r"\\%", tex))


markdown = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .use(front_matter_plugin)
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, renderer=_maths)
)


class Writer:
    """Writes the text of one step, and collects the figures that its links lead to.

    Until the step's question is answered, those are `locked`.
    """

    def __init__(self, figure: Figure) -> None:
        self.figure, self.locked = figure, False
        self.links: list[dict[str, Any]] = []

    def text(self, source: str, place: Place) -> str:
        """The Markdown in a YAML value."""
        return self.html(markdown.parse(source), Place(place.file, place.line))

    def html(self, tokens: Sequence[Token], top: Place) -> str:
        """`top` is the first line of the text that the tokens were read from."""
        place, ready = top, []
        for token in tokens:
            place = top.below(token.map[0]) if token.map else place
            ready.append(self._prepared(token, place))
        return str(markdown.renderer.render(ready, markdown.options, {}))

    def _prepared(self, token: Token, place: Place) -> Token:
        if token.type == "fence" and token.info == "table":
            return _raw(self._table(token.content.strip(), place.below(1)))
        if token.type == "fence" and token.info not in ("", "text", "python"):
            kinds = "Choose figure, question or table, outside any list or quotation, or text or python for code."
            raise place.mistake(f"There is no block {quoted(token.info)} here. {kinds}")
        if token.type in ("inline", "math_block"):
            token.content = PLACEHOLDER.sub(partial(self._filled, place), token.content)
            if "<<" in token.content:
                raise _at(place, token.content, "<<").mistake("This placeholder is not closed with >>.")
        if token.type == "inline":
            token.children = self._linked(UNBROKEN.sub(_joined, token.content), place)
        return token

    def _filled(self, place: Place, match: re.Match[str]) -> str:
        with _at(place, match.string, match[0]).blamed():
            return fill(match, self.figure)

    def _linked(self, source: str, place: Place) -> list[Token]:
        """`[text](figure "KEYS")` becomes a button."""
        if stray := re.search(r'\]\(figure(?!\s+"[^"]*"\)|[\w/.-])', source):
            raise _at(place, source, stray[0]).mistake('A link to the figure reads [text](figure "key: value").')
        tokens, driving = [], False
        for token in markdown.parseInline(source)[0].children or ():
            if token.type == "image":
                raise _at(place, source, "![").mistake("A lesson cannot hold pictures. Use a figure.")
            if token.type == "link_open" and (driving := token.attrs["href"] == "figure"):
                keys = str(token.attrs.get("title", ""))
                tokens.append(self._button(keys, _at(place, source, keys.partition("\n")[0])))
            else:
                tokens.append(_raw("</button>") if token.type == "link_close" and driving else token)
        return tokens

    def _button(self, keys: str, place: Place) -> Token:
        figure = self.figure.changed(*read_yaml(f"{{{keys}}}", FigureBlock, place))
        self.links.append(figure.to_data(locked=self.locked))
        return _raw(f'<button type="button" class="drives" data-link="{len(self.links) - 1}">')

    def _table(self, name: str, place: Place) -> str:
        """P(variable | parents), with a row for each joint state of the parents."""
        with place.blamed():
            self.figure.network.require_directed("A table")
            variable = self.figure.network[name]
        if len(variable.table) > MOST_ROWS:
            raise place.mistake(f"The table of {quoted(name)} has more than {MOST_ROWS} rows.")
        parents = [self.figure.network[parent] for parent in variable.parents]
        titles = [parent.title for parent in parents]
        caption = probability_title(variable.title, titles)
        rows = [_cells("th", titles) + _cells("th", variable.states, ' class="number"')]
        for states, row in zip(product(*(parent.states for parent in parents)), variable.table, strict=True):
            rows.append(_cells("td", states) + _cells("td", [written(entry) for entry in row], ' class="number"'))
        return f"<table><caption>{escape(caption)}</caption>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _cells(tag: str, texts: Sequence[str], attributes: str = "") -> str:
    return "".join(f"<{tag}{attributes}>{escape(text)}</{tag}>" for text in texts)


def _raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


def _at(place: Place, paragraph: str, piece: str) -> Place:
    """The line of a paragraph on which a piece of it starts."""
    return place.below(paragraph.count("\n", 0, max(paragraph.find(piece), 0)))
