//! Files as people type them give the clean file's puzzle, or an error with its place.

use polycube::{Piece, Puzzle, Shape, Solver, builtin, text};
use proptest::prelude::*;
use puzzle_core::grid::Cell;
use puzzle_core::input::Source;

use crate::counting::random_puzzle;
use crate::{config, puzzle};

const EVERYTHING: &str = "puzzle All of it
note First line
colour r red optional s on r b
colour b 0000ff on none
holes 2
target
r#s | +#b
piece \"a b\" copies 0-2 one-sided group 1 group 2/1 weight -3
r#
piece 1x1x2 copies any
";

#[test]
fn other_spellings_give_the_same_puzzle() {
    let clean = puzzle("puzzle P\ntarget 2x2x2\npiece A copies 1-2\n## | #.\n#. | ..\n");
    for text in [
        "PUZZLE: P\r\n\r\nTarget: 2×2×2\r\nPiece A, Copies 1–2\r\n##|#.\r\n#.|..",
        "// remark\n# another remark\nname\t\"P\"\nbox = 2X2X2 // the cube\npiece A x1..2\n\n  ## | #_  \n  #_ | __ // and here\n// here too\n\n",
        "piece A; copies 1−2\n##\n#.\n---\n#.\n..\ntarget\n##|##\n##|##\npuzzle “P”",
        "puzzle P // by me\ntarget 2x2x2\n# ---\n# the only piece\npiece A x1-2\n##|#.\n#.|..",
    ] {
        assert_eq!(puzzle(text), clean, "{text}");
    }
}

#[test]
fn faults_are_named_with_their_place() {
    let faults = [
        "My puzzle\ntarget 2x2",
        "piece A\n##",
        "##\ntarget 2x2",
        "target 2x0",
        "target 2x2x2x2",
        "target 999x999",
        "target 2 x 2",
        "target 2x2\ntarget 2x2",
        "target 2x2\n##",
        "target 2x2\npeice A\n##",
        "target\n##\npeice A\n##",
        "target\n..",
        "target 2x2\npiece A",
        "target 2x2\npiece A 3\n#",
        "target 2x2\npiece A copies 3-1\n#",
        "target 2x2\npiece A copies -1\n#",
        "target 2x2\npiece A copies 99999999999\n#",
        "target 2x2\npiece A x2 copies 2\n#",
        "target 2x2\npiece \"A\n#",
        "target 2x2\npiece A one-sided\n#|#",
        "target 2x2\npiece A\n#+",
        "target 2x2\npiece A\nAA",
        "target 2x2\npiece A\n# #\n###",
        "target 2x2\npiece A\n##\n#",
        "target 2x2\npiece A\n ##\n##",
        "target 2x2\npiece A\n##\n\n##",
        "target 2x2\npiece A\n#|#\n#",
        "target 2x2\npiece A\n#\n#\n---\n#",
        "target 2x2\npiece A\n#|#\n---\n#|#",
        "target 2x2\ncolour red",
        "target 2x2\ncolour r\ncolour r",
        "target 2x2\ncolour r on q",
        "target 2x2\ncolour r reddish",
        "target 2x2\nholes",
        "target 2x2\nholes 1",
        "target 2x2\npiece x2\n##",
        "target 2x2\npiece A\n###\n# X",
        "target 2x2\npiece A\n##\none-sided\npiece B\n##",
        "target 2x2\npiece A\n##\n-----\npiece B\n##",
        "target 2x2\npiece A\n#\t#",
    ];
    let message = |text: &str| {
        format!(
            "{text:?}\n    {}",
            text::parse(&Source::new("f", text)).expect_err(text)
        )
    };
    insta::assert_snapshot!(faults.map(message).join("\n"));
}

#[test]
fn a_web_address_is_no_comment() {
    let noted = puzzle("note See file://a // later\ntarget 2x2");
    assert_eq!(noted.comment(), "See file://a");
}

#[test]
fn what_is_written_reads_back() {
    for original in builtin::names()
        .filter_map(builtin::load)
        .chain([puzzle(EVERYTHING)])
    {
        assert_eq!(puzzle(&text::write(&original)), original);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn random_puzzles_read_back(seed: u64) {
        let original = random_puzzle(seed);
        prop_assert_eq!(puzzle(&text::write(&original)), original);
    }

    #[test]
    fn any_name_reads_back(name in r#"(?s)(.|["\\/ ,:#\n]|copies| //|x2|2x2){0,5}"#) {
        let cube = Shape::cuboid(Cell::new(1, 1, 1));
        let original = Puzzle::new(&name, cube.clone(), vec![Piece::new(&name, cube)]).with_comment(&name);
        prop_assert_eq!(puzzle(&text::write(&original)), original);
    }

    #[test]
    fn mutated_files_never_panic(edits in prop::collection::vec((0..200usize, 0..3usize, r#"[#.+|\-\n "x/0-9rs−é]{0,3}"#), 1..5)) {
        let mut text: Vec<char> = EVERYTHING.chars().collect();
        for (at, cut, insert) in edits {
            let at = at % (text.len() - cut);
            text.splice(at..at + cut, insert.chars());
        }
        if let Ok(read) = text::parse(&Source::new("f", String::from_iter(text))) {
            Solver::new(&read).unwrap();
            let written = text::write(&read);
            prop_assert_eq!(text::write(&puzzle(&written)), written);
        }
    }
}

#[test]
fn a_comment_between_rows_is_refused_unless_a_rule_parts_them() {
    let cube = |between: &str| {
        let text = format!("target\n// top\n##\n##\n{between}\n##\n##\n// last\npiece 1x2 x4\n");
        text::parse(&Source::new("test", text))
    };
    for between in ["// layer 2", "# bottom", "# ---", "//\n//"] {
        let error = cube(between).unwrap_err();
        assert_eq!(error.message(), "a comment splits this drawing");
    }
    for between in ["---\n// layer 2", "// layer 2\n---"] {
        assert_eq!(cube(between).unwrap().target().size().z, 2);
    }
}

#[test]
fn names_wraps_and_loose_parts_read_back() {
    for text in [
        "cells a month Jan Feb\ncells b day\nskip feb 2\ntarget\naa#\nbb+\npiece P loose\n#.#",
        "target 4x3 optional wrap y\npieces trominoes oriented",
        "grid hexagons\ntarget 3x3 torus\npiece loose 1x1",
    ] {
        let puzzle = puzzle(text);
        assert_eq!(crate::puzzle(&text::write(&puzzle)), puzzle, "{text}");
    }
    assert_eq!(
        puzzle("target 9x9\npieces tetrominoes oriented")
            .pieces()
            .len(),
        19
    );
}

#[test]
fn a_doubt_is_a_refusal() {
    for (text, fault) in [
        ("target 3x3\npiece\n#.#", "2 loose parts"),
        (
            "grid spheres\ntarget 4x4\npiece loose\n#..#",
            "ways that are not tried",
        ),
        ("target 3x3 cylinder", "either side"),
        ("target torus\n##", "only a box can wrap"),
        ("grid tetra-octa\ntarget 3x2 torus", "even length"),
        ("target Nx3", "grows with N"),
        (
            "cells m month Jan\ntarget\nmm",
            "2 cells with this letter, and the line 1 name",
        ),
        (
            "cells m month\nskip Feb\ntarget\nmm",
            "no cell has this name",
        ),
    ] {
        let error = text::parse(&Source::new("test", text)).unwrap_err();
        assert!(error.message().contains(fault), "{text}: {error}");
    }
}
