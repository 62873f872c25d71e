//! The checker refuses each kind of fault, and each cheap reason is given where it applies.

use polycube::{Packing, Placement, Puzzle, Solver, check};
use puzzle_core::grid::{Cell, Grid};

use crate::puzzle;

fn verdict(puzzle: &Puzzle, placed: &[(usize, usize, [i32; 3])]) -> String {
    let place = |&(piece, turn, offset): &(usize, usize, [i32; 3])| {
        Placement::new(
            puzzle,
            piece,
            Grid::Cubes.transform(turn).unwrap(),
            offset.into(),
        )
    };
    let result = check::packing(puzzle, &Packing::new(placed.iter().map(place).collect()));
    result.map_or_else(
        |error| error.message().replace("not a solution: ", ""),
        |()| "good".to_owned(),
    )
}

#[test]
fn the_checker_names_the_broken_rule() {
    let strip = puzzle(
        "colour r\ncolour g\nholes 1\ntarget\ng#r++\npiece A copies 1-2 one-sided\n#r\npiece B copies 0-1\n#",
    );
    let (a, b) = ((0, 0, [1, 0, 0]), (1, 0, [0, 0, 0]));
    assert_eq!(verdict(&strip, &[a, b, (0, 0, [3, 0, 0])]), "good");
    assert_eq!(verdict(&strip, &[a, b]), "2 cells are empty, but 1 may be");
    assert_eq!(verdict(&strip, &[a]), "(0, 0, 0) is empty");
    assert_eq!(verdict(&strip, &[b]), "piece A is used 0 times");
    assert_eq!(
        verdict(&strip, &[a, b, (1, 0, [3, 0, 0])]),
        "piece B is used 2 times"
    );
    assert_eq!(
        verdict(&strip, &[a, (1, 0, [1, 0, 0])]),
        "two pieces cover (1, 0, 0)"
    );
    assert_eq!(
        verdict(&strip, &[(0, 0, [4, 0, 0])]),
        "piece A leaves the target at (5, 0, 0)"
    );
    assert_eq!(
        verdict(&strip, &[(0, 10, [1, 0, 0])]),
        "piece A has the wrong colour at (0, 0, 0)"
    );
    assert_eq!(
        verdict(&strip, &[(0, 2, [1, 0, 0])]),
        "piece A is one-sided, but does not lie face up"
    );
    assert_eq!(
        verdict(&strip, &[(1, 24, [0, 0, 0])]),
        "piece B is mirrored"
    );

    let mut forged = Placement::new(&strip, 1, Grid::Cubes.identity(), Cell::ORIGIN);
    forged.cells.push(Cell::new(1, 0, 0));
    let error = check::packing(&strip, &Packing::new(vec![forged])).unwrap_err();
    assert!(error.message().ends_with("are not its shape"));
}

#[test]
fn cheap_reasons() {
    let puzzles = [
        "target 3x3\npiece 2x1 copies 5",
        "target 3x3\npiece 2x1 copies 0-3",
        "target 3x3\npiece 2x1 copies any",
        "target 3x3\npiece rod 4x1\npiece 1x1 copies 5",
        "target\n##.\n###\npiece 2x2 copies 0-1\npiece 5x1 copies 0-1",
        "target\n###.###\npiece 2x1 copies 3",
        "target\n.###\n####\n####\n###.\npiece 2x1 copies 7",
        "target 10x10\npiece T copies 25\n###\n.#.",
        "target 10x6\npiece L copies 15\n###\n#..",
        "target 5x5x5\npiece 1x2x2 copies 30\npiece 1x1x3\npiece 1x1x1 copies 2",
    ];
    let reason = |text: &str| {
        Solver::new(&puzzle(text))
            .unwrap()
            .obstacle()
            .expect(text)
            .to_string()
    };
    insta::assert_snapshot!(puzzles.map(reason).join("\n"));
}
