//! The problem as its user states it.

use std::{borrow::Cow, sync::Arc};

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;
use itertools::Itertools;

use super::lists::Lists;
use crate::{Error, ErrorKind, Result};

/// The most elements that a problem may have.
pub const MAX_ELEMENTS: usize = 10_000_000;
/// The most that the sizes of a problem's sets may add up to. An empty set counts as one.
pub const MAX_MEMBERS: usize = 100_000_000;
/// The most that an element may cost.
pub const MAX_COST: u64 = 1_000_000_000;

/// Sets of elements, each of which must be hit. Elements are numbered from 0. A clone shares them.
///
/// ```
/// use puzzle_core::hitting_set::Problem;
///
/// let path = Problem::new(3, [[0, 1], [1, 2]])?;
/// assert_eq!(path.first_missed(&[0]), Some(1));
/// assert_eq!(path.first_missed(&[1]), None);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    elements: usize,
    sets: Arc<Lists<usize>>,
    names: Option<Arc<[String]>>,
    costs: Option<Arc<[u64]>>,
}

impl Problem {
    /// A problem on the elements `0..element_count`. An element that is repeated in a set counts
    /// once. Fails if an element is out of range, or past [`MAX_ELEMENTS`] or [`MAX_MEMBERS`].
    pub fn new(
        element_count: usize,
        sets: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self> {
        if element_count > MAX_ELEMENTS {
            return Err(Error::new(format!(
                "{element_count} elements are past the limit of {MAX_ELEMENTS}"
            ))
            .with_kind(ErrorKind::Limit));
        }
        let (mut lists, mut members, mut room) = (Lists::default(), Vec::new(), MAX_MEMBERS);
        for set in sets {
            members.extend(set.into_iter().take(room + 1));
            room = room.checked_sub(members.len().max(1)).ok_or_else(|| {
                Error::new(format!(
                    "the sizes of the sets add up past the limit of {MAX_MEMBERS}"
                ))
                .with_kind(ErrorKind::Limit)
            })?;
            members.sort_unstable();
            if let Some(element) = members.last().filter(|&&last| last >= element_count) {
                return Err(Error::new(format!(
                    "set {} holds element {element}, but the elements are 0..{element_count}",
                    lists.len()
                )));
            }
            lists.push(members.drain(..).dedup());
        }
        Ok(Self {
            elements: element_count,
            sets: lists.into(),
            names: None,
            costs: None,
        })
    }

    /// Names the elements. Fails unless each has a name of its own.
    pub fn with_names(mut self, names: Vec<String>) -> Result<Self> {
        if names.len() != self.elements {
            let (names, elements) = (names.len(), self.elements);
            return Err(Error::new(format!(
                "there are {names} names for {elements} elements"
            )));
        }
        if names.iter().any(String::is_empty) {
            return Err(Error::new("an element has an empty name"));
        }
        let mut seen = HashSet::with_capacity(names.len());
        if let Some(name) = names.iter().find(|name| !seen.insert(name.as_str())) {
            return Err(Error::new(format!("two elements are named {name:?}")));
        }
        drop(seen);
        self.names = Some(names.into());
        Ok(self)
    }

    /// Gives each element a cost from 1 to [`MAX_COST`]. A least solution is then a cheapest one.
    ///
    /// ```
    /// use puzzle_core::hitting_set::{Options, Problem};
    /// use puzzle_core::search::Runner;
    ///
    /// let path = Problem::new(3, [[0, 1], [1, 2]])?.with_costs(vec![2, 7, 3])?;
    /// let solution = path.solve(&Options::default(), &Runner::new())?.value.unwrap();
    /// assert_eq!((solution.elements(), solution.cost()), (&[0, 2][..], 5));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn with_costs(mut self, costs: Vec<u64>) -> Result<Self> {
        if costs.len() != self.elements {
            let (costs, elements) = (costs.len(), self.elements);
            return Err(Error::new(format!(
                "there are {costs} costs for {elements} elements"
            )));
        }
        if let Some(element) = costs.iter().position(|cost| !(1..=MAX_COST).contains(cost)) {
            let (name, cost) = (self.name(element), costs[element]);
            return Err(Error::new(format!(
                "element {name} costs {cost}, but costs are from 1 to {MAX_COST}"
            )));
        }
        self.costs = costs.iter().any(|&cost| cost > 1).then(|| costs.into());
        Ok(self)
    }

    /// The problem whose solutions are those of this one that hold all of `with` and none of
    /// `without`. The first become sets of their own, at the end, and the second leave every set.
    /// Fails if an element is out of range, or in both.
    pub fn restricted(&self, with: &[usize], without: &[usize]) -> Result<Self> {
        if let Some(stranger) = with.iter().chain(without).find(|&&e| e >= self.elements) {
            let elements = self.elements;
            return Err(Error::new(format!(
                "there is no element {stranger}: the elements are 0..{elements}"
            )));
        }
        if with.is_empty() && without.is_empty() {
            return Ok(self.clone());
        }
        let banned: FixedBitSet = without.iter().copied().collect();
        if let Some(&both) = with.iter().find(|&&element| banned.contains(element)) {
            let name = self.name(both);
            return Err(Error::new(format!(
                "element {name} is both demanded and forbidden"
            )));
        }
        let sets = self.sets().chain(with.chunks(1));
        let sets = sets.map(|set| set.iter().copied().filter(|&e| !banned.contains(e)));
        self.with_sets(sets)
    }

    /// Other sets of the same elements.
    pub(super) fn with_sets(
        &self,
        sets: impl Iterator<Item = impl Iterator<Item = usize>>,
    ) -> Result<Self> {
        Ok(Self {
            names: self.names.clone(),
            costs: self.costs.clone(),
            ..Self::new(self.elements, sets)?
        })
    }

    pub(super) fn of_lists(elements: usize, sets: &Lists) -> Result<Self> {
        Self::new(
            elements,
            sets.iter().map(|set| set.iter().map(|&e| e as usize)),
        )
    }

    /// Drops names that are just the elements' numbers.
    pub(super) fn forget_numbers(&mut self) {
        let is_number = |(name, number): (&String, usize)| *name == number.to_string();
        self.names
            .take_if(|names| names.iter().zip(1..).all(is_number));
    }

    /// The cost of each element, unless every one costs 1.
    pub fn costs(&self) -> Option<&[u64]> {
        self.costs.as_deref()
    }

    /// What these elements cost together. One that the problem lacks costs 1.
    pub fn cost_of(&self, elements: &[usize]) -> u64 {
        match &self.costs {
            Some(costs) => elements.iter().map(|&e| costs.get(e).unwrap_or(&1)).sum(),
            None => elements.len() as u64,
        }
    }

    /// The number of elements.
    pub fn element_count(&self) -> usize {
        self.elements
    }

    /// The number of sets.
    pub fn set_count(&self) -> usize {
        self.sets.len()
    }

    /// The sets in the order given, each sorted.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = &[usize]> + Clone {
        self.sets.iter()
    }

    pub(super) fn set(&self, index: usize) -> &[usize] {
        &self.sets[index]
    }

    /// The names of the elements, if they were given any.
    pub fn names(&self) -> Option<&[String]> {
        self.names.as_deref()
    }

    /// The name of an element: by default its number, counted from 1 as in files.
    pub fn name(&self, element: usize) -> Cow<'_, str> {
        match self.names().and_then(|names| names.get(element)) {
            Some(name) => Cow::from(name),
            None => Cow::from(element.saturating_add(1).to_string()),
        }
    }

    /// The index of the first set that holds none of `chosen`. This is the checker: it shares
    /// nothing with the solvers.
    pub fn first_missed(&self, chosen: &[usize]) -> Option<usize> {
        let known = chosen
            .iter()
            .copied()
            .filter(|&element| element < self.elements);
        let chosen: FixedBitSet = known.collect();
        self.sets()
            .position(|set| !set.iter().any(|&element| chosen.contains(element)))
    }
}
