"""Reads and times the collections of the Interactive Sudoku Solver, in a copy at FOLDER.

iss.py puzzles FOLDER NAME   prints a collection as sudoku-gen reads it
iss.py time FOLDER NAME      prints the seconds that its own benchmark gives for the whole of one
"""

import json
import subprocess
import sys

LIST = """
globalThis.self = globalThis; self.VERSION_PARAM = '';
const all = await import('./data/collections.js');
const { resolvePuzzleConfig } = await import('./data/example_puzzles.js');
console.log(JSON.stringify([...all[process.argv[1]]].map(it => resolvePuzzleConfig(it).input)));
"""


def node(folder: str, *arguments: str) -> str:
    return subprocess.check_output(["node", *arguments], cwd=folder, text=True)


def line(puzzle: str) -> str:
    """Killers are in notations that both read. Other rules are `.Name~R1C2~R1C3`."""
    if "~" not in puzzle:
        return puzzle
    grid, rules = ["."] * 81, []
    for name, *words in (rule.split("~") for rule in "".join(puzzle.split()).split(".")):
        if name:
            rules += [name, *words]
            continue
        for given in words:
            grid[9 * int(given[1]) + int(given[3]) - 10] = given[5]
    return " ".join(["".join(grid), *rules])


def main() -> None:
    task, folder, name = sys.argv[1:]
    if task == "puzzles":
        puzzles = json.loads(node(folder, "--input-type=module", "-e", LIST, name))
        print("\n".join(map(line, puzzles)))
    else:
        flags = ["--max-backtracks", "none", "--json", "--puzzles", name]
        rows = json.loads(node(folder, "tools/perf/benchmark_puzzles.js", *flags))
        print(f"seconds: {sum(float(row['ms']) for row in rows) / 1000:.4f}")


if __name__ == "__main__":
    main()
