"""The programs' questions as functions."""

import inspect
import pickle
from pathlib import Path
from typing import Any

import pytest

import puzzle_toolkit as pt
from puzzle_toolkit._questions import questions_of, reply

PROGRAMS = ["cryptarithm", "exact_cover", "hitting_set", "latin_box", "matchstick", "polycube", "sudoku"]
SUDOKU = "003020600900305001001806400008102900700000008006708200002609500800203009005010300"


def test_each_puzzle_answers() -> None:
    assert pt.cryptarithm.count(["AB + BA = CC", "A < B"], base=5).count == 2
    assert pt.exact_cover.count("a b\na\nb\na b", with_=[3]).count == 1
    assert pt.hitting_set.solve("ann bob\nbob cy", input_format="list").elements == ["bob"]
    assert pt.latin_box.count().reduced == 204
    assert pt.matchstick.solve(size=4).size == 9
    assert pt.polycube.count("diabolical").distinct == 13
    assert str(pt.sudoku.solve(SUDOKU)).startswith("483921657")
    assert not pt.cryptarithm.solve("A + A = BBB")


@pytest.mark.parametrize(
    "ask",
    [
        lambda: pt.latin_box.solve(),
        lambda: pt.matchstick.solve(size=3),
        lambda: pt.polycube.solve("soma"),
        lambda: pt.sudoku.solve(SUDOKU),
    ],
)
def test_a_report_has_a_picture_and_is_pickled(ask: Any) -> None:
    report = ask()
    copy = pickle.loads(pickle.dumps(report))
    assert copy == report and "<svg" in copy.pictures[0] and "<img" in copy._repr_html_()


def test_files_are_read_and_written(tmp_path: Path) -> None:
    pt.polycube.export("soma", format="dlx", output=tmp_path / "soma.dlx")
    assert pt.exact_cover.count(tmp_path / "soma.dlx").count == 11_520
    assert pt.exact_cover.count(bytes(pt.polycube.export("soma", format="dlx"))).count == 11_520
    with pytest.raises(pt.InputError, match="pathlib.Path"):
        pt.exact_cover.count(str(tmp_path / "soma.dlx"))
    with pytest.raises(OSError, match="missing"):
        pt.exact_cover.count(tmp_path / "missing")


def test_an_input_is_never_the_output(tmp_path: Path) -> None:
    path = tmp_path / "sets.txt"
    path.write_text("a b\nb c\nc d e\n")
    with pytest.raises(pt.InputError):
        pt.hitting_set.solve(path, output=path)
    assert path.read_text() == "a b\nb c\nc d e\n"


def test_shards_merge() -> None:
    text = (Path(__file__).parents[2] / "core/puzzles/queens-8.dlx").read_text()
    assert pt.exact_cover.merge([pt.exact_cover.count(text, shard=f"{it}/2") for it in (1, 2)]).count == 92


def test_an_error_has_its_place() -> None:
    with pytest.raises(ValueError, match="2:3") as raised:
        pt.exact_cover.count("a b\na c")
    fault = pickle.loads(pickle.dumps(raised.value))
    assert (fault.line, fault.column) == (2, 3)
    with pytest.raises(pt.InputError, match="cannot be used with"):
        pt.exact_cover.count("a\na", no_memo=True, memory=1)
    with pytest.raises(TypeError, match="bases"):
        pt.cryptarithm.count("A = B", bases=5)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("program", PROGRAMS)
def test_every_flag_reaches_its_question(program: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """clap and serde each read the requests, and must agree on names, choices and what may be left out."""
    monkeypatch.chdir(tmp_path)
    examples = {"bool": [True], "int": [0, 1], "float": [0.0], "input": ["?"], "path": ["file"], "text": []}
    disagreements = []
    for question, fields in questions_of(program):
        assert question["about"] in inspect.getdoc(getattr(getattr(pt, program), question["name"].replace("-", "_")))
        values = {it.name: list(map(it.encode, examples[it.kind] or it.choices or it.defaults)) for it in fields}
        required = {it.name: (values[it.name] or [it.encode("1")])[-1] for it in fields if it.is_required}
        for given in [{}] + [{name: value} for name, some in values.items() for value in some or [None]]:
            try:
                # The request is read; then a job stops at once, and any other question refuses the shard.
                reply(program, question["name"], required | {"shard": "1/2"} | given, (0, 1, None))
            except pt.PuzzleError as fault:
                assert not isinstance(fault, pt.InternalError), (question["name"], given)
                is_misread = any(it in str(fault) for it in ("missing field", "no setting", "unknown variant"))
                if is_misread or ("invalid type" in str(fault) and None not in given.values()):
                    disagreements.append((question["name"], given, str(fault)[:70]))
    assert disagreements == []
