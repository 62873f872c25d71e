"""`Model`, against brute force."""

import itertools
import pickle

import pytest

import puzzle_toolkit as pt


@pytest.mark.parametrize("total", range(3, 14))
def test_every_rule_agrees_with_brute_force(total: int) -> None:
    parity = {(state, value): (state + value) % 2 for state in (0, 1) for value in range(1, 6)}
    model = pt.Model(dict.fromkeys("abcd", range(1, 6))).all_different("abc").sum("abd", total, [1, 2, -1])
    model.relation("cd", lambda c, d: c != d + 1).automaton("bcd", 0, parity, [1])
    expected = [
        dict(a=a, b=b, c=c, d=d)
        for a, b, c, d in itertools.product(range(1, 6), repeat=4)
        if len({a, b, c}) == 3 and a + 2 * b - d == total and c != d + 1 and (b + c + d) % 2
    ]
    model = pickle.loads(pickle.dumps(model))
    assert sorted(model.solutions(), key=lambda it: list(it.values())) == expected
    assert model.at({"a": 1}).count() == model.per_option()["a", 1] == sum(it["a"] == 1 for it in expected)
    for solution in expected[:1]:
        assert model.is_solution(solution) and not model.is_solution({"a": solution["a"]})
        assert list(model.at(model.clues(solution).clues).solutions()) == [solution]


def test_a_rule_added_later_counts() -> None:
    model = pt.Model({"a": [1, 2], "b": [1, 2]})
    assert (model.count(), model.all_different("ab").count()) == (4, 2)
    with pytest.raises(pt.InputError, match="no variable 'c'"):
        model.sum("abc", 3)
