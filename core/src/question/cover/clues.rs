//! `clues`: a part of a solution that leaves it the only one.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Cover, Heading, Method, Pose};
use crate::{
    Error, ErrorKind, Result, counted,
    question::{Asker, Entry, Extent, Question, Report, Seed},
    random,
    search::Outcome,
};

/// Find clues that leave one solution, with none to spare
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} clues puzzle.txt --seed 1")]
pub struct Clues<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,

    /// The solution that the clues lead to [default: a random one]
    #[arg(long, value_name = "OPTIONS", value_delimiter = ',')]
    solution: Option<Vec<String>>,

    /// Give only these options as clues
    #[arg(long, value_name = "OPTIONS", value_delimiter = ',')]
    from: Option<Vec<String>>,

    #[command(flatten)]
    #[serde(flatten)]
    method: Method,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl<P: Pose> Question for Clues<P> {
    type Report = FoundClues<P::Cover>;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        let cover = self.puzzle.pose(asker)?;
        let options = |names: Vec<String>| -> Result<Vec<usize>> {
            let options: Vec<usize> = names
                .iter()
                .map(|it| cover.option(it.trim()))
                .try_collect()?;
            Ok(options.into_iter().sorted().collect())
        };
        let mut groups = cover.clue_groups();
        if let Some(from) = self.from.map(options).transpose()? {
            let keep = |group: &mut Vec<usize>| group.retain(|it| from.binary_search(it).is_ok());
            groups.iter_mut().for_each(keep);
        }
        let given = self.solution.map(options).transpose()?;
        if let Some(given) = &given {
            let checked = cover.show(Heading::Goal, given).check();
            checked.map_err(|fault| Error::new(fault.message()).with_kind(ErrorKind::Input))?;
        }
        let seed = asker.seed(&self.seed);
        let solver = self.method.apply(&cover.solver()).on(&asker.runner());
        let rng = &mut random::rng(seed, P::Cover::CLUE_STREAM);
        let found = solver.with_clues(given, &groups, rng, seed);
        Ok(found.map(|[solution, clues]| FoundClues {
            solution: solution.map(|it| cover.show(Heading::Goal, &it)),
            position: clues.as_ref().map(|it| cover.show(Heading::Clues, it)),
            clues: clues.map(|it| it.into_iter().map(|clue| cover.name(clue)).collect()),
            seed,
        }))
    }
}

/// The report of [`Clues`].
#[derive(Serialize)]
#[serde(bound = "")]
pub struct FoundClues<C: Cover> {
    /// The solution, if there is one.
    pub solution: Option<C::Shown>,
    /// The names of the clues, unless even all that may be given leave another solution.
    pub clues: Option<Vec<C::Name>>,
    /// What the clues add up to.
    pub position: Option<C::Shown>,
    /// The seed that finds them again.
    pub seed: u64,
}

impl<C: Cover> Report for FoundClues<C> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let Some(solution) = &self.solution else {
            return writeln!(f, "{}", extent.none_found());
        };
        let (Some(position), Some(clues)) = (&self.position, &self.clues) else {
            let why = "Even all the clues that may be given leave a rival to this solution; \
                       another seed or solution may do.";
            return writeln!(
                f,
                "{solution}{}",
                extent.either(why, "No clues were found.")
            );
        };
        let count = counted(clues.len(), "clue", "clues");
        let spare = extent.either("none can be spared", "some may be spare");
        writeln!(
            f,
            "{position}{solution}With {count} it is the only solution; {spare}."
        )
    }

    fn is_found(&self) -> bool {
        self.clues.is_some()
    }

    fn check(&self) -> Result<()> {
        self.solution.iter().try_for_each(Entry::check)
    }

    fn picture(&self) -> Option<String> {
        self.position.as_ref()?.picture()
    }
}
