//! Stating a problem in the user's own terms. The first mistake is kept for `build`, so an
//! encoder needs one `?` only.

use std::{fmt::Debug, hash::Hash};

use hashbrown::HashMap;

use super::{MAX_COST, Problem, lists::Lists};
use crate::{Error, Result};

/// Builds a [`Model`]. Declare each element before the first set that holds it.
///
/// ```
/// use puzzle_core::hitting_set::{Builder, Options};
/// use puzzle_core::search::Runner;
///
/// // The fewest people who speak for every club.
/// let mut builder = Builder::new();
/// builder.element("Ann").element("Bob").element("Cy");
/// builder.set(["Ann", "Bob"]).set(["Bob", "Cy"]);
/// let clubs = builder.build()?;
///
/// let solution = clubs.problem().solve(&Options::default(), &Runner::new())?.value.unwrap();
/// assert!(clubs.decode(solution.elements()).eq(&["Bob"]));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder<E> {
    elements: Vec<E>,
    indices: HashMap<E, usize>,
    costs: Vec<u64>,
    sets: Lists<usize>,
    mistake: Option<String>,
}

/// A [`Problem`] with the value that each of its elements stands for.
#[derive(Clone, Debug)]
pub struct Model<E> {
    problem: Problem,
    elements: Vec<E>,
    indices: HashMap<E, usize>,
}

impl<E: Hash + Eq + Clone + Debug> Builder<E> {
    /// No elements and no sets.
    pub fn new() -> Self {
        Self {
            elements: Vec::new(),
            indices: HashMap::new(),
            costs: Vec::new(),
            sets: Lists::default(),
            mistake: None,
        }
    }

    /// Declares an element that costs 1. Elements are numbered from 0 in this order.
    pub fn element(&mut self, element: E) -> &mut Self {
        self.element_with_cost(element, 1)
    }

    /// Declares an element with a cost from 1 to [`MAX_COST`].
    pub fn element_with_cost(&mut self, element: E, cost: u64) -> &mut Self {
        if !(1..=MAX_COST).contains(&cost) {
            self.mistake.get_or_insert_with(|| {
                format!("element {element:?} costs {cost}, but costs are from 1 to {MAX_COST}")
            });
        }
        self.costs.push(cost);
        let index = self.elements.len();
        if self.indices.insert(element.clone(), index).is_some() {
            self.mistake
                .get_or_insert_with(|| format!("element {element:?} is declared twice"));
        }
        self.elements.push(element);
        self
    }

    /// Adds a set, of which a solution holds at least one element. A repeat counts once.
    pub fn set(&mut self, elements: impl IntoIterator<Item = E>) -> &mut Self {
        let set = self.sets.len();
        self.sets.push(elements.into_iter().filter_map(|element| {
            let index = self.indices.get(&element).copied();
            if index.is_none() {
                self.mistake.get_or_insert_with(|| {
                    format!("set {set} holds the undeclared element {element:?}")
                });
            }
            index
        }));
        self
    }

    /// The model. It fails if an element is declared twice or not at all, if a cost is out of
    /// range, or past the limits of [`Problem::new`].
    pub fn build(self) -> Result<Model<E>> {
        if let Some(mistake) = self.mistake {
            return Err(Error::new(mistake));
        }
        let sets = self.sets.iter().map(|set| set.iter().copied());
        Ok(Model {
            problem: Problem::new(self.elements.len(), sets)?.with_costs(self.costs)?,
            elements: self.elements,
            indices: self.indices,
        })
    }
}

impl<E: Hash + Eq + Clone + Debug> Default for Builder<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> Model<E> {
    /// The problem on numbered elements, which answers every question.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The elements, in the order of their numbers.
    pub fn elements(&self) -> &[E] {
        &self.elements
    }

    /// The elements with these numbers, such as those of a solution. Other numbers are skipped.
    pub fn decode(&self, indices: &[usize]) -> impl Iterator<Item = &E> {
        indices.iter().filter_map(|&index| self.elements.get(index))
    }

    /// The number of an element.
    pub fn index(&self, element: &E) -> Option<usize>
    where
        E: Hash + Eq,
    {
        self.indices.get(element).copied()
    }
}
