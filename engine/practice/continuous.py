"""Exercises on Gaussian processes, optimisation and rejection sampling."""

from .exercise import Generator

GENERATORS: list[Generator] = []
