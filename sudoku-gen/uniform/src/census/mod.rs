//! How many grids there are, and how many are essentially different.
//!
//! Up to 9×9 the grids are counted exactly, from the exact sampler's weights, and their
//! [`Orbits`] by Burnside's lemma. For larger sizes there is an [`Estimate`].

mod burnside;
mod conjugacy;
mod estimate;
mod fixed;
mod magnitude;

use puzzle_core::Count;
use puzzle_core::search::Runner;
use serde::Serialize;
use sudoku_board::BoxShape;
use sudoku_board::dice::factorial;

pub use self::burnside::Orbits;
pub use self::estimate::Estimate;
#[doc(hidden)]
pub use self::magnitude::Magnitude;
use crate::bands::Bands;
use crate::group;

/// The exact number of grids.
///
/// ```
/// let total = sudoku_uniform::census::Total::new("2x3".parse().unwrap()).unwrap();
/// assert_eq!(total.grids, 28_200_960);
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Total {
    /// The number of grids.
    pub grids: Count,
    /// The number of classes of a band's column sets, whose weights add up to it.
    pub band_classes: usize,
}

impl Total {
    /// Counts the grids, or gives `None` for a size above 9×9.
    pub fn new(shape: BoxShape) -> Option<Self> {
        let bands = Bands::either_way(shape)?;
        Some(Self {
            grids: bands.grids().into(),
            band_classes: bands.classes(),
        })
    }
}

/// The number of symmetries: relabellings, combined with the moves of rows and columns that keep
/// the boxes, and with transposing if the boxes are square.
///
/// ```
/// assert_eq!(sudoku_uniform::census::group_order("2x2".parse().unwrap()), 3072);
/// ```
pub fn group_order(shape: BoxShape) -> Count {
    group::size(shape)
}

/// The chance that one blind throw is a grid.
///
/// ```
/// let odds = sudoku_uniform::census::Odds::new("2x2".parse().unwrap());
/// assert_eq!(odds.random_rows.to_string(), "8.68e-4");
/// ```
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Odds {
    /// When every cell is a random digit.
    pub random_digits: Magnitude,
    /// When every row is a random permutation.
    pub random_rows: Magnitude,
}

impl Odds {
    /// The odds of a shape: exact up to 9×9, and rough above.
    pub fn new(shape: BoxShape) -> Self {
        Self::given(shape, rough_total(shape))
    }

    /// The odds that follow from a number of grids.
    pub fn given(shape: BoxShape, grids: Magnitude) -> Self {
        let side = shape.side() as f64;
        Self {
            random_digits: Magnitude(grids.0 - side * side * side.log10()),
            random_rows: Magnitude(grids.0 - side * (factorial(shape.side()) as f64).log10()),
        }
    }
}

/// The number of grids, well enough to explain a refusal, and the same every time.
pub(crate) fn rough_total(shape: BoxShape) -> Magnitude {
    match Total::new(shape) {
        Some(total) => (&total.grids).into(),
        None => {
            let estimate = Estimate::new(shape, 64, 0, &Runner::new().with_threads(1));
            estimate
                .value
                .expect("nearly every proposal succeeds")
                .grids
        }
    }
}
