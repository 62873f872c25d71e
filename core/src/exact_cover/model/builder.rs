//! Stating a problem. The first mistake is kept for `build`, so an encoder needs one `?` only.

use std::{fmt::Debug, hash::Hash, ops::RangeInclusive};

use super::{
    Entry, NO_COLOR, Problem,
    matrix::{Bounds, MAX_COSTS, MAX_SIZE},
    problem::Draft,
};
use crate::{Error, Result};

/// Builds a [`Problem`]. Declare each item before the first option that holds it.
///
/// ```
/// use puzzle_core::exact_cover::Builder;
///
/// // Two or three guests, who must agree on the day.
/// let mut builder = Builder::new();
/// builder.primary_range("guests", 2..=3).secondary("day");
/// for (guest, day) in [("Ann", 5), ("Bob", 6), ("Cy", 5)] {
///     builder.colored_option(guest, ["guests"], [("day", day)]);
/// }
/// let party = builder.build()?;
///
/// let solution = party.solver().first().unwrap();
/// assert!(solution.options().eq(&["Ann", "Cy"]));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder<I, O> {
    problem: Draft<I, O>,
    /// For each item, the last option that held it.
    last_holder: Vec<usize>,
    mistake: Option<String>,
}

impl<I: Hash + Eq + Clone + Debug, O> Builder<I, O> {
    /// No items and no options.
    pub fn new() -> Self {
        Self {
            problem: Draft::new(),
            last_holder: Vec::new(),
            mistake: None,
        }
    }

    /// Declares an item that is covered exactly once.
    pub fn primary(&mut self, item: I) -> &mut Self {
        self.declare(item, Bounds::primary(1, 1))
    }

    /// Declares an item that is covered a number of `times`, each by a different option.
    pub fn primary_range(&mut self, item: I, times: RangeInclusive<u32>) -> &mut Self {
        if times.is_empty() {
            self.fail(format!("item {item:?} has the empty range {times:?}"));
        }
        self.declare(item, Bounds::primary(*times.start(), *times.end()))
    }

    /// Declares an item that is covered at most once, or by options that agree on its colour.
    pub fn secondary(&mut self, item: I) -> &mut Self {
        self.declare(item, Bounds::SECONDARY)
    }

    /// Adds an option that covers `items`. One without a primary item is never chosen.
    pub fn option(&mut self, payload: O, items: impl IntoIterator<Item = I>) -> &mut Self {
        self.colored_option(payload, items, [])
    }

    /// Adds an option that covers `items`, and gives each secondary item in `colored` a colour,
    /// which is any number below `u32::MAX`.
    pub fn colored_option(
        &mut self,
        payload: O,
        items: impl IntoIterator<Item = I>,
        colored: impl IntoIterator<Item = (I, u32)>,
    ) -> &mut Self {
        for item in items {
            self.enter(&item, NO_COLOR);
        }
        for (item, color) in colored {
            match color.checked_add(1) {
                Some(color) => self.enter(&item, color),
                None => self.fail(format!("the colour of item {item:?} is too large")),
            }
        }
        self.problem.matrix.close_option();
        self.problem.options.push(payload);
        self
    }

    /// The number of an item, if it is declared.
    pub(crate) fn number(&self, item: &I) -> Option<u32> {
        self.problem.indices.get(item).copied()
    }

    /// Adds an option by the [numbers](Self::number) of its items.
    pub(crate) fn numbered_option(&mut self, payload: O, items: impl Iterator<Item = u32>) {
        items.for_each(|item| self.enter_number(item as usize, NO_COLOR));
        self.problem.matrix.close_option();
        self.problem.options.push(payload);
    }

    pub(crate) fn reserve(&mut self, options: usize, entries: usize) {
        self.problem.options.reserve(options);
        self.problem.matrix.entries.reserve(entries);
        self.problem.matrix.owners.reserve(entries);
    }

    /// Adds to the cost of the last option, for [`Solver::cheapest`](crate::exact_cover::Solver::cheapest).
    /// A gain is a negative cost.
    pub fn cost(&mut self, cost: i64) -> &mut Self {
        match self.problem.options.len().checked_sub(1) {
            Some(option) if self.problem.matrix.add_cost(option, cost) => {}
            Some(_) => self.fail(format!(
                "the costs add up to more than the limit of {MAX_COSTS}"
            )),
            None => self.fail("a cost comes before the first option".to_owned()),
        }
        self
    }

    /// The problem. It fails if an item is declared twice, repeated in an option or not declared,
    /// or if a primary item has a colour or an empty range.
    pub fn build(mut self) -> Result<Problem<I, O>> {
        let matrix = &self.problem.matrix;
        if matrix
            .entries
            .len()
            .max(matrix.items.len())
            .max(matrix.option_count())
            > MAX_SIZE
        {
            self.fail(format!(
                "the limit is {MAX_SIZE} items, options, or entries of options"
            ));
        }
        self.mistake.map_or(Ok(self.problem.finish()), |mistake| {
            Err(Error::new(mistake))
        })
    }

    fn declare(&mut self, item: I, bounds: Bounds) -> &mut Self {
        let index = self.problem.items.len() as u32;
        if self.problem.indices.insert(item.clone(), index).is_some() {
            self.fail(format!("item {item:?} is declared twice"));
        }
        self.problem.items.push(item);
        self.problem.matrix.items.push(bounds);
        self.last_holder.push(usize::MAX);
        self
    }

    fn enter(&mut self, item: &I, color: u32) {
        let option = self.problem.options.len();
        let Some(index) = self.problem.indices.get(item).map(|&it| it as usize) else {
            return self.fail(format!(
                "option {option} holds the undeclared item {item:?}"
            ));
        };
        self.enter_number(index, color);
    }

    #[inline]
    fn enter_number(&mut self, index: usize, color: u32) {
        let (option, item) = (self.problem.options.len(), &self.problem.items[index]);
        if std::mem::replace(&mut self.last_holder[index], option) == option {
            self.fail(format!("option {option} holds item {item:?} twice"));
        } else if color != NO_COLOR && self.problem.matrix.items[index].primary {
            self.fail(format!("option {option} colours the primary item {item:?}"));
        }
        self.problem.matrix.entries.push(Entry {
            item: index as u32,
            color,
        });
    }

    fn fail(&mut self, mistake: String) {
        self.mistake.get_or_insert(mistake);
    }
}

impl<I: Hash + Eq + Clone + Debug, O> Default for Builder<I, O> {
    fn default() -> Self {
        Self::new()
    }
}
