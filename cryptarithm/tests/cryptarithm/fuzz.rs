//! Damaged input gets an error or an answer, and never a panic.

use std::time::Duration;

use cryptarithm::{
    Rules, Solver,
    explain::explain,
    generate::{Generator, Words},
};
use proptest::{
    prelude::*,
    sample::{Index, select},
};
use puzzle_core::{ErrorKind, input::Source};

use crate::{read, runner, seeded};

const SAMPLES: &[&str] = &[
    include_str!("../../puzzles/send-more-money.txt"),
    include_str!("../../puzzles/prime-digits.txt"),
    include_str!("../../puzzles/feynman.txt"),
    "AB ) CDE ( FG\n     HI\n     --\n      JE\n      JE",
    "square(AB + 1) or not A² < B ≤ 9; exactly(1, A/B = 2, prime(C?))",
    "TO + GO = OUT",
    "E V E : D I D = 1/2 && 7(A) is not odd",
    "A/B = 0.C(DE) or A/B = .CDCD...",
    "A=1, TO=21",
    "one 1\ntwo = 2\nvingt-deux, 22",
    "1-5,7",
];
const PIECES: &[&str] = &[
    "(",
    ")",
    "\n",
    " ",
    "\t",
    "-",
    "--",
    "=",
    "+",
    "*",
    "?",
    "^",
    "/",
    "%",
    ",",
    ";",
    "#",
    "0",
    "9",
    "A",
    "x",
    "×",
    "²",
    "ß",
    "字",
    "\u{301}",
    "|",
    ".",
    "!",
    ":",
    " is ",
    "not ",
    " or ",
    "at_least(",
    "99999999999999999999",
    "\n--\n",
    "",
];

fn damaged() -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES)), 1..4);
    (select(SAMPLES), edits).prop_map(|(sample, edits)| {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, length, piece) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + length), piece.chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn puzzles(text in damaged()) {
        let Ok(puzzle) = read(&text, Rules::default()) else { return Ok(()) };
        let runner = runner().with_time_limit(Duration::from_millis(10));
        match Solver::new(&puzzle).and_then(|solver| solver.solutions(Some(1), &runner)) {
            Err(error) => prop_assert!(error.kind() == ErrorKind::Limit, "{}", error),
            Ok(found) => {
                for solution in &found.value {
                    prop_assert_eq!(puzzle.filled(solution).len(), puzzle.statements().len());
                    prop_assert!(puzzle.reasons(solution).is_ok());
                }
            }
        }
        drop(explain(&puzzle, &runner));
    }

    #[test]
    fn other_readers(text in damaged()) {
        let source = Source::new("text", &text);
        let mut puzzle = read("TO + GO = OUT; A < B", Rules::default()).unwrap();
        drop((puzzle.assign(&source), puzzle.expression(source.clone()), Rules::default().with_digits(&text)));
        prop_assert_eq!(puzzle.unknowns().concat(), "ABGOTU");
        for words in [Words::read(&source, Rules::default(), None), Words::read_numbers(&source, Rules::default())].into_iter().flatten() {
            prop_assert!(Generator::new(words, Rules::default(), 2..=2).is_ok());
        }
    }
}
