//! Constraints, column layouts, assignments, digit lists and word lists.

#![no_main]

use cryptarithm::{Puzzle, Rules, generate::Words};
use puzzle_core::input::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    _ = Puzzle::parse(text);
    let hexadecimal = Rules::in_base(16).unwrap().with_case_sensitive(true);
    _ = Puzzle::read(vec![source.clone()], hexadecimal);
    _ = (Words::read(&source), Words::read_numbers(&source));
    _ = Rules::default().with_digits(text);
    let mut puzzle = Puzzle::parse("A + B = C").unwrap();
    _ = puzzle.assign(&source);
    _ = puzzle.expression(source);
});
