//! The fewest options to take back from a dead position.
//!
//! A set of the given options that no solution holds is a *conflict*, and one of its members has to
//! go. So the least set that meets all the conflicts so far is tried. If what stays is still dead,
//! that is shrunk to a new conflict.

use itertools::Itertools;

use crate::{exact_cover::Solver, search::Stop};

/// The nodes for showing that a conflict can spare a member. A larger conflict is only weaker.
const SHRINKING_NODES: u64 = 10_000;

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
        let (mut position, mut quick) = (self.position(), self.within(SHRINKING_NODES).position());
        let (mut conflicts, mut gone, mut size) = (Vec::new(), Vec::new(), 0);
        loop {
            if !meet(&conflicts, size, &mut gone) {
                size += 1;
                // The empty position may be the hardest of all, so it waits until one will not do.
                if size == 2 && position.set(&[], &[]).first()?.is_none() {
                    return Ok(None);
                }
                continue;
            }
            let stays = |option: &usize| !gone.contains(option);
            let mut kept = given.iter().copied().filter(stays).collect_vec();
            if position.set(&kept, &[]).first()?.is_some() {
                return Ok(Some(
                    given.iter().copied().filter(|it| !stays(it)).collect(),
                ));
            }
            for at in (0..kept.len()).rev() {
                let spared = kept.remove(at);
                if !matches!(quick.set(&kept, &[]).first(), Ok(None)) {
                    kept.insert(at, spared);
                }
            }
            conflicts.push(kept);
            gone.clear();
        }
    }
}

/// Whether `size` more options can make `gone` meet every conflict. If so, they are added.
fn meet(conflicts: &[Vec<usize>], size: usize, gone: &mut Vec<usize>) -> bool {
    let missed = (conflicts.iter()).filter(|conflict| conflict.iter().all(|it| !gone.contains(it)));
    let Some(shortest) = missed.min_by_key(|conflict| conflict.len()) else {
        return true;
    };
    for &option in shortest.iter().rev().filter(|_| size > 0) {
        gone.push(option);
        if meet(conflicts, size - 1, gone) {
            return true;
        }
        gone.pop();
    }
    false
}
