//! Which variables must differ, by all the rules together. A sum is far tighter where they do.

use itertools::Itertools;

use super::{Model, Rule};

pub(super) struct Differences<'a> {
    model: &'a Model,
    /// For each variable, the numbers of its all-different rules.
    rules_of: Vec<Vec<usize>>,
}

impl<'a> Differences<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut rules_of = vec![Vec::new(); model.variables.len()];
        for (number, rule) in model.rules.iter().enumerate() {
            if let Rule::AllDifferent { variables, .. } = rule {
                variables.iter().for_each(|&v| rules_of[v].push(number));
            }
        }
        Self { model, rules_of }
    }

    pub fn differ(&self, a: usize, b: usize) -> bool {
        a != b && (self.rules_of[a].iter()).any(|rule| self.rules_of[b].contains(rule))
    }

    pub fn all_differ(&self, variables: &[usize]) -> bool {
        let mut pairs = variables.iter().array_combinations();
        pairs.all(|[&a, &b]| self.differ(a, b))
    }

    /// The variables that must differ from this one, in order.
    pub fn peers(&self, variable: usize) -> Vec<usize> {
        let rules = self.rules_of[variable].iter();
        let all = rules.flat_map(|&rule| self.model.rules[rule].variables());
        let others = all.copied().filter(|&other| other != variable);
        others.sorted_unstable().dedup().collect()
    }

    /// Parts some variables into groups within which all differ, greedily and the largest first.
    pub fn groups(&self, mut variables: Vec<usize>) -> Vec<Vec<usize>> {
        let mut groups = Vec::new();
        while !variables.is_empty() {
            let grow = |&seed: &usize| {
                let mut group = vec![seed];
                for &next in &variables {
                    if group.iter().all(|&own| self.differ(own, next)) {
                        group.push(next);
                    }
                }
                group
            };
            let largest = variables.iter().map(grow).max_by_key(Vec::len);
            let largest = largest.unwrap_or_default();
            variables.retain(|variable| !largest.contains(variable));
            groups.push(largest);
        }
        groups
    }

    /// The *houses*: variables that differ and have no more values than they need, with those.
    pub fn houses(&self) -> impl Iterator<Item = (&'a [usize], Vec<i32>)> {
        self.model.rules.iter().filter_map(|rule| {
            let Rule::AllDifferent { variables, .. } = rule else {
                return None;
            };
            let values = self.model.values_of(variables);
            (values.len() == variables.len()).then_some((&variables[..], values))
        })
    }
}
