"""Every kind of exercise, in the order of the course."""

from ..model.errors import Refusal
from ..model.wording import quoted, suggestion
from . import continuous, paper, pearl
from .clique_messages import MESSAGES
from .cliques import CLIQUES
from .dropping import DROPPED
from .exercise import Exercise, Generator
from .gibbs import GIBBS
from .independence import INDEPENDENCE
from .loops import CUTSET, POLYTREE
from .ordering import ORDERING
from .potentials import POTENTIALS
from .regions import REGIONS
from .spanning import SPANNING

_COURSE = [
    *pearl.GENERATORS,
    *(POLYTREE, INDEPENDENCE),
    *(CUTSET, DROPPED, SPANNING),
    *(CLIQUES, ORDERING, POTENTIALS, MESSAGES),
    *(REGIONS, GIBBS),
    *continuous.GENERATORS,
    *paper.GENERATORS,
]
GENERATORS: dict[str, Generator] = {each.kind: each for each in _COURSE}


def generator(kind: str) -> Generator:
    if kind not in GENERATORS:
        raise Refusal(f"There is no kind of exercise {quoted(kind)}.{suggestion(kind, GENERATORS)}")
    return GENERATORS[kind]


def generate(kind: str, seed: int, version: int | None = None) -> Exercise:
    """The exercise that a seed stands for. A link or sheet from another `version` would mean other numbers."""
    found = generator(kind)
    if version not in (None, found.version):
        raise Refusal(f"This exercise is from version {version} of {quoted(kind)}, which is now at {found.version}.")
    return found(seed)
