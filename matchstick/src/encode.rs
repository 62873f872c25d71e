//! The puzzle in the core's terms: a match is an element, and the boundary of a shape is a set.

use puzzle_core::{
    Result,
    hitting_set::{Builder, Model},
    puzzle::{self, HittingSet},
    symmetry::{Group, Permutation},
};

use crate::{Match, Puzzle, check, render::Picture, shapes};

impl puzzle::Puzzle for Puzzle {
    type Choice = Match;
    type Answer = Vec<Match>;

    fn decode(&self, choices: &[&Match]) -> Vec<Match> {
        choices.iter().map(|&&stick| stick).collect()
    }

    fn check(&self, removed: &Vec<Match>) -> bool {
        check::survivor(self, removed).is_none()
            && !removed.iter().any(|stick| self.kept().contains(stick))
    }

    fn draw(&self, removed: &Vec<Match>) -> String {
        Picture::new(self.figure(), removed).to_string()
    }
}

impl HittingSet for Puzzle {
    fn encode(&self) -> Result<Model<Match>> {
        let mut builder = Builder::new();
        for (place, &stick) in self.figure().matches().iter().enumerate() {
            builder.element_with_cost(stick, self.cost(place));
        }
        shapes::for_each(self.figure(), self.spoil(), |sides| {
            let boundary = sides.into_iter().flatten().map(|step| step.0);
            builder.set(boundary.filter(|stick| !self.kept().contains(stick)));
        });
        builder.build()
    }
}

impl Puzzle {
    /// The turns and reflections that keep the figure, its costs and the matches that must stay.
    pub(crate) fn symmetries(&self) -> Result<Group> {
        let matches = self.figure().matches();
        let terms = |place: usize| (self.cost(place), self.kept().contains(&matches[place]));
        let keeps = |motion: &Permutation| {
            (0..matches.len()).all(|place| terms(place) == terms(motion.apply(place)))
        };
        let all = self.figure().symmetries()?;
        Group::new(matches.len(), all.elements().filter(keeps))
    }
}
