//! `solve` and `count`, on hitting sets.

use std::{fmt, path::PathBuf};

use serde::Serialize;

use super::{
    Asker, At, Destination, Effort, Entry, Extent, Listing, Load, Merge, Question, Report, Shown,
};
use crate::{
    Result,
    hitting_set::{Export, Flags, Minima, Model, Problem, Solution},
    puzzle::{HittingSet, Puzzle},
    search::{self, Outcome},
};

/// Every question about a [`HittingSet`] puzzle that `L` loads.
#[derive(clap::Subcommand)]
pub enum HittingSetQuestion<L: Load<Puzzle: HittingSet>> {
    /// Find the least solution, or list all of them
    #[command(after_help = "Example:\n  {bin} solve puzzle.txt --time-limit 60")]
    Solve(super::Ask<Solve<L>>),
    /// Count the least solutions
    Count(CountLeast<L>),
    /// Add up the shards of a count
    Merge(MergeLeast),
    /// Write the problem for another solver
    Export(ExportSets<L>),
    /// Print the puzzle, with a least solution as its key
    #[cfg(feature = "print")]
    Print(super::Ask<super::print::PrintLeast<L>>),
}

#[cfg(feature = "cli")]
impl<L: Load<Puzzle: HittingSet>> HittingSetQuestion<L> {
    /// Prints the answer.
    pub fn run(self) -> Result<super::Status> {
        match self {
            Self::Solve(question) => question.run(),
            Self::Count(question) => question.run(),
            Self::Merge(question) => question.run(),
            Self::Export(question) => question.run(),
            #[cfg(feature = "print")]
            Self::Print(question) => question.run(),
        }
    }
}

/// `count`.
pub type CountLeast<L> = super::Ask<Count<L>>;
/// `merge`.
pub type MergeLeast = super::Ask<MergeCounts>;
/// `export`.
pub type ExportSets<L> = super::Ask<Write<L>>;

type Choice<L> = <<L as Load>::Puzzle as Puzzle>::Choice;
type Encoded<L> = (
    std::sync::Arc<<L as Load>::Puzzle>,
    Model<Choice<L>>,
    Problem,
);

/// The puzzle, its model, and the problem that the position leaves.
fn encode<L: Load<Puzzle: HittingSet>>(position: &At<L>) -> Result<Encoded<L>> {
    let puzzle = position.puzzle.load()?;
    let model = puzzle.encode()?;
    let [with, without] = position.numbers(model.elements())?;
    let problem = model.problem().restricted(&with, &without)?;
    Ok((puzzle.into(), model, problem))
}

/// Find the least solution, or list all of them
#[derive(clap::Args)]
pub struct Solve<L: Load> {
    #[command(flatten)]
    position: At<L>,

    /// Write a proof for VeriPB, of the problem as `export --format opb` writes it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["with", "without"], help_heading = "Output")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    flags: Flags,
}

impl<L: Load<Puzzle: HittingSet>> Question for Solve<L> {
    type Report = Least;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Least>> {
        let (puzzle, model, problem) = encode(&self.position)?;
        let (options, runner) = (self.flags.options(), asker.runner());
        let best = problem.solve_to_file(&options, &runner, self.proof.as_deref())?;
        asker.list("solutions", self.listing.limit());
        let mut report = Least::new(&problem, best.as_ref());
        let mut ending = best.as_ref().map(Solution::ending).unwrap_or_default();
        let mut offer = |chosen: &[usize]| {
            asker.offer(&Shown::new(&puzzle, &Vec::from_iter(model.decode(chosen))))
        };
        match &best {
            Some(best) if best.is_optimal() && self.listing.is_given() => {
                ending = problem.minima(best, None, &options, &runner, offer)?;
                report.count = Some(asker.entries().into());
            }
            Some(best) => _ = offer(best.elements()),
            None => {}
        }
        Ok(Outcome::new(report, ending))
    }
}

/// Count the least solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {bin} count puzzle.txt")]
pub struct Count<L: Load> {
    #[command(flatten)]
    position: At<L>,
    #[command(flatten)]
    flags: Flags,
}

impl<L: Load<Puzzle: HittingSet>> Question for Count<L> {
    type Report = Least;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Least>> {
        let (puzzle, model, problem) = encode(&self.position)?;
        let (options, runner) = (self.flags.options(), asker.runner());
        let best = problem.solve(&options, &runner)?;
        let mut report = Least::new(&problem, best.as_ref());
        let mut ending = best.as_ref().map(Solution::ending).unwrap_or_default();
        if let Some(best) = best.as_ref().filter(|_| ending.is_complete()) {
            Shown::new(&puzzle, &Vec::from_iter(model.decode(best.elements()))).check()?;
            let value;
            Outcome { value, ending } = problem.count_minima(best, &options, &runner)?;
            report.count = Some(value.count);
        }
        Ok(Outcome::new(report, ending))
    }
}

/// Add up the shards of a count of least solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {bin} merge part-*.json")]
pub struct MergeCounts {
    #[command(flatten)]
    shards: Merge,
}

impl Question for MergeCounts {
    type Report = Least;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Least>> {
        Ok(
            search::merge::<Minima>(&self.shards.read()?)?.map(|value| Least {
                size: Some(value.size),
                cost: value.cost,
                lower_bound: value
                    .cost
                    .map_or(Some(value.size), |cost| cost.try_into().ok()),
                optimal: true,
                count: Some(value.count),
            }),
        )
    }
}

/// Write the hitting-set problem for another solver
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {bin} export puzzle.txt --format lp -o puzzle.lp")]
pub struct Write<L: Load> {
    #[command(flatten)]
    puzzle: L,

    /// The format to write
    #[arg(long, default_value = "hgr", help_heading = "Output")]
    format: Export,

    #[command(flatten)]
    destination: Destination,
}

impl<L: Load<Puzzle: HittingSet>> Question for Write<L> {
    type Report = ();
    const EFFORT: Effort = Effort::Instant;
    const HAS_JSON: bool = false;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<()>> {
        let model = self.puzzle.load()?.encode()?;
        let names = model.elements().iter().map(ToString::to_string).collect();
        let problem = model.problem().clone().with_names(names)?;
        asker.write(self.destination.path(), |out| {
            problem.write(self.format, out)
        })?;
        Ok(Outcome::new((), None))
    }
}

/// The least solution.
#[derive(Serialize)]
pub struct Least {
    size: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    lower_bound: Option<usize>,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<crate::Count>,
}

impl Least {
    fn new(problem: &Problem, best: Option<&Solution>) -> Self {
        Self {
            size: best.map(Solution::size),
            cost: problem.costs().and(best.map(Solution::cost)),
            lower_bound: best.map(Solution::lower_bound),
            optimal: best.is_some_and(Solution::is_optimal),
            count: None,
        }
    }
}

impl Report for Least {
    fn is_found(&self) -> bool {
        self.size.is_some()
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let (Some(size), Some(bound)) = (self.size, self.lower_bound) else {
            return writeln!(f, "{}", extent.none_found());
        };
        match self.cost {
            Some(cost) => write!(f, "Cost: {cost}, ")?,
            None => write!(f, "Size: {size}, ")?,
        }
        match self.optimal {
            true => writeln!(f, "proved least")?,
            false => writeln!(f, "not proved least; the lower bound is {bound}")?,
        }
        let mut count = self.count.iter().cloned();
        count.try_for_each(|count| writeln!(f, "Least solutions: {}", extent.figure(count)))
    }
}
