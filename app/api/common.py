"""What the routers share."""

from typing import Annotated, Any

import orjson
from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict
from starlette.responses import JSONResponse

from ..networks import NetworkCache
from ..settings import Settings


class Schema(BaseModel):
    """An unknown field is refused, since ignoring a misspelt `evidence` would answer another question."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Answer(JSONResponse):
    """Returned as it is, which spares FastAPI's pass over every number. Tests hold each to its schema."""

    def render(self, content: Any) -> bytes:
        return orjson.dumps(content)


async def _settings(request: Request) -> Any:
    return request.app.state.settings


async def _networks(request: Request) -> Any:
    return request.app.state.networks


Configured = Annotated[Settings, Depends(_settings)]
Networks = Annotated[NetworkCache, Depends(_networks)]
