//! One module a question: a request in, a library call, a report out.

#[cfg(feature = "print")]
mod book;
mod candidates;
mod canon;
mod census;
mod convert;
mod count;
mod each;
mod flags;
mod grid;
mod hint;
mod one_puzzle;
mod order;
mod polytope;
#[cfg(feature = "print")]
mod print;
mod puzzle;
mod rate;
mod sampling;
mod setting;
mod solve;
mod stats;
mod walk;

use puzzle_core::question::cover::{Clues, Export, Sample, Unique};

pub use self::{candidates::Candidates, convert::Convert, count::Count, hint::Hint};
pub use self::{rate::Rate, setting::Settle, setting::Spare, solve::Solve};
use one_puzzle::{Narrowed, OnePuzzle, Position};

puzzle_core::questions! {
    /// Exactly uniform Sudoku grids, and puzzles made, solved, rated and printed
    #[command(name = "sudoku-gen", version)]
    pub enum Request {
        /// Draw random complete grids, exactly uniformly up to 9×9
        Grid(grid::Draw),
        /// Make puzzles with one solution
        Puzzle(puzzle::Make),
        /// Solve each puzzle of a file
        Solve(Solve),
        /// Count the solutions of each puzzle of a file
        Count(Count),
        /// Give the digits that some solution has in each cell
        Candidates(Candidates),
        /// Find the givens and marks that a puzzle could do without
        Spare(Spare),
        /// Find each one given that would leave a puzzle one solution
        Settle(Settle),
        /// Tell whether one puzzle has no solution, one, or many, and show two that differ
        Unique(Unique<Narrowed>),
        /// Draw solutions of one puzzle, each exactly as likely as any other
        Sample(Sample<Position>),
        /// Add clues to one puzzle until it has one solution, with none to spare
        Clues(Clues<Position>),
        /// Rate each puzzle of a file by the techniques that it needs
        Rate(Rate),
        /// Give the easiest way to the next digit in each position of a file, or point out a slip
        Hint(Hint),
        /// Give the least equivalent of each grid or puzzle, to find duplicates
        Canon(canon::Canon),
        /// Write each puzzle as a link to play, as f-puzzles JSON, or as text
        Convert(Convert),
        /// Print the puzzles of a file: a booklet with its solutions, or cropped pictures
        Print(print::Print) if "print",
        /// Make a whole book of new puzzles in several grades, as a PDF for a printer
        Book(book::Book) if "print",
        /// Write a puzzle as an exact-cover problem in DLX format
        Export(Export<OnePuzzle>),
        /// Describe the average grid of a method or a file, and test it for bias
        Stats(stats::Stats),
        /// Count the grids, and those that are essentially different
        Census(census::Census),
        /// Add up the shards of a census
        Merge(census::MergeCensus),
        /// Show where the walk that swaps two digits can and cannot go
        Walk(walk::Walk),
        /// Show a fractional vertex of the relaxed 0/1 program, or write it as LP
        Polytope(polytope::Polytope),
    }
}
