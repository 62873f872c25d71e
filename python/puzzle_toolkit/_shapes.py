"""Shapes on the nine grids."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from . import _native
from ._questions import Watcher
from .errors import InputError

Cell: TypeAlias = tuple[int, ...]
Freedom: TypeAlias = Literal["fixed"] | Literal["one-sided"] | Literal["free"] | Literal["mirrored"]
"""A piece may only be shifted; be turned face up; be turned in any way, as a real one can; or be reflected too."""


def _in_space(cell: Sequence[int]) -> list[int]:
    if len(cell) not in (2, 3):
        raise InputError(f"the cell {cell!r} is neither (x, y) nor (x, y, z)")
    return [*cell, 0][:3]


class Shape:
    """Cells of a grid: a piece, or a region to fill. Shapes are equal if they have the same cells in the same place.

    cells: A drawing, in which `#` is a cell and `.` a gap; or cells (x, y), or (x, y, z) in space.
    grid: squares, triangles, hexagons, cubes, prisms, spheres, hexagonal-spheres, rhombic or tetra-octa. The default is
        squares, or cubes for cells in space.

    >>> len(Shape("##\\n#.").orientations())
    4
    """

    def __init__(self, cells: str | Iterable[Sequence[int]], grid: str | None = None) -> None:
        listed = [] if isinstance(cells, str) else list(cells)
        self.grid = grid or ("cubes" if any(len(cell) == 3 for cell in listed) else "squares")
        stated = cells if isinstance(cells, str) else [_in_space(cell) for cell in listed]
        self._cells, is_flat = _native.cells(self.grid, stated)
        self.cells: tuple[Cell, ...] = tuple(tuple(cell[: 2 if is_flat else 3]) for cell in self._cells)

    @classmethod
    def box(cls, *sides: int) -> "Shape":
        """A rectangle of squares, given its width and height; or with a depth too, a cuboid."""
        # This is past the library's limit, so it refuses without all the cells being listed.
        most = 200_000
        return cls(itertools.islice(itertools.product(*(range(min(it, most)) for it in sides)), most))

    def canonical(self, freedom: Freedom = "free") -> "Shape":
        """The one form that all its orientations share, wherever they lie."""
        return Shape(_native.canonical(self.grid, self._cells, freedom), self.grid)

    def orientations(self, freedom: Freedom = "free") -> list["Shape"]:
        """The different ways to turn it."""
        return [Shape(it, self.grid) for it in _native.orientations(self.grid, self._cells, freedom)]

    def placements(self, piece: "Shape | str", freedom: Freedom = "free") -> list[tuple[Cell, ...]]:
        """For each way to lay `piece` in this region, the cells that it covers."""
        found = _native.placements(self.grid, self._cells, self._beside(piece)._cells, freedom)
        return [tuple(self.cells[place] for place in places) for places in found]

    def _beside(self, other: "Shape | str") -> "Shape":
        """`other` on this grid. A flat piece of squares is one of cubes too."""
        if isinstance(other, str):
            return Shape(other, self.grid)
        if other.grid != self.grid and (other.grid, self.grid) != ("squares", "cubes"):
            raise InputError(f"a piece of {other.grid} does not fit a region of {self.grid}")
        return other

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and (self.grid, self.cells) == (other.grid, other.cells)

    def __hash__(self) -> int:
        return hash((self.grid, self.cells))

    def __str__(self) -> str:
        return _native.drawing(self.grid, self._cells, []).rstrip("\n")

    def __repr__(self) -> str:
        return f"Shape({list(self.cells)}, {self.grid!r})"

    def _repr_svg_(self) -> str:
        return _native.picture(self.grid, self._cells, [1] * len(self))


def polyforms(
    size: int,
    grid: str = "squares",
    freedom: Freedom = "free",
    *,
    time_limit: float | None = None,
    progress: Watcher | None = None,
) -> list[Shape]:
    """The connected shapes of `size` cells that differ under `freedom`: polyominoes, polyhexes, polycubes and so on.

    >>> len(polyforms(5))
    12
    """
    return [Shape(it, grid) for it in _native.polyforms(grid, size, freedom, (time_limit, 1, progress))]
