//! The moves of an argument, and what each teaches.

use std::rc::Rc;

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::{random::Generator, search::Runner};

use crate::{
    StepKind,
    clues::{ClueKind, Clues},
    findings::{Finding, Link, Technique, View},
    terms::{Knowledge, Values},
};

/// A clue, perhaps with the link that another has come down to. With none, the rule that every
/// digit is used.
pub(super) type Rule = Option<(usize, Option<usize>)>;
pub(super) type Goal<'a> = &'a dyn Fn(&Knowledge) -> bool;

#[derive(Clone)]
pub(super) enum Move {
    /// A finding, of which only these variables are needed.
    Infer(Rule, Technique, Vec<usize>),
    /// Supposing that the variable has one of these values, the moves end in a contradiction.
    Refute(usize, Values, Vec<Move>),
}

pub(super) struct Reasoner<'a> {
    pub(super) clues: &'a Clues<'a>,
    pub(super) runner: Runner,
    pub(super) rules: Vec<Rule>,
    /// By rule, and the values of its variables.
    findings: HashMap<Rule, HashMap<Vec<Values>, Rc<[Finding]>>>,
    key: Vec<Values>,
    pub(super) effort: u64,
    /// Blurs the choices, but for the first attempt.
    pub(super) blur: Option<Generator>,
    /// The clues of the steps that have been told.
    pub(super) used: Vec<usize>,
    /// The links that those steps have stated, each with the clue that first gave it.
    pub(super) links: Vec<(Link, usize)>,
}

pub(super) fn is_contradiction(known: &Knowledge) -> bool {
    known.contains(&Values::default())
}

impl<'a> Reasoner<'a> {
    pub(super) fn new(clues: &'a Clues<'a>, runner: &Runner) -> Self {
        let columns = clues
            .all
            .iter()
            .enumerate()
            .filter(|(_, clue)| matches!(clue.kind, ClueKind::Column(_)));
        let linked = columns
            .clone()
            .cartesian_product(columns)
            .filter(|((a, clue), (b, link))| {
                a != b
                    && !clue.is_combined
                    && !link.is_combined
                    && clue.variables.iter().any(|variable| {
                        *variable < clues.letters && link.variables.contains(variable)
                    })
            });
        let rules = (0..clues.all.len())
            .map(|clue| (clue, None))
            .chain(linked.map(|((a, _), (b, _))| (a, Some(b))));
        let (rules, runner) = (
            rules.map(Some).chain([None]).collect(),
            runner.child().with_threads(1),
        );
        Self {
            clues,
            runner,
            rules,
            findings: HashMap::new(),
            key: Vec::new(),
            effort: 0,
            blur: None,
            used: Vec::new(),
            links: Vec::new(),
        }
    }

    pub(super) fn findings(&mut self, rule: Rule, known: &Knowledge) -> Rc<[Finding]> {
        let clues = self.clues;
        let Some((clue, other)) = rule else {
            return only_takers(clues, known).collect();
        };
        let (clue, other) = (&clues.all[clue], other.map(|other| &clues.all[other]));
        let link = other.and_then(|other| clues.link(other, known));
        self.effort += 1;
        if other.is_some()
            && !link
                .is_some_and(|(a, b, _)| clue.variables.contains(&a) || clue.variables.contains(&b))
        {
            return Rc::default();
        }
        self.key.clear();
        self.key.extend(
            other
                .into_iter()
                .chain([clue])
                .flat_map(|clue| &clue.variables)
                .map(|&variable| known[variable]),
        );
        let cache = self.findings.entry(rule).or_default();
        cache
            .entry_ref(&self.key[..])
            .or_insert_with(|| {
                let (findings, effort) = View::new(clues, clue, link, known).findings(&self.runner);
                self.effort += effort;
                findings.into()
            })
            .clone()
    }

    /// Narrows a variable. A letter that is settled takes its digit from the others, which may
    /// settle them in turn: those are returned.
    pub(super) fn narrow(
        &self,
        known: &mut Knowledge,
        variable: usize,
        values: Values,
    ) -> Vec<usize> {
        known[variable] = known[variable].and(values);
        let mut settled = Vec::new();
        if known[variable].size() == 1 {
            let (rules, letters) = (self.clues.puzzle.rules(), self.clues.letters);
            let hidden = if rules.hidden_differ() && variable < letters {
                letters..self.clues.original.len()
            } else {
                0..0
            };
            for other in (0..letters)
                .filter(|&other| self.clues.must_differ(variable, other))
                .chain(hidden)
            {
                let left = known[other].without(known[variable]);
                if left != known[other] && !is_contradiction(known) {
                    settled.extend((left.size() < 2).then_some(other));
                    settled.extend(self.narrow(known, other, left));
                }
            }
        }
        settled
    }

    /// Makes a move, and gives its length in words if it taught anything.
    pub(super) fn play(&mut self, known: &mut Knowledge, next: &Move) -> Option<usize> {
        let (mut cost, leaves) = match next {
            Move::Infer(rule, technique, needed) => {
                let findings = self.findings(*rule, known);
                let finding = findings
                    .iter()
                    .find(|finding| finding.technique == *technique)?;
                let leaves = finding
                    .leaves
                    .iter()
                    .filter(|leaf| needed.contains(&leaf.0) || leaf.1.size() == 0);
                (finding.cost, leaves.copied().collect_vec())
            }
            Move::Refute(variable, values, moves) => {
                let (left, mut case) = (known[*variable].without(*values), known.to_vec());
                (left != known[*variable]).then_some(())?;
                self.narrow(&mut case, *variable, *values);
                let cost = self.replay(&mut case, moves, &is_contradiction)?;
                (cost + 4, vec![(*variable, left)])
            }
        };
        let before = cost;
        for (variable, left) in leaves {
            if known[variable].without(left).size() > 0 {
                cost += 2
                    + known[variable].and(left).size().min(4)
                    + 4 * self.narrow(known, variable, left).len();
            }
        }
        (cost > before).then_some(cost)
    }

    /// The words that the moves take to reach the goal, if they do.
    pub(super) fn replay(
        &mut self,
        known: &mut Knowledge,
        moves: &[Move],
        goal: Goal<'_>,
    ) -> Option<usize> {
        let (mut moves, mut cost) = (moves.iter(), 0);
        while !goal(known) {
            let next = moves.next().filter(|_| !is_contradiction(known))?;
            cost += self.play(known, next).unwrap_or(0);
        }
        Some(cost)
    }
}

/// Where the letters use every digit, those that only one letter can be.
fn only_takers(clues: &Clues<'_>, known: &Knowledge) -> impl Iterator<Item = Finding> {
    let rules = clues.puzzle.rules();
    rules
        .digits()
        .filter(move |_| rules.distinct() && clues.letters == rules.digits().size())
        .filter_map(|digit| {
            let only = Values::only(digit.into());
            let takers = known[..clues.letters]
                .iter()
                .positions(|values| values.and(only) == only);
            let letter = takers
                .exactly_one()
                .ok()
                .filter(|&letter| known[letter] != only)?;
            let text = format!("Every digit is used, and no other letter can be {digit}");
            Some(Finding {
                technique: Technique::OnlyTaker(digit),
                kind: StepKind::Digits,
                text,
                leaves: vec![(letter, only)],
                claims: Vec::new(),
                cost: 11,
            })
        })
}
