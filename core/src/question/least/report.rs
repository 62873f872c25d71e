//! What is known of the least solutions.

use std::fmt;

use serde::Serialize;

use super::nouns::Sets;
use crate::{
    Count, Error, Result,
    hitting_set::Solution,
    question::{Entry, Extent, Report},
    search::Outcome,
};

/// The figures of the best solution, which are all `None` if there is no solution.
#[derive(Debug, Default, Serialize)]
pub struct Least {
    /// How many elements it has.
    pub size: Option<usize>,
    /// What it costs, if the problem has costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// The proved bound on the cost, or else on the size.
    pub lower_bound: Option<usize>,
    /// Whether it meets that bound.
    pub optimal: bool,
    /// How many least solutions were listed or counted, if they were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Count>,
    /// The solution itself, which has passed the puzzle's checker.
    #[serde(skip)]
    pub best: Option<Solution>,
}

impl Least {
    /// The figures of `best`, once the puzzle's checker has passed it.
    pub fn new(sets: &impl Sets, best: Option<Solution>) -> Result<Self> {
        let Some(solution) = &best else {
            return Ok(Self::default());
        };
        sets.show(solution.elements()).check()?;
        Ok(Self {
            size: Some(solution.size()),
            cost: sets.problem().costs().map(|_| solution.cost()),
            lower_bound: Some(solution.lower_bound()),
            optimal: solution.is_optimal(),
            count: None,
            best,
        })
    }
}

/// The solution whose equals can be listed or counted, unless there is none or the run was stopped.
pub fn proved(found: &Outcome<Least>) -> Result<Option<&Solution>> {
    if found.best.is_some() && !found.optimal && found.ending.is_complete() {
        let refusal =
            "local search did not prove the minimum, so it cannot list or count the minima";
        return Err(Error::new(refusal).with_help("leave the choice of method to the solver"));
    }
    Ok(found.best.as_ref().filter(|_| found.optimal))
}

impl Report for Least {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let (Some(size), Some(bound)) = (self.size, self.lower_bound) else {
            return writeln!(f, "{}", extent.none_found());
        };
        match self.cost {
            Some(cost) => write!(f, "Cost: {cost}, ")?,
            None => write!(f, "Size: {size}, ")?,
        }
        if !self.optimal {
            return writeln!(f, "not proved least; the lower bound is {bound}");
        }
        writeln!(f, "proved least")?;
        let mut count = self.count.iter().cloned();
        count.try_for_each(|count| writeln!(f, "Least solutions: {}", extent.figure(count)))
    }

    fn is_found(&self) -> bool {
        self.size.is_some()
    }
}
