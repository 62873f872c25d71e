//! Constraints, column layouts, assignments, digit lists and word lists.

#![no_main]

use cryptarithm::{
    Puzzle, Rules,
    generate::{Punctuated, Words},
};
use puzzle_core::input::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    _ = Puzzle::parse(text);
    let hexadecimal = Rules::in_base(16).unwrap().with_case_sensitive(true);
    let hexadecimal = hexadecimal.with_as_written(true);
    _ = Puzzle::read_as(vec![source.clone()], hexadecimal, true);
    _ = Words::read(&source, Rules::default(), Some(Punctuated::Join));
    _ = Words::read_numbers(&source, Rules::default());
    _ = Rules::default().with_digits(text);
    let mut puzzle = Puzzle::parse("A + B = C").unwrap();
    _ = puzzle.assign(&source);
    _ = puzzle.expression(source);
});
