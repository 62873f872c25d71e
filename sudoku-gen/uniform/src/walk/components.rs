//! Which grids a walk connects, for sizes at which all grids can be listed.
//!
//! Swaps of two digits lead to exactly those grids that agree outside the two digits' cells, and
//! the polytope walk does the same for three. So grids are joined by hashing what is left when the
//! digits are erased, and no move is ever made. Both walks can relabel, so reduced grids suffice.

use std::cmp::Reverse;

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::UnionFind;
use puzzle_core::{Error, Result};
use serde::Serialize;
use sudoku_board::dice::factorial;
use sudoku_board::{BoxShape, Grid};

use crate::listing;
use crate::template::Template;

/// A walk, by the number of digits that one step rearranges.
#[derive(Clone, Copy, Debug)]
pub enum Walk {
    /// Swaps along a cycle.
    Swap = 2,
    /// Moves along an edge of the polytope.
    Polytope = 3,
}

/// Grids that a walk connects with each other and with no other.
#[derive(Clone, Debug, Serialize)]
pub struct Component {
    /// How many there are.
    pub grids: u64,
    /// The least of them.
    pub least: Grid,
    /// Whether they are only the relabellings of one grid.
    pub entwined: bool,
}

/// The components of a walk at 4×4 or 6×6, largest first.
///
/// ```
/// use sudoku_uniform::walk::{self, Walk};
///
/// let components = walk::components("2x2".parse().unwrap(), Walk::Swap)?;
/// assert_eq!((components.len(), components[0].grids), (1, 288));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn components(shape: BoxShape, walk: Walk) -> Result<Vec<Component>> {
    let erased = walk as usize;
    if !listing::fits(shape) {
        return Err(Error::new(
            "components need every grid listed, which is possible up to 6×6",
        ));
    }
    let grids = listing::reduced_grids(shape);
    let templates: Vec<_> = grids.iter().map(Template::split).collect();
    let mut sets = UnionFind::new(grids.len());
    for kept in (0..shape.side()).combinations(shape.side() - erased) {
        let mut first_with = HashMap::new();
        for (number, digits) in templates.iter().enumerate() {
            let columns = kept
                .iter()
                .flat_map(|&digit| &digits[digit].0[..shape.side()]);
            let rest = columns.fold(0u128, |code, &column| code << 3 | u128::from(column));
            sets.join(number, *first_with.entry(rest).or_insert(number));
        }
    }
    let mut sizes = vec![0; grids.len()];
    (0..grids.len()).for_each(|number| sizes[sets.root(number)] += 1);
    let relabellings = factorial(shape.side()) as u64;
    let roots = grids.into_iter().zip(sizes).filter(|&(_, size)| size > 0);
    let components = roots.map(|(least, size)| Component {
        grids: size * relabellings,
        least,
        entwined: size == 1,
    });
    Ok(components
        .sorted_by_key(|component| Reverse(component.grids))
        .collect())
}
