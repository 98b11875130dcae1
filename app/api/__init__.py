"""The REST API: one router per resource."""

from fastapi import APIRouter

from . import compare, examples, files, health, independence, inference, mpe, replay, working
from .errors import REFUSALS

router = APIRouter()
router.include_router(health.router)
for resource in inference, working, replay, compare, mpe, independence, examples, files:
    router.include_router(resource.router, prefix="/api/v1", responses=REFUSALS)
