//! How an argument ends: at the one solution, in a branch for each of a few, or in a search.

use cryptarithm_language::{Assignment, syntax::Cell};
use itertools::Itertools;
use puzzle_core::search::{Outcome, Stop};

use crate::{
    Step, StepKind,
    clues::{ClueKind, Clues},
    moves::{Reasoner, is_contradiction},
    notation::{listed, sentence},
    terms::{Knowledge, Values, range},
};

/// So many solutions may be named in one step, and then each gets a branch.
pub(crate) const BRANCHES: usize = crate::ways::MOST_WAYS;
/// Among more solutions than this, cases that rule out a digit here and there teach nothing.
const FEW: usize = 4;

impl Reasoner<'_> {
    /// Argues to what `solutions` have in common, and then to each. `None` if that needs a search.
    pub(crate) fn branch(
        &mut self,
        mut known: Vec<Values>,
        solutions: &[Assignment],
    ) -> Option<Vec<Step>> {
        let (own, truth) = (self.clues.to_find(), self.clues.values_in(solutions));
        let (shared, differing): (Vec<usize>, Vec<_>) =
            own.iter().partition(|&&at| truth[at].size() == 1);
        let fork = |known: &Knowledge| {
            let exact = differing
                .iter()
                .copied()
                .filter(|&at| known[at] == truth[at]);
            exact.max_by_key(|&at| truth[at].size())
        };
        let is_done = |known: &Knowledge| {
            shared.iter().all(|&at| known[at] == truth[at])
                && (solutions.len() == 1 || fork(known).is_some())
        };
        let moves = self.argue(&known, &truth, &is_done);
        let mut steps = self.narrate(&mut known, &moves);
        is_done(&known).then_some(())?;
        let Some(variable) = fork(&known) else {
            return Some(steps);
        };
        for digit in truth[variable] {
            let (mut case, only, links) = (known.clone(), Values::only(digit), self.links.len());
            self.narrow(&mut case, variable, only);
            let (leftovers, _) = self.leftovers(&known, &case, &[(variable, only)]);
            let text = format!(
                "Take {}.{leftovers}",
                sentence(&self.clues.notation.names[variable], only)
            );
            let theirs = solutions
                .iter()
                .filter(|it| i128::from(it.digits()[variable]) == digit)
                .cloned()
                .collect_vec();
            let mut step = Step::new(StepKind::Branch, text, Vec::new());
            step.case = self.branch(case, &theirs)?;
            if theirs.len() == 1 {
                step.conclusion = "That is a solution.".to_owned();
            }
            self.links.truncate(links);
            steps.push(step);
        }
        Some(steps)
    }

    /// Narrows each unknown to the digits that it has in what was `found`, or for a hint settles one.
    pub(crate) fn close_in(
        &mut self,
        mut known: Vec<Values>,
        found: &Outcome<Vec<Assignment>>,
        is_hint: bool,
    ) -> Vec<Step> {
        let (clues, solutions, is_whole) = (self.clues, &found.value, found.ending.is_complete());
        let own = clues.to_find();
        let truth = if is_whole {
            clues.values_in(solutions)
        } else {
            clues.start.clone()
        };
        let has_news = |known: &Knowledge| {
            is_hint
                && own
                    .iter()
                    .any(|&at| known[at].size() == 1 && clues.start[at].size() > 1)
        };
        let is_done = |known: &Knowledge| {
            is_contradiction(known)
                || !solutions.is_empty()
                    && (own.iter().all(|&at| known[at] == truth[at]) || has_news(known))
        };
        let moves = self.argue(
            &known,
            if solutions.len() > FEW {
                &known
            } else {
                &truth
            },
            &is_done,
        );
        (self.used, self.links) = Default::default();
        let mut steps = self.narrate(&mut known, &moves);
        let is_solved = solutions.len() == 1 && own.iter().all(|&at| known[at].size() == 1);
        if is_solved || is_contradiction(&known) || !solutions.is_empty() && has_news(&known) {
            return steps;
        }
        // The search is credited only with what the steps have not shown. Hidden digits are too
        // many to list, and a hint gives away only one.
        let open = own
            .iter()
            .copied()
            .filter(|&at| is_whole && known[at] != truth[at] && (at < clues.letters || is_hint));
        let open = open
            .sorted_by_key(|&at| is_hint.then(|| truth[at].size()))
            .take(if is_hint { 1 } else { usize::MAX })
            .collect_vec();
        let told = match listed(
            open.iter()
                .map(|&at| sentence(&clues.notation.names[at], truth[at])),
            "and",
        ) {
            none if none.is_empty() => none,
            told => format!(", in which {told}"),
        };
        let result = match (found.ending.stop(), solutions.len()) {
            (None, 0) => "finds no solution".to_owned(),
            (None, 1) => format!("finds one solution{told}"),
            (None, count) => format!("finds {count} solutions{told}"),
            (Some(Stop::Limit), count) => format!("finds more than {count} solutions"),
            (Some(_), count) => format!("was cut short, with {count} found"),
        };
        let text =
            format!("Short reasoning goes no further. From here a computer search {result}.");
        let facts = open.iter().map(|&at| self.fact(at, truth[at])).collect();
        steps.push(Step::new(StepKind::Search, text, facts));
        steps
    }
}

impl Clues<'_> {
    /// The unknowns that need an argument. Hidden rows need none once the numbers that they are
    /// worked out from are known.
    fn to_find(&self) -> Vec<usize> {
        let skeletons = self
            .puzzle
            .syntax()
            .iter()
            .flat_map(|statement| &statement.skeleton);
        let worked = skeletons
            .flat_map(|all| &all.rows[..all.rows.len() - usize::from(all.has_remainder)])
            .flat_map(|row| &row.cells)
            .collect_vec();
        let own = (0..self.original.len())
            .filter(|&at| at < self.letters || !worked.contains(&&Cell::Unknown(at)));
        own.filter_map(|at| self.original[at].unknown()).collect()
    }

    /// The values that each unknown and carry has in some solution.
    fn values_in(&self, solutions: &[Assignment]) -> Vec<Values> {
        let (mut all, base) = (
            vec![Values::default(); self.start.len()],
            self.notation.base,
        );
        for solution in solutions {
            let mut known = solution
                .digits()
                .iter()
                .map(|&digit| Values::only(digit.into()))
                .collect_vec();
            for column in self
                .all
                .iter()
                .filter(|clue| matches!(clue.kind, ClueKind::Column(_)))
            {
                let carry = known.len();
                if column.variables.contains(&carry) {
                    known.push(Values::only(0));
                    let [left, right] =
                        [0, 1].map(|side| range(&column.sides[side], &known, base)[0]);
                    known[carry] = Values::only((left - right) / base);
                }
            }
            all.iter_mut()
                .zip(known)
                .for_each(|(all, value)| *all = all.or(value));
        }
        all
    }
}
