"""What the routers share."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

import orjson
from fastapi import Depends, Request
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict
from starlette.responses import JSONResponse, Response

from belieflab.engine.formats.native import refuse_a_crowd

from ..networks import NetworkCache
from ..settings import Settings


class Schema(BaseModel):
    """An unknown field is refused, since ignoring a misspelt `evidence` would answer another question."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Answer(JSONResponse):
    """Returned as it is, which spares FastAPI's pass over every number. Tests hold each to its schema."""

    def render(self, content: Any) -> bytes:
        return orjson.dumps(content)


class _QuickRequest(Request):
    async def json(self) -> Any:
        """What orjson refuses gets a second reading, so that the engine can say which row holds a NaN.

        Nothing gets in that an answer could not echo, such as half a surrogate pair or an integer past 64 bits.
        """
        try:
            return orjson.loads(await self.body())
        except orjson.JSONDecodeError:
            orjson.dumps(data := await super().json())
            return data


class QuickRoute(APIRoute):
    """For every route with a JSON body: orjson reads it in a third of the time."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def quickly(request: Request) -> Response:
            request = _QuickRequest(request.scope, request.receive)
            refuse_a_crowd(await request.body(), request.app.state.settings.limits)
            return await handler(request)

        return quickly


async def _settings(request: Request) -> Any:
    return request.app.state.settings


async def _networks(request: Request) -> Any:
    return request.app.state.networks


Configured = Annotated[Settings, Depends(_settings)]
Networks = Annotated[NetworkCache, Depends(_networks)]
