"""Places in a lesson's file, and the YAML found there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from belieflab.engine import Refusal
from belieflab.engine.model.wording import quoted

Model = TypeVar("Model", bound=BaseModel)
Key = str | int


class Mistake(Refusal):
    """A refusal that already names its file and line."""

    code = "invalid_lesson"


@dataclass(frozen=True)
class Place:
    """A line, counted from 1. `node` is the YAML that starts there, of a block whose first line is `top`."""

    file: str
    line: int
    node: yaml.Node | None = None
    top: int = 0

    def mistake(self, problem: str) -> Mistake:
        return Mistake(f"{self.file}, line {self.line}: {problem}")

    def below(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)

    def of(self, *keys: Key) -> "Place":
        """Where the value under these keys is written, or as near as they lead."""
        for key, node in _entries(self.node) if keys else ():
            if key == keys[0]:
                return Place(self.file, self.top + node.start_mark.line, node, self.top).of(*keys[1:])
        return self

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Whatever the engine refuses meanwhile is a mistake here."""
        try:
            yield
        except Mistake:
            raise
        except Refusal as refusal:
            raise self.mistake(str(refusal)) from None


def _entries(node: yaml.Node | None) -> Sequence[tuple[Key, yaml.Node]]:
    if isinstance(node, yaml.MappingNode):
        return [(key.value, value) for key, value in node.value]
    return list(enumerate(node.value)) if isinstance(node, yaml.SequenceNode) else []


class _AllText(yaml.BaseLoader):
    """Every scalar is text, so that the states yes and no are not booleans. A key may not come twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value for key, _ in node.value]
        for count, (key, _) in enumerate(node.value):
            if key.value in keys[:count]:
                raise yaml.MarkedYAMLError(problem=f"{quoted(key.value)} comes twice", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def read_yaml(text: str, model: type[Model], place: Place) -> tuple[Model, Place]:
    """The block that starts at `place`, and a place that can find each of its values."""
    try:
        data, node = yaml.load(text, _AllText), yaml.compose(text, _AllText)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        advice = "Text with a colon in it needs quotes, or a block that starts with >."
        raise place.below(line).mistake(f"This is not valid YAML: {error.problem}. {advice}") from None
    except yaml.YAMLError:
        raise place.mistake("This block holds a character that YAML does not allow.") from None
    block = Place(place.file, place.line, node, place.line)
    return validated(data or {}, model, block), block


def validated(data: object, model: type[Model], place: Place) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = min(error.errors(), key=lambda each: (each["type"] != "extra_forbidden", -len(each["loc"])))
        raise place.of(*problem["loc"]).mistake(_sentence(problem)) from None


def _sentence(problem: Any) -> str:
    key = quoted(problem["loc"][-1]) if problem["loc"] else "This block"
    if problem["type"] == "extra_forbidden":
        return f"There is no key {key} here."
    if problem["type"] == "missing":
        return f"The key {key} is missing."
    if problem["type"] == "model_type":
        return f"Expected keys and values, not {quoted(problem['input'])}."
    return f"{quoted(problem['input'])} is wrong here: {problem['msg'][0].lower()}{problem['msg'][1:]}."
