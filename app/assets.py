"""The static files, kept compressed in memory. A page asks for each by its content's hash, so browsers can keep it."""

import gzip
from functools import cache, lru_cache
from hashlib import blake2b
from mimetypes import guess_type
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

STATIC = Path(__file__).parent.with_name("static")
FOR_GOOD = "public, max-age=31536000, immutable"


class Asset(NamedTuple):
    content: bytes
    compressed: bytes
    version: str


@cache
def files() -> dict[str, Path]:
    return {path.relative_to(STATIC).as_posix(): path for path in sorted(STATIC.rglob("*")) if path.is_file()}


def asset(name: str) -> Asset:
    return _read(name, files()[name].stat().st_mtime_ns)


@lru_cache(maxsize=1024)
def _read(name: str, _modified: int) -> Asset:
    content = files()[name].read_bytes()
    return Asset(content, gzip.compress(content, mtime=0), blake2b(content, digest_size=4).hexdigest())


def address(name: str) -> str:
    return f"./static/{name}?v={asset(name).version}"


async def serve(request: Request) -> Response:
    """Without its hash any file but a font is checked before each reuse, so an upgrade never mixes versions."""
    if (name := request.path_params["name"]) not in files():
        raise HTTPException(404)
    content, compressed, version = asset(name)
    unhashed = "max-age=86400" if name.endswith(".woff2") else "no-cache"
    headers = {
        "Cache-Control": FOR_GOOD if request.query_params.get("v") == version else unhashed,
        "ETag": f'W/"{version}"',
        "Vary": "Accept-Encoding",
    }
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        content, headers["Content-Encoding"] = compressed, "gzip"
    return Response(
        content, headers=headers, media_type="text/javascript" if name.endswith(".js") else guess_type(name)[0]
    )
