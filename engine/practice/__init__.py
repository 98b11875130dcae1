"""Exercises drawn from a seed, their marking, and problem sheets."""

from .catalogue import GENERATORS, generate
from .exercise import Exercise
from .marking import Mark, mark
from .sheet_latex import sheet_latex
from .sheets import Sheet, make_sheet, sheet_data

__all__ = ["GENERATORS", "Exercise", "Mark", "Sheet", "generate", "make_sheet", "mark", "sheet_data", "sheet_latex"]
