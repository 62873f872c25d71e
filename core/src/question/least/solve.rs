//! `solve`: the least solution, or a list of them.

use std::{io, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{
    flags::Flags,
    nouns::{Pose, Sets},
    report::{Least, proved},
};
use crate::{
    Result,
    hitting_set::{Problem, Solution},
    question::{Asker, Listing, Question},
    search::Outcome,
};

/// Find the least solution, or list all of them
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} solve puzzle.txt --time-limit 60")]
pub struct Solve<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,
    #[command(flatten)]
    #[serde(flatten)]
    search: Search,
}

impl<P: Pose> Question for Solve<P> {
    type Report = Least;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Least>> {
        let sets = self.puzzle.pose()?;
        let found = self.search.find(&sets, asker)?;
        if found.count.is_none() {
            asker.list("solutions", None);
            _ = found
                .best
                .as_ref()
                .map(|best| asker.offer(&sets.show(best.elements())));
        }
        Ok(found)
    }
}

/// The fields of [`Solve`], but for its puzzle.
#[derive(clap::Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Search {
    /// Whether to list the least solutions.
    #[command(flatten)]
    #[serde(flatten)]
    pub listing: Listing,
    #[command(flatten)]
    #[serde(flatten)]
    flags: Flags,

    /// Write a proof for VeriPB, of the problem as `export --format opb` writes it
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    proof: Option<PathBuf>,
}

impl Search {
    /// The same search, listing every least solution unless it has a limit.
    #[must_use]
    pub fn list_all(mut self) -> Self {
        self.listing.all = true;
        self
    }

    /// Finds the least solution. If a list is asked for and the minimum is proved, it lists them as
    /// `solutions`, and the report has their `count`.
    pub fn find(&self, sets: &impl Sets, asker: &mut Asker) -> Result<Outcome<Least>> {
        let (problem, symmetry) = (sets.remaining()?, sets.symmetry()?);
        symmetry
            .iter()
            .try_for_each(|group| problem.check_symmetry(group))?;
        let Outcome { value, ending } = self.solve(&problem, asker)?;
        let mut found = Outcome::new(Least::new(sets, value)?, ending);
        if self.listing.is_given()
            && let Some(best) = proved(&found)?
        {
            let mut minima = problem.minima(
                best,
                symmetry.as_ref(),
                &self.flags.options(),
                &asker.runner(),
            )?;
            asker.list("solutions", self.listing.limit());
            while let Some(minimum) = minima.next().transpose()?
                && asker.offer(&sets.show(&minimum)).is_continue()
            {}
            found.value.count = Some(asker.entries().into());
            found.ending = minima.stop().into();
        }
        Ok(found)
    }

    fn solve(&self, problem: &Problem, asker: &mut Asker) -> Result<Outcome<Option<Solution>>> {
        let (options, runner) = (self.flags.options(), asker.runner());
        let Some(path) = &self.proof else {
            return problem.solve(&options, &runner);
        };
        let mut solved = Ok(Outcome::new(None, None));
        let written = asker.write(path, |out| {
            solved = problem.solve_with_proof(&options, &runner, out);
            // A failed search leaves the old file.
            solved
                .as_ref()
                .map(drop)
                .map_err(|_| io::ErrorKind::Other.into())
        });
        solved.and_then(|solved| written.map(|()| solved))
    }
}
