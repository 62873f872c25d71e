//! Puzzles as text, which must read back as they are written, positions, and BurrTools files.

#![no_main]

use std::sync::LazyLock;

use polycube::{PartialPacking, Puzzle, builtin, text, xmpuzzle::File};
use puzzle_core::grid::{Grid, Shape};
use puzzle_core::input::Source;

static PUZZLES: LazyLock<[Puzzle; 4]> = LazyLock::new(|| {
    ["soma", "calendar", "hexiamonds-6x6", "kanoodle-pyramid"]
        .map(|name| builtin::load(name).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(file) = File::parse("fuzz", bytes) {
        for number in 1..=file.problem_count() {
            _ = (file.puzzle(number), file.saved(number));
        }
    }
    let Ok(source) = Source::decode("fuzz", bytes, u64::MAX) else {
        return;
    };
    for &grid in Grid::ALL {
        _ = Shape::parse(grid, source.text());
    }
    for puzzle in &*PUZZLES {
        _ = PartialPacking::parse(puzzle, &source);
    }
    if let Ok(family) = text::parse_family(&source) {
        _ = family.at(2);
    }
    if let Ok(puzzle) = text::parse(&source) {
        let written = text::write(&puzzle);
        let again = text::parse(&Source::new("written", &written)).unwrap();
        assert_eq!(again.pieces().len(), puzzle.pieces().len());
        assert_eq!(again.wrap(), puzzle.wrap());
        assert_eq!(again.cell_groups().len(), puzzle.cell_groups().len());
    }
});
