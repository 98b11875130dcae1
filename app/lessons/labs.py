"""What the engine computes for a figure on a page other than Explore."""

from typing import Any

from belieflab.engine import Budget, Refusal
from belieflab.engine.model.wording import quoted


def compute(page: str, state: dict[str, Any], budget: Budget) -> dict[str, Any]:
    raise Refusal(f"There is no page {quoted(page)}.")
