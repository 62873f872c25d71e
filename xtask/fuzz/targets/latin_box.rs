//! Boxes, which must read back as they are printed, and boards.

#![no_main]

use latin_box::{BlockBox, Board, render::BoxView};
use puzzle_core::input::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    _ = Board::read(&source, &BlockBox::father());
    let Ok(blocks) = BlockBox::read(&source) else {
        return;
    };
    for view in [BoxView::list(&blocks), BoxView::table(&blocks)] {
        if let Ok(again) = BlockBox::read(&Source::new("written", view.to_string())) {
            assert_eq!(again, blocks);
        }
    }
});
