"""`ExactCover`, against brute force and on bad input."""

import itertools
import pickle
import random
from collections import Counter
from typing import Any

import numpy
import pytest
import scipy.sparse

import puzzle_toolkit as pt

PAIRS = {"long": "ab", "left": "a", "right": "b"}


def queens(n: int) -> pt.ExactCover:
    def mirror(item: tuple[str, int]) -> tuple[str, int]:
        kind, line = item
        return {"r": item, "c": ("c", n - 1 - line), "+": ("-", line - n + 1), "-": ("+", line + n - 1)}[kind]

    def transpose(item: tuple[str, int]) -> tuple[str, int]:
        kind, line = item
        return {"r": ("c", line), "c": ("r", line), "+": item, "-": ("-", -line)}[kind]

    options = {(r, c): [("r", r), ("c", c), ("+", r + c), ("-", r - c)] for r in range(n) for c in range(n)}
    diagonals = {item for option in options.values() for item in option[2:]}
    return pt.ExactCover(options, secondary=diagonals, symmetry=[mirror, transpose])


def brute_force(options: list[dict[str, Any]], times: dict[str, tuple[int, int]]) -> list[list[int]]:
    def is_solution(chosen: tuple[int, ...]) -> bool:
        uses = {item: [options[it][item] for it in chosen if item in options[it]] for item in "abcxy"}
        agree = (len(uses[it]) < 2 or (None not in uses[it] and len(set(uses[it])) == 1) for it in "xy")
        return all(agree) and all(least <= len(uses[it]) <= most for it, (least, most) in times.items())

    subsets = (it for size in range(len(options) + 1) for it in itertools.combinations(range(len(options)), size))
    return sorted(list(it) for it in subsets if is_solution(it))


@pytest.mark.parametrize("seed", range(60))
def test_every_question_agrees_with_brute_force(seed: int) -> None:
    rng = random.Random(seed)
    options = [
        dict.fromkeys(rng.sample("abc", rng.randint(1, 2)))
        | {item: rng.choice([None, "red", 0]) for item in rng.sample("xy", rng.randint(0, 2))}
        for _ in range(9)
    ]
    times = {item: rng.choice([(1, 1), (1, 1), (0, 2), (2, 2)]) for item in "abc"}
    costs = [rng.randint(-5, 9) for _ in options]
    cover = pt.ExactCover(options, primary="abc", secondary="xy", multiplicities=times, costs=costs)
    expected = brute_force(options, times)

    assert (cover.count(), sorted(cover.solutions())) == (len(expected), expected)
    assert Counter(cover.per_option()) == Counter(itertools.chain(*expected))
    assert cover.unique().verdict == ["none", "one", "many"][min(len(expected), 2)]
    assert [it.cost for it in cover.cheapest(3)] == sorted(sum(costs[o] for o in it) for it in expected)[:3]
    assert [it in expected for it in cover.sample(5, seed=seed)] == [True] * 5 * bool(expected)
    position = cover.position()
    for using, without in itertools.permutations(range(4), 2):
        left = [it for it in expected if using in it and without not in it]
        assert position.count([using], [without]) == cover.at([using], [without]).count() == len(left)
        assert position.first([using], [without]) in (left or [None])
    if found := cover.clues(seed=seed):
        assert [it for it in expected if set(found.clues) <= set(it)] == [found.solution]


def test_symmetry_leaves_one_solution_of_each_class() -> None:
    cover = queens(8)
    assert (cover.count(), cover.count(distinct=True), len(list(cover.solutions(distinct=True)))) == (92, 12, 12)
    assert queens(6).unique(distinct=True) and not queens(6).unique()


def test_counts_have_any_size() -> None:
    assert pt.ExactCover([item] for item in range(15_000) for _ in "ab").count() == 2**15_000


def test_solutions_are_lazy_and_in_one_order_on_any_threads() -> None:
    endless = pt.ExactCover([item] for item in range(100) for _ in "ab")
    alone, together = (list(itertools.islice(endless.solutions(threads=it), 12_000)) for it in (1, 2))
    assert alone == together and len(set(map(tuple, alone))) == 12_000


@pytest.mark.parametrize("form", [numpy.array, scipy.sparse.csr_array, scipy.sparse.coo_matrix, list])
def test_matrices(form: Any) -> None:
    read = pt.ExactCover.from_matrix if form is list else pt.ExactCover
    assert list(read(form([[1, 0, 1], [0, 1, 0], [1, 1, 0]])).solutions()) == [[0, 1]]
    assert read(form([[1, 0]])).count() == 0
    assert read(form([[1, 0]]), secondary=[1]).count() == 1
    with pytest.raises(pt.InputError, match="row 1"):
        read(form([[1, 0], [0, 2]]))


def test_problems_and_results_are_pickled() -> None:
    cover = pickle.loads(pickle.dumps(queens(8)))
    assert cover.count(distinct=True) == 12
    assert pickle.loads(pickle.dumps(cover.at([(0, 0)]))).count() == 4
    assert pickle.loads(pickle.dumps(cover.unique())) == cover.unique()


@pytest.mark.parametrize(
    ("options", "more", "message"),
    [
        ([[1, 0, 1]], {}, "option 0 holds item 1 twice.*from_matrix"),
        ([["a", "x:red"]], {"secondary": "x"}, "looks like a colour"),
        ([{"a": "red"}], {}, "colours the primary item 'a'"),
        (PAIRS, {"primary": "a"}, "option 'long' holds the undeclared item 'b'"),
        (PAIRS, {"primary": "ab", "secondary": "b"}, "declared twice"),
        (PAIRS, {"multiplicities": {"c": 2}}, "'c', which is not an item"),
        (PAIRS, {"multiplicities": {"a": (2, 1)}}, "cannot be covered"),
        (PAIRS, {"costs": {"long": 1}}, "costs lacks"),
        (PAIRS, {"costs": [2**62] * 3}, "limit"),
        ([["a"]], {"secondary": "b", "symmetry": [{"a": "b", "b": "a"}]}, "not a symmetry"),
    ],
)
def test_a_refusal_names_its_place(options: Any, more: dict[str, Any], message: str) -> None:
    with pytest.raises(pt.InputError, match=message):
        pt.ExactCover(options, **more)


def test_bad_questions_are_refused() -> None:
    cover = pt.ExactCover(PAIRS)
    for question in [
        lambda: cover.at(["middle"]),
        lambda: cover.count(distinct=True),
        lambda: cover.count(threads=0),
        lambda: cover.count(time_limit=float("nan")),
        lambda: cover.cheapest(),
        lambda: cover.sample(10**12),
        lambda: cover.clues(["left"]),
    ]:
        with pytest.raises(pt.InputError):
            question()
