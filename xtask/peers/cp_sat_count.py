"""What the CP-SAT peers that count solutions share."""

import time
from collections.abc import Callable

from ortools.sat.python import cp_model


class Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def print_count(build: Callable[[], cp_model.CpModel]) -> None:
    """Count on one worker. The CPU seconds include building the model."""
    start = time.process_time()
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    status = solver.solve(build(), counter)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise SystemExit(f"{solver.status_name(status)}: {solver.solution_info()}")
    print(f"count={counter.count} cpu_s={time.process_time() - start:.4f}")
