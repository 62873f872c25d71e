//! The count for each choice among some options, such as the holes of a calendar puzzle.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use itertools::Itertools;

use super::method::{self, Method};
use crate::{
    Count,
    exact_cover::{Solver, solver::Setup, tree::Watch},
    search::Outcome,
};

impl<O> Solver<O> {
    /// For each set of the `marked` options that some solution holds, with no other of them: how
    /// many solutions do. It has no regard to symmetry, shards or a checkpoint. If the runner stops
    /// it, each figure is a lower bound, and sets may be missing.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source};
    /// let source = Source::new("pairs", "a b\na\nb\nb\na b");
    /// let counts = Problem::from_dlx(&source)?.solver().count_by(&[0]).value;
    /// assert_eq!(counts[&vec![0]], 2);
    /// assert_eq!(counts[&vec![]], 1);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no such option.
    pub fn count_by(&self, marked: &[usize]) -> Outcome<BTreeMap<Vec<usize>, Count>> {
        count_by(&self.setup, marked)
    }
}

fn count_by(setup: &Setup, marked: &[usize]) -> Outcome<BTreeMap<Vec<usize>, Count>> {
    let (tree, runner, watch) = (setup.plain_tree(), &setup.runner, Watch::new(&setup.runner));
    let mut is_marked = vec![false; tree.matrix.option_count()];
    marked.iter().for_each(|&option| is_marked[option] = true);
    let add = |counts: &mut HashMap<Vec<usize>, u64>, solution: &[usize]| {
        let set = solution.iter().copied().filter(|&it| is_marked[it]);
        *counts.entry(set.collect_vec()).or_default() += 1;
    };
    let (mut counts, mut solution) = (HashMap::new(), Vec::new());
    let stop = match Method::new(tree, &watch, runner) {
        Err(stop) => Some(stop),
        Ok(Method::Frontier(trace)) => match trace.count_by(&is_marked, runner) {
            Ok(counts) => return Outcome::new(counts, None),
            Err(stop) => Some(stop),
        },
        Ok(Method::Learning(_)) => method::learn_again(tree, runner, |learner| {
            learner.solution(&mut solution);
            add(&mut counts, &solution);
        }),
        Ok(Method::Search(subtrees)) => subtrees.search(
            runner,
            (0..subtrees.roots.len()).map(|subtree| (subtree, ())),
            |search, (), runner| {
                let (mut part, mut solution) = (HashMap::new(), Vec::new());
                while method::advance(search, runner) {
                    search.solution(&mut solution);
                    add(&mut part, &solution);
                }
                part
            },
            |part| (part.into_iter()).for_each(|(set, it)| *counts.entry(set).or_default() += it),
        ),
    };
    let counts = counts.into_iter().map(|(set, count)| (set, count.into()));
    Outcome::new(counts.collect(), stop)
}
