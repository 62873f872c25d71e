//! Hints follow the solver's own position, and find the slips in it.

use itertools::Itertools;
use puzzle_core::search::Runner;
use sudoku_gen::rate::{Hint, HintKind, Rater};
use sudoku_gen::{BoxShape, Grid};

use crate::samples::{entry, with_cell};
use crate::sudoku_gen;

fn puzzle(number: usize) -> Grid {
    let line = include_str!("../../puzzles/six.txt")
        .lines()
        .nth(number)
        .unwrap();
    Grid::from_line(BoxShape::CLASSIC, line).unwrap()
}

fn solution(puzzle: &Grid) -> Grid {
    Rater::new()
        .rate(&puzzle.clone().into(), &Runner::new())
        .unwrap()
        .solution
}

fn hint(text: &str, clues: Option<&Grid>) -> Hint {
    let position = entry(BoxShape::CLASSIC, &[], text).unwrap();
    Rater::new().hint(&position, clues, &Runner::new()).unwrap()
}

fn hodoku(clues: &Grid, position: &Grid, struck: &str) -> String {
    let sign =
        |(clue, value): (char, char)| format!("{}{value}", if clue == value { "" } else { "+" });
    let cells = clues
        .to_string()
        .chars()
        .zip(position.to_string().chars())
        .map(sign)
        .join("");
    format!(":0000:x:{cells}:{struck}::")
}

/// Each blank's candidates, as far as the filled cells rule them out.
fn candidates(grid: &Grid) -> Vec<String> {
    let sees = |a: usize, b: usize| {
        a / 9 == b / 9 || a % 9 == b % 9 || grid.shape().box_of(a) == grid.shape().box_of(b)
    };
    let is_free =
        |cell, digit| (0..81).all(|other| !sees(cell, other) || grid.cells()[other] != digit);
    let word = |cell: usize| match grid.cells()[cell] {
        0 => (1..=9).filter(|&digit| is_free(cell, digit)).join(""),
        value => value.to_string(),
    };
    (0..81).map(word).collect()
}

fn ruled(words: &[String]) -> String {
    let row = |row: &[String]| {
        format!(
            "| {} |",
            row.chunks(3).map(|three| three.join("  ")).join(" | ")
        )
    };
    let mut bands = words
        .chunks(27)
        .map(|band| band.chunks(9).map(row).join("\n"));
    format!(
        ".------.------.\n{}\n'------'------'",
        bands.join("\n:------+------:\n")
    )
}

#[test]
fn following_the_hints_takes_the_steps_of_the_rating() {
    for clues in (0..6).map(puzzle) {
        let (mut position, mut struck) = (clues.clone(), String::new());
        let rated = Rater::new()
            .with_steps(true)
            .rate(&clues.clone().into(), &Runner::new());
        for step in rated.unwrap().steps {
            let hint = hint(&hodoku(&clues, &position, &struck), None);
            assert_eq!(hint.step.as_ref(), Some(&step));
            assert!(
                !hint.text.contains(['{', '}']) && !hint.text.contains("  "),
                "{hint}"
            );
            assert!(!hint.cells.is_empty(), "{hint}");
            struck.extend(
                step.removed
                    .iter()
                    .map(|c| format!("{}{}{} ", c.digit, c.row, c.column)),
            );
            if let Some(c) = step.placed {
                position = with_cell(&position, 9 * (c.row - 1) + c.column - 1, c.digit);
            }
        }
        assert_eq!(hint(&position.to_string(), None).kind, HintKind::Solved);
    }
}

#[test]
fn each_slip_is_pointed_out() {
    let clues = puzzle(4);
    let (solution, marks) = (solution(&clues), candidates(&clues));
    let cell = marks.iter().position(|word| word.len() > 2).unwrap();
    let (row, column, right) = (cell / 9 + 1, cell % 9 + 1, solution.cells()[cell]);
    let name = format!("r{row}c{column}");
    let others = marks[cell].replace(&right.to_string(), "");
    let wrong = with_cell(&clues, cell, others.as_bytes()[0] - b'0');
    let changed =
        |word: &str| ruled(&[&marks[..cell], &[word.into()], &marks[cell + 1..]].concat());
    for (hint, kind) in [
        (
            hint(&hodoku(&clues, &wrong, ""), None),
            HintKind::WrongEntry,
        ),
        (hint(&wrong.to_string(), Some(&clues)), HintKind::WrongEntry),
        (
            hint(
                &hodoku(&clues, &clues, &format!("{right}{row}{column}")),
                None,
            ),
            HintKind::StruckOut,
        ),
        (hint(&changed(&others), None), HintKind::StruckOut),
    ] {
        assert_eq!(
            (hint.kind, &hint.cells[..]),
            (kind, &[name.clone()][..]),
            "{hint}"
        );
    }
    let stale = hint(&changed("123456789"), None);
    assert!(
        stale.kind == HintKind::StaleMarks && stale.cells.contains(&name),
        "{stale}"
    );
    let unsure = hint(&wrong.to_string(), None);
    assert!(
        unsure.kind == HintKind::Suspects && unsure.cells.contains(&name),
        "{unsure}"
    );
}

#[test]
fn without_pencil_marks_a_hint_goes_on_to_a_digit() {
    let line = ".9624...3.7......2.2.67.49.7.3....249..327.188.2.54..728.4....9637..284...97..2.6";
    let mut position = Grid::from_line(BoxShape::CLASSIC, line).unwrap();
    let (text, _) = crate::run_on("hint", line);
    insta::assert_snapshot!(text);
    let solution = solution(&position);
    while !position.is_full() {
        let last = hint(&position.to_string(), None)
            .steps
            .pop()
            .unwrap()
            .placed
            .unwrap();
        position = with_cell(&position, 9 * (last.row - 1) + last.column - 1, last.digit);
    }
    assert_eq!(position, solution);
}

#[test]
fn a_saved_game_gets_its_hint_from_the_state() {
    let game = |state| {
        crate::run_on(
            "hint --box 2x2",
            format!("[Puzzle]\n12.4\n3.1.\n....\n.321\n[State]\n{state}\n3.1.\n....\n.321"),
        )
        .0
    };
    assert!(
        game("1234").ends_with("Write 4 in r2c2.\n"),
        "{}",
        game("1234")
    );
    assert_eq!(game("1214"), "Wrong entry: erase 1 from r1c3.\n");
}

#[test]
fn hints_are_in_words() {
    insta_cmd::assert_cmd_snapshot!(sudoku_gen("hint puzzles/position.txt"));
    insta_cmd::assert_cmd_snapshot!(sudoku_gen("hint puzzles/position.txt --json"));
    insta_cmd::assert_cmd_snapshot!(sudoku_gen("hint puzzles/mixed.txt"));
}
