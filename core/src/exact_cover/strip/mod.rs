//! Strips of any length: all their counts from one transfer matrix, and its recurrence.

mod recurrence;
mod states;
mod transfer;

use std::ops::RangeInclusive;

pub use recurrence::{Integer, Recurrence};
pub use transfer::Transfer;

use crate::search::{Runner, Stop};

/// An exact cover problem that repeats along a line, in slices of some cells each.
///
/// ```
/// use puzzle_core::{exact_cover::Strip, search::Runner};
///
/// // Dominoes in 2 × n.
/// let mut strip = Strip::new(2);
/// strip.option(&[(0, 0), (0, 1)], &[]);
/// strip.option(&[(0, 0), (1, 0)], &[]);
/// strip.option(&[(0, 1), (1, 1)], &[]);
/// let runner = Runner::new();
/// let transfer = strip.transfer(&runner).unwrap();
/// assert_eq!(Vec::from_iter(transfer.counts().take(5)), [1, 2, 3, 5, 8]);
/// let recurrence = transfer.recurrence(&runner).unwrap();
/// assert_eq!(recurrence.to_string(), "a(n) = a(n-1) + a(n-2)");
/// assert_eq!(recurrence.generating_function(), "1 / (1 - x - x^2)");
/// ```
#[derive(Clone, Debug)]
pub struct Strip {
    /// For each cell of a slice.
    is_optional: Vec<bool>,
    limits: Vec<RangeInclusive<u32>>,
    options: Vec<Placement>,
}

#[derive(Clone, Debug)]
struct Placement {
    /// In ascending order, numbered on from the first slice that it meets.
    cells: Vec<usize>,
    limits: Vec<usize>,
}

impl Strip {
    /// A strip with so many cells in each slice, which must be covered exactly once.
    pub fn new(cells: usize) -> Self {
        Self {
            is_optional: vec![false; cells],
            limits: Vec::new(),
            options: Vec::new(),
        }
    }

    /// Lets a cell stay empty, in every slice.
    pub fn optional(&mut self, cell: usize) -> &mut Self {
        self.is_optional[cell] = true;
        self
    }

    /// Adds an item that is covered this often in the whole strip, such as a piece with few
    /// copies, and returns its number. An end of `u32::MAX` is no limit.
    pub fn limited(&mut self, times: RangeInclusive<u32>) -> usize {
        self.limits.push(times);
        self.limits.len() - 1
    }

    /// Adds an option, and its copies at every slice. It covers `cells`, each a slice and a cell of
    /// it, and some [`limited`](Self::limited) items. If it has no cell, or one twice, it is never
    /// chosen.
    ///
    /// # Panics
    ///
    /// If there is no such cell or item.
    pub fn option(&mut self, cells: &[(usize, usize)], limited: &[usize]) -> &mut Self {
        let width = self.is_optional.len();
        assert!(cells.iter().all(|it| it.1 < width), "a cell of the slice");
        assert!(
            limited.iter().all(|&it| it < self.limits.len()),
            "a limited item"
        );
        let first = cells.iter().map(|it| it.0).min().unwrap_or(0);
        let number = |&(slice, cell): &(usize, usize)| (slice - first) * width + cell;
        let mut cells: Vec<usize> = cells.iter().map(number).collect();
        cells.sort_unstable();
        if !cells.is_empty() && cells.is_sorted_by(|a, b| a < b) {
            let limits = limited.to_vec();
            self.options.push(Placement { cells, limits });
        }
        self
    }

    /// Finds every state between two slices. It fails if `runner` stops it, or with
    /// [`Stop::MemoryLimit`] if the states need more than a quarter of the machine's memory.
    pub fn transfer(&self, runner: &Runner) -> Result<Transfer, Stop> {
        states::explore(self, runner).map(Transfer::new)
    }
}
