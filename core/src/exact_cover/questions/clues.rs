//! Clues that leave one solution, found by giving all and taking away what is not needed.
//!
//! One round is enough: a clue that is needed among many is needed among fewer. And once the
//! clues are unique, a rival that appears when a group goes must lack one of that group's options,
//! so the search for it never meets the known solution.

use std::mem;

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::Position;
use crate::{
    exact_cover::Solver,
    random::{self, Generator},
    search::{Outcome, Stop},
};

/// A test that outlasts this many nodes, a tenth of a second or so, is worth planning for threads.
const NODES_ALONE: u64 = 1 << 20;

impl<O> Position<O> {
    /// Options of `solution` that, with the position, leave it the only one, in ascending order.
    ///
    /// The options of a group that are in `solution` are given together or not at all, and an
    /// option in no group is never given. No group can be spared. Earlier groups are the first
    /// to go, so shuffle them for variety. The answer is `None` if even all of them leave another
    /// solution, or if `solution` is not one.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source};
    /// let source = Source::new("pairs", "a b\na\nb\nb\na b");
    /// let problem = Problem::from_dlx(&source)?;
    /// let mut position = problem.solver().position();
    /// assert_eq!(position.clues(&[0, 2], &[vec![0], vec![2]]), Ok(Some(vec![2])));
    /// assert_eq!(position.clues(&[0, 2], &[vec![0]]), Ok(None));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn clues(
        &mut self,
        solution: &[usize],
        groups: &[Vec<usize>],
    ) -> Result<Option<Vec<usize>>, Stop> {
        self.ask(|prober| {
            let own_with = mem::take(&mut prober.with);
            let own_without = mem::take(&mut prober.without);
            let (clues, end) = dig(solution, groups, |with, without, most| {
                prober.set(
                    &[&own_with, with].concat(),
                    &[&own_without, without].concat(),
                );
                prober.find(most)
            });
            (prober.with, prober.without) = (own_with, own_without);
            end.map(|()| clues)
        })
    }
}

impl<O> Solver<O> {
    /// [`Position::clues`], with the groups shuffled by `seed` and the hard tests on all threads.
    /// If the runner stops it, any clues that it gives leave one solution, but some may be spare.
    pub fn clues(
        &self,
        solution: &[usize],
        groups: &[Vec<usize>],
        seed: u64,
    ) -> Outcome<Option<Vec<usize>>> {
        let mut groups = groups.to_vec();
        groups.shuffle(&mut random::rng(seed, 0));
        let solver = self.with(|setup| {
            (setup.symmetry, setup.runner) = (None, setup.runner.child());
        });
        let mut position = solver.within(NODES_ALONE).position();
        let (clues, end) = dig(solution, &groups, |with, without, most| {
            if let Ok(found) = position.set(with, without).ask(|prober| prober.find(most)) {
                return Ok(found);
            }
            let mut all = solver.at(with, without).solutions();
            let found = all
                .by_ref()
                .take(most)
                .map(|it| it.into_indices())
                .collect();
            (all.stop().filter(|&stop| stop != Stop::Limit)).map_or(Ok(found), Err)
        });
        Outcome::new(clues, end.err())
    }

    /// `solution`, or else one that `rng` draws, with its [`clues`](Self::clues). A uniform draw
    /// would need the count, which is often far harder than the clues.
    pub fn with_clues(
        &self,
        solution: Option<Vec<usize>>,
        groups: &[Vec<usize>],
        rng: &mut Generator,
        seed: u64,
    ) -> Outcome<[Option<Vec<usize>>; 2]> {
        let draw = || {
            Ok(self
                .position()
                .any_maximal(rng)?
                .map(|it| it.into_indices()))
        };
        match solution.map_or_else(draw, |given| Ok(Some(given))) {
            Ok(Some(solution)) => {
                (self.clues(&solution, groups, seed)).map(|it| [Some(solution), it])
            }
            none => Outcome::new([None, None], none.err()),
        }
    }
}

/// The clues, as far as they got, and how the digging ended. `find` gives up to so many solutions
/// with some options and without others.
fn dig<E>(
    solution: &[usize],
    groups: &[Vec<usize>],
    mut find: impl FnMut(&[usize], &[usize], usize) -> Result<Vec<Vec<usize>>, E>,
) -> (Option<Vec<usize>>, Result<(), E>) {
    let solution = solution.iter().copied().sorted().collect_vec();
    let in_solution = |option: &usize| solution.binary_search(option).is_ok();
    // The next to go stands last, where a change of the position costs least.
    let mut groups: Vec<Vec<usize>> = (groups.iter().rev())
        .map(|group| group.iter().copied().filter(in_solution).collect_vec())
        .filter(|group| !group.is_empty())
        .collect();
    match find(&groups.concat(), &[], 2) {
        Ok(found) if found == [&solution[..]] => {}
        other => return (None, other.map(drop)),
    }
    let end = (0..groups.len()).rev().try_for_each(|next| {
        let others = groups[..next].iter().chain(&groups[next + 1..]);
        let mut with = others.flatten().copied().collect_vec();
        for &option in &groups[next] {
            if !find(&with, &[option], 1)?.is_empty() {
                return Ok(());
            }
            with.push(option);
        }
        groups.remove(next);
        Ok(())
    });
    (
        Some(groups.into_iter().flatten().sorted().dedup().collect()),
        end,
    )
}
