//! Exact means over all grids.
//!
//! The exact sampler knows how many grids lie under each top band. So a statistic that sees one
//! band, or is a sum over bands and stacks, has a mean that can be added up and need not be drawn.

use std::fmt;

use num_integer::Integer;
use sudoku_board::BoxShape;

use super::Statistic;
use super::measure::{Step, is_pure};
use crate::bands::Bands;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fraction(u128, u128);

impl Fraction {
    fn new(numerator: u128, denominator: u128) -> Self {
        let common = numerator.gcd(&denominator);
        Self(numerator / common, denominator / common)
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / self.1 as f64
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0, self.1)
    }
}

/// The mean of each statistic, where it can be had.
pub(super) fn means(shape: BoxShape) -> [Option<Fraction>; Statistic::ALL.len()] {
    let rows = BandMeans::new(shape);
    let columns = if shape == shape.transposed() {
        rows
    } else {
        BandMeans::new(shape.transposed())
    };
    Statistic::ALL.map(|statistic| match statistic {
        // Relabelling puts the 2 in each of the box's other cells equally often.
        Statistic::SharedColumn => Some(Fraction::new(
            shape.box_rows() as u128 - 1,
            shape.side() as u128 - 1,
        )),
        Statistic::OneCycle => Some(rows?.one_cycle),
        Statistic::LongestIncreasing => None,
        Statistic::FourCellSets => {
            let (Fraction(a, b), Fraction(c, d)) = (rows?.swaps, columns?.swaps);
            Some(Fraction::new(a * d + c * b, b * d))
        }
        Statistic::PureBand => Some(rows?.pure),
    })
}

#[derive(Clone, Copy)]
struct BandMeans {
    one_cycle: Fraction,
    /// The four-cell sets of all bands together.
    swaps: Fraction,
    pure: Fraction,
}

impl BandMeans {
    fn new(shape: BoxShape) -> Option<Self> {
        let (mut total, mut pairs, mut one_cycle, mut swaps, mut pure) = (0, 0, 0, 0, 0);
        for (band, weight) in Bands::new(shape)?.top_bands() {
            let weight = u128::from(weight);
            total += weight;
            pure += weight * u128::from(is_pure(&band));
            // The band stands for every order of its rows, so each pair is the first two in turn.
            for step in Step::in_band(&band, 0) {
                pairs += weight;
                one_cycle += weight * u128::from(step.is_one_cycle());
                swaps += weight * step.swaps() as u128;
            }
        }
        Some(Self {
            one_cycle: Fraction::new(one_cycle, pairs),
            swaps: Fraction::new(swaps * shape.bands() as u128, total),
            pure: Fraction::new(pure, total),
        })
    }
}
