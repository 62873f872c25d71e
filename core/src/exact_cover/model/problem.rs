//! A matrix with the user's own values for its items and options.

use std::{hash::Hash, ops::RangeInclusive, sync::Arc};

use hashbrown::HashMap;

use super::Matrix;
use crate::exact_cover::Solver;

/// An exact cover problem whose items are `I`s and whose options carry `O`s.
///
/// Items and options are numbered from 0, in the order in which they were given.
/// [`Builder`](super::Builder) has an example.
#[derive(Clone, Debug)]
pub struct Problem<I, O> {
    pub(in crate::exact_cover) matrix: Arc<Matrix>,
    pub(super) items: Vec<I>,
    pub(super) indices: HashMap<I, u32>,
    pub(in crate::exact_cover) options: Arc<Vec<O>>,
}

/// A problem that is still being stated, and so is shared with no solver.
#[derive(Clone, Debug)]
pub(super) struct Draft<I, O> {
    pub matrix: Matrix,
    pub items: Vec<I>,
    pub indices: HashMap<I, u32>,
    pub options: Vec<O>,
}

impl<I, O> Draft<I, O> {
    pub fn new() -> Self {
        Self {
            matrix: Matrix::new(),
            items: Vec::new(),
            indices: HashMap::new(),
            options: Vec::new(),
        }
    }

    pub fn finish(self) -> Problem<I, O> {
        Problem {
            matrix: self.matrix.into(),
            items: self.items,
            indices: self.indices,
            options: self.options.into(),
        }
    }
}

impl<I, O> Problem<I, O> {
    /// A solver with the default settings.
    pub fn solver(&self) -> Solver<O> {
        Solver::new(Arc::clone(&self.matrix), Arc::clone(&self.options))
    }

    /// The items.
    pub fn items(&self) -> &[I] {
        &self.items
    }

    /// The number of an item, if it was declared.
    pub fn item_index(&self, item: &I) -> Option<usize>
    where
        I: Hash + Eq,
    {
        self.indices.get(item).map(|&index| index as usize)
    }

    /// How often an item must be covered, if it is primary. Panics if there is no such item.
    pub fn times(&self, item: usize) -> Option<RangeInclusive<u32>> {
        let bounds = self.matrix.items[item];
        bounds.primary.then_some(bounds.lower..=bounds.upper)
    }

    /// What each option carries.
    pub fn options(&self) -> &[O] {
        &self.options
    }

    /// The numbers of the items of an option. Panics if there is no such option.
    pub fn option_items(&self, option: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.matrix
            .option(option as u32)
            .iter()
            .map(|entry| entry.item as usize)
    }

    /// Whether any option was given a cost.
    pub fn has_costs(&self) -> bool {
        self.matrix.has_costs()
    }

    /// What these options cost together. One that was given no cost is free.
    pub fn cost_of(&self, options: &[usize]) -> i64 {
        self.matrix.cost_of(options)
    }

    /// Whether an option can be chosen at all. One without a primary item cannot.
    pub fn is_usable(&self, option: usize) -> bool {
        self.matrix.is_usable(option as u32)
    }
}
