"""Every refusal as one sentence."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from orjson import JSONEncodeError
from starlette.exceptions import HTTPException

from belieflab.engine import LimitExceeded, Refusal
from belieflab.engine.model.wording import quoted

from .common import Answer, Schema


class Refused(Schema):
    detail: str
    """The cause, and the variable, row or line at fault."""
    code: str
    """The kind of cause, such as `invalid_network`, `impossible_evidence`, `uncut_loop` or `limit_exceeded`."""
    variables: list[str]
    """The variables at fault."""


REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refused, "description": "Refused"},
    503: {"model": Refused, "description": "Busy: ask again after `Retry-After` seconds"},
}


def refusal(status: int, detail: str, code: str = Refusal.code, variables: Sequence[str] = ()) -> Answer:
    return Answer({"detail": detail, "code": code, "variables": variables}, status)


def busy() -> Answer:
    answer = refusal(503, "The server is busy. Try again in a moment.", "busy")
    answer.headers["Retry-After"] = "1"
    return answer


def failure() -> Answer:
    return refusal(500, "The server failed, which is a fault in Belief Lab. Its log says where.", "failed")


def out_of_memory(app: FastAPI) -> Answer:
    """The networks kept may have been in the way, so they are dropped."""
    app.state.networks.clear()
    most = f"{app.state.settings.max_memory_bytes / 2**20:,.0f} MB"
    return refusal(422, f"The computation needs more memory than the limit of {most}.", LimitExceeded.code)


async def _exhausted(request: Request, _: MemoryError) -> Answer:
    return out_of_memory(request.app)


async def _failed(_: Request, __: Exception) -> Answer:
    return failure()


async def _refused(_: Request, error: Refusal) -> Answer:
    return refusal(422, str(error), error.code, error.variables)


async def _malformed(_: Request, error: RequestValidationError) -> Answer:
    return refusal(422, " ".join(map(_sentence, error.errors()[:3])))


async def _unrouted(request: Request, error: HTTPException) -> Answer:
    cause = error.__cause__ if error.status_code == 400 else None  # FastAPI's word for a body that it cannot parse
    if isinstance(cause, MemoryError):
        return out_of_memory(request.app)
    if isinstance(cause, RecursionError):
        return refusal(422, "The body is nested too deeply.")
    if isinstance(cause, ValueError | JSONEncodeError):
        return refusal(422, "The body is not UTF-8, or holds a number that is too long.")
    answer = refusal(error.status_code, *_explained(request, error))
    answer.headers.update(error.headers or {})
    return answer


def _explained(request: Request, error: HTTPException) -> tuple[str, str]:
    """The detail and the code. Starlette's own details are only the names of their statuses."""
    path = quoted(request.scope["path"])
    if error.status_code == 405:
        return f"{path} takes {(error.headers or {})['Allow']}, not {request.method}.", "wrong_method"
    if error.status_code == 404:
        return f"There is nothing at {path}." if error.detail == "Not Found" else error.detail, "not_found"
    return error.detail, Refusal.code


def _sentence(problem: Mapping[str, Any]) -> str:
    place = quoted(".".join(map(str, problem["loc"][1:])))
    if problem["type"] == "json_invalid":
        return f"The body is not valid JSON at character {problem['loc'][1]}: {problem['ctx']['error']}."
    if len(problem["loc"]) == 1:
        return "The body must be a JSON object, sent with Content-Type: application/json."
    if problem["type"] == "missing":
        return f"The request needs {place}."
    if problem["type"] == "extra_forbidden":
        return f"The request has an unknown field {place}."
    return f"The field {place} is wrong: {problem['msg'][0].lower()}{problem['msg'][1:]}."


HANDLERS: dict[Any, Any] = {
    Refusal: _refused,
    RequestValidationError: _malformed,
    HTTPException: _unrouted,
    MemoryError: _exhausted,
    Exception: _failed,
}
