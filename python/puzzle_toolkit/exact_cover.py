"""Exact cover problems as DLX text. `ExactCover` takes Python's own values.

Each function is a command of `exact-cover`, and its keywords are the flags. Where the command takes a file, a `str`
is the text itself and a `pathlib.Path` is a file.
"""

from ._questions import define

define(globals())
