//! A model is plain data, so that any front end can send one.

use std::hash::Hash;

use hashbrown::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// The largest size of a value or a weight, and the most variables, so that no sum overflows.
const LARGEST: u32 = 1_000_000;

/// Variables, and the rules that their values obey.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    /// Rules name them by their places here, from 0.
    pub variables: Vec<Variable>,
    /// A solution obeys them all.
    #[serde(default)]
    pub rules: Vec<Rule>,
}

/// Something that takes one of a few values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    /// The choice of the value 3 for `a` is called `a=3`.
    pub name: String,
    /// Its domain.
    pub values: Vec<i32>,
}

/// What some variables must satisfy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "rule", rename_all = "snake_case", deny_unknown_fields)]
pub enum Rule {
    /// No two have the same value.
    AllDifferent {
        /// Each at most once.
        variables: Vec<usize>,
        /// If given, the values make up one of these sets, in any order.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sets: Option<Vec<Vec<i32>>>,
    },
    /// The values are one of the rows.
    Table {
        /// Each at most once.
        variables: Vec<usize>,
        /// Each has a value for each variable.
        rows: Vec<Vec<i32>>,
    },
    /// The values, each times its weight, add up to the total.
    Sum {
        /// One that is repeated counts each time.
        variables: Vec<usize>,
        /// One for each variable. Without any, each is 1.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        weights: Vec<i32>,
        /// What they make.
        total: i32,
    },
    /// The values, read in order, lead from the start to an accepting state.
    Automaton {
        /// The line that is read.
        variables: Vec<usize>,
        /// The state before the first value.
        start: u32,
        /// A state, a value, and the one state that follows.
        transitions: Vec<(u32, i32, u32)>,
        /// The states in which the line may end.
        accepting: Vec<u32>,
    },
}

impl Rule {
    /// No two of these have the same value.
    pub fn all_different(variables: impl IntoIterator<Item = usize>) -> Self {
        let (variables, sets) = (Vec::from_iter(variables), None);
        Self::AllDifferent { variables, sets }
    }

    /// These add up to `total`.
    pub fn sum(variables: impl IntoIterator<Item = usize>, total: i32) -> Self {
        Self::weighted_sum(variables.into_iter().map(|variable| (variable, 1)), total)
    }

    /// These, each times its weight, add up to `total`.
    pub fn weighted_sum(terms: impl IntoIterator<Item = (usize, i32)>, total: i32) -> Self {
        let (variables, weights) = terms.into_iter().unzip();
        Self::Sum {
            variables,
            weights,
            total,
        }
    }

    /// The variables that it binds.
    pub fn variables(&self) -> &[usize] {
        let (Self::AllDifferent { variables, .. }
        | Self::Table { variables, .. }
        | Self::Sum { variables, .. }
        | Self::Automaton { variables, .. }) = self;
        variables
    }

    /// Whether a table or an automaton holds, if it has no variables for that to depend on.
    pub(super) fn constant(&self) -> Option<bool> {
        match self {
            _ if !self.variables().is_empty() => None,
            Self::Table { rows, .. } => Some(!rows.is_empty()),
            Self::Automaton {
                start, accepting, ..
            } => Some(accepting.contains(start)),
            _ => None,
        }
    }

    fn fault(&self, known: usize) -> Option<String> {
        let variables = self.variables();
        if let Some(unknown) = variables.iter().find(|&&variable| variable >= known) {
            return Some(format!("there is no variable {unknown}"));
        }
        let is_misfit = |list: &Vec<i32>| list.len() != variables.len();
        let fault = match self {
            Self::AllDifferent { .. } | Self::Table { .. } if !are_distinct(variables) => {
                "a variable is repeated"
            }
            Self::AllDifferent { sets, .. }
                if (sets.iter().flatten()).any(|s| is_misfit(s) || !s.iter().all_unique()) =>
            {
                "a set needs as many different values as there are variables"
            }
            Self::Table { rows, .. } if rows.iter().any(is_misfit) => {
                "a row needs one value for each variable"
            }
            Self::Sum { weights, .. } if !weights.is_empty() && is_misfit(weights) => {
                "a sum needs one weight for each variable"
            }
            Self::Sum { weights, .. } if !are_small(weights) || !is_few(variables) => {
                return Some(format!("the limit of a weight, and of terms, is {LARGEST}"));
            }
            Self::Automaton { transitions, .. }
                if !transitions.iter().map(|step| (step.0, step.1)).all_unique() =>
            {
                "a state has two transitions for one value"
            }
            _ => return None,
        };
        Some(fault.into())
    }
}

fn are_distinct<T: Ord + Hash>(things: &[T]) -> bool {
    things.is_sorted_by(|a, b| a < b) || things.iter().all_unique()
}

fn are_small(numbers: &[i32]) -> bool {
    numbers.iter().all(|n| n.unsigned_abs() <= LARGEST)
}

fn is_few<T>(things: &[T]) -> bool {
    things.len() <= LARGEST as usize
}

impl Model {
    /// Adds a variable, and gives its number.
    pub fn variable(
        &mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = i32>,
    ) -> usize {
        let (name, values) = (name.into(), Vec::from_iter(values));
        self.variables.push(Variable { name, values });
        self.variables.len() - 1
    }

    /// Adds a rule.
    pub fn rule(&mut self, rule: Rule) -> &mut Self {
        self.rules.push(rule);
        self
    }

    /// Adds the table of those values of a few variables of which something `holds`.
    pub fn relation<const N: usize>(
        &mut self,
        variables: [usize; N],
        holds: impl Fn([i32; N]) -> bool,
    ) -> &mut Self {
        let domains = variables.map(|variable| self.domain(variable).iter().copied());
        let rows = domains.into_iter().multi_cartesian_product();
        let rows = rows.filter(|row| row[..].try_into().is_ok_and(&holds));
        let (variables, rows) = (variables.into(), rows.collect());
        self.rule(Rule::Table { variables, rows })
    }

    /// Adds the automaton that goes from state to state by `next`, which gives `None` for a value
    /// that is not allowed there.
    pub fn automaton<S: Hash + Eq + Clone>(
        &mut self,
        variables: impl IntoIterator<Item = usize>,
        start: S,
        next: impl Fn(&S, i32) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> &mut Self {
        let variables = Vec::from_iter(variables);
        let values = self.values_of(&variables);
        let (mut states, mut transitions) = (vec![start.clone()], Vec::new());
        let (mut numbers, mut done) = (HashMap::<S, u32>::from_iter([(start, 0)]), 0);
        // States beyond the end of the line are never needed, so there may be no end of them.
        for _ in &variables {
            for from in std::mem::replace(&mut done, states.len())..states.len() {
                for &value in &values {
                    let Some(state) = next(&states[from], value) else {
                        continue;
                    };
                    let to = *numbers.entry(state).or_insert_with_key(|state| {
                        states.push(state.clone());
                        states.len() as u32 - 1
                    });
                    transitions.push((from as u32, value, to));
                }
            }
        }
        let accepting = states.iter().positions(accepts);
        self.rule(Rule::Automaton {
            variables,
            start: 0,
            transitions,
            accepting: accepting.map(|state| state as u32).collect(),
        })
    }

    /// A variable that is not there has no values, and is reported by [`validate`](Self::validate).
    pub(super) fn domain(&self, variable: usize) -> &[i32] {
        self.variables.get(variable).map_or(&[], |v| &v.values)
    }

    /// The values that any of these can take, in order.
    pub(super) fn values_of(&self, variables: &[usize]) -> Vec<i32> {
        let all = variables.iter().flat_map(|&v| self.domain(v));
        // Most domains are small numbers, which need no sorting.
        let bit = |&value: &i32| 1u64.checked_shl(value as u32);
        match all
            .clone()
            .try_fold(0, |set, value| Some(set | bit(value)?))
        {
            Some(set) => crate::bits(set).map(|value| value as i32).collect(),
            None => all.copied().sorted_unstable().dedup().collect(),
        }
    }

    pub(super) fn validate(&self) -> Result<()> {
        for Variable { name, values } in &self.variables {
            if !are_distinct(values) {
                return Err(Error::new(format!("variable {name} has a value twice")));
            } else if !are_small(values) {
                let limit = format!("variable {name} has a value past the limit of ±{LARGEST}");
                return Err(Error::new(limit));
            }
        }
        let mut rules = self.rules.iter().enumerate();
        rules.try_for_each(|(number, rule)| match rule.fault(self.variables.len()) {
            Some(fault) => Err(Error::new(format!("rule {number}: {fault}"))),
            None => Ok(()),
        })
    }
}
