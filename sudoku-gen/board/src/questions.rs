//! A puzzle in the terms of the core's questions: is it unique, a fair solution, further clues.

use itertools::Itertools;
use puzzle_core::exact_cover::Problem;
use puzzle_core::print::Drawing;
use puzzle_core::{Result, puzzle};

use crate::encode::{self, Item, Placement};
use crate::{Grid, Puzzle, check, draw};

impl puzzle::Puzzle for Puzzle {
    type Choice = Placement;
    type Answer = Grid;

    fn decode(&self, choices: &[&Placement]) -> Grid {
        let mut grid = encode::decode(self.grid.shape(), choices.iter().copied());
        for (value, &clue) in grid.cells_mut().iter_mut().zip(self.grid.cells()) {
            *value = clue.max(*value);
        }
        grid
    }

    fn check(&self, answer: &Grid) -> bool {
        check::puzzle_solution(self, answer).is_ok()
    }

    fn draw(&self, answer: &Grid) -> String {
        format!(
            "{}\n",
            Self::with_rules(answer.clone(), self.rules().clone())
        )
    }

    fn drawing(&self, answer: &Grid) -> Option<Drawing> {
        Some(draw::question(self, Some(answer)))
    }
}

impl puzzle::ExactCover for Puzzle {
    type Item = Item;

    fn encode(&self) -> Result<Problem<Item, Placement>> {
        Ok(encode::problem(self))
    }

    /// A clue is a digit in a blank cell, never a step of a rule.
    fn clue_groups(&self, problem: &Problem<Item, Placement>) -> Vec<Vec<usize>> {
        let is_clue = |option: &Placement| {
            option
                .digit()
                .is_some_and(|(cell, _)| self.grid.cells()[cell] == 0)
        };
        let options = problem.options().iter().positions(is_clue);
        options.map(|option| vec![option]).collect()
    }
}
