"""Variables with small domains, and rules over them."""

import itertools
import json
import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from . import _native
from ._solver import Solver
from .errors import InputError


class Model(Solver[tuple[Any, int], dict[Any, int]]):
    """Give each variable one of its values, so that the rules hold. It answers the questions of `ExactCover`.

    domains: For each variable, which is anything hashable, the whole numbers that it may be.

    An option is a pair (variable, value), and a solution or a position is a dict. Each rule returns the model.

    >>> Model(dict.fromkeys("ab", range(1, 10))).sum("ab", 3).relation("ab", lambda a, b: a < b).first()
    {'a': 1, 'b': 2}
    """

    def __init__(self, domains: Mapping[Any, Iterable[int]]) -> None:
        self._domains = {variable: list(values) for variable, values in domains.items()}
        self._places = {variable: place for place, variable in enumerate(domains)}
        self._names = [(variable, value) for variable, values in self._domains.items() for value in values]
        self._rules: tuple[str, ...] = ()

    def _rule(self, rule: str, variables: list[Any], **fields: Any) -> "Model":
        fields |= {"rule": rule, "variables": [self._places[self._known(it)] for it in variables]}
        self._rules += (json.dumps(fields, default=operator.index),)
        vars(self).pop("_cover", None)
        return self

    def _known(self, variable: Hashable) -> Hashable:
        if variable not in self._places:
            raise InputError(f"there is no variable {variable!r}")
        return variable

    def all_different(self, variables: Iterable[Hashable]) -> "Model":
        """No two of these have the same value."""
        return self._rule("all_different", list(variables))

    def sum(self, variables: Iterable[Hashable], total: int, weights: Iterable[int] = ()) -> "Model":
        """These add up to `total`, each times its weight if there are weights."""
        return self._rule("sum", list(variables), total=total, weights=list(weights))

    def table(self, variables: Iterable[Hashable], rows: Iterable[Iterable[int]]) -> "Model":
        """The values of these are one of the rows."""
        return self._rule("table", list(variables), rows=[list(row) for row in rows])

    def relation(self, variables: Iterable[Hashable], holds: Callable[..., object]) -> "Model":
        """`holds` is true of the values of these. It is tried on every combination, so they must be few."""
        variables = list(variables)
        rows = itertools.product(*(self._domains[self._known(it)] for it in variables))
        return self.table(variables, (row for row in rows if holds(*row)))

    def automaton(
        self,
        variables: Iterable[Hashable],
        start: Hashable,
        transitions: Mapping[tuple[Any, int], Any],
        accepting: Iterable[Hashable],
    ) -> "Model":
        """The values of these, read in order, lead from the state `start` to an accepting one.

        `transitions` gives the state that follows each pair (state, value) that is allowed.
        """
        numbers = {start: 0}

        def number(state: Hashable) -> int:
            return numbers.setdefault(state, len(numbers))

        steps = [(number(state), value, number(following)) for (state, value), following in transitions.items()]
        return self._rule(
            "automaton", list(variables), start=0, transitions=steps, accepting=list(map(number, accepting))
        )

    def _build(self) -> _native.Cover:
        variables = [{"name": repr(variable), "values": values} for variable, values in self._domains.items()]
        model = f'{{"variables": {json.dumps(variables, default=operator.index)}, "rules": [{",".join(self._rules)}]}}'
        return _native.Cover.of_model(model, self._names)

    def _number(self, names: Iterable[tuple[Any, int]]) -> list[int]:
        return super()._number(names.items() if isinstance(names, Mapping) else names)

    def _solution(self, names: list[tuple[Any, int]]) -> dict[Any, int]:
        return dict(names)

    def __repr__(self) -> str:
        return f"<Model of {len(self._domains)} variables and {len(self._rules)} rules>"
