//! Any [`ExactCover`] puzzle as a [`Cover`].

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Cover, Heading, LoadCover, Pose};
use crate::{
    Result,
    exact_cover::{Problem, Solver, Symmetry},
    puzzle::ExactCover,
    question::{Asker, At, Load, Shown, position::number_of},
};

/// An exact cover puzzle, encoded, at its position.
pub struct Encoded<P: ExactCover> {
    puzzle: Arc<P>,
    problem: Problem<P::Item, P::Choice>,
    with: Vec<usize>,
    without: Vec<usize>,
}

impl<P: ExactCover> Encoded<P> {
    /// The puzzle with nothing forced or forbidden.
    pub fn new(puzzle: P) -> Result<Self> {
        Ok(Self {
            problem: puzzle.encode()?,
            puzzle: puzzle.into(),
            with: Vec::new(),
            without: Vec::new(),
        })
    }

    /// The puzzle itself.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    fn has_position(&self) -> bool {
        !self.with.is_empty() || !self.without.is_empty()
    }
}

impl<P: ExactCover> Cover for Encoded<P> {
    type Choice = P::Choice;
    type Shown = Shown<P>;
    type Name = String;

    fn solver(&self) -> Solver<P::Choice> {
        match self.has_position() {
            true => self.problem.at(&self.with, &self.without).solver(),
            false => self.problem.solver(),
        }
    }

    /// A position breaks the symmetry of the puzzle, so it has none.
    fn symmetry(&self) -> Result<Option<Symmetry>> {
        match self.has_position() {
            true => Ok(None),
            false => self.puzzle.symmetry(&self.problem),
        }
    }

    fn show(&self, heading: Heading, options: &[usize]) -> Shown<P> {
        let choices = options.iter().map(|&it| &self.problem.options()[it]);
        let mut shown = Shown::new(&self.puzzle, &choices.collect_vec());
        shown.heading = match heading {
            Heading::Clues => "Clues:\n",
            Heading::Goal => "Solution:\n",
            _ => "",
        };
        shown
    }

    fn name(&self, option: usize) -> String {
        self.problem.options()[option].to_string()
    }

    fn option(&self, name: &str) -> Result<usize> {
        number_of(name, self.problem.options())
    }

    fn clue_groups(&self) -> Vec<Vec<usize>> {
        self.puzzle.clue_groups(&self.problem)
    }
}

impl<L: LoadCover> Pose for At<L> {
    type Cover = Encoded<L::Puzzle>;

    fn pose(&self, _: &mut Asker) -> Result<Self::Cover> {
        let mut encoded = Encoded::new(self.puzzle.load()?)?;
        [encoded.with, encoded.without] = self.numbers(encoded.problem.options())?;
        Ok(encoded)
    }
}

/// A position, with `--distinct`.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Distinct<L: Load> {
    #[command(flatten)]
    #[serde(flatten)]
    position: At<L>,

    /// Give one solution of each class, up to the puzzle's symmetry
    #[arg(long)]
    #[serde(default)]
    distinct: bool,
}

impl<L: LoadCover> Pose for Distinct<L> {
    type Cover = Encoded<L::Puzzle>;

    fn pose(&self, asker: &mut Asker) -> Result<Self::Cover> {
        self.position.pose(asker)
    }

    fn is_up_to_symmetry(&self) -> bool {
        self.distinct
    }
}
