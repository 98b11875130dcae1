"""The REST API: one router per resource."""

from fastapi import APIRouter

from . import (
    compare,
    examples,
    experts,
    files,
    gp,
    health,
    independence,
    inference,
    learning,
    lecture,
    lessons,
    mpe,
    optimisation,
    practice,
    prediction,
    rejection,
    replay,
    simplifying,
    working,
)
from .errors import REFUSALS

RESOURCES = [inference, working, replay, compare, mpe, independence, examples, files, learning, simplifying]
RESOURCES += [gp, experts, optimisation, rejection, practice, prediction, lessons, lecture]

router = APIRouter()
router.include_router(health.router)
for resource in RESOURCES:
    router.include_router(resource.router, prefix="/api/v1", responses=REFUSALS)
