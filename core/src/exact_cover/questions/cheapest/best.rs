//! The cheapest solutions so far.

use std::{collections::BTreeSet, fmt};

use crate::exact_cover::model::Matrix;

pub struct Best {
    /// Each cost with its options. A solution that is met again counts once.
    pub solutions: BTreeSet<(i64, Vec<usize>)>,
    pub wanted: usize,
    /// Every cost is a multiple of this.
    pub grain: i64,
    /// Only solutions that cost at most this are still of interest.
    pub limit: i64,
    /// No solution costs more than this.
    ceiling: i64,
    /// Any solution that is still of interest costs at least this.
    floor: i64,
}

impl Best {
    pub fn new(matrix: &Matrix, wanted: usize) -> Self {
        let costs = (0..matrix.option_count()).map(|option| matrix.cost(option));
        let ceiling = costs.clone().filter(|&cost| cost > 0).sum();
        Self {
            solutions: BTreeSet::new(),
            wanted,
            floor: costs.clone().filter(|&cost| cost < 0).sum(),
            grain: costs.fold(0, greatest_common_divisor).max(1),
            limit: ceiling,
            ceiling,
        }
    }

    /// An empty list for a part of the search, which looks no further than `limit`.
    pub fn part(&self, limit: i64) -> Self {
        Self {
            solutions: BTreeSet::new(),
            limit: limit.min(self.limit),
            ..*self
        }
    }

    pub fn has_limit(&self) -> bool {
        self.limit < self.ceiling || self.ceiling == 0
    }

    /// Takes in that any solution that is still of interest costs at least `bound`.
    pub fn raise(&mut self, bound: f64) {
        let bound = (bound.ceil() as i64).clamp(self.floor, self.ceiling + self.grain);
        self.floor = bound + (-bound).rem_euclid(self.grain);
    }

    pub fn is_settled(&self) -> bool {
        self.floor > self.limit
    }

    /// The cost of the cheapest so far.
    pub fn least(&self) -> Option<i64> {
        self.solutions.first().map(|it| it.0)
    }

    /// No solution at all costs less than this.
    pub fn bound(&self) -> i64 {
        self.least().map_or(self.floor, |it| it.min(self.floor))
    }

    fn is_full(&self) -> bool {
        self.solutions.len() == self.wanted
    }

    pub fn offer(&mut self, cost: i64, options: Vec<usize>) {
        if cost > self.limit {
            return;
        }
        self.solutions.insert((cost, options));
        if self.solutions.len() > self.wanted {
            self.solutions.pop_last();
        }
        if let Some((dearest, _)) = self.solutions.last().filter(|_| self.is_full()) {
            self.limit = dearest - self.grain;
        }
    }
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the least cost is at least {}", self.bound())?;
        (self.least()).map_or(Ok(()), |least| write!(f, " and at most {least}"))
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 {
        a.abs()
    } else {
        greatest_common_divisor(b, a % b)
    }
}
