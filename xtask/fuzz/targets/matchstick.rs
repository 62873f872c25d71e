//! Figures, which must read back as they are drawn, removals and costs.

#![no_main]

use matchstick::{Class, Figure, Puzzle, leave::Table, render::Picture};
use puzzle_core::input::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    for figure in [Figure::triangle(3), Figure::rectangle(2, 3)] {
        let figure = figure.unwrap();
        _ = figure.read_removal(&source);
        _ = Puzzle::new(figure, &[Class::Rhombi]).read_costs(&source);
    }
    if let Ok(figure) = Figure::read(&source) {
        if figure.matches().len() < 40 {
            _ = Table::new(&figure, &[Class::Rhombi], 2, 1);
        }
        let drawn = Source::new("drawn", Picture::new(&figure, &[]).drawing());
        let again = Figure::read(&drawn).unwrap();
        assert_eq!(again.matches().len(), figure.matches().len());
    }
});
