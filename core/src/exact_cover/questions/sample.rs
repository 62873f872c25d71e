//! Exactly uniform samples: count the solutions, draw numbers below the count, and fetch the
//! solutions that have those numbers.

use itertools::Itertools;
use rand::RngExt;

use super::method::{self, Method, Subtrees};
use crate::{
    exact_cover::{Solution, Solver, tree::Watch},
    random::{self, Generator},
    search::{Outcome, Runner, Stop},
};

impl<O> Solver<O> {
    /// Draws `samples` solutions, each exactly uniform and independent of the others, without
    /// regard to symmetry. That takes about as long as two counts. There are none if the problem
    /// has no solution, or if the runner stops it.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source};
    /// let source = Source::new("pairs", "a b\na\nb\na b");
    /// let problem = Problem::from_dlx(&source)?;
    /// let drawn = problem.solver().sample(1000, 7).value;
    /// assert!((400..600).contains(&drawn.iter().filter(|it| it.indices() == [2]).count()));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn sample(&self, samples: usize, seed: u64) -> Outcome<Vec<Solution<O>>> {
        let runner = &self.setup.runner;
        let (watch, mut rng) = (Watch::new(runner), random::rng(seed, 0));
        let tree = self.setup.plain_tree();
        let drawn = Method::new(tree, &watch, runner).and_then(|method| match method {
            Method::Search(subtrees) => draw_from_subtrees(&subtrees, runner, samples, &mut rng),
            Method::Learning(total) => draw(total, samples, &mut rng, |wanted, found| {
                let mut number = 0;
                method::learn_again(tree, runner, |learner| {
                    if wanted.get(found.len()) == Some(&number) {
                        found.push(learner.chosen().sorted_unstable().collect());
                    }
                    number += 1;
                })
            }),
            Method::Frontier(trace) => trace.sample(samples, &mut rng, runner),
        });
        match drawn {
            Ok(drawn) => Outcome::new(
                drawn.into_iter().map(|it| self.solution(it)).collect(),
                None,
            ),
            Err(stop) => Outcome::new(Vec::new(), Some(stop)),
        }
    }
}

/// Draws numbers below `total`. `fetch` gets them in ascending order, each once, and adds their
/// solutions to a list.
fn draw(
    total: u64,
    samples: usize,
    rng: &mut Generator,
    fetch: impl FnOnce(&[u64], &mut Vec<Vec<usize>>) -> Option<Stop>,
) -> Result<Vec<Vec<usize>>, Stop> {
    if total == 0 {
        return Ok(Vec::new());
    }
    let numbers = (0..samples)
        .map(|_| rng.random_range(0..total))
        .collect_vec();
    let wanted = numbers
        .iter()
        .copied()
        .sorted_unstable()
        .dedup()
        .collect_vec();
    let mut found = Vec::new();
    fetch(&wanted, &mut found).map_or(Ok(()), Err)?;
    let solution = |number| found[wanted.partition_point(|&other| other < number)].clone();
    Ok(numbers.into_iter().map(solution).collect())
}

fn draw_from_subtrees(
    subtrees: &Subtrees,
    runner: &Runner,
    samples: usize,
    rng: &mut Generator,
) -> Result<Vec<Vec<usize>>, Stop> {
    // The number of each subtree's first solution, and last the total.
    let (mut starts, mut total) = (vec![0], 0);
    let stop = subtrees.search(
        runner,
        (0..subtrees.roots.len()).map(|subtree| (subtree, ())),
        |search, (), runner| method::count(search, runner),
        |count| {
            total += count;
            starts.push(total);
        },
    );
    stop.map_or(Ok(()), Err)?;
    let subtree_of = |number: u64| starts.partition_point(|&start| start <= number) - 1;
    draw(total, samples, rng, |wanted, found| {
        subtrees.search(
            runner,
            wanted
                .chunk_by(|&a, &b| subtree_of(a) == subtree_of(b))
                .map(|wanted| (subtree_of(wanted[0]), wanted)),
            |search, wanted, runner| {
                let mut next = starts[subtree_of(wanted[0])];
                let fetch = |&number: &u64| {
                    (search.skip, next) = (number - next, number + 1);
                    let mut options = Vec::new();
                    method::advance(search, runner).then(|| search.solution(&mut options))?;
                    Some(options)
                };
                wanted.iter().map_while(fetch).collect_vec()
            },
            |solutions| found.extend(solutions),
        )
    })
}
