//! `count`, and `merge` for its shards.

use std::{fmt, marker::PhantomData};

use serde::{Deserialize, Serialize};

use super::{Cover, Memory, Method, Pose, Uses, per_option};
use crate::{
    Error, Result,
    exact_cover::Solver,
    question::{Asker, Effort, Either, Extent, Merge, Question, Report},
    search::{self, Outcome, Tally},
};

/// Count the solutions, or how many of them use each option
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} count puzzle.txt --per-option")]
pub struct Count<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,

    /// Also count the solutions that use each option, which shows forced and dead ones
    #[arg(long)]
    #[serde(default)]
    per_option: bool,

    #[command(flatten)]
    #[serde(flatten)]
    method: Method,
    #[command(flatten)]
    #[serde(flatten)]
    memory: Memory,
}

impl<P: Pose> Question for Count<P> {
    type Report = Either<Total<P::Cover>, Uses<P::Cover>>;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        let cover = self.puzzle.pose(asker)?;
        let solver = self.memory.apply(&self.method.apply(&cover.solver()));
        if !self.per_option {
            let solver = (cover.symmetry()?).map_or(solver.clone(), |it| solver.up_to(&it));
            return Ok(count(&solver, asker)?.map(Either::Left));
        } else if self.puzzle.is_up_to_symmetry() || asker.runner().is_recorded() {
            let refusal = "counts per option take no symmetry, shard or checkpoint";
            return Err(Error::new(refusal));
        }
        Ok(per_option(cover, &solver, asker).map(Either::Right))
    }
}

/// Counts the solutions of `solver`, and their classes if it has a symmetry.
pub fn count<C: Cover>(solver: &Solver<C::Choice>, asker: &mut Asker) -> Result<Outcome<Total<C>>> {
    let has_symmetry = solver.has_symmetry();
    let name = if has_symmetry { "classes" } else { "solutions" };
    solver.on(&asker.runner()).count_job(name, |counts| Total {
        count: counts.solutions,
        classes: has_symmetry.then_some(counts.classes),
        wording: PhantomData,
    })
}

/// Add up the shards of a count
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} merge part-*.json")]
pub struct MergeCounts<C> {
    #[command(flatten)]
    #[serde(flatten)]
    shards: Merge,
    #[arg(skip)]
    #[serde(skip)]
    cover: PhantomData<C>,
}

impl<C: Cover> Question for MergeCounts<C> {
    type Report = Total<C>;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Total<C>>> {
        search::merge(&self.shards.read()?)
    }
}

/// The report of [`count`], which is also what its shards and checkpoints hold.
#[derive(Serialize, Deserialize)]
pub struct Total<C> {
    /// All solutions.
    pub count: crate::Count,
    /// Their classes, if there is a symmetry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<crate::Count>,
    #[serde(skip)]
    wording: PhantomData<fn() -> C>,
}

impl<C: Cover> Tally for Total<C> {
    const KIND: &'static str = C::COUNT_KIND;

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.classes = self.classes.take().zip(other.classes).map(|(a, b)| a + b);
    }
}

impl<C: Cover> Report for Total<C> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        match &self.classes {
            Some(classes) => writeln!(f, "{}", C::totals(&self.count, classes, extent)),
            None => writeln!(f, "{}", C::total(&self.count, false, extent)),
        }
    }

    fn is_found(&self) -> bool {
        !self.count.is_zero()
    }
}
