//! Boxes and boards as text, JSON and SVG. Text that is printed here can be read back.
//!
//! ```
//! use latin_box::render::{BoardView, BoxView};
//! use latin_box::{BlockBox, Board};
//!
//! let blocks = BlockBox::euler(2)?;
//! assert_eq!(BoxView::list(&blocks).to_string(), "red:    1 2\norange: 1 2\n");
//! let board = Board::empty(2);
//! assert_eq!(BoardView::new(&blocks, &board).to_string(), ".  .\n.  .\n");
//! assert!(BoardView::new(&blocks, &board).svg().starts_with("<svg"));
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod block_box;
mod board;
mod paint;
mod picture;

use std::fmt;

use puzzle_core::Count;
use serde::Serialize;

pub use block_box::BoxView;
pub use board::BoardView;
pub(crate) use paint::paints;
pub(crate) use picture::Look;

use crate::{Block, BlockBox};

const LINE_WIDTH: usize = 80;

/// A block as users know it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct NamedBlock {
    colour: String,
    number: usize,
}

impl NamedBlock {
    pub fn new(blocks: &BlockBox, block: Block) -> Self {
        Self {
            colour: blocks.colours()[block.colour()].clone(),
            number: block.number() + 1,
        }
    }
}

impl fmt::Display for NamedBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.colour, self.number)
    }
}

/// With commas between the thousands.
pub(crate) fn grouped(number: u64) -> String {
    format!("{:#}", Count::from(number))
}

/// A list after `start`, broken between entries. Each further line begins with `indent`.
pub(crate) fn wrapped(start: &str, indent: &str, entries: &[impl fmt::Display]) -> String {
    let mut text = start.to_owned();
    for (index, entry) in entries.iter().map(ToString::to_string).enumerate() {
        let line = text.rsplit('\n').next().unwrap_or_default();
        if index > 0 && line.chars().count() + entry.chars().count() + 2 > LINE_WIDTH {
            text += &format!("\n{indent}");
        }
        let comma = if index + 1 < entries.len() { "," } else { "" };
        text += &format!(" {entry}{comma}");
    }
    text
}
