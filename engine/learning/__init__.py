"""Tables and structure from data."""

from .bins import read_bins
from .cases import MISSING, Cases, InvalidData, joint_cases, sample_cases
from .columns import Column, prepare
from .fitting import Fit, fit_tables
from .information import information_working, mutual_information
from .joint import read_joint
from .learner import Learned, learn, load_cases
from .script import tree_script
from .spreadsheet import read_cases, write_cases
from .tree import SpanningTree, link_matrix, spanning_tree
from .working import CountedRow

__all__ = [
    "MISSING",
    "Cases",
    "Column",
    "CountedRow",
    "Fit",
    "InvalidData",
    "Learned",
    "SpanningTree",
    "fit_tables",
    "information_working",
    "joint_cases",
    "learn",
    "link_matrix",
    "load_cases",
    "mutual_information",
    "prepare",
    "read_bins",
    "read_cases",
    "read_joint",
    "sample_cases",
    "spanning_tree",
    "tree_script",
    "write_cases",
]
