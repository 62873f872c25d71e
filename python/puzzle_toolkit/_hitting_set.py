"""Hitting sets, from sets and graphs."""

import dataclasses
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ._exact_cover import Generator, as_dict, by_name, is_matrix, is_named, rows_of
from ._questions import Path, Settings, Watcher, reply
from .errors import InputError, _whole
from .reports import Report


class HittingSet:
    """Choose the fewest, or cheapest, elements so that every set holds one of them.

    sets: Sets of any hashable elements, as a list or the values of a dict; or a matrix of 0 and 1 with a row for each.
    costs: A whole number for each element, as a dict; or as a list, for the elements 0, 1, ...

    Each question takes `using` and `without`, which force and forbid elements, and `time_limit` in seconds, `threads`
    and `progress`. One that is cut short raises `Incomplete`, whose `partial` has the best solution and the bound.

    >>> HittingSet([{1, 2}, {2, 3}]).solve().elements
    [2]
    """

    def __init__(
        self,
        sets: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
        *,
        costs: Mapping[Any, int] | Iterable[int] | None = None,
    ) -> None:
        sets = sets.values() if is_named(sets) else rows_of(sets)[0] if is_matrix(sets) else sets
        prices = costs if costs is None or isinstance(costs, Mapping) else dict(enumerate(costs))
        self._numbers: dict[Any, int] = {element: number for number, element in enumerate(prices or (), 1)}
        numbered = [[self._numbers.setdefault(it, len(self._numbers) + 1) for it in members] for members in sets]
        self._elements = list(self._numbers)
        self._problem = {"elements": len(self._elements), "sets": numbered}
        if prices is not None:
            self._problem["costs"] = by_name(prices, self._elements, "costs")

    def _number(self, elements: Iterable[Hashable]) -> list[int]:
        try:
            return [self._numbers[element] for element in elements]
        except KeyError as missing:
            raise InputError(f"there is no element {missing}") from None

    def _named(self, numbers: list[int] | None) -> list[Any] | None:
        return None if numbers is None else [self._elements[number - 1] for number in numbers]

    def _ask(
        self, question: str, using: Iterable[Hashable], without: Iterable[Hashable], settings: Settings, **more: Any
    ) -> tuple[Report, str | None]:
        request = {"problem": self._problem, "with": self._number(using), "without": self._number(without)}
        report, stopped = reply("hitting_set", question, request | more, settings)
        for field in {"elements", "order"} & report.fields.keys():
            report.fields[field] = self._named(report[field])
        if "solutions" in report:
            report.fields["solutions"] = [self._named(it) for it in report.solutions]
        # The text calls the elements by their numbers.
        return dataclasses.replace(report, _text=""), stopped

    def solve(
        self,
        *,
        using: Iterable[Hashable] = (),
        without: Iterable[Hashable] = (),
        proof: Path | None = None,
        seed: int = 0,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> Report:
        """A least solution: its `elements`, `size` and any `cost`, with `lower_bound` and `optimal`.

        If a set is empty there is none: the report is false, and `elements` is None. `proof` is a file to write, by
        which VeriPB can check the bound against `export("opb")`.
        """
        path = None if proof is None else str(proof)
        return _whole(*self._ask("solve", using, without, (time_limit, threads, progress), proof=path, seed=seed))

    def count(
        self,
        *,
        using: Iterable[Hashable] = (),
        without: Iterable[Hashable] = (),
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> int:
        """The number of least solutions."""
        report, stopped = self._ask("count", using, without, (time_limit, threads, progress))
        return _whole(int(report.count), stopped)

    def solutions(
        self,
        limit: int | None = None,
        *,
        using: Iterable[Hashable] = (),
        without: Iterable[Hashable] = (),
        symmetry: Iterable[Generator] | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Watcher | None = None,
    ) -> list[list[Any]]:
        """The least solutions, up to `limit` of them.

        With `symmetry`, which is generators of a group as dicts or functions, there is one of each class.
        """
        cycles = None if symmetry is None else "\n".join(map(self._cycles, symmetry))
        settings = time_limit, threads, progress
        report, stopped = self._ask("solve", using, without, settings, all=True, limit=limit, symmetry=cycles)
        return _whole(list(report.fields.get("solutions", [])), stopped)

    def _cycles(self, generator: Generator) -> str:
        moves = as_dict(generator, self._elements)
        images, text = dict(zip(self._number(moves), self._number(moves.values()), strict=True)), ""
        if set(images) != set(images.values()):
            raise InputError(f"the symmetry {moves} is not a permutation")
        while images:
            cycle = [next(iter(images))]
            while (image := images.pop(cycle[-1])) != cycle[0]:
                cycle.append(image)
            text += f"({' '.join(map(str, cycle))})"
        return text

    def is_solution(self, elements: Iterable[Hashable]) -> bool:
        """Whether these elements hit every set."""
        request = {"problem": self._problem, "elements": self._number(elements)}
        return bool(reply("hitting_set", "check", request, (None, None, None))[0])

    def export(self, format: str = "hgr") -> str:
        """The problem for another solver, in a format of `hitting-set export`. Element n is `elements[n - 1]`."""
        return str(reply("hitting_set", "export", {"problem": self._problem, "format": format}, (None, None, None))[0])

    @property
    def elements(self) -> list[Any]:
        """All the elements."""
        return list(self._elements)

    def __repr__(self) -> str:
        return f"<HittingSet of {len(self._elements)} elements>"


def _weights(graph: Any, weight: str | None) -> dict[Any, int] | None:
    return None if weight is None else {node: data[weight] for node, data in graph.nodes(data=True) if weight in data}


def dominating_sets(graph: Any, *, weight: str | None = None) -> HittingSet:
    """The sets of nodes that hold or neighbour every node of a networkx graph, to `solve`, `count` or list the least.

    `weight` is the attribute that holds each node's cost. In a directed graph a node dominates its successors.
    """
    sources = graph.pred if graph.is_directed() else graph.adj
    return HittingSet(([node, *sources[node]] for node in graph), costs=_weights(graph, weight))


def vertex_covers(graph: Any, *, weight: str | None = None) -> HittingSet:
    """The sets of nodes that touch every edge of a networkx graph, to `solve`, `count` or list the least.

    `weight` is the attribute that holds each node's cost.
    """
    return HittingSet(graph.edges(), costs=_weights(graph, weight))
