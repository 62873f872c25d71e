//! Grids of any size with weights that undo their bias: sequential importance sampling.
//!
//! As in the exact sampler, each stack first shares its digits out among its columns, and then each
//! band orders its columns into rows. Both jobs split a regular bipartite graph into perfect
//! matchings, and what a matching leaves is regular again, so no choice spoils a later one.
//!
//! A draw's weight is an unbiased estimate of one over its chance. So the mean weight estimates the
//! number of grids, and a weighted mean estimates the mean over all grids.

use itertools::iproduct;
use puzzle_core::bits;
use rand::Rng;
use sudoku_board::dice::{factorial, fraction};
use sudoku_board::{BoxShape, Grid};

const SIDE: usize = BoxShape::MAX_SIDE;
/// The most bands of a grid, and the most rows of a band.
const BANDS: usize = 5;

/// For each digit, a place or a set of places: the cells of a box, or the columns of a band.
type ByDigit<T> = [T; SIDE];

/// A grid and its weight, divided by the number of relabellings so that it fits a float. A try
/// that fails has weight 0, and counts in the mean.
pub(crate) fn propose(shape: BoxShape, rng: &mut impl Rng) -> Option<(Grid, f64)> {
    let side = shape.side();
    let mut weight = 1.0 / factorial(side) as f64;

    // The numbers of tries grow with the spread of the weights that they even out.
    let mut columns = [[0; SIDE]; BANDS];
    for stack in 0..shape.stacks() {
        let (chosen, estimate) = best_of(side / 4, rng, |rng| share_out(shape, rng))?;
        weight *= estimate;
        for (band, digit) in iproduct!(0..shape.bands(), 0..side) {
            let column = stack * shape.box_columns() + usize::from(chosen[band][digit]);
            columns[band][digit] |= 1 << column;
        }
    }

    let mut grid = Grid::blank(shape);
    for (band, cells) in grid
        .cells_mut()
        .chunks_mut(side * shape.box_rows())
        .enumerate()
    {
        let fill = |rng: &mut _| fill_band(shape, columns[band], rng);
        let (rows, estimate) = best_of(side * side / 16, rng, fill)?;
        weight *= estimate;
        for (row, digit) in iproduct!(0..shape.box_rows(), 0..side) {
            cells[row * side + usize::from(rows[row][digit])] = digit as u8 + 1;
        }
    }
    Some((grid, weight))
}

/// The first proposal that doesn't fail.
pub(crate) fn first_success(shape: BoxShape, rng: &mut impl Rng) -> (Grid, f64) {
    loop {
        if let Some(found) = propose(shape, rng) {
            return found;
        }
    }
}

/// A weight of the usual size for a shape, always the same one.
pub(crate) fn typical_weight(shape: BoxShape) -> f64 {
    first_success(shape, &mut puzzle_core::random::rng(0, 0)).1
}

/// One of several tries, picked by weight, with their mean weight.
fn best_of<R: Rng, T>(
    tries: usize,
    rng: &mut R,
    attempt: impl Fn(&mut R) -> Option<(T, f64)>,
) -> Option<(T, f64)> {
    let (mut kept, mut total) = (None, 0.0);
    for _ in 0..tries {
        if let Some((found, weight)) = attempt(rng) {
            total += weight;
            if fraction(rng) * total < weight {
                kept = Some(found);
            }
        }
    }
    kept.map(|found| (found, total / tries as f64))
}

/// The column of each digit in each box of a stack.
fn share_out(shape: BoxShape, rng: &mut impl Rng) -> Option<([ByDigit<u8>; BANDS], f64)> {
    let (side, height) = (shape.side(), shape.box_rows());
    // The places are a box's cells, column by column, so many matchings give the same columns.
    let alike = factorial(height).pow(shape.box_columns() as u32) as f64;
    let (mut boxes, mut weight) = ([[0; SIDE]; BANDS], 1.0);
    let mut allowed = [(1 << side) - 1; SIDE];
    for columns in &mut boxes[..shape.bands()] {
        let (places, estimate) = Graph::new(side, &allowed).random_matching(side, rng)?;
        weight *= estimate / alike;
        for digit in 0..side {
            columns[digit] = places[digit] / height as u8;
            allowed[digit] &= !(((1 << height) - 1) << (usize::from(columns[digit]) * height));
        }
    }
    Some((boxes, weight))
}

/// The column of each digit in each row of a band, given the columns in which it stands.
fn fill_band(
    shape: BoxShape,
    mut allowed: ByDigit<u32>,
    rng: &mut impl Rng,
) -> Option<([ByDigit<u8>; BANDS], f64)> {
    let (side, last) = (shape.side(), shape.box_rows() - 1);
    let (mut rows, mut weight) = ([[0; SIDE]; BANDS], 1.0);
    for row in &mut rows[..last] {
        let (places, estimate) = Graph::new(side, &allowed).random_matching(side, rng)?;
        (*row, weight) = (places, weight * estimate);
        (0..side).for_each(|digit| allowed[digit] ^= 1 << places[digit]);
    }
    rows[last] = allowed.map(|columns| columns.trailing_zeros() as u8);
    Some((rows, weight))
}

/// Digits on side 0 and places on side 1.
struct Graph {
    neighbours: [[u32; 32]; 2],
    /// The number of unmatched neighbours; `u8::MAX` once a vertex is matched itself.
    degrees: [[u8; 32]; 2],
}

impl Graph {
    fn new(side: usize, allowed: &ByDigit<u32>) -> Self {
        let mut graph = Self {
            neighbours: [[0; 32]; 2],
            degrees: [[u8::MAX; 32]; 2],
        };
        for (digit, &places) in allowed[..side].iter().enumerate() {
            graph.neighbours[0][digit] = places;
            bits(places).for_each(|place| graph.neighbours[1][place] |= 1 << digit);
        }
        for half in 0..2 {
            graph.degrees[half][..side].fill(allowed[0].count_ones() as u8);
        }
        graph
    }

    /// A perfect matching and one over its chance. Serving the most constrained vertex first, and
    /// favouring partners with few other options, makes the chances nearly equal.
    fn random_matching(mut self, side: usize, rng: &mut impl Rng) -> Option<(ByDigit<u8>, f64)> {
        let (mut places, mut weight) = ([0; SIDE], 1.0);
        let mut open = [(1u32 << side) - 1; 2];
        for _ in 0..side {
            let degrees = self.degrees.as_flattened();
            let least = degrees
                .iter()
                .fold(u8::MAX, |least, &degree| least.min(degree));
            let at = degrees.iter().position(|&degree| degree == least)?;
            let (half, vertex) = (at / 32, at % 32);
            let partners = self.neighbours[half][vertex] & open[1 - half];
            let mut partner = bits(partners).next()?;
            if least > 1 {
                let appeal = |other: usize| 1.0 / f64::from(self.degrees[1 - half][other] - 1);
                let total: f64 = bits(partners).map(appeal).sum();
                let mut ticket = fraction(rng) * total;
                for other in bits(partners) {
                    partner = other;
                    ticket -= appeal(other);
                    if ticket < 0.0 {
                        break;
                    }
                }
                weight *= total / appeal(partner);
            }
            let pair = if half == 0 {
                [vertex, partner]
            } else {
                [partner, vertex]
            };
            places[pair[0]] = pair[1] as u8;
            for half in 0..2 {
                open[half] ^= 1 << pair[half];
                self.degrees[half][pair[half]] = u8::MAX;
            }
            for half in 0..2 {
                for other in bits(self.neighbours[half][pair[half]] & open[1 - half]) {
                    self.degrees[1 - half][other] -= 1;
                }
            }
        }
        Some((places, weight))
    }
}
