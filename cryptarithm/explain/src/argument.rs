//! Looking for a short argument. Take the finding that tells most for its length; when none is
//! left, split on the variable whose cases end soonest; strike out all that the conclusion does not
//! need. Then do it again with blurred choices, and keep the argument with the fewest words.

use itertools::Itertools;
use puzzle_core::random;
use rand::RngExt;

use crate::{
    moves::{Goal, Move, Reasoner, is_contradiction},
    terms::{Knowledge, Values},
};

/// Past cases within cases within cases, or this many words, a reader is better served by a search.
const DEEPEST: usize = 3;
const LONGEST: usize = 1500;
/// Only so many variables, those with the fewest values, are weighed for a split.
const WEIGHED: usize = 12;
/// A letter that ends with at most this many digits is worth the steps that narrow it.
const NARROW: usize = 3;
/// Attempts stop after this many, or once they have taken this effort: about half a second. The
/// first may take several times as much, and polishing the best gets as much again.
const ATTEMPTS: u64 = 60;
const EFFORT: u64 = 8_000_000;

impl Reasoner<'_> {
    /// The shortest argument found from `start` to `goal` or, failing that, the one that gets
    /// furthest. `truth` has the values that occur in solutions, which no case can rule out.
    pub(super) fn argue(
        &mut self,
        start: &Knowledge,
        truth: &Knowledge,
        goal: Goal<'_>,
    ) -> Vec<Move> {
        let mut best = ((usize::MAX, 0), Vec::new());
        self.effort = 0;
        for attempt in 0..ATTEMPTS {
            self.blur = (attempt > 0).then(|| random::rng(0, attempt));
            let mut end = start.to_vec();
            let moves = self.advance(&mut end, truth, 0, goal);
            let is_as_far = |known: &Knowledge| {
                (0..self.clues.original.len())
                    .all(|at| end[at].size() > NARROW || known[at].size() <= end[at].size())
            };
            let (moves, cost) = if goal(&end) {
                self.trim(start, moves, goal)
            } else {
                self.trim(start, moves, &is_as_far)
            };
            let score = (
                if goal(&end) {
                    0
                } else {
                    self.openness(&end) + 1
                },
                cost,
            );
            if score < best.0 {
                best = (score, moves);
            }
            if self.effort > EFFORT || self.runner.should_stop() {
                break;
            }
        }
        let mut moves = best.1;
        self.effort = 0;
        for round in (0..ATTEMPTS / 4).map(|round| ATTEMPTS + round) {
            self.blur = Some(random::rng(0, round));
            self.polish(start, &mut moves, 1);
        }
        moves
    }

    /// Argues each case afresh, and keeps the shorter. One attempt is seldom lucky in all of them.
    fn polish(&mut self, start: &Knowledge, moves: &mut [Move], depth: usize) {
        let mut known = start.to_vec();
        for next in moves {
            if let Move::Refute(variable, values, inner) = next
                && self.effort < EFFORT
            {
                let mut case = known.clone();
                self.narrow(&mut case, *variable, *values);
                self.polish(&case, inner, depth + 1);
                let (mut end, cost) = (
                    case.clone(),
                    self.replay(&mut case.clone(), inner, &is_contradiction),
                );
                let fresh = self.advance(&mut end, &[], depth, &is_contradiction);
                if is_contradiction(&end) {
                    let (fresh, less) = self.trim(&case, fresh, &is_contradiction);
                    if cost.is_some_and(|cost| less < cost) {
                        *inner = fresh;
                    }
                }
            }
            self.play(&mut known, next);
        }
    }

    fn is_spent(&self) -> bool {
        self.effort > if self.blur.is_some() { 2 } else { 5 } * EFFORT || self.runner.should_stop()
    }

    fn openness(&self, known: &Knowledge) -> usize {
        known[..self.clues.original.len()]
            .iter()
            .map(|values| values.size().saturating_sub(1))
            .sum()
    }

    fn blurred(&mut self, score: usize) -> usize {
        score
            * self
                .blur
                .as_mut()
                .map_or(8, |rng| rng.random_range(8..16_u32) as usize)
    }

    /// Infers until the goal is reached or nothing more follows.
    fn follow(&mut self, known: &mut Knowledge, goal: Goal<'_>) -> Vec<Move> {
        let mut moves = Vec::new();
        while !goal(known) && !is_contradiction(known) && !self.is_spent() {
            let mut best = (usize::MAX, None);
            for index in 0..self.rules.len() {
                for finding in self.findings(self.rules[index], known).iter() {
                    // In hundredths of a variable, with a bonus for settling it and a larger one for an end.
                    let gain = |&(variable, left): &(usize, Values)| {
                        let (before, after) =
                            (known[variable].size(), known[variable].and(left).size());
                        100 * (before - after) / before
                            + if after == before {
                                0
                            } else {
                                [2000, 100, 0][after.min(2)]
                            }
                    };
                    let score = self.blurred(
                        1000 * finding.cost / finding.leaves.iter().map(gain).sum::<usize>().max(1),
                    );
                    if score < best.0 {
                        let variables = finding.leaves.iter().map(|leaf| leaf.0).collect();
                        best = (
                            score,
                            Some(Move::Infer(self.rules[index], finding.technique, variables)),
                        );
                    }
                }
            }
            let Some(next) = best.1.filter(|next| self.play(known, next).is_some()) else {
                break;
            };
            moves.push(next);
        }
        moves
    }

    /// Goes as far towards the goal as findings and cases take it.
    fn advance(
        &mut self,
        known: &mut Knowledge,
        truth: &Knowledge,
        depth: usize,
        goal: Goal<'_>,
    ) -> Vec<Move> {
        let (mut moves, mut words) = (self.follow(known, goal), 0);
        while !goal(known) && !is_contradiction(known) && depth < DEEPEST && words < LONGEST {
            let Some((variable, cases)) = self.split(known, truth) else {
                break;
            };
            for values in cases {
                let mut start = known.to_vec();
                self.narrow(&mut start, variable, values);
                let mut end = start.clone();
                let case = self.advance(&mut end, &[], depth + 1, &is_contradiction);
                if !is_contradiction(&end) {
                    return moves;
                }
                let case = Move::Refute(
                    variable,
                    values,
                    self.trim(&start, case, &is_contradiction).0,
                );
                words += self.play(known, &case).unwrap_or(1);
                moves.push(case);
                if is_contradiction(known) {
                    return moves;
                }
            }
            moves.extend(self.follow(known, goal));
        }
        moves
    }

    /// The variable to split on, and the cases to rule out, shortest first.
    fn split(&mut self, known: &Knowledge, truth: &Knowledge) -> Option<(usize, Vec<Values>)> {
        let kept = |variable: usize| {
            truth
                .get(variable)
                .map_or(Values::default(), |values| values.and(known[variable]))
        };
        let open = (0..known.len())
            .filter(|&variable| known[variable].size() > 1 && known[variable] != kept(variable));
        let open = open.filter(|&variable| {
            self.clues
                .all
                .iter()
                .any(|clue| clue.variables.contains(&variable))
        });
        let mut best = (usize::MAX, None);
        for variable in open
            .sorted_by_key(|&variable| known[variable].size())
            .take(WEIGHED)
        {
            let (wrong, [low, high], weight) = (
                known[variable].without(kept(variable)),
                kept(variable).ends(),
                self.blurred(1),
            );
            // The values below or above the right ones may fall together.
            let runs = [
                wrong.filter(|&value| value < low).collect::<Values>(),
                wrong.filter(|&value| value > high).collect(),
            ];
            let runs = runs
                .into_iter()
                .filter(|run| run.size() > 1 && *run != known[variable]);
            let (mut cases, mut left) = (Vec::new(), known[variable]);
            let mut total = if kept(variable).size() > 0 {
                self.probe(known, variable, kept(variable)).0
            } else {
                0
            };
            for values in runs.chain(wrong.map(Values::only)) {
                if left.and(values) == values && total * weight < best.0 {
                    let (cost, ends) = self.probe(known, variable, values);
                    if ends || values.size() == 1 {
                        (total, left) = (total + cost + 7, left.without(values));
                        cases.push((cost, values));
                    }
                }
            }
            if total * weight < best.0 {
                cases.sort_by_key(|case| case.0);
                // Where all fail, the longest needs no supposing.
                cases.truncate(cases.len() - usize::from(left.size() == 0));
                best = (
                    total * weight,
                    Some((variable, cases.into_iter().map(|case| case.1).collect())),
                );
            }
        }
        best.1.filter(|_| !self.is_spent())
    }

    /// Roughly the words that a case will take, and whether it ends with no further split.
    fn probe(&mut self, known: &Knowledge, variable: usize, values: Values) -> (usize, bool) {
        let mut start = known.to_vec();
        self.narrow(&mut start, variable, values);
        let mut end = start.clone();
        let moves = self.follow(&mut end, &is_contradiction);
        match is_contradiction(&end) {
            true => (self.trim(&start, moves, &is_contradiction).1, true),
            false => (
                self.openness(&end) * 8 + 60 * self.openness(&end).min(1),
                false,
            ),
        }
    }

    /// Drops each move, and each conclusion, without which the goal is reached in fewer words.
    fn trim(
        &mut self,
        start: &Knowledge,
        mut moves: Vec<Move>,
        goal: Goal<'_>,
    ) -> (Vec<Move>, usize) {
        let mut cost = self
            .replay(&mut start.to_vec(), &moves, goal)
            .unwrap_or(usize::MAX / 64);
        for index in (0..moves.len()).rev() {
            let parts = if let Move::Infer(.., needed) = &moves[index]
                && needed.len() > 1
            {
                needed.len()
            } else {
                0
            };
            for part in [None].into_iter().chain((0..parts).rev().map(Some)) {
                let mut fewer = moves.clone();
                match (part, &mut fewer[index]) {
                    (Some(part), Move::Infer(.., needed)) => _ = needed.remove(part),
                    _ => drop(fewer.remove(index)),
                }
                self.effort += moves.len() as u64;
                if let Some(less) = self
                    .replay(&mut start.to_vec(), &fewer, goal)
                    .filter(|&less| less <= cost)
                {
                    (moves, cost) = (fewer, less);
                    if part.is_none() {
                        break;
                    }
                }
            }
            if self.runner.should_stop() {
                break;
            }
        }
        (moves, cost)
    }
}
