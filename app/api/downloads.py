"""Files in a request or an answer, and how OpenAPI describes them."""

import re
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response

from belieflab.engine.formats.names import identifier

BINARY = "application/octet-stream"
CSV, HTML, LATEX = (f"text/{kind}; charset=utf-8" for kind in ("csv", "html", "x-tex"))
BYTES = {"required": True, "content": {BINARY: {"schema": {"type": "string", "format": "binary"}}}}


async def file_content(request: Request) -> bytes:
    return await request.body()


def file_answer(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that answers with text of these types."""
    return {200: {"content": {each: {"schema": {"type": "string"}} for each in media_types}}}


def download(content: str | bytes, media_type: str, name: str, ending: str) -> Response:
    """The file is named with the words of `name`, and in ASCII for clients that know no better."""
    stem = "_".join(re.findall(r"\w+", name))[:50] or "network"
    disposition = f"attachment; filename=\"{identifier(stem)}{ending}\"; filename*=UTF-8''{quote(stem)}{ending}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
