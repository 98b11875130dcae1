"""Network files."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from pydantic import SkipValidation

from belieflab.engine import Refusal
from belieflab.engine.formats import FORMATS, native, read_network, write_network
from belieflab.engine.model.wording import counted, listed, quoted

from .common import Answer, Configured, Networks, QuickRoute, Schema
from .downloads import BINARY, BYTES, download, file_content
from .questions import NetworkData, example

router = APIRouter(tags=["Files"], route_class=QuickRoute)

NOTES_HEADER = "X-Belieflab-Notes"
MOST_NOTE_BYTES = 3000  # nginx allows 4 kB for all the headers of an answer
SAVED = [name for name, each in FORMATS.items() if each.write]
FILE: dict[str, Any] = {
    "description": "The file",
    "content": BYTES["content"],
    "headers": {NOTES_HEADER: {"description": "What had to change, as a JSON list.", "schema": {"type": "string"}}},
}


class Imported(Schema):
    network: NetworkData
    notes: list[str]
    """What was changed in reading it."""


class ToExport(Schema):
    model_config = example(network="burglary")

    network: SkipValidation[NetworkData | str]
    """A network, or the id of an example."""


@router.post("/import", summary="Read a network file", response_model=Imported, openapi_extra={"requestBody": BYTES})
def import_file(
    filename: Annotated[str, Query(description="Its extension says the format.", examples=["wet.json"])],
    content: Annotated[bytes, Depends(file_content)],
    settings: Configured,
) -> Answer:
    network = read_network(content, filename, settings.limits, settings.max_request_bytes)
    return Answer({"network": native.to_data(network), "notes": network.notes})


@router.post("/export", summary="Write a network file", response_class=Response, responses={200: FILE})
def export_file(
    body: ToExport,
    networks: Networks,
    kind: Annotated[str, Query(alias="format", json_schema_extra={"enum": [*SAVED]})] = "json",
) -> Response:
    if kind.lower() not in SAVED:
        raise Refusal(f"The format must be {listed(SAVED, word='or')}, not {quoted(kind)}.")
    ending = FORMATS[kind.lower()].endings[0]
    with networks.use(body.network) as network:
        content, notes = write_network(network, ending)
    answer = download(content, BINARY, network.name, ending)
    answer.headers[NOTES_HEADER] = _fitted([*notes, *network.notes])
    return answer


def _fitted(notes: Sequence[str]) -> str:
    """As many notes as fit in a header, and a count of the rest, as JSON in ASCII."""
    kept: list[str] = []
    for note in notes:
        if len(json.dumps([*kept, note])) <= MOST_NOTE_BYTES:
            kept.append(note)
    rest = len(notes) - len(kept)
    return json.dumps(kept + [f"Not shown: {counted(rest, 'more note')}."] * (rest > 0))
