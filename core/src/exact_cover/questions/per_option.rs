//! How many solutions use each option.

use super::method::{self, Method};
use crate::{
    Count,
    exact_cover::{Solver, tree::Watch},
    search::Outcome,
};

/// How many solutions use each option. [`Solver::per_option`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PerOption {
    /// All solutions.
    pub solutions: Count,
    /// Those that use each option: none for a dead move, and all for a forced one.
    pub options: Vec<Count>,
}

impl<O> Solver<O> {
    /// Counts the solutions that use each option, without regard to symmetry, shards or a
    /// checkpoint. If the runner stops it, each figure is a lower bound.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source};
    /// let source = Source::new("pairs", "a b\na\nb\nb\na b");
    /// let counts = Problem::from_dlx(&source)?.solver().per_option().value;
    /// assert_eq!(counts.solutions, 3);
    /// assert_eq!(counts.options, [2, 1, 1, 1]);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn per_option(&self) -> Outcome<PerOption> {
        let runner = &self.setup.runner;
        let (tree, watch) = (self.setup.plain_tree(), Watch::new(runner));
        let options = tree.matrix.option_count();
        // Solutions that are visited one by one cannot overflow these.
        let (mut solutions, mut uses) = (0, vec![0_u64; options]);
        let stop = match Method::new(tree, &watch, runner) {
            Err(stop) => Some(stop),
            Ok(Method::Frontier(trace)) => match trace.per_option(options, runner) {
                Ok(counts) => return Outcome::new(counts, None),
                Err(stop) => Some(stop),
            },
            Ok(Method::Learning(_)) => method::learn_again(tree, runner, |learner| {
                solutions += 1;
                learner.chosen().for_each(|option| uses[option] += 1);
            }),
            Ok(Method::Search(subtrees)) => subtrees.search(
                runner,
                (0..subtrees.roots.len()).map(|subtree| (subtree, ())),
                |search, (), runner| {
                    search.uses = Some(vec![0; options]);
                    (method::count(search, runner), search.take_uses())
                },
                |(count, part)| {
                    solutions += count;
                    uses.iter_mut()
                        .zip(part)
                        .for_each(|(sum, part)| *sum += part);
                },
            ),
        };
        let counts = PerOption {
            solutions: solutions.into(),
            options: uses.into_iter().map(Count::from).collect(),
        };
        Outcome::new(counts, stop)
    }
}
