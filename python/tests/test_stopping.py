"""Time limits, Ctrl-C, progress and the GIL. Each search here would outlast the tests."""

import _thread
import itertools
import pickle
import random
import threading
from collections.abc import Callable
from typing import Any

import pytest

import puzzle_toolkit as pt

RANDOM = random.Random(1)
QUEENS = pt.ExactCover(
    [[("r", r), ("c", c), r + c, 99 + r - c] for r in range(30) for c in range(30)], secondary=range(130)
)
SEARCHES: dict[str, Callable[..., Any]] = {
    "count": QUEENS.count,
    "per option": QUEENS.per_option,
    "sample": QUEENS.sample,
    "solutions": lambda **settings: sum(1 for _ in QUEENS.solutions(**settings)),
    "hitting set": pt.HittingSet([RANDOM.sample(range(400), 4) for _ in range(6000)]).solve,
    "a program": lambda **settings: pt.sudoku.count("." * 81, **settings),
}


@pytest.mark.parametrize(("search", "threads"), list(itertools.product(SEARCHES, [1, 2])))
def test_a_time_limit_raises(search: str, threads: int) -> None:
    with pytest.raises(pt.Incomplete) as raised:
        SEARCHES[search](time_limit=0.2, threads=threads)
    assert pickle.loads(pickle.dumps(raised.value)).stopped == "time_limit"


@pytest.mark.parametrize(("search", "threads"), list(itertools.product(SEARCHES, [1, 2])))
def test_ctrl_c_from_a_thread_that_needs_the_gil(search: str, threads: int) -> None:
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        SEARCHES[search](threads=threads)


def test_progress_is_shown_and_can_stop_a_search() -> None:
    def progress(done: pt.Progress) -> None:
        raise LookupError(0 <= done <= 1, type(done.note))

    with pytest.raises(LookupError) as raised:
        QUEENS.count(progress=progress)
    assert raised.value.args == (True, str)


def test_a_stopped_hitting_set_keeps_its_bounds() -> None:
    with pytest.raises(pt.Incomplete) as raised:
        SEARCHES["hitting set"](time_limit=0.5)
    best = raised.value.partial
    assert best.lower_bound < best.size == len(best.elements) and not best.optimal


def test_a_position_goes_on_after_a_stop() -> None:
    position = QUEENS.position(time_limit=0.5)
    with pytest.raises(pt.Incomplete):
        position.count()
    assert position.count([0, 1]) == 0
