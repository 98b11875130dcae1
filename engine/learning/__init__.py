"""Tables and structure from data."""

from .cases import MISSING, Cases, InvalidData, joint_cases, sample_cases
from .columns import Column, prepare
from .fitting import Fit, fit_tables
from .information import information_working, mutual_information
from .joint import read_joint
from .spreadsheet import read_cases, write_cases

__all__ = [
    "MISSING",
    "Cases",
    "Column",
    "Fit",
    "InvalidData",
    "fit_tables",
    "information_working",
    "joint_cases",
    "mutual_information",
    "prepare",
    "read_cases",
    "read_joint",
    "sample_cases",
    "write_cases",
]
