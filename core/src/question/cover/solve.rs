//! `solve`: some solutions, or the cheapest.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cover, Heading, Method, Pose, offer, solver_of};
use crate::{
    Count, Error, Result, counted,
    exact_cover::{Solution, Solver},
    question::{Asker, Either, Extent, Listing, Question, Report},
    search::Outcome,
};

/// Find a solution, list them, or find the cheapest
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} solve puzzle.txt --limit 3")]
pub struct Solve<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,

    /// Find the cheapest solution, or with --limit the N cheapest, and prove it
    #[arg(long)]
    #[serde(default)]
    cheapest: bool,

    #[command(flatten)]
    #[serde(flatten)]
    method: Method,
    #[command(flatten)]
    #[serde(flatten)]
    listing: Listing,
}

impl<P: Pose> Question for Solve<P> {
    type Report = Either<Listed, Cheapest>;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        let (cover, limit) = (self.puzzle.pose(asker)?, self.listing.limit());
        let solver = solver_of(&cover, self.puzzle.is_up_to_symmetry())?;
        let solver = self.method.apply(&solver);
        if self.cheapest {
            return Ok(cheapest(&cover, &solver, limit, asker)?.map(Either::Right));
        } else if solver.cost_of(&[]).is_some() && !self.listing.is_given() {
            asker.inform("This is any solution: --cheapest finds the one that costs least.");
        }
        Ok(list(&cover, &solver, limit, asker).map(Either::Left))
    }
}

/// Lists up to `limit` solutions of `solver`, which is that of `cover` with any settings.
pub fn list<C: Cover>(
    cover: &C,
    solver: &Solver<C::Choice>,
    limit: Option<u64>,
    asker: &mut Asker,
) -> Outcome<Listed> {
    let mut solutions = solver.on(&asker.runner()).solutions();
    let mut orbit_sizes = solver.has_symmetry().then(Vec::new);
    let heading = |number, solution: &Solution<C::Choice>| {
        let size = orbit_sizes.as_mut().map(|sizes| {
            sizes.push(solution.orbit_size().clone());
            solution.orbit_size().clone()
        });
        Heading::Solution(number, size)
    };
    let mut met = Count::default();
    let distinct = solutions.by_ref().inspect(|it| met += it.orbit_size());
    let distinct = distinct.filter(|it| !solver.has_symmetry() || cover.is_distinct(it.indices()));
    asker.list("solutions", limit);
    offer(cover, distinct, heading, asker);
    let report = Listed {
        count: asker.entries(),
        orbit_sizes,
        met,
        total: C::total,
    };
    Outcome::new(report, solutions.stop())
}

/// The report of [`list`].
#[derive(Debug, Serialize)]
pub struct Listed {
    /// How many solutions were listed.
    pub count: u64,
    /// Under a symmetry, how many solutions each stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orbit_sizes: Option<Vec<Count>>,
    /// How many solutions those that were met stand for.
    #[serde(skip)]
    pub met: Count,
    #[serde(skip)]
    total: fn(&Count, bool, Extent) -> String,
}

impl Report for Listed {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        if !self.is_found() {
            return writeln!(f, "{}", extent.none_found());
        }
        let total = (self.total)(&self.count.into(), self.orbit_sizes.is_some(), extent);
        writeln!(f, "{total}")
    }

    fn is_found(&self) -> bool {
        self.count > 0
    }
}

/// Lists the `limit` cheapest solutions, in the order of their costs.
pub fn cheapest<C: Cover>(
    cover: &C,
    solver: &Solver<C::Choice>,
    limit: Option<u64>,
    asker: &mut Asker,
) -> Result<Outcome<Cheapest>> {
    if solver.cost_of(&[]).is_none() {
        return Err(
            Error::new("the cheapest needs costs, but no option has one")
                .with_help("in DLX, write the cost after an option's items, as in `a b |7`"),
        );
    } else if solver.has_symmetry() {
        return Err(Error::new("the cheapest cannot be found up to symmetry"));
    }
    let wanted = limit.and_then(|limit| limit.try_into().ok());
    let Outcome { value, ending } =
        (solver.on(&asker.runner())).cheapest_with_bound(wanted.unwrap_or(usize::MAX));
    let (bound, value) = (value.bound, value.solutions);
    let costs = value.iter().filter_map(|it| solver.cost_of(it.indices()));
    let costs: Vec<i64> = costs.collect();
    asker.list("solutions", None);
    offer(cover, value, |it, _| Heading::Solution(it, None), asker);
    let report = Cheapest {
        cost: costs.first().copied(),
        optimal: ending.is_complete() && !costs.is_empty(),
        costs,
        bound,
    };
    Ok(Outcome::new(report, ending))
}

/// The report of [`cheapest`].
#[derive(Debug, Serialize)]
pub struct Cheapest {
    /// The least cost that was found.
    pub cost: Option<i64>,
    /// The cost of each solution.
    pub costs: Vec<i64>,
    /// Whether it is proved that none is cheaper.
    pub optimal: bool,
    /// No solution costs less than this.
    pub bound: Option<i64>,
}

impl Report for Cheapest {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let proof = extent.either("proved", "of those found; there may be cheaper");
        match self.costs[..] {
            [] => writeln!(f, "{}", extent.none_found()),
            [cost] => writeln!(f, "Least cost: {cost} ({proof})"),
            [first, .., last] => {
                let solutions = counted(self.costs.len(), "solution", "solutions");
                writeln!(
                    f,
                    "The cheapest {solutions} cost {first} to {last} ({proof})"
                )
            }
        }?;
        match self.bound.filter(|_| !self.optimal) {
            Some(bound) => writeln!(f, "No solution costs less than {bound}."),
            None => Ok(()),
        }
    }

    fn is_found(&self) -> bool {
        self.cost.is_some()
    }
}
