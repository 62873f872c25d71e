"""Tiling a region with some shapes."""

import string
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from . import _native
from ._exact_cover import Times, bounds, by_name
from ._questions import Watcher
from ._shapes import Cell, Freedom, Shape
from ._solver import Solver, Uniqueness, _verdict
from .errors import InputError, _whole


class Placement(NamedTuple):
    """A piece, by its number or name, and the cells that it covers."""

    piece: Any
    cells: tuple[Cell, ...]


class Layout(list[Placement]):
    """Placements in a `region`. `str` draws them in letters, and a notebook as a picture."""

    def __init__(self, placements: Iterable[Placement], region: Shape) -> None:
        super().__init__(placements)
        self.region = region

    def _parts(self) -> list[int | None]:
        parts = {cell: part for part, placement in enumerate(self) for cell in placement.cells}
        return [parts.get(cell) for cell in self.region]

    def __str__(self) -> str:
        letters = string.ascii_uppercase + string.ascii_lowercase
        symbols = [None if part is None else letters[part % len(letters)] for part in self._parts()]
        return _native.drawing(self.region.grid, self.region._cells, symbols).rstrip("\n")

    def _repr_svg_(self) -> str:
        return _native.picture(self.region.grid, self.region._cells, self._parts())


class Tiling(Solver[Placement, Layout]):
    """Cover each cell of a region once with copies of some pieces. It answers the questions of `ExactCover`.

    region: A shape, or a drawing on squares.
    pieces: Shapes or drawings, as a list or as a dict whose keys name them.
    copies: How many of each piece a tiling uses: a number, a pair (least, most), a range, or None for any number. A
        dict, or a list, gives each piece its own.
    freedom: How the pieces may be turned: "fixed", "one-sided", "free" or "mirrored".
    costs: For each piece, what a copy costs, for `cheapest`.

    Its options are `Placement`s and its solutions `Layout`s. `distinct=True` is up to the symmetries of the region.

    >>> Tiling(Shape.box(4, 4), ["##"], copies=None).count()
    36
    """

    def __init__(
        self,
        region: Shape | str,
        pieces: Iterable[Shape | str] | Mapping[Any, Shape | str],
        *,
        copies: Times | None | list[Times | None] | Mapping[Any, Times | None] = 1,
        freedom: Freedom = "free",
        costs: Iterable[int] | Mapping[Any, int] | None = None,
    ) -> None:
        if isinstance(pieces, Shape | str):
            raise InputError("pieces is a list or a dict of shapes, even if there is only one")
        self.region = Shape(region) if isinstance(region, str) else region
        named = dict(pieces if isinstance(pieces, Mapping) else enumerate(pieces))
        self._pieces, self._freedom = list(named), freedom
        times = by_name(copies, self._pieces, "copies") if isinstance(copies, list | Mapping) else [copies] * len(named)
        prices = [None] * len(named) if costs is None else by_name(costs, self._pieces, "costs")
        self._tiles = [
            (self.region._beside(shape)._cells, *((0, None) if own is None else bounds(own)), price)
            for shape, own, price in zip(named.values(), times, prices, strict=True)
        ]
        self._names = [
            Placement(self._pieces[tile], tuple(self.region.cells[place] for place in places))
            for tile, places in self._tiling.options()
        ]

    @cached_property
    def _tiling(self) -> _native.Tiling:
        return _native.Tiling(self.region.grid, self.region._cells, self._tiles, self._freedom)

    def _build(self) -> _native.Cover:
        return self._tiling.cover(self._names)

    def _solution(self, names: list[Placement]) -> Layout:
        return Layout(names, self.region)

    # Where a reflection suits only some tilings, the exact cover's own classes are too many.

    def count(
        self,
        *,
        distinct: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> int:
        """The number of tilings, however large."""
        if distinct and not any(self._given):
            return _whole(*self._tiling.count_distinct((time_limit, threads, progress)))
        return super().count(distinct=distinct, time_limit=time_limit, threads=threads, progress=progress)

    def solutions(
        self,
        *,
        distinct: bool = False,
        time_limit: float | None = None,
        threads: int | None = 1,
        progress: Watcher | None = None,
    ) -> Iterator[Layout]:
        """The tilings, each found when it is asked for."""
        found = super().solutions(distinct=distinct, time_limit=time_limit, threads=threads, progress=progress)
        return (it for it in found if self._tiling.is_distinct(self._number(it))) if distinct else found

    def unique(
        self,
        *,
        distinct: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> Uniqueness:
        """Whether there are no tilings, one or many."""
        found = self.solutions(distinct=distinct, time_limit=time_limit, threads=threads, progress=progress)
        return _verdict([it for _, it in zip(range(2), found, strict=False)])

    def __repr__(self) -> str:
        return f"<Tiling of {len(self.region)} cells with {len(self._pieces)} kinds of piece>"
