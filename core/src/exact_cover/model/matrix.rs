//! The problem without its names: numbered items, and options as rows of entries.

use std::ops::Range;

use serde::Serialize;

/// The colour of an entry that shares its item with no other.
pub const NO_COLOR: u32 = 0;
/// The most items, options, or entries in all. Scores and trail marks need the bits above it.
pub const MAX_SIZE: usize = 1 << 28;
/// The most that all costs may add up to without their signs, so that no sum or difference overflows.
pub const MAX_COSTS: u64 = 1_000_000_000_000_000_000;

/// How often an item may be covered. Entries of one colour together cover it once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bounds {
    pub lower: u32,
    pub upper: u32,
    pub primary: bool,
}

impl Bounds {
    pub const SECONDARY: Self = Self {
        lower: 0,
        upper: 1,
        primary: false,
    };

    pub fn primary(lower: u32, upper: u32) -> Self {
        Self {
            lower,
            upper,
            primary: true,
        }
    }
}

/// One item of one option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub item: u32,
    pub color: u32,
}

impl Serialize for Entry {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(u64::from(self.color) << 32 | u64::from(self.item))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Matrix {
    pub items: Vec<Bounds>,
    pub entries: Vec<Entry>,
    /// Where each option's entries start, and where the last one's end.
    starts: Vec<u32>,
    /// The option of each entry.
    #[serde(skip)]
    pub owners: Vec<u32>,
    /// The cost of each option, up to the last that has one. No count depends on it.
    #[serde(skip)]
    costs: Vec<i64>,
    /// The sum of the costs without their signs.
    #[serde(skip)]
    cost_range: u64,
}

impl Matrix {
    pub fn new() -> Self {
        Self {
            items: Vec::new(),
            entries: Vec::new(),
            starts: vec![0],
            owners: Vec::new(),
            costs: Vec::new(),
            cost_range: 0,
        }
    }

    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Makes an option of the entries pushed since the last one.
    pub fn close_option(&mut self) {
        self.owners
            .resize(self.entries.len(), self.option_count() as u32);
        self.starts.push(self.entries.len() as u32);
    }

    /// Adds to the cost of an option, unless that goes past [`MAX_COSTS`].
    #[must_use]
    pub fn add_cost(&mut self, option: usize, cost: i64) -> bool {
        self.cost_range = self.cost_range.saturating_add(cost.unsigned_abs());
        self.costs.resize(self.costs.len().max(option + 1), 0);
        let fits = self.cost_range <= MAX_COSTS;
        self.costs[option] += if fits { cost } else { 0 };
        fits
    }

    /// A copy in which each of these options costs -1, and the others nothing.
    pub fn with_gains(&self, options: &[usize]) -> Self {
        let mut costs = vec![0; self.option_count()];
        for &option in options.iter().filter(|&&it| it < self.option_count()) {
            costs[option] = -1;
        }
        Self {
            costs,
            cost_range: options.len() as u64,
            ..self.clone()
        }
    }

    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    pub fn cost(&self, option: usize) -> i64 {
        self.costs.get(option).copied().unwrap_or(0)
    }

    pub fn cost_of(&self, options: &[usize]) -> i64 {
        options.iter().map(|&option| self.cost(option)).sum()
    }

    /// A copy in which each option `with` is the only one of a new primary item, and each option
    /// `without` is empty. The order of the two lists plays no part.
    pub fn restricted(&self, with: &[usize], without: &[usize]) -> Self {
        let mut roles = vec![(false, false); self.option_count()];
        let exists = |option: &&usize| **option < self.option_count();
        (with.iter().filter(exists)).for_each(|&option| roles[option].0 = true);
        (without.iter().filter(exists)).for_each(|&option| roles[option].1 = true);
        let mut matrix = Self {
            items: self.items.clone(),
            costs: self.costs.clone(),
            cost_range: self.cost_range,
            ..Self::new()
        };
        for ((is_forced, is_forbidden), option) in roles.into_iter().zip(0..) {
            let own = Entry {
                item: matrix.items.len() as u32,
                color: NO_COLOR,
            };
            matrix
                .items
                .extend(is_forced.then_some(Bounds::primary(1, 1)));
            // The new item must not make an option usable.
            if !is_forbidden && (!is_forced || self.is_usable(option)) {
                matrix.entries.extend(self.option(option));
                matrix.entries.extend(is_forced.then_some(own));
            }
            matrix.close_option();
        }
        let missing = with.iter().find(|option| !exists(option));
        matrix.items.extend(missing.map(|_| Bounds::primary(1, 1)));
        matrix
    }

    /// The positions of an option's entries.
    #[inline]
    pub fn span(&self, option: u32) -> Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    #[inline]
    pub fn option(&self, option: u32) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    /// Whether a solution may hold this option: it has a primary item, and none that is barred.
    pub fn is_usable(&self, option: u32) -> bool {
        let bounds = || {
            self.option(option)
                .iter()
                .map(|entry| self.items[entry.item as usize])
        };
        bounds().any(|item| item.primary) && bounds().all(|item| item.upper > 0)
    }
}
