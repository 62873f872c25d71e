//! The fewest options to take back from a dead position.
//!
//! It is the cheapest solution, where each given option is a gain. Most often one option is wrong,
//! and leaving each out in turn is then far quicker, since the others decide nearly everything.

use itertools::Itertools;

use crate::{exact_cover::Solver, search::Stop};

impl<O> Solver<O> {
    /// The fewest of the `given` options to leave out so that a solution holds all the others: none
    /// if the position is alive. The answer is `None` if the problem has no solution at all.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source};
    /// let source = Source::new("row", "a b c\na\nc\na b\nb c");
    /// let solver = Problem::from_dlx(&source)?.solver();
    /// assert_eq!(solver.fewest_to_take_back(&[0, 2]).map(|it| it.unwrap().len()), Ok(1));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn fewest_to_take_back(&self, given: &[usize]) -> Result<Option<Vec<usize>>, Stop> {
        let mut position = self.position();
        for gone in [None].into_iter().chain(given.iter().rev().map(Some)) {
            let kept = given
                .iter()
                .filter(|&it| Some(it) != gone)
                .copied()
                .collect_vec();
            if position.set(&kept, &[]).first()?.is_some() {
                return Ok(Some(Vec::from_iter(gone.copied())));
            }
        }
        let matrix = self.setup.matrix.with_gains(given).into();
        let nearest = self.with(|setup| setup.matrix = matrix).cheapest(1);
        nearest.ending.stop().map_or(Ok(()), Err)?;
        let lacking = |held: &[usize]| {
            given
                .iter()
                .copied()
                .filter(|it| !held.contains(it))
                .collect()
        };
        Ok(nearest.first().map(|solution| lacking(solution.indices())))
    }
}
