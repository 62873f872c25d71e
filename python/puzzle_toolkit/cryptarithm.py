"""Letter puzzles, such as SEND + MORE = MONEY.

Each function is a command of `cryptarithm`, and its keywords are the flags. Where the command takes a file, a `str`
is the text itself and a `pathlib.Path` is a file.
"""

from ._questions import define

define(globals())
