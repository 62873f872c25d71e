"""Writes the programs' type stubs from the installed package. Run it after a change to a request."""

from pathlib import Path

from puzzle_toolkit._questions import Field, questions_of

PROGRAMS = ["cryptarithm", "exact_cover", "hitting_set", "latin_box", "matchstick", "polycube", "sudoku"]
TYPES = {"bool": "bool", "int": "int", "float": "float", "input": "Input", "path": "Path", "text": "str | float"}
SETTINGS = "time_limit: float | None = None, threads: int | None = None, progress: Watcher | None = None"
HEADER = """# Written by write_stubs.py.
from collections.abc import Iterable
from typing import Literal

from ._questions import Input, Path, Watcher
from .reports import Report
"""


def parameter(field: Field) -> str:
    kind = f"Literal{field.choices}" if field.choices and field.kind == "text" else TYPES[field.kind]
    kind += f" | Iterable[{kind}]" * field.is_list
    default = "" if field.is_required else " = False" if field.kind == "bool" else " | None = None"
    return f"{field.keyword}: {kind}{default}"


def stub(program: str) -> str:
    functions = {question["name"].replace("-", "_"): fields for question, fields in questions_of(program)}
    lines = [HEADER, f"__all__ = {list(functions)}\n"]
    for name, fields in functions.items():
        positional, keywords = ([parameter(it) for it in fields if bool(it.flag) == side] for side in (False, True))
        lines.append(f"def {name}({', '.join([*positional, '*', *keywords, SETTINGS])}) -> Report: ...")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for program in PROGRAMS:
        (Path(__file__).parents[1] / "puzzle_toolkit" / f"{program}.pyi").write_text(stub(program))
