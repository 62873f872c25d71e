//! A vertex of the relaxed polytope that is not a grid.
//!
//! Erasing three digits of a grid leaves a small face, and a vertex of a face is a vertex of the
//! whole. The simplex method finds one for a random objective. Its floating-point answer is only a
//! hint: the point is rounded to halves, and then proved a vertex in whole numbers.

use std::fmt;

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use puzzle_core::random;
use puzzle_core::search::{Outcome, Runner};
use rand::Rng;
use serde::ser::{Serialize, Serializer};
use sudoku_board::dice::fraction;
use sudoku_board::grid::symbol;
use sudoku_board::{BoxShape, Grid};

use super::Program;
use crate::sample::Sampler;

/// Two erased digits leave a cube, whose vertices are all grids.
const ERASED: usize = 3;

/// A fractional vertex of the simplest kind: every variable is 0, ½ or 1. It prints as a table, in
/// which `37` is half a 3 and half a 7.
///
/// ```
/// use puzzle_core::search::Runner;
/// use sudoku_uniform::polytope::{Program, Vertex};
///
/// let program = Program::new("2x3".parse().unwrap());
/// let vertex = Vertex::find(&program, 1, &Runner::new()).value.unwrap();
/// assert!(vertex.cells().any(|[first, second]| first != second));
/// ```
#[derive(Clone, Debug)]
pub struct Vertex {
    shape: BoxShape,
    /// Twice each variable.
    halves: Vec<u32>,
}

impl Vertex {
    /// Searches until it has a fractional vertex, or the runner stops.
    pub fn find(program: &Program, seed: u64, runner: &Runner) -> Outcome<Option<Self>> {
        let (sampler, mut rng) = (Sampler::fair(program.shape), random::rng(seed, 0));
        while !runner.should_stop() {
            let point = optimum(program, &sampler.draw(&mut rng), &mut rng);
            let halves = point
                .iter()
                .flatten()
                .map(|value| (2.0 * value).round() as u32)
                .collect();
            let vertex = Self {
                shape: program.shape,
                halves,
            };
            if vertex.halves.contains(&1) && vertex.is_vertex_of(program) {
                return Outcome::new(Some(vertex), None);
            }
        }
        Outcome::new(None, runner.stopped())
    }

    /// The digits of the two halves of each cell, row by row. A whole digit stands twice.
    pub fn cells(&self) -> impl Iterator<Item = [u8; 2]> {
        self.halves.chunks(self.shape.side()).map(|halves| {
            let mut digits = (1..)
                .zip(halves)
                .filter(|(_, share)| **share > 0)
                .map(|(d, _)| d);
            let first = digits.next().expect("a cell's variables add up to 1");
            [first, digits.next().unwrap_or(first)]
        })
    }

    /// A solution is a vertex if no other has the same zeros: if the columns of its other
    /// variables are independent. Those at 1 are alone in their equations, and can be left out.
    fn is_vertex_of(&self, program: &Program) -> bool {
        let total = |sum: &Vec<usize>| sum.iter().map(|&v| self.halves[v]).sum::<u32>();
        let column = |variable| {
            program
                .sums
                .iter()
                .map(move |s| i64::from(s.contains(&variable)))
        };
        let fractional = self.halves.iter().positions(|&halves| halves == 1);
        program.sums.iter().all(|sum| total(sum) == 2)
            && independent(
                fractional
                    .map(|variable| column(variable).collect())
                    .collect(),
            )
    }
}

/// The best point for a random objective, among those that keep all but the first digits of a grid.
fn optimum(program: &Program, grid: &Grid, rng: &mut impl Rng) -> Option<Vec<f64>> {
    let side = program.shape.side();
    let digit_in = |variable: usize| usize::from(grid.cells()[variable / side]) - 1;
    let mut face = Problem::new(OptimizationDirection::Maximize);
    let free: Vec<_> = (0..program.variables())
        .map(|v| {
            let is_free = v % side < ERASED && digit_in(v) < ERASED;
            is_free.then(|| face.add_var(fraction(rng), (0.0, f64::INFINITY)))
        })
        .collect();
    for sum in &program.sums {
        let terms: Vec<_> = sum.iter().filter_map(|&v| Some((free[v]?, 1.0))).collect();
        if !terms.is_empty() {
            face.add_constraint(terms, ComparisonOp::Eq, 1.0);
        }
    }
    let solution = face.solve().ok()?.into_solution().ok()?;
    let value = |(v, free): (usize, &Option<_>)| match *free {
        Some(variable) => solution[variable],
        None => f64::from(digit_in(v) == v % side),
    };
    Some(free.iter().enumerate().map(value).collect())
}

/// Elimination modulo a prime: vectors that are independent there are independent over the reals.
pub(crate) fn independent(mut vectors: Vec<Vec<i64>>) -> bool {
    const PRIME: i64 = (1 << 31) - 1;
    while let Some(last) = vectors.pop() {
        let Some(pivot) = last.iter().position(|&entry| entry != 0) else {
            return false;
        };
        for vector in vectors.iter_mut().filter(|vector| vector[pivot] != 0) {
            let factor = vector[pivot];
            for (entry, other) in vector.iter_mut().zip(&last) {
                *entry = (*entry * last[pivot] - other * factor).rem_euclid(PRIME);
            }
        }
    }
    true
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |digits: [u8; 2]| {
            let shown: String = digits
                .into_iter()
                .dedup()
                .map(|d| char::from(symbol(d)))
                .collect();
            format!("{shown:>2}")
        };
        let cells: Vec<String> = self.cells().map(text).collect();
        for (number, row) in cells.chunks(self.shape.side()).enumerate() {
            let boxes: Vec<String> = row
                .chunks(self.shape.box_columns())
                .map(|cells| cells.join(" "))
                .collect();
            if number > 0 && number.is_multiple_of(self.shape.box_rows()) {
                writeln!(
                    f,
                    "{}",
                    boxes
                        .iter()
                        .map(|text| "-".repeat(text.len()))
                        .format("-+-")
                )?;
            }
            writeln!(f, "{}", boxes.join(" | "))?;
        }
        Ok(())
    }
}

impl Serialize for Vertex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_midpoint_of_two_grids_is_no_vertex() {
        let shape = BoxShape::new(2, 2).unwrap();
        let program = Program::new(shape);
        let mut halves = vec![0; program.variables()];
        for line in ["1234341221434321", "2134341212434321"] {
            for (cell, digit) in line.bytes().enumerate() {
                halves[4 * cell + usize::from(digit - b'1')] += 1;
            }
        }
        assert!(!Vertex { shape, halves }.is_vertex_of(&program));
        assert!(independent(vec![
            vec![1, 1, 0],
            vec![0, 1, 1],
            vec![1, 0, 1]
        ]));
    }
}
