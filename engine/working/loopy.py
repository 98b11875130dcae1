from typing import Any


def explain_loopy(*_: Any) -> Any:
    raise NotImplementedError
