"""Problem sheets: several variants of the same questions, and their answer keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from ..inference.options import one_of
from ..model.errors import LimitExceeded, Refusal
from ..model.limits import Budget
from .catalogue import generator
from .exercise import Exercise, Generator, Part
from .showing import answer_text, exercise_data, solved

FORMAT = 1
MOST_PARTS = 10_000
MOST_WORKED_PARTS = 1_000

Content = Literal["both", "questions", "keys"]


@dataclass(frozen=True)
class Question:
    generator: Generator
    seed: int
    exercise: Exercise

    @property
    def address(self) -> str:
        """Where the page shows it. Only a key carries this, since the page also shows the solution."""
        return f"practice?kind={self.generator.kind}&seed={self.seed}&version={self.generator.version}"


@dataclass(frozen=True)
class Sheet:
    """Keys have the full `working`, or only the answers."""

    title: str
    variants: Sequence[Sequence[Question]]
    content: Content
    working: bool


def make_sheet(
    kinds: Sequence[str],
    variants: int = 1,
    *,
    seed: int = 1,
    title: str = "Problem sheet",
    content: Content = "both",
    working: bool = False,
    budget: Budget | None = None,
) -> Sheet:
    """Questions take the seeds from `seed` on in turn, so more variants leave the first ones as they were."""
    one_of("content", content, get_args(Content))
    generators, budget = list(map(generator, kinds)), budget or Budget()
    if not generators or variants < 1:
        raise Refusal("A sheet needs at least one kind of question and one variant.")
    parts = variants * sum(len(each(seed).parts) * kinds.count(each.kind) for each in set(generators))
    if parts > (most := MOST_WORKED_PARTS if working else MOST_PARTS):
        raise LimitExceeded(f"The sheets would have {parts:,} parts in all, and the limit is {most:,}. Ask for fewer.")
    drawn = []
    for variant in range(variants):
        questions = []
        for its_seed, each in enumerate(generators, seed + variant * len(generators)):
            budget.report(variant / variants, f"Drawing variant {variant + 1}")
            questions.append(Question(each, its_seed, each(its_seed)))
        drawn.append(questions)
    return Sheet(title, drawn, content, working)


def sheet_data(sheet: Sheet, budget: Budget) -> dict[str, Any]:
    """A sheet of questions alone holds no answers, and no seeds to look them up by."""

    def key(exercise: Exercise, part: Part) -> dict[str, Any]:
        budget.check()
        solution = solved(part) if sheet.working else None
        workings = [each.to_data() for each in solution.workings] if solution else []
        return {"answer": answer_text(exercise, part), "text": solution.text if solution else "", "workings": workings}

    def data(question: Question) -> dict[str, Any]:
        exercise, keyed = question.exercise, sheet.content != "questions"
        return {
            "title": question.generator.title,
            "exercise": exercise_data(exercise),
            "blanks": [part.form.on_paper() for part in exercise.parts],
            "address": question.address if keyed else None,
            "key": [key(exercise, part) for part in exercise.parts] if keyed else None,
        }

    variants = [list(map(data, questions)) for questions in sheet.variants]
    return {"format": FORMAT, "title": sheet.title, "content": sheet.content, "variants": variants}
