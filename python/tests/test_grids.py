"""Shapes and tilings."""

import pickle

import pytest

import puzzle_toolkit as pt


def test_polyforms_have_the_published_numbers() -> None:
    assert [len(pt.polyforms(5, freedom=it)) for it in ("fixed", "one-sided", "free")] == [63, 18, 12]
    assert [len(pt.polyforms(4, grid)) for grid in ("hexagons", "triangles", "cubes")] == [7, 3, 8]


def test_placements_are_cells_of_the_region() -> None:
    assert sorted(pt.Shape("##\n#.").placements("##")) == [((0, 0), (0, 1)), ((0, 0), (1, 0))]
    assert pt.Shape([(5, 5), (5, 6)]).canonical() == pt.Shape("##").canonical()


def test_a_tiling_answers_the_questions_of_an_exact_cover() -> None:
    tiling = pickle.loads(pickle.dumps(pt.Tiling(pt.Shape.box(4, 4), {"domino": "##"}, copies=None)))
    assert (tiling.count(), tiling.count(distinct=True), len(list(tiling.solutions(distinct=True)))) == (36, 9, 9)
    assert tiling.at([("domino", ((0, 0), (1, 0)))]).count() == 18
    layout = pickle.loads(pickle.dumps(tiling.sample(seed=1)[0]))
    assert sorted(cell for _, cells in layout for cell in cells) == sorted(tiling.region)
    assert layout._repr_svg_().startswith("<svg") and len(set(str(layout))) == 9


def test_flat_pieces_fill_a_box_and_costs_choose_among_them() -> None:
    assert pt.Tiling(pt.Shape.box(2, 2, 2), [pt.Shape("##")], copies=4).count() == 9
    assert pt.Tiling(pt.Shape.box(3, 3), ["##", "#"], copies=None, costs=[1, 1]).cheapest()[0].cost == 5


def test_bad_shapes_are_refused() -> None:
    for shape in [
        lambda: pt.Shape([(0, 1)], "hexagons"),
        lambda: pt.Shape([(0, 2**31 - 1)]),
        lambda: pt.Shape([(0,)]),
        lambda: pt.Shape("#?"),
        lambda: pt.Shape("#", "circles"),
        lambda: pt.Shape.box(10**6, 10**6),
        lambda: pt.Tiling("##", [pt.Shape("#", "hexagons")]),
        lambda: pt.Tiling("##", [pt.Shape([])]),
        lambda: pt.Tiling("##", ["#"], copies=(2, 1)),
    ]:
        with pytest.raises(pt.InputError):
            shape()
