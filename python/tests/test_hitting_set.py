"""`HittingSet` and graphs."""

import itertools
import pickle
import random
from pathlib import Path

import networkx
import pytest

import puzzle_toolkit as pt


@pytest.mark.parametrize("seed", range(30))
def test_every_question_agrees_with_brute_force(seed: int) -> None:
    rng = random.Random(seed)
    costs = {element: rng.randint(1, 3) for element in [(0, 1), "a", 7, None, 2.5, "1", 1]}
    sets = [set(rng.sample(list(costs), rng.randint(2, 4))) for _ in range(8)]
    subsets = (frozenset(it) for size in range(8) for it in itertools.combinations(costs, size))
    hitting = {it: sum(map(costs.__getitem__, it)) for it in subsets if all(it & members for members in sets)}
    least = {it for it, cost in hitting.items() if cost == min(hitting.values())}

    problem = pickle.loads(pickle.dumps(pt.HittingSet(sets, costs=costs)))
    best = problem.solve()
    assert frozenset(best.elements) in least and best.optimal and best.cost == best.lower_bound
    assert problem.count() == len(least) and set(map(frozenset, problem.solutions())) == least
    assert problem.is_solution(best.elements) and not problem.is_solution(best.elements[1:])
    position = problem.solve(using=["a"], without=[7])
    assert position.cost == min(cost for it, cost in hitting.items() if "a" in it and 7 not in it)


def test_graphs() -> None:
    petersen = networkx.petersen_graph()
    assert (pt.dominating_sets(petersen).solve().size, pt.dominating_sets(petersen).count()) == (3, 10)
    assert (pt.vertex_covers(petersen).solve().size, pt.vertex_covers(petersen).count()) == (6, 5)
    assert pt.dominating_sets(networkx.empty_graph(3)).solve().size == 3
    assert pt.vertex_covers(networkx.empty_graph(3)).solve().elements == []
    assert pt.dominating_sets(networkx.DiGraph([(0, 1), (2, 1)])).solve().elements == [0, 2]
    assert pt.ExactCover(petersen.edges).count() == 6
    star = networkx.star_graph(3)
    networkx.set_node_attributes(star, {0: 9, 1: 1, 2: 1, 3: 1}, "fee")
    assert pt.vertex_covers(star, weight="fee").solve().elements == [1, 2, 3]


def test_symmetry_leaves_one_solution_of_each_class() -> None:
    ring = pt.dominating_sets(networkx.cycle_graph(6))
    assert (len(ring.solutions()), len(ring.solutions(symmetry=[lambda node: (node + 1) % 6]))) == (3, 1)


def test_an_empty_set_leaves_no_solution() -> None:
    problem = pt.HittingSet([[1], []])
    assert not problem.solve() and (problem.solve().elements, problem.count(), problem.solutions()) == (None, 0, [])


def test_a_proof_goes_with_the_export(tmp_path: Path) -> None:
    problem = pt.vertex_covers(networkx.cycle_graph(5))
    problem.solve(proof=tmp_path / "proof.pbp")
    assert "conclusion BOUNDS 3 : " in (tmp_path / "proof.pbp").read_text()
    assert "#variable= 5 #constraint= 5" in problem.export("opb")
