"""The gallery."""

from typing import Any

from fastapi import APIRouter

from belieflab.engine import examples
from belieflab.engine.formats import native

from .common import Answer, Schema
from .errors import refusal
from .questions import EvidenceData, NetworkData

router = APIRouter(tags=["Examples"])


class Ask(Schema):
    x: str
    y: str
    given: list[str]


class Entry(Schema):
    id: str
    network: str | None = None
    """The example whose network it shares."""
    name: str
    hint: str
    """What to try."""
    credit: str | None = None
    evidence: EvidenceData = {}
    """What it opens with."""
    algorithm: str = "auto"
    options: dict[str, Any] = {}
    ask: Ask | None = None
    """A question of independence that it opens with."""


@router.get("/examples", summary="List the examples", response_model=list[Entry])
async def gallery() -> Answer:
    return Answer(list(examples.gallery().values()))


@router.get("/examples/{id}", summary="Get an example's network", response_model=NetworkData)
async def example(id: str) -> Answer:
    try:
        return Answer(native.to_data(examples.example(id)))
    except examples.UnknownExample as error:
        return refusal(404, str(error), error.code)
