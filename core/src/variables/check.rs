//! Tests values against the rules as they were stated. It shares nothing with the solvers.

use itertools::Itertools;

use super::{Model, Rule};

impl Model {
    /// Whether these values, one for each variable, obey every rule.
    pub fn is_solution(&self, values: &[i32]) -> bool {
        let mut domains = self.variables.iter().zip(values);
        let obeys = |rule: &Rule| {
            let own = rule.variables().iter().map(|&v| values.get(v).copied());
            (own.collect::<Option<Vec<_>>>()).is_some_and(|own| holds(rule, &own))
        };
        values.len() == self.variables.len()
            && domains.all(|(variable, value)| variable.values.contains(value))
            && self.rules.iter().all(obeys)
    }
}

fn holds(rule: &Rule, values: &[i32]) -> bool {
    match rule {
        Rule::AllDifferent { sets, .. } => {
            let has_all = |set: &Vec<i32>| values.iter().all(|value| set.contains(value));
            values.iter().all_unique() && sets.as_ref().is_none_or(|sets| sets.iter().any(has_all))
        }
        Rule::Table { rows, .. } => rows.iter().any(|row| row == values),
        Rule::Sum { weights, total, .. } => {
            let terms = values.iter().zip(weights.iter().chain([1].iter().cycle()));
            let product = |(&value, &weight): (&i32, &i32)| i128::from(value) * i128::from(weight);
            terms.map(product).sum::<i128>() == i128::from(*total)
        }
        Rule::Automaton {
            start,
            transitions,
            accepting,
            ..
        } => {
            let end = values.iter().try_fold(*start, |state, &value| {
                let mut steps = transitions.iter();
                Some(steps.find(|step| (step.0, step.1) == (state, value))?.2)
            });
            end.is_some_and(|end| accepting.contains(&end))
        }
    }
}
