from typing import Any


def explain_gbp(*_: Any) -> Any:
    raise NotImplementedError
