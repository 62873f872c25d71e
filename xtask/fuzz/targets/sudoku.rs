//! Files of puzzles in every layout, with rules, pencil marks and links; and patterns of clues.

#![no_main]

use puzzle_core::input::Source;
use sudoku_gen::read::{Options, Reader, fpuzzles};
use sudoku_gen::{BoxShape, Variant, draw, encode, generate::Pattern, rate::Rating};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = (text.parse::<BoxShape>(), text.parse::<Rating>());
    for shape in ["2x2", "2x3", "3x3", "4x4"] {
        let shape = shape.parse().unwrap();
        _ = Pattern::parse(&Source::new("fuzz", text), shape);
        for variants in [vec![], vec![Variant::Jigsaw], vec![Variant::Killer]] {
            let options = Options {
                variants,
                keeps_labels: true,
                ..Options::new(shape)
            };
            let entries = Reader::new("fuzz", text.as_bytes(), options)
                .into_iter()
                .flatten();
            for puzzle in entries.flatten().flat_map(|entry| entry.puzzle).take(4) {
                _ = (
                    encode::model(&puzzle).search(),
                    draw::question(&puzzle, None),
                    puzzle.to_string(),
                );
                _ = fpuzzles::json(&puzzle, None);
            }
        }
    }
});
