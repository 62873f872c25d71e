//! The questions about an exact cover, written once for every puzzle.
//!
//! A [`Cover`] supplies the nouns and a few words, and the fields that [`Pose`] it make each
//! question here a request. Any [`ExactCover`] puzzle is one, through [`At`]. A puzzle whose request
//! needs more than that calls the function beside the question, such as [`list`] or [`count`].

mod clues;
mod count;
mod encoded;
mod estimate;
mod export;
mod generate;
mod method;
mod per_option;
mod sample;
mod solve;
mod unique;

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Asker, At, Entry, Extent, Load};
use crate::{
    Error, Result,
    exact_cover::{Solution, Solver, Symmetry},
    puzzle::ExactCover,
};
pub use clues::{Clues, FoundClues};
pub use count::{Count, MergeCounts, Total, count};
pub use encoded::{Distinct, Encoded};
pub use estimate::{Estimate, Estimated};
pub use export::Export;
pub use generate::{Generate, Generated};
pub use method::{Memory, Method};
pub use per_option::{Uses, per_option};
pub use sample::{Drawn, MOST_SAMPLES, Sample, sample};
pub use solve::{Cheapest, Listed, Solve, cheapest, list};
pub use unique::{Unique, Verdict, unique};

/// A puzzle, encoded and at its position.
pub trait Cover {
    /// What an option carries.
    type Choice;
    /// Some options, as they are shown. Its check is that of a solution.
    type Shown: Entry;
    /// What users call an option.
    type Name: Serialize + Display;

    /// Names its counts in stored files.
    const COUNT_KIND: &'static str = "puzzle count";
    /// The random stream of the solution for which clues are found.
    const CLUE_STREAM: u64 = 0;

    /// A solver from the position, with no symmetry.
    fn solver(&self) -> Solver<Self::Choice>;

    /// The symmetries of the position, if it has any.
    fn symmetry(&self) -> Result<Option<Symmetry>>;

    /// Whether a listing up to that symmetry shows this solution. Some puzzles join classes further.
    fn is_distinct(&self, _options: &[usize]) -> bool {
        true
    }

    /// These options, in ascending order, under a heading that it need not use.
    fn show(&self, heading: Heading, options: &[usize]) -> Self::Shown;

    /// The name of an option.
    fn name(&self, option: usize) -> Self::Name;

    /// The option that has this name.
    fn option(&self, name: &str) -> Result<usize>;

    /// What an option is, where its name does not say.
    fn describe(&self, _option: usize) -> String {
        String::new()
    }

    /// The groups of options that are given as clues together or not at all.
    fn clue_groups(&self) -> Vec<Vec<usize>>;

    /// The line for a number of solutions, which may each stand for a class.
    fn total(count: &crate::Count, is_up_to_symmetry: bool, extent: Extent) -> String {
        let figure = extent.figure(count.clone());
        format!("Solutions{}: {figure}", up_to(is_up_to_symmetry))
    }

    /// The words for a number of solutions and of their classes.
    fn totals(count: &crate::Count, classes: &crate::Count, extent: Extent) -> String {
        let figure = extent.figure(classes.clone());
        let total = Self::total(count, false, extent);
        format!("{total}\nUp to symmetry: {figure}")
    }
}

/// The fields of a request that state a [`Cover`].
pub trait Pose: clap::Args {
    /// What they state.
    type Cover: Cover;

    /// Reads and encodes it.
    fn pose(&self, asker: &mut Asker) -> Result<Self::Cover>;

    /// Whether they ask for one solution of each class. A count gives the classes in any case.
    fn is_up_to_symmetry(&self) -> bool {
        false
    }
}

/// What some options are.
#[derive(Clone, Debug)]
pub enum Heading {
    /// The solution with this number, and the size of its class if there is a symmetry.
    Solution(u64, Option<crate::Count>),
    /// The sample with this number.
    Sample(u64),
    /// The solution that some clues lead to.
    Goal,
    /// Those clues.
    Clues,
}

impl Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solution(number, None) => write!(f, "Solution {number}"),
            Self::Solution(number, Some(size)) => {
                write!(f, "Solution {number} (class of {size:#})")
            }
            Self::Sample(number) => write!(f, "Sample {number}"),
            Self::Goal => f.write_str("Solution"),
            Self::Clues => f.write_str("Clues"),
        }
    }
}

/// A [`Load`] of an [`ExactCover`] puzzle.
pub trait LoadCover: Load<Puzzle: ExactCover> {}

impl<L: Load<Puzzle: ExactCover>> LoadCover for L {}

crate::questions! {
    /// Every question about an exact cover puzzle
    #[command(about = None, long_about = None)]
    #[non_exhaustive]
    pub enum ExactCoverQuestion<L: LoadCover> {
        Solve(Solve<Distinct<L>>),
        Count(Count<At<L>>),
        Unique(Unique<At<L>>),
        Sample(Sample<At<L>>),
        Clues(Clues<At<L>>),
        Merge(MergeCounts<Encoded<L::Puzzle>>),
        Export(Export<L>),
        Print(super::print::Print<L>) if "print",
    }
}

fn solver_of<C: Cover>(cover: &C, is_up_to_symmetry: bool) -> Result<Solver<C::Choice>> {
    if !is_up_to_symmetry {
        return Ok(cover.solver());
    }
    let refusal = "this puzzle has no symmetry, or none with forced or forbidden choices";
    let symmetry = cover.symmetry()?.ok_or_else(|| Error::new(refusal))?;
    Ok(cover.solver().up_to(&symmetry))
}

/// Lists solutions under headings that count them.
fn offer<C: Cover>(
    cover: &C,
    solutions: impl IntoIterator<Item = Solution<C::Choice>>,
    mut heading: impl FnMut(u64, &Solution<C::Choice>) -> Heading,
    asker: &mut Asker,
) {
    _ = solutions.into_iter().try_for_each(|solution| {
        let heading = heading(asker.entries() + 1, &solution);
        asker.offer(&cover.show(heading, solution.indices()))
    });
}

pub(super) fn up_to(has_symmetry: bool) -> &'static str {
    if has_symmetry { " up to symmetry" } else { "" }
}
