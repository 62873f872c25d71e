//! Runs the core's search, and passes all that it finds through the checker.

use std::{ops::ControlFlow, path::Path};

use puzzle_core::{
    Error, Result,
    hitting_set::{Model, Options, Solution},
    output::replace_file,
    puzzle::HittingSet,
    search::{Ending, Outcome, Runner},
    symmetry::{Group, Permutation},
};

use crate::{Match, Puzzle, check};

/// A removal that spoils every shape, and what is proved about its size.
#[derive(Debug)]
pub struct Answer {
    removed: Vec<Match>,
    order: Vec<Match>,
    model: Model<Match>,
    solution: Solution,
    ending: Ending,
}

impl Puzzle {
    /// Finds the fewest matches to remove. If `runner` stops it, the answer is the best so far.
    /// It fails if a shape has only matches that must stay. The crate's page has an example.
    pub fn solve(&self, options: &Options, runner: &Runner) -> Result<Answer> {
        self.solve_to_file(options, runner, None)
    }

    /// As [`solve`](Self::solve), with a proof for VeriPB in the file `proof`, if one is named.
    pub fn solve_to_file(
        &self,
        options: &Options,
        runner: &Runner,
        proof: Option<&Path>,
    ) -> Result<Answer> {
        let model = HittingSet::encode(self)?;
        let mut solved = Ok(Outcome::new(None, None));
        match proof {
            None => solved = model.problem().solve(options, runner),
            Some(path) => replace_file(path, |out| {
                solved = model.problem().solve_with_proof(options, runner, out);
                solved
                    .as_ref()
                    .map(drop)
                    .map_err(|error| std::io::Error::other(error.clone()))
            })?,
        }
        let Outcome { value, ending } = solved?;
        let solution =
            value.ok_or_else(|| Error::new("a shape has only matches that must stay"))?;
        Ok(Answer {
            removed: self.checked(&model, solution.elements()),
            order: model.decode(solution.order()).copied().collect(),
            model,
            solution,
            ending,
        })
    }

    /// Gives `visit` every removal of the least size, once `answer` has proved that size. With
    /// `distinct` it gives one of each class under the turns and reflections that keep the
    /// figure, its costs and the matches that must stay.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use matchstick::{Class, Figure, Puzzle};
    /// use puzzle_core::{hitting_set::Options, search::Runner};
    ///
    /// let (options, runner) = (Options::default(), Runner::new());
    /// let puzzle = Puzzle::new(Figure::rectangle(1, 1)?, &[Class::Squares]);
    /// let answer = puzzle.solve(&options, &runner)?;
    /// let mut ways = 0;
    /// puzzle.minima(&answer, false, &options, &runner, |_| ControlFlow::Continue(ways += 1))?;
    /// assert_eq!(ways, 4);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn minima(
        &self,
        answer: &Answer,
        distinct: bool,
        options: &Options,
        runner: &Runner,
        mut visit: impl FnMut(Vec<Match>) -> ControlFlow<()>,
    ) -> Result<Ending> {
        let group = distinct.then(|| self.symmetries()).transpose()?;
        let problem = answer.model.problem();
        let mut minima = problem.minima(&answer.solution, group.as_ref(), options, runner)?;
        while let Some(elements) = minima.next().transpose()?
            && visit(self.checked(&answer.model, &elements)).is_continue()
        {}
        Ok(minima.stop().into())
    }

    fn symmetries(&self) -> Result<Group> {
        let matches = self.figure().matches();
        let terms = |place: usize| (self.cost(place), self.kept().contains(&matches[place]));
        let keeps = |motion: &Permutation| {
            (0..matches.len()).all(|place| terms(place) == terms(motion.apply(place)))
        };
        Group::new(
            matches.len(),
            self.figure().symmetries()?.elements().filter(keeps),
        )
    }

    fn checked(&self, model: &Model<Match>, elements: &[usize]) -> Vec<Match> {
        let removed: Vec<_> = model.decode(elements).copied().collect();
        check::assert_spoils(self, &removed);
        assert!(
            !removed.iter().any(|stick| self.kept().contains(stick)),
            "a kept match was removed"
        );
        removed
    }
}

impl Answer {
    /// The matches to remove, from the top left.
    pub fn removed(&self) -> &[Match] {
        &self.removed
    }

    /// How many shapes there were to spoil.
    pub fn shapes(&self) -> usize {
        self.model.problem().set_count()
    }

    /// What the removal costs, if the puzzle has costs.
    pub fn cost(&self) -> Option<u64> {
        self.model.problem().costs().map(|_| self.solution.cost())
    }

    /// No fewer matches will do; with costs, no lower cost.
    pub fn lower_bound(&self) -> usize {
        self.solution.lower_bound()
    }

    /// Whether the removal is proved least.
    pub fn is_optimal(&self) -> bool {
        self.solution.is_optimal()
    }

    /// The matches that a sweep decided, in its order; none if the proof had no sweep.
    pub fn order(&self) -> &[Match] {
        &self.order
    }

    /// Whether the search was cut short.
    pub fn ending(&self) -> Ending {
        self.ending.clone()
    }
}
