"""The question that ends a step: a choice, or a number that the engine works out."""

from dataclasses import dataclass
from typing import Any

from belieflab.engine.formats.typed import read_number
from belieflab.engine.practice.numbers import PERCENT, close, stated, ungrouped

from .blocks import QuestionBlock
from .figures import Figure
from .placeholders import PLACEHOLDER, evaluate, written
from .prose import Writer
from .source import Place


@dataclass(frozen=True)
class NumberKey:
    """The right number, and the wrong ones that known slips lead to, each with what to tell the student."""

    answer: float
    slips: list[tuple[float, str]]

    def mark(self, typed: str) -> dict[str, Any]:
        given = read_number(ungrouped(typed, self.answer))
        if close([given], [self.answer]):
            return {"right": True, "because": None}
        slips = [*self.slips, (100 * self.answer, f"<p>{PERCENT}</p>")]
        return {"right": False, "because": next((why for value, why in slips if close([given], [value])), None)}


def read_question(block: QuestionBlock, place: Place, writer: Writer) -> tuple[dict[str, Any], NumberKey | None]:
    """Leaves the writer at the figure that answering leads to, which the answer and the feedback are about."""
    if bool(block.choices) == (block.answer is not None) or (block.choices and block.slips):
        raise place.mistake("A question has either choices, or an answer with its slips.")
    data: dict[str, Any] = {"ask": writer.text(block.ask, place.of("ask"))}
    if block.then.model_fields_set:
        writer.figure = writer.figure.changed(block.then, place.of("then"))
    writer.locked, data["then"] = False, writer.figure.to_data()
    data["hint"] = writer.text(block.hint, place.of("hint"))
    if block.answer is None:
        return data | {"choices": _choices(block, place.of("choices"), writer), "number": None}, None
    key = NumberKey(_number(block.answer, place.of("answer"), writer.figure), [])
    for count, slip in enumerate(block.slips):
        value = _number(slip.answer, where := place.of("slips", count), writer.figure)
        if close([value], [key.answer]):
            raise where.mistake(f"This slip comes to {written(value)}, which would be marked right.")
        key.slips.append((value, writer.text(slip.because, where.of("because"))))
    return data | {"choices": [], "number": {"answer": written(key.answer), "tolerance": stated()}}, key


def _choices(block: QuestionBlock, place: Place, writer: Writer) -> list[dict[str, Any]]:
    choices = []
    for count, choice in enumerate(block.choices):
        if bool(choice.right) == bool(choice.wrong):
            raise place.of(count).mistake("A choice is either right or wrong, with its text after that key.")
        text = writer.text(choice.right or choice.wrong or "", place.of(count))
        because = writer.text(choice.because, place.of(count, "because"))
        choices.append({"text": text, "right": bool(choice.right), "because": because})
    if not any(choice.right for choice in block.choices):
        raise place.mistake("This question has no right answer.")
    return choices


def _number(text: str, place: Place, figure: Figure) -> float:
    match = PLACEHOLDER.fullmatch(text.strip())
    if not match:
        raise place.mistake("An answer is one placeholder, such as <<P(Rain=yes)>>.")
    with place.blamed():
        values = evaluate(match["expression"], figure)
    if len(values) != 1:
        raise place.mistake(f"An answer is one number, and this is {len(values)}. Pick one, as in [1].")
    return float(values[0])
