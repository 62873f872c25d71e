//! One attempt on one solution grid, and how far its puzzle is from the request.

use puzzle_core::random::Generator as Rng;
use puzzle_core::search::Runner;
use sudoku_board::{Grid, Puzzle, dice};
use sudoku_rating::{Grade, Rater, Rating, Reach};
use sudoku_solver::{Forbidden, Prover};

use super::Request;

/// Stands for the tenths by which a puzzle is too hard, which would take time to find.
const TOO_HARD: usize = 100;
/// The longest proofs for a puzzle with marks, in nodes: that a clue can go, and that a mark can.
/// A clue that needs more stays, which keeps the puzzle within a person's reach.
pub(super) const NODES: (u64, u64) = (1500, 100_000);

/// What a puzzle lacks, the gravest first. The default lacks nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    pub other_solutions: u64,
    pub clues: usize,
    pub tenths: usize,
    pub has_spare_clue: bool,
    pub lacks_marks: bool,
}

pub(super) struct Attempt<'a> {
    pub request: &'a Request,
    pub orbits: &'a [Vec<usize>],
    /// It is set up for the puzzle's rules when it is first needed.
    pub prover: Option<Prover>,
    /// The work that may still be done for this puzzle.
    pub patience: &'a mut u64,
    /// The longest search under marks.
    pub nodes: u64,
    /// A search of the greater length was given up, so what stayed may be spare.
    pub has_doubt: bool,
    pub rater: &'a mut Rater,
    pub rng: &'a mut Rng,
    pub runner: &'a Runner,
    pub solution: &'a Grid,
    pub puzzle: Puzzle,
}

impl Attempt<'_> {
    pub(super) fn is_spent(&self) -> bool {
        *self.patience == 0 || self.runner.should_stop()
    }

    pub(super) fn with_prover<T>(&mut self, ask: impl FnOnce(&mut Prover) -> T) -> T {
        self.with_clues(|prover, _| ask(prover))
    }

    /// Whether the puzzle has a solution without this digit, or may have.
    pub(super) fn has_rival(&mut self, forbidden: Forbidden) -> bool {
        let count = self.with_clues(|prover, clues| prover.count(clues, forbidden, 1));
        self.has_doubt |= count.is_err() && self.nodes == NODES.1;
        count != Ok(0)
    }

    fn with_clues<T>(&mut self, ask: impl FnOnce(&mut Prover, &Grid) -> T) -> T {
        let nodes = if self.puzzle.rules().only_differ() {
            *self.patience
        } else {
            self.nodes
        };
        let prover =
            (self.prover).get_or_insert_with(|| Prover::new(&self.puzzle, nodes, self.runner));
        let answer = ask(prover, &self.puzzle.grid);
        *self.patience = self.patience.saturating_sub(prover.take_work());
        answer
    }

    /// The puzzle's rules have changed.
    pub(super) fn forget_rules(&mut self) {
        self.prover = None;
    }

    /// Up to `most` solutions. A search that was cut short counts as `most`.
    pub(super) fn count(&mut self, clues: &Grid, forbidden: Forbidden, most: u64) -> u64 {
        let count = self.with_prover(|prover| prover.count(clues, forbidden, most));
        self.has_doubt |= count.is_err() && self.nodes == NODES.1;
        count.unwrap_or(most)
    }

    /// The cells in which another solution differs, or all if that is not known.
    pub(super) fn unsettled_cells(&mut self) -> Vec<usize> {
        let (clues, solution) = (self.puzzle.grid.clone(), self.solution.cells());
        match self.with_prover(|prover| prover.other(&clues, solution)) {
            Ok(None) => Vec::new(),
            Ok(Some(other)) => (0..solution.len())
                .filter(|&it| other.cells()[it] != solution[it])
                .collect(),
            Err(_) => (0..solution.len()).collect(),
        }
    }

    pub(super) fn grade(&mut self, reach: Reach) -> Grade {
        let grade = self.rater.grade(&self.puzzle, reach, self.runner);
        *self.patience = self.patience.saturating_sub(grade.work);
        grade
    }

    /// Takes away each mark that the puzzle can do without, in a random order.
    pub(super) fn thin_marks(&mut self) {
        let kinds = self.request.spare_marks();
        if kinds.is_empty() {
            return;
        }
        self.nodes = NODES.1;
        let clues = self.puzzle.grid.clone();
        let mut marks = self.puzzle.rules().list.clone();
        marks.retain(|mark| kinds.contains(&mark.kind));
        dice::shuffle(self.rng, &mut marks);
        for mark in marks {
            let before = self.puzzle.clone();
            self.puzzle
                .details_mut()
                .rules
                .list
                .retain(|own| *own != mark);
            self.forget_rules();
            if self.is_spent() || self.count(&clues, None, 2) > 1 {
                self.puzzle = before;
            }
        }
        self.forget_rules();
    }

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
        let is_shown = |variant: &sudoku_board::Variant| {
            variant.marks().is_empty()
                || variant
                    .marks()
                    .iter()
                    .any(|&it| self.puzzle.rules().has(it))
        };
        distance.lacks_marks = !self.request.variants.iter().all(is_shown);
        distance.has_spare_clue |= self.has_doubt && self.request.pattern.is_none();
        distance
    }

    pub(super) fn tenths_off(&mut self) -> usize {
        let (request, floor) = (self.request, self.request.floor());
        if request.technique.is_none() && *request.ratings.end() == Rating::MAX {
            let below = floor
                .just_below()
                .map(|below| Reach::new(request.ladder(), floor, below, None));
            let grade = below.map(|reach| self.grade(reach));
            let too_easy = grade.filter(|grade| grade.open.is_empty());
            return too_easy.map_or(0, |grade| grade.rating.distance(&request.ratings));
        }
        let reach = Reach::new(
            request.ladder(),
            floor,
            *request.ratings.end(),
            request.technique,
        );
        let grade = self.grade(reach);
        if !grade.open.is_empty() && !reach.is_whole() {
            return TOO_HARD;
        }
        let is_other = request
            .technique
            .is_some_and(|t| t.name() != grade.technique);
        grade.rating.distance(&(floor..=*request.ratings.end())) + usize::from(is_other)
    }

    fn has_spare_clue(&mut self) -> bool {
        let mut grid = self.puzzle.grid.clone();
        (0..grid.cells().len()).any(|cell| {
            let clue = std::mem::take(&mut grid.cells_mut()[cell]);
            let is_spare = clue != 0 && self.count(&grid, Some((cell, clue)), 1) == 0;
            grid.cells_mut()[cell] = clue;
            is_spare
        })
    }
}
