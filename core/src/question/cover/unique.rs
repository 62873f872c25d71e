//! `unique`: none, one or many.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cover, Heading, Method, Pose, offer, solver_of, up_to};
use crate::{
    Result,
    exact_cover::Solver,
    question::{Asker, Extent, Question, Report},
    search::Outcome,
};

/// Tell whether there is no solution, one, or many
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} unique puzzle.txt")]
pub struct Unique<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,
    #[command(flatten)]
    #[serde(flatten)]
    method: Method,
}

impl<P: Pose> Question for Unique<P> {
    type Report = Verdict;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Verdict>> {
        let cover = self.puzzle.pose(asker)?;
        let solver = solver_of(&cover, self.puzzle.is_up_to_symmetry())?;
        Ok(unique(&cover, &self.method.apply(&solver), asker))
    }
}

/// Lists the solutions of `solver` that show whether it has just one.
pub fn unique<C: Cover>(
    cover: &C,
    solver: &Solver<C::Choice>,
    asker: &mut Asker,
) -> Outcome<Verdict> {
    let Outcome { value, ending } = solver.on(&asker.runner()).uniqueness();
    let evidence = value.evidence();
    let report = Verdict {
        verdict: (ending.is_complete()).then_some(["none", "one", "many"][evidence.len()]),
        found: evidence.len(),
        has_symmetry: solver.has_symmetry(),
    };
    asker.list("solutions", None);
    offer(cover, evidence, |it, _| Heading::Solution(it, None), asker);
    Outcome::new(report, ending)
}

/// The report of [`unique`].
#[derive(Debug, Serialize)]
pub struct Verdict {
    /// `none`, `one` or `many`, unless the search was stopped first.
    pub verdict: Option<&'static str>,
    #[serde(skip)]
    found: usize,
    #[serde(skip)]
    has_symmetry: bool,
}

impl Report for Verdict {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let kind = up_to(self.has_symmetry);
        match self.found {
            0 => writeln!(f, "{}", extent.none_found()),
            1 if extent.is_whole() => writeln!(f, "This is the only solution{kind}."),
            1 => writeln!(f, "It is not known whether there is another."),
            _ => writeln!(f, "There is more than one solution{kind}."),
        }
    }

    fn is_found(&self) -> bool {
        self.found > 0
    }
}
