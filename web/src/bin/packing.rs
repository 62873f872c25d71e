//! What the solve page asks about packing puzzles.

#![no_main]

use polycube::questions::{Count, Disassemble, Export, View};

puzzle_web::module! {
    Count(Count),
    Disassemble(Disassemble),
    View(View),
    Export(Export),
}
