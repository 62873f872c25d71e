//! BurrTools' `.xmpuzzle` files: XML, usually compressed with gzip.
//!
//! A file has one list of shapes and any number of problems that draw on it. Each problem is one
//! [`Puzzle`].
//!
//! ```
//! use polycube_model::xmpuzzle;
//!
//! let xml = r#"<puzzle version="2">
//!   <shapes>
//!     <voxel x="2" y="2" z="1" name="corner" type="0">###_</voxel>
//!     <voxel x="3" y="2" z="1" type="0">######</voxel>
//!   </shapes>
//!   <problems><problem name="tray">
//!     <shapes><shape id="0" count="2"/></shapes> <result id="1"/>
//!   </problem></problems>
//! </puzzle>"#;
//! let puzzle = xmpuzzle::parse("tray.xmpuzzle", xml.as_bytes(), None)?;
//! assert_eq!(puzzle.pieces()[0].name(), "corner");
//!
//! let saved = xmpuzzle::gzip(&xmpuzzle::to_xml(&puzzle, None)?);
//! assert_eq!(xmpuzzle::parse("copy.xmpuzzle", &saved, None)?, puzzle);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod container;
mod element;
mod grids;
mod problem;
mod saved;
mod separation;
mod voxel;
mod write;

use puzzle_core::Result;

pub use container::{MAX_BYTES, gzip, is_xmpuzzle};
pub use problem::File;
pub use separation::{Shift, Split};
pub use write::{Solved, to_xml};

use crate::Puzzle;

/// Reads one problem of a file, counted from 1; the first by default. `name` is for messages.
pub fn parse(name: &str, bytes: &[u8], problem: Option<usize>) -> Result<Puzzle> {
    File::parse(name, bytes)?.puzzle(problem.unwrap_or(1))
}
