//! Attempt 5: Sudoku as a 0/1 program, and the polytope of its relaxation.
//!
//! There is a variable for each digit in each cell, and an equation for each cell and for each
//! digit in each row, column and box: 729 and 324 for 9×9. Letting the variables range from 0 to 1
//! gives a polytope. Its whole-number vertices are the grids, but it has a great many fractional
//! ones too, so [`Method::Polytope`](crate::sample::Method::Polytope) takes only edges that end at
//! a grid.

mod program;
pub(crate) mod vertex;

pub use self::program::Program;
pub use self::vertex::Vertex;
