"""Exercises drawn from a seed, and their marking."""

from .catalogue import GENERATORS, generate
from .exercise import Exercise
from .marking import Mark, mark

__all__ = ["GENERATORS", "Exercise", "Mark", "generate", "mark"]
