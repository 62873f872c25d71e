"""Counts, or iterates over, the solutions of an exact cover from Python: python_covers.py LIBRARY count|iterate PROBLEM

The clock starts with the options as Python lists, so it covers building the problem. xcover is warmed up first.
"""

import itertools
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module

Options = list[list[str]]
PENTOMINOES = "F.##/##./.#. I##### L####/#... N##../.### P###/##. T###/.#./.#. U#.#/### V#../#../### W#../##./.## X.#./###/.#. Y####/.#.. Z##./.#./.##"  # noqa: E501


def orientations(drawing: str) -> list[tuple[tuple[int, int], ...]]:
    cells = [(x, y) for y, row in enumerate(drawing.split("/")) for x, mark in enumerate(row) if mark == "#"]
    found = set()
    for turn in range(8):
        cells = [(y, x) if turn == 4 else (-y, x) for x, y in cells]
        left, top = map(min, zip(*cells, strict=True))
        found.add(tuple(sorted((x - left, y - top) for x, y in cells)))
    return sorted(found)


def placements(drawing: str, width: int, height: int) -> Options:
    shifts = itertools.product(orientations(drawing), range(width), range(height))
    laid = ([(x + right, y + down) for x, y in cells] for cells, right, down in shifts)
    return [[f"{x}.{y}" for x, y in cells] for cells in laid if all(x < width and y < height for x, y in cells)]


def pentominoes(width: int, height: int) -> Options:
    return [[piece[0], *cells] for piece in PENTOMINOES.split() for cells in placements(piece[1:], width, height)]


def queens(n: int) -> Options:
    """A diagonal may stay empty. Not every peer has secondary items, so it has an option of its own for that."""
    squares = [[f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + n}"] for r in range(n) for c in range(n)]
    return squares + [[line] for line in sorted({line for square in squares for line in square[2:]})]


def langford(n: int) -> Options:
    return [[f"d{d}", f"s{s}", f"s{s + d + 1}"] for d in range(1, n + 1) for s in range(2 * n - d - 1)]


def latin(n: int) -> Options:
    """Latin squares whose first row is in order."""
    triples = itertools.product(range(n), repeat=3)
    return [[f"p{r}{c}", f"r{r}{d}", f"c{c}{d}"] for r, c, d in triples if r > 0 or c == d]


PROBLEMS: dict[str, Callable[[], Options]] = {
    "dominoes-6x8": lambda: placements("##", 6, 8),
    "langford-12": lambda: langford(12),
    "latin-6": lambda: latin(6),
    "pentominoes-4x15": lambda: pentominoes(4, 15),
    "queens-12": lambda: queens(12),
}


def ours(options: Options, is_count: bool) -> int:
    cover = import_module("puzzle_toolkit").ExactCover(options)
    return int(cover.count(threads=1)) if is_count else drain(cover.solutions())


def xcover(options: Options, _: bool) -> int:
    return drain(import_module("xcover").covers(options))


def exact_cover(options: Options, is_count: bool) -> int:
    columns = {item: column for column, item in enumerate(dict.fromkeys(itertools.chain(*options)))}
    matrix = import_module("numpy").zeros((len(options), len(columns)), dtype=bool)
    for row, option in enumerate(options):
        matrix[row, [columns[item] for item in option]] = True
    peer = import_module("exact_cover")
    return int(peer.get_solution_count(matrix)) if is_count else len(peer.get_all_solutions(matrix))


def miniexact(options: Options, is_count: bool) -> int:
    solver = import_module("miniexact").miniexacts_x()
    items = {item: solver.primary(item) for item in dict.fromkeys(itertools.chain(*options))}
    for option in options:
        solver.add([items[item] for item in option])
    found = iter(solver.solve, 20)
    return drain(found if is_count else (solver.selected_options() for _ in found))


def drain(solutions: Iterator[object]) -> int:
    return sum(1 for _ in solutions)


def main(library: str, question: str, problem: str) -> None:
    solve = {"puzzle_toolkit": ours, "xcover": xcover, "exact_cover": exact_cover, "miniexact": miniexact}[library]
    options = PROBLEMS[problem]()
    solve([["a"], ["b"]], question == "count")
    start = time.process_time()
    count = solve(options, question == "count")
    print(f"count={count} cpu_s={time.process_time() - start:.5f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
