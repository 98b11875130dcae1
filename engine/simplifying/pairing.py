"""What makes one network a simplification of another."""

from ..model.errors import Refusal
from ..model.network import Network
from ..model.wording import quoted


def check_pair(original: Network, simplified: Network) -> None:
    """It has all the original's variables, with the same states. Any others are hidden."""
    for network in original, simplified:
        network.require_directed("Simplifying")
    for variable in original.variables:
        if variable.name not in simplified.index or simplified[variable.name].states != variable.states:
            problem = f"The simplified network must have the original's {quoted(variable.name)}, with the same states."
            raise Refusal(problem, [variable.name])
