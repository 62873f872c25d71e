"""The examples of the manual and of the docstrings."""

import doctest
from pathlib import Path

import pytest

from puzzle_toolkit import _exact_cover, _hitting_set, _model, _shapes, _tiling


def test_the_manual() -> None:
    results = doctest.testfile(str(Path(__file__).parents[2] / "docs/python.md"), module_relative=False)
    assert results.attempted > 0 and results.failed == 0


@pytest.mark.parametrize("module", [_exact_cover, _hitting_set, _model, _shapes, _tiling])
def test_the_docstrings(module: object) -> None:
    results = doctest.testmod(module)
    assert results.attempted > 0 and results.failed == 0
