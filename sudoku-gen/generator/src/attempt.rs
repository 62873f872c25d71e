//! One attempt on one solution grid, and how far its puzzle is from the request.

use puzzle_core::random::Generator as Rng;
use puzzle_core::search::Runner;
use sudoku_board::{Grid, Puzzle};
use sudoku_rating::{Rater, Rating, Reach};

use super::Request;
use super::counter::Counter;

/// Stands for the tenths by which a puzzle is too hard, which would take time to find.
const TOO_HARD: usize = 100;

/// What a puzzle lacks, the gravest first. The default lacks nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    pub other_solutions: u64,
    pub clues: usize,
    pub tenths: usize,
    pub has_spare_clue: bool,
}

pub(super) struct Attempt<'a> {
    pub request: &'a Request,
    pub orbits: &'a [Vec<usize>],
    pub counter: Counter<'a>,
    pub rater: &'a mut Rater,
    pub rng: &'a mut Rng,
    pub runner: &'a Runner,
    pub solution: &'a Grid,
    pub puzzle: Puzzle,
}

impl Attempt<'_> {
    /// The distance of a puzzle that has one solution. Only the gravest lack is measured.
    pub(super) fn distance(&mut self) -> Distance {
        let mut distance = Distance::default();
        if let Some(range) = self.request.clue_range() {
            let clues = self.puzzle.grid.clues();
            distance.clues = clues.abs_diff(clues.clamp(*range.start(), *range.end()));
        }
        if distance.clues == 0 {
            distance.tenths = self.tenths_off();
            distance.has_spare_clue =
                distance.tenths == 0 && self.request.strictly_minimal && self.has_spare_clue();
        }
        distance
    }

    pub(super) fn tenths_off(&mut self) -> usize {
        let (request, floor) = (self.request, self.request.floor());
        if request.technique.is_none() && *request.ratings.end() == Rating::MAX {
            let below = floor
                .just_below()
                .map(|below| Reach::new(floor, below, None));
            let grade = below.map(|reach| self.rater.grade(&self.puzzle, reach, self.runner));
            let too_easy = grade.filter(|grade| grade.is_finished);
            return too_easy.map_or(0, |grade| grade.rating.distance(&request.ratings));
        }
        let reach = Reach::new(floor, *request.ratings.end(), request.technique);
        let grade = self.rater.grade(&self.puzzle, reach, self.runner);
        if !grade.is_finished && !reach.is_whole() {
            return TOO_HARD;
        }
        let is_other = request
            .technique
            .is_some_and(|t| t.name() != grade.technique);
        grade.rating.distance(&(floor..=*request.ratings.end())) + usize::from(is_other)
    }

    /// Whether the techniques within reach finish the puzzle.
    pub(super) fn is_within(&mut self, reach: Reach) -> bool {
        self.rater
            .grade(&self.puzzle, reach, self.runner)
            .is_finished
    }

    fn has_spare_clue(&mut self) -> bool {
        let mut grid = self.puzzle.grid.clone();
        (0..grid.cells().len()).any(|cell| {
            let clue = std::mem::take(&mut grid.cells_mut()[cell]);
            let is_spare = clue != 0 && self.counter.count(&grid, Some((cell, clue)), 1) == 0;
            grid.cells_mut()[cell] = clue;
            is_spare
        })
    }
}
