//! Any [`HittingSet`] puzzle as [`Sets`].

use std::sync::Arc;

use super::nouns::{Pose, Sets};
use crate::{
    Result,
    hitting_set::{Model, Problem},
    puzzle::HittingSet,
    question::{At, Load, Shown},
};

/// A puzzle with its model and its position.
pub struct Encoded<P: HittingSet> {
    /// The puzzle.
    pub puzzle: Arc<P>,
    /// Its problem, and the choice that each element stands for.
    pub model: Model<P::Choice>,
    position: [Vec<usize>; 2],
}

impl<P: HittingSet> Encoded<P> {
    /// Encodes a puzzle, with nothing forced or forbidden.
    pub fn new(puzzle: P) -> Result<Self> {
        Ok(Self {
            model: puzzle.encode()?,
            puzzle: Arc::new(puzzle),
            position: Default::default(),
        })
    }
}

impl<L: Load<Puzzle: HittingSet>> Pose for At<L> {
    type Sets = Encoded<L::Puzzle>;

    fn pose(&self) -> Result<Self::Sets> {
        let mut encoded = Encoded::new(self.puzzle.load()?)?;
        encoded.position = self.numbers(encoded.model.elements())?;
        Ok(encoded)
    }
}

impl<P: HittingSet> Sets for Encoded<P> {
    type Shown = Shown<P>;

    fn problem(&self) -> &Problem {
        self.model.problem()
    }

    fn show(&self, elements: &[usize]) -> Shown<P> {
        Shown::new(&self.puzzle, &Vec::from_iter(self.model.decode(elements)))
    }

    fn named(&self) -> Result<Problem> {
        let names = self.model.elements().iter().map(ToString::to_string);
        self.problem().clone().with_names(names.collect())
    }

    fn position(&self) -> [&[usize]; 2] {
        self.position.each_ref().map(Vec::as_slice)
    }
}
