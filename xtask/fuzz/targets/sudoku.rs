//! Files of puzzles in every layout, with regions, cages and pencil marks; and patterns of clues.

#![no_main]

use puzzle_core::input::Source;
use sudoku_gen::{BoxShape, Variant, generate::Pattern, rate::Rating, read::Reader};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = (text.parse::<BoxShape>(), text.parse::<Rating>());
    for shape in ["2x2", "2x3", "3x3", "4x4"] {
        let shape = shape.parse().unwrap();
        _ = Pattern::parse(&Source::new("fuzz", text), shape);
        let reader = || Reader::new("fuzz", text.as_bytes(), shape);
        reader().for_each(drop);
        reader().with_marks().with_labels().for_each(drop);
        for variant in [Variant::Jigsaw, Variant::Killer] {
            let entries = reader().with_variants(&[variant]).into_iter().flatten();
            entries.for_each(drop);
        }
    }
});
