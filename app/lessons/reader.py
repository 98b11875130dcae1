"""A lesson's file: front matter, then a step under each `##` heading."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it.token import Token

from belieflab.engine import Limits, Network, Refusal, load
from belieflab.engine.model.wording import quoted, suggestion
from belieflab.engine.practice import GENERATORS

from .blocks import FigureBlock, Header, QuestionBlock
from .figures import Figure
from .prose import Writer, markdown
from .questions import NumberKey, read_question
from .source import Model, Place, read_yaml


class Step(NamedTuple):
    data: dict[str, Any]
    key: NumberKey | None


class Lesson:
    """The front matter is read at once. The steps, which need the engine, are read when first asked for."""

    def __init__(self, path: Path, limits: Limits) -> None:
        self._path, self._limits, self._top = path, limits, Place(path.name, 1)
        tokens = markdown.parse(self._text())
        if not tokens or tokens[0].type != "front_matter":
            raise self._top.mistake("A lesson starts with its format and title, between two lines of ---.")
        self.header, self._front = read_yaml(tokens[0].content, Header, self._top.below(1))
        starts = [count for count, token in enumerate(tokens) if _is_heading(token)]
        if starts[:1] != [1]:
            raise self._place(tokens[:2][-1]).mistake("The front matter must be followed by a step's ## heading.")
        self._sections = [tokens[start:stop] for start, stop in pairwise([*starts, len(tokens)])]
        self.titles = [section[1].content for section in self._sections]
        self._networks: dict[str, Network] = {}

    def _text(self) -> str:
        try:
            return self._path.read_bytes().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = self._top.below(error.object.count(b"\n", 0, error.start))
            raise line.mistake("This is not UTF-8. Save the file in that encoding.") from None
        except OSError as error:
            raise self._top.mistake(f"Cannot read the file: {error.strerror}.") from None

    def _place(self, token: Token) -> Place:
        return self._top.below(token.map[0] if token.map else 0)

    def to_data(self) -> dict[str, Any]:
        return {"title": self.header.title, "steps": [step.data for step in self.steps], "practice": self._practice()}

    def _practice(self) -> list[dict[str, str]]:
        for count, kind in enumerate(self.header.practice):
            if kind not in GENERATORS:
                problem = f"There is no practice {quoted(kind)}.{suggestion(kind, GENERATORS)}"
                raise self._front.of("practice", count).mistake(problem)
        return [{"kind": kind, "title": GENERATORS[kind].title} for kind in self.header.practice]

    @cached_property
    def steps(self) -> list[Step]:
        for name, inline in self.header.networks.items():
            with self._front.of("networks", name).blamed():
                data = inline.model_dump(exclude_none=True)
                self._networks[name] = load(data | {"format": 1, "name": inline.name or name}, limits=self._limits)
        figure, steps = Figure(networks=self._network, limits=self._limits), []
        for count, section in enumerate(self._sections):
            if self.titles[count] in self.titles[:count]:
                raise self._place(section[0]).mistake("Two steps have this heading, and progress is kept by heading.")
            writer = Writer(figure)
            steps.append(self._step(section, writer))
            figure = writer.figure
        return steps

    def _network(self, name: str) -> Network:
        """One from the front matter, or a file beside the lesson."""
        if name not in self._networks:
            beside = {path.name: path for path in self._path.parent.iterdir() if path.is_file()}
            if name not in beside:
                problem = f"There is no network {quoted(name)} in the front matter or beside the lesson."
                raise Refusal(problem + suggestion(name, [*self._networks, *beside]))
            self._networks[name] = load(beside[name], limits=self._limits)
        return self._networks[name]

    def _step(self, section: Sequence[Token], writer: Writer) -> Step:
        """A figure, text, a question, and the text that answering reveals. Any of them may be left out."""
        body, place = list(section[3:]), self._place(section[0])
        change = self._block(body.pop(0), FigureBlock) if body and _is_block(body[0], "figure") else None
        writer.figure = writer.figure.changed(*change or (FigureBlock(), place))
        asked = next((count for count, token in enumerate(body) if _is_block(token, "question")), len(body))
        text, after = body[:asked], body[asked + 1 :]
        for token in [*text, *after]:
            if _is_block(token, "figure") or _is_block(token, "question"):
                raise self._place(token).mistake("A step has one figure, straight after its heading, and one question.")
        writer.locked = asked < len(body)
        figure = writer.figure.to_data(locked=writer.locked)
        data = {"title": section[1].content, "figure": figure, "text": writer.html(text, self._top)}
        question, key = (
            read_question(*self._block(body[asked], QuestionBlock), writer) if body[asked:] else (None, None)
        )
        return Step(data | {"question": question, "after": writer.html(after, self._top), "links": writer.links}, key)

    def _block(self, token: Token, model: type[Model]) -> tuple[Model, Place]:
        return read_yaml(token.content, model, self._place(token).below(1))


def _is_heading(token: Token) -> bool:
    return token.type == "heading_open" and token.tag == "h2" and token.level == 0


def _is_block(token: Token, kind: str) -> bool:
    return token.type == "fence" and token.info == kind and token.level == 0
