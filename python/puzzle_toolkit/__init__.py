"""Exact answers about combinatorial puzzles.

`ExactCover`, `HittingSet`, `Model` and `Tiling` take Python's own values. The modules `cryptarithm`, `latin_box`,
`matchstick`, `polycube` and `sudoku` have a function for each command of their programs, and so do `exact_cover` and
`hitting_set` for problems in files.

Every search takes `time_limit` in seconds, `threads` and `progress`, releases the GIL, and stops on Ctrl-C. One that is
cut short raises `Incomplete`.
"""

from . import cryptarithm, exact_cover, hitting_set, latin_box, matchstick, polycube, sudoku
from ._exact_cover import ExactCover
from ._hitting_set import HittingSet, dominating_sets, vertex_covers
from ._model import Model
from ._shapes import Shape, polyforms
from ._solver import Cheapest, Clues, Position, Uniqueness
from ._tiling import Layout, Placement, Tiling
from .errors import FileError, Incomplete, InputError, InternalError, LimitError, PuzzleError
from .reports import Progress, Report

__all__ = [
    "Cheapest",
    "Clues",
    "ExactCover",
    "FileError",
    "HittingSet",
    "Incomplete",
    "InputError",
    "InternalError",
    "Layout",
    "LimitError",
    "Model",
    "Placement",
    "Position",
    "Progress",
    "PuzzleError",
    "Report",
    "Shape",
    "Tiling",
    "Uniqueness",
    "cryptarithm",
    "dominating_sets",
    "exact_cover",
    "hitting_set",
    "latin_box",
    "matchstick",
    "polycube",
    "polyforms",
    "sudoku",
    "vertex_covers",
]
