"""Exact cover, from lists, dicts and matrices."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from . import _native
from ._questions import Watcher
from ._solver import Solver
from .errors import InputError

Times: TypeAlias = int | tuple[int, int] | range
Generator: TypeAlias = Mapping[Any, Any] | Callable[[Any], Any]


class Statement(NamedTuple):
    """A problem in the plain form that the library reads, and that is pickled."""

    names: Sequence[Any]
    options: list[tuple[Any, ...] | dict[Any, Any]]
    primary: list[Any] | None
    secondary: list[Any]
    multiplicities: dict[Any, tuple[int, int]]
    costs: list[int] | None
    symmetry: list[dict[Any, Any]] | None


def bounds(times: Times) -> tuple[int, int]:
    """The least and the most of a number, a pair or a range."""
    if isinstance(times, range):
        if times.step != 1:
            raise InputError(f"a number of times cannot be {times}, which has gaps")
        return times.start, times.stop - 1
    return (times[0], times[1]) if isinstance(times, tuple | list) else (times, times)


def by_name(values: Mapping[Any, Any] | Iterable[Any], names: Sequence[Any], what: str) -> list[Any]:
    """A value for each name, from a dict or a list that must have just those."""
    if not isinstance(values, Mapping):
        listed = list(values)
        if len(listed) != len(names):
            raise InputError(f"{what} has {len(listed)} values where {len(names)} are needed")
        return listed
    for name in values.keys() ^ set(names):
        raise InputError(f"{what} has the unknown key {name!r}" if name in values else f"{what} lacks {name!r}")
    return [values[name] for name in names]


def as_dict(generator: Generator, points: Iterable[Any]) -> dict[Any, Any]:
    return dict(generator) if isinstance(generator, Mapping) else {it: generator(it) for it in points}


def is_named(value: object) -> TypeGuard[Mapping[Any, Any]]:
    """The edges of a networkx graph are a mapping too, but it is their keys that are meant."""
    return isinstance(value, Mapping) and not isinstance(value, Set)


def is_matrix(value: object) -> bool:
    return hasattr(value, "shape") and hasattr(value, "ndim")


def rows_of(matrix: Any) -> tuple[list[list[int]], int]:
    """The columns of the ones in each row, and how many columns there are."""
    matrix = matrix.to_numpy() if hasattr(matrix, "to_numpy") else matrix
    if not is_matrix(matrix):
        matrix = [list(row) for row in matrix]
        for number, row in enumerate(matrix):
            if len(row) != len(matrix[0]) or not all(it in (0, 1) for it in row):
                raise InputError(f"row {number} of the matrix is not {len(matrix[0])} times 0 or 1")
        return [[column for column, it in enumerate(row) if it] for row in matrix], len(matrix[0]) if matrix else 0
    if matrix.ndim != 2:
        raise InputError(f"a matrix has 2 dimensions, not {matrix.ndim}")
    matrix = matrix.tocsr() if hasattr(matrix, "tocsr") else matrix
    for row, column in zip(*(matrix != (matrix != 0)).nonzero(), strict=True):
        raise InputError(f"row {row}, column {column} of the matrix is {matrix[row, column]}, not 0 or 1")
    rows: list[list[int]] = [[] for _ in range(matrix.shape[0])]
    for row, column in zip(*(it.tolist() for it in matrix.nonzero()), strict=True):
        rows[row].append(column)
    return rows, matrix.shape[1]


class ExactCover(Solver[Any, list[Any]]):
    """Choose options so that every item is covered the right number of times.

    options: A list of options, which are then numbered from 0; a dict whose keys name them; or a NumPy or SciPy matrix
        of 0 and 1, whose rows are options and whose columns are the items 0, 1, ... An option is any hashable items,
        or a dict from item to colour, with None for no colour.
    primary: The items to cover exactly once. By default, all in the options that are not secondary. An option with no
        primary item is never chosen.
    secondary: Items to cover at most once, or by any number of options that give them the same colour.
    multiplicities: For a primary item, how often to cover it: a number, a pair (least, most), or a range.
    costs: A whole number for each option, as a list or a dict, for `cheapest`.
    symmetry: Generators of a group that permutes the items, each a dict or a function, for `distinct=True`.

    A solution is a list of the numbers or names of its options.

    >>> ExactCover({"long": "ab", "left": "a", "right": "b"}).count()
    2
    """

    def __init__(
        self,
        options: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        multiplicities: Mapping[Any, Times] | None = None,
        costs: Iterable[int] | Mapping[Any, int] | None = None,
        symmetry: Iterable[Generator] | None = None,
    ) -> None:
        secondary, names = list(secondary), None
        if is_named(options):
            names, options = list(options), options.values()
        elif is_matrix(options):
            options, columns = rows_of(options)
            primary = sorted(set(range(columns)).difference(secondary)) if primary is None else primary
        plain = [tuple(it) if type(it) is list or not isinstance(it, Mapping) else dict(it) for it in options]
        self._names = range(len(plain)) if names is None else names
        listed = None if primary is None else list(primary)
        if symmetry is not None:
            items = {item for option in plain for item in option}.union(secondary, listed or ())
            symmetry = [as_dict(generator, items) for generator in symmetry]
        times = {item: bounds(it) for item, it in multiplicities.items()} if multiplicities else {}
        prices = None if costs is None else by_name(costs, self._names, "costs")
        self._statement = Statement(self._names, plain, listed, secondary, times, prices, symmetry)
        self._cover = self._build()

    @classmethod
    def from_matrix(cls, matrix: Any, *, secondary: Iterable[int] = (), **more: Any) -> "ExactCover":
        """The problem whose options are rows of 0 and 1, even plain lists. The items are the columns, from 0."""
        (rows, columns), secondary = rows_of(matrix), list(secondary)
        return cls(rows, primary=sorted(set(range(columns)).difference(secondary)), secondary=secondary, **more)

    def _build(self) -> _native.Cover:
        return _native.Cover(self._statement)

    def _solution(self, names: list[Any]) -> list[Any]:
        return names

    def solutions(
        self,
        *,
        distinct: bool = False,
        time_limit: float | None = None,
        threads: int | None = 1,
        progress: Watcher | None = None,
    ) -> Iterator[list[Any]]:
        # A call of `_solution` would take as long as finding one.
        return self._cover.solutions(distinct, (time_limit, threads, progress))

    solutions.__doc__ = Solver.solutions.__doc__

    def __repr__(self) -> str:
        return f"<ExactCover of {len(self._names)} options>"
