//! Tiling a region with some shapes, as an exact cover with its symmetry.
//!
//! Each place and each kind of tile is an item, and each way to lay a tile is an option. Stored
//! checkpoints hold a digest of the items, the options and the generators of the symmetry, so
//! their order is a file format.
//!
//! ```
//! use puzzle_core::grid::tiling::{Tile, Tiling};
//! use puzzle_core::grid::{Grid, Shape};
//! use puzzle_core::search::Runner;
//!
//! let board = Shape::parse(Grid::Squares, "####\n####\n####\n####")?;
//! let domino = Tile::new(Shape::parse(Grid::Squares, "##")?).with_copies(Tile::ANY);
//! let counts = Tiling::new(&board, &[domino])?.count(&Runner::new()).value;
//! assert!(counts.raw == 36 && counts.distinct == 9);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod action;
mod count;
mod encode;
mod merge;
mod tiler;

use std::{fmt, hash::Hash, ops::RangeInclusive};

use itertools::Itertools;

use super::{Freedom, MAX_CELLS, Motion, Shape};
use crate::Result;
use crate::exact_cover::{Problem, Symmetry};
use action::Action;
pub use count::Tilings;
pub use tiler::Tiler;

/// A kind of tile. Its copies are interchangeable, but two kinds of one shape are told apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile<T = ()> {
    /// Its cells.
    pub shape: Shape<T>,
    /// How many copies a tiling uses.
    pub copies: RangeInclusive<u32>,
    /// How it may be turned.
    pub freedom: Freedom,
    /// What each copy costs, for the cheapest tiling.
    pub cost: Option<i64>,
}

impl Tile {
    /// As many copies as any region has room for, or none.
    pub const ANY: RangeInclusive<u32> = 0..=MAX_CELLS as u32;
}

impl<T> Tile<T> {
    /// One copy of `shape`, which can be turned as a real piece can.
    pub fn new(shape: Shape<T>) -> Self {
        Self {
            shape,
            copies: 1..=1,
            freedom: Freedom::Rotations,
            cost: None,
        }
    }

    /// Sets the least and the most copies.
    #[must_use]
    pub fn with_copies(self, copies: RangeInclusive<u32>) -> Self {
        Self { copies, ..self }
    }

    /// Sets how it may be turned.
    #[must_use]
    pub fn with_freedom(self, freedom: Freedom) -> Self {
        Self { freedom, ..self }
    }

    /// Sets the cost of a copy. A gain is a negative cost.
    #[must_use]
    pub fn with_cost(self, cost: Option<i64>) -> Self {
        Self { cost, ..self }
    }
}

/// One way to lay a tile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Laid {
    /// Which kind.
    pub tile: usize,
    /// What takes it there.
    pub motion: Motion,
    /// The places of the region that it covers, ascending.
    pub places: Vec<usize>,
    /// The [demands](Tiler::add_demands) that it meets.
    pub serves: Vec<usize>,
}

/// What the options compete for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// A place of the region.
    Place(usize),
    /// Counts the copies of a tile.
    Tile(usize),
    /// A [demand](Tiler::add_demands).
    Demand(usize),
    /// Counts the places left empty.
    Holes,
}

/// What choosing an option means. Its text is the tile's letter and its places, as in `B0-1-4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Lay a tile.
    Lay(Laid),
    /// Leave this place empty.
    Hole(usize),
}

impl Choice {
    /// The tile that it lays, if it does.
    pub fn laid(&self) -> Option<&Laid> {
        match self {
            Self::Lay(laid) => Some(laid),
            Self::Hole(_) => None,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hole(place) => write!(f, "hole{place}"),
            Self::Lay(laid) => match ('A'..='Z').nth(laid.tile) {
                Some(letter) => write!(f, "{letter}{}", laid.places.iter().format("-")),
                None => write!(f, "{}:{}", laid.tile + 1, laid.places.iter().format("-")),
            },
        }
    }
}

/// The tilings of a region. The [module](self) has an example, and [`Tiler`] has further rules.
pub struct Tiling {
    /// Its ways to lay a tile have gone into the problem.
    rules: Tiler,
    problem: Problem<Item, Choice>,
    action: Option<Action>,
    symmetry: Symmetry,
}

impl Tiling {
    /// Covers each cell of `region` once. Marks do not restrict where a tile lies, but a symmetry
    /// has to keep them.
    pub fn new<T: Clone + Ord + Hash>(region: &Shape<T>, tiles: &[Tile<T>]) -> Result<Self> {
        Tiler::new(region, tiles, None, |_, _| true)?.build()
    }

    /// The exact cover whose solutions are all the tilings.
    pub fn problem(&self) -> &Problem<Item, Choice> {
        &self.problem
    }

    /// The symmetries of the region that take the stock of tiles to itself. A reflection swaps
    /// mirror twins.
    pub fn symmetry(&self) -> &Symmetry {
        &self.symmetry
    }

    /// Whether a search up to the [symmetry](Self::symmetry) should keep this solution. With ranges
    /// of copies a reflection may suit only some tilings, and then joins two of its classes.
    pub fn is_distinct(&self, solution: &[usize]) -> bool {
        (self.action.as_ref()).is_none_or(|it| it.is_representative(&self.problem, solution))
    }
}
