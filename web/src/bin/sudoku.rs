//! What the solve page asks about Sudoku.

#![no_main]

use sudoku_gen::questions::{Candidates, Convert, Count, Hint, Rate, Solve};

puzzle_web::module! {
    Convert(Convert),
    Solve(Solve),
    Count(Count),
    Candidates(Candidates),
    Hint(Hint),
    Rate(Rate),
}
