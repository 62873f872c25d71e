"""The questions that any exact cover answers."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from . import _native
from ._questions import Watcher
from .errors import InputError, _whole

Name = TypeVar("Name")
"""What an option is called."""
Solution = TypeVar("Solution")
Self = TypeVar("Self", bound="Solver[Any, Any]")


class Uniqueness(NamedTuple):
    """The `verdict`, with up to two `solutions` that show it. It is true only if there is exactly one."""

    verdict: Literal["none", "one", "many", "unknown"]
    solutions: list[Any]

    def __bool__(self) -> bool:
        return self.verdict == "one"


class Cheapest(NamedTuple):
    """A solution and its cost."""

    cost: int
    solution: Any


class Clues(NamedTuple):
    """A solution, and options of it that leave no other. `clues` is None if all that may be given leave a rival."""

    solution: Any
    clues: Any


def _verdict(solutions: list[Any], stopped: str | None = None) -> Uniqueness:
    verdicts: tuple[Literal["none", "one", "many"], ...] = ("none", "one", "many")
    return _whole(Uniqueness("unknown" if stopped else verdicts[len(solutions)], solutions), stopped)


def _seed(seed: int | None) -> int:
    """Without one, it follows `random.seed`."""
    return random.getrandbits(64) if seed is None else seed % 2**64


class Solver(Generic[Name, Solution]):
    """An exact cover, with its questions.

    Each takes `time_limit` in seconds, `threads`, and `progress`, which is called with a `Progress`. One that is cut
    short raises `Incomplete`. With `distinct`, solutions that the symmetry relates count as one.
    """

    _names: Sequence[Name]
    _given: tuple[list[int], list[int]] = ([], [])

    def _build(self) -> _native.Cover:
        raise NotImplementedError

    def _solution(self, names: list[Name]) -> Solution:
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_cover", "_tiling", "_numbers")}

    @cached_property
    def _cover(self) -> _native.Cover:
        return self._build().at(*self._given) if any(self._given) else self._build()

    def __copy__(self: Self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    @cached_property
    def _numbers(self) -> dict[Name, int]:
        return {name: number for number, name in enumerate(self._names)}

    def _number(self, names: Iterable[Name]) -> list[int]:
        try:
            return [self._numbers[name] for name in names]
        except KeyError as missing:
            raise InputError(f"there is no option {missing}") from None

    def at(self: Self, using: Iterable[Any] = (), without: Iterable[Any] = ()) -> Self:
        """The problem whose solutions hold all the options `using` and none of those `without`. It has no symmetry.

        This copies the problem: `position` is for many questions in a row.
        """
        part, given = copy(self), (self._number(using), self._number(without))
        part._given = (self._given[0] + given[0], self._given[1] + given[1])
        part._cover = self._cover.at(*given)
        return part

    def position(
        self, *, time_limit: float | None = None, progress: Watcher | None = None
    ) -> "Position[Name, Solution]":
        """The problem, set up once for one position after another. The time limit is that of each question."""
        return Position(self._cover.position((time_limit, 1, progress)), self._number, self._solution)

    def is_solution(self, options: Iterable[Name]) -> bool:
        """Whether these options are a solution."""
        return self._cover.is_solution(self._number(options))

    def count(
        self,
        *,
        distinct: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> int:
        """The number of solutions, however large."""
        return _whole(*self._cover.count(distinct, (time_limit, threads, progress)))

    def solutions(
        self,
        *,
        distinct: bool = False,
        time_limit: float | None = None,
        threads: int | None = 1,
        progress: Watcher | None = None,
    ) -> Iterator[Solution]:
        """The solutions, each found when it is asked for. Their order does not depend on the threads.

        The time limit counts from now. More threads than one search ahead, which pays where solutions are rare.
        """
        return map(self._solution, self._cover.solutions(distinct, (time_limit, threads, progress)))

    def first(
        self, *, time_limit: float | None = None, threads: int | None = None, progress: Watcher | None = None
    ) -> Solution | None:
        """A solution, or None if there is none."""
        return next(self.solutions(time_limit=time_limit, threads=threads, progress=progress), None)

    def unique(
        self,
        *,
        distinct: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> Uniqueness:
        """Whether there are no solutions, one or many."""
        found, stopped = self._cover.uniqueness(distinct, (time_limit, threads, progress))
        return _verdict([self._solution(it) for it in found], stopped)

    def per_option(
        self, *, time_limit: float | None = None, threads: int | None = None, progress: Watcher | None = None
    ) -> dict[Name, int]:
        """How many solutions use each option: none for a dead one, and all for a forced one."""
        counts, stopped = self._cover.per_option((time_limit, threads, progress))
        return _whole(dict(zip(self._names, counts, strict=False)), stopped)

    def sample(
        self,
        n: int = 1,
        *,
        seed: int | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> list[Solution]:
        """`n` independent solutions, each exactly as likely as any other. It takes as long as a count."""
        drawn, stopped = self._cover.sample(n, _seed(seed), (time_limit, threads, progress))
        return _whole([self._solution(it) for it in drawn], stopped)

    def cheapest(
        self,
        n: int = 1,
        *,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> list[Cheapest]:
        """The `n` cheapest solutions with their costs, cheapest first. It is proved that no other costs less."""
        found, stopped = self._cover.cheapest(n, (time_limit, threads, progress))
        return _whole([Cheapest(cost, self._solution(it)) for cost, it in found], stopped)

    def clues(
        self,
        solution: Iterable[Name] | None = None,
        *,
        among: Iterable[Name] | None = None,
        groups: Iterable[Iterable[Name]] | None = None,
        seed: int | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> Clues | None:
        """Options of `solution`, or of a random one, that leave it the only one, with none to spare.

        Only options `among` those given are clues, and those of one of the `groups` are given together or not at all.
        The result is None if there is no solution.
        """
        allowed = set(self._number(self._names if among is None else among))
        numbers = [[it] for it in range(len(self._names))] if groups is None else map(self._number, groups)
        parts = [[it for it in group if it in allowed] for group in numbers]
        goal = None if solution is None else self._number(solution)
        (found, clues), stopped = self._cover.clues(goal, parts, _seed(seed), (time_limit, threads, progress))
        if found is None:
            return _whole(None, stopped)
        return _whole(Clues(self._solution(found), None if clues is None else self._solution(clues)), stopped)


class Position(Generic[Name, Solution]):
    """Questions about the solutions that hold all the options `using` and none of those `without`.

    The set-up is kept from one to the next, and a change near the end of `using` costs least.
    """

    def __init__(
        self,
        native: _native.Position,
        number: Callable[[Iterable[Name]], list[int]],
        solution: Callable[[list[Name]], Solution],
    ) -> None:
        self._native, self._number, self._solution = native, number, solution

    def count(self, using: Iterable[Name] = (), without: Iterable[Name] = (), *, most: int = 2**64 - 1) -> int:
        """The number of solutions, or `most` if there are more. Each is visited."""
        return self._native.count((self._number(using), self._number(without)), most)

    def unique(self, using: Iterable[Name] = (), without: Iterable[Name] = ()) -> Uniqueness:
        """Whether there are no solutions, one or many."""
        found = self._native.uniqueness((self._number(using), self._number(without)))
        return _verdict([self._solution(it) for it in found])

    def first(self, using: Iterable[Name] = (), without: Iterable[Name] = ()) -> Solution | None:
        """A solution, or None if there is none."""
        found = self._native.find((self._number(using), self._number(without)), None)
        return None if found is None else self._solution(found)

    def any(
        self, using: Iterable[Name] = (), without: Iterable[Name] = (), *, seed: int | None = None
    ) -> Solution | None:
        """A random solution. This is as quick as finding one, but not uniform: `sample` is."""
        found = self._native.find((self._number(using), self._number(without)), _seed(seed))
        return None if found is None else self._solution(found)
