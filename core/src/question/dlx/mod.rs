//! `exact-cover`: the [cover](super::cover) questions about a problem that is given as text. Its
//! options are numbered from 1.

mod request;

use std::{fmt, ops::Range, sync::Arc};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{
    Entry, Extent,
    cover::{Cover, Heading, up_to},
};
use crate::{
    Count, Error, Result,
    exact_cover::{Problem, Solver, Symmetry},
    input::Source,
};
pub use request::{ProblemFile, Request};

/// A problem from a text, at its position.
#[derive(Clone)]
pub struct Dlx {
    stated: Arc<Stated>,
    symmetry: Option<Symmetry>,
    groups: Option<Vec<Vec<usize>>>,
}

struct Stated {
    source: Source,
    /// Each option carries its place in the text.
    problem: Problem<String, Range<usize>>,
    with: Vec<usize>,
    without: Vec<usize>,
}

impl Stated {
    /// The words of an option. A name must not be able to steer the terminal.
    fn words(&self, option: usize) -> impl fmt::Display {
        let line = &self.source.text()[self.problem.options()[option].clone()];
        let words = line.split_whitespace();
        words.format_with(" ", |word, write| match word.contains(char::is_control) {
            true => write(&word.escape_debug()),
            false => write(&word),
        })
    }
}

impl Cover for Dlx {
    type Choice = Range<usize>;
    type Shown = Options;
    type Name = usize;

    const COUNT_KIND: &'static str = "exact-cover count";
    const CLUE_STREAM: u64 = 1;

    fn solver(&self) -> Solver<Range<usize>> {
        let stated = &self.stated;
        match stated.with.is_empty() && stated.without.is_empty() {
            true => stated.problem.solver(),
            false => stated.problem.at(&stated.with, &stated.without).solver(),
        }
    }

    fn symmetry(&self) -> Result<Option<Symmetry>> {
        Ok(self.symmetry.clone())
    }

    fn show(&self, heading: Heading, options: &[usize]) -> Options {
        Options {
            heading,
            indices: options.to_vec(),
            stated: Arc::clone(&self.stated),
        }
    }

    fn name(&self, option: usize) -> usize {
        option + 1
    }

    fn option(&self, name: &str) -> Result<usize> {
        let refusal = || Error::new(format!("`{name}` is not the number of an option"));
        let number = name.parse().map_err(|_| refusal())?;
        index_of(number, self.stated.problem.options().len())
    }

    fn describe(&self, option: usize) -> String {
        self.stated.words(option).to_string()
    }

    fn clue_groups(&self) -> Vec<Vec<usize>> {
        let options = 0..self.stated.problem.options().len();
        (self.groups.clone()).unwrap_or_else(|| options.map(|option| vec![option]).collect())
    }

    fn total(count: &Count, is_up_to_symmetry: bool, extent: Extent) -> String {
        extent.counted(count.clone(), "solution", "solutions") + up_to(is_up_to_symmetry)
    }

    fn totals(count: &Count, classes: &Count, extent: Extent) -> String {
        let classes = extent.counted(classes.clone(), "class", "classes");
        format!("{} in {classes}", Self::total(count, false, extent))
    }
}

fn index_of(number: usize, options: usize) -> Result<usize> {
    let index = number.checked_sub(1).filter(|&index| index < options);
    let refusal = || format!("there is no option {number}: the problem has 1 to {options}");
    index.ok_or_else(|| Error::new(refusal()))
}

/// Some options: their numbers, and in text their lines too.
pub struct Options {
    heading: Heading,
    /// In ascending order.
    indices: Vec<usize>,
    stated: Arc<Stated>,
}

impl Entry for Options {
    fn check(&self) -> Result<()> {
        let (stated, options) = (&self.stated, &self.indices);
        stated.problem.check(options)?;
        let missing = stated.with.iter().find(|it| !options.contains(it));
        match missing.or(stated.without.iter().find(|it| options.contains(it))) {
            Some(option) => Err(Error::new(format!(
                "not a solution: it differs from --with and --without in option {}",
                option + 1
            ))),
            None => Ok(()),
        }
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.indices.iter().map(|index| index + 1))
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = &self.stated.problem;
        write!(f, "{}", self.heading)?;
        if problem.has_costs() && matches!(self.heading, Heading::Solution(..)) {
            write!(f, ", cost {}", problem.cost_of(&self.indices))?;
        }
        let Some(last) = self.indices.last() else {
            return writeln!(f, ": no options");
        };
        writeln!(f, ":")?;
        let width = (last + 1).ilog10() as usize + 3;
        (self.indices.iter())
            .try_for_each(|&it| writeln!(f, "{:width$}  {}", it + 1, self.stated.words(it)))
    }
}
