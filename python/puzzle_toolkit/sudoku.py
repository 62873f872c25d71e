"""Sudoku and its variants.

Each function is a command of `sudoku-gen`, and its keywords are the flags. Where the command takes a file, a `str`
is the text itself and a `pathlib.Path` is a file.
"""

from ._questions import define

define(globals())
