"""Network files."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from belieflab.engine.formats import native, read_network

from .common import Answer, Configured, Schema
from .questions import NetworkData

router = APIRouter(tags=["Files"])

BYTES = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


class Imported(Schema):
    network: NetworkData
    notes: list[str]
    """What was changed in reading it."""


async def _content(request: Request) -> bytes:
    return await request.body()


@router.post("/import", summary="Read a network file", response_model=Imported, openapi_extra={"requestBody": BYTES})
def import_file(
    filename: Annotated[str, Query(description="Its extension says the format.", examples=["wet.json"])],
    content: Annotated[bytes, Depends(_content)],
    settings: Configured,
) -> Answer:
    network = read_network(content, filename, settings.limits)
    return Answer({"network": native.to_data(network), "notes": network.notes})
