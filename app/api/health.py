"""Is the server up?"""

from typing import Literal

from fastapi import APIRouter

from .common import Schema

router = APIRouter(tags=["Server"])


class Health(Schema):
    status: Literal["ok"] = "ok"


@router.get("/healthz", summary="Check that the server is up")
async def health() -> Health:
    return Health()
