//! Packings as layers of labelled, coloured cells, for a terminal or as SVG.

mod card;
mod labels;
mod layers;
mod picture;

use std::fmt;

pub use card::CardFace;
pub(crate) use labels::{Labels, letters};
pub use layers::Layers;
pub use picture::{picture, svg};

/// The red, green and blue of the piece in this place of a packing.
pub fn piece_colour(index: usize) -> [u8; 3] {
    puzzle_core::grid::Paint::colour(index)
}

/// A user's text on one line, with nothing in it that could steer a terminal.
///
/// ```
/// assert_eq!(polycube_model::render::Printable("a\nb").to_string(), r"a\nb");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            match c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
                true => write!(f, "{}", c.escape_default()),
                false => write!(f, "{c}"),
            }
        })
    }
}
