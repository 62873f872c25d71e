//! The rules of a model as filters.

use itertools::Itertools;

use super::VALUES;
use super::domains::Domains;
use super::filters::Filter;
use super::sets::Sets;
use super::sums::Sum;
use crate::variables::differences::Differences;
use crate::variables::implied::{self, Equation};
use crate::variables::layers::Layers;
use crate::variables::{Model, Rule};
use crate::{Error, ErrorKind, Result, bits};

/// Each variable has a bit for each filter, and each guess saves every domain.
const MOST_VARIABLES: usize = 4096;
const MOST_RULES: usize = 65_536;

/// What stays the same throughout a search.
pub(super) struct Network {
    /// The value of bit 0.
    pub least: i32,
    pub domains: Vec<u16>,
    /// For each variable, those that must differ from it.
    pub peers: Vec<Vec<u16>>,
    /// The cheapest first.
    pub filters: Vec<Filter>,
    /// Some rule can never hold.
    pub is_hopeless: bool,
    /// Most of the variables are in sums.
    pub is_of_sums: bool,
}

fn short(variables: &[usize]) -> Vec<u16> {
    variables.iter().map(|&variable| variable as u16).collect()
}

impl Network {
    pub fn new(model: &Model) -> Result<Self> {
        let values = model
            .variables
            .iter()
            .flat_map(|v| v.values.iter().copied());
        let (least, most) = values.minmax().into_option().unwrap_or_default();
        let (variables, rules) = (model.variables.len(), model.rules.len());
        if most - least >= VALUES as i32 || variables > MOST_VARIABLES || rules > MOST_RULES {
            let limit = format!(
                "this search takes {MOST_VARIABLES} variables, {MOST_RULES} rules, \
                 and values among {VALUES} consecutive numbers"
            );
            let error = Error::new(limit).with_kind(ErrorKind::Limit);
            return Err(error.with_help("solve the model as exact cover"));
        }
        let differences = Differences::new(model);
        let peers = (0..variables).map(|variable| short(&differences.peers(variable)));
        let sums = model.rules.iter().filter(|r| matches!(r, Rule::Sum { .. }));
        let summed = sums.flat_map(Rule::variables);
        let mut network = Self {
            least,
            domains: Vec::new(),
            peers: peers.collect(),
            filters: Vec::new(),
            is_hopeless: false,
            is_of_sums: 2 * summed.unique().count() > variables,
        };
        network.domains = Vec::from_iter(model.variables.iter().map(|v| network.word(&v.values)));
        for rule in &model.rules {
            network.add_rule(model, rule, &differences)?;
        }
        for sum in implied::sums(model, &differences) {
            network.add_sum(&sum, &differences);
        }
        for (variables, values) in differences.houses() {
            let house = Filter::House(short(variables), network.word(&values));
            network.filters.push(house);
        }
        network.filters.sort_by_key(|filter| match filter {
            Filter::Pair(..) => 0,
            Filter::Sets(_) => 1,
            Filter::House(..) => 2,
            Filter::Sum(_) => 3,
            Filter::Path(..) => 4,
        });
        Ok(network)
    }

    /// Runs the filters until none strikes anything out. If a rule cannot hold, it gives the
    /// variables of its filter, if it has one.
    pub fn propagate(&self, domains: &mut Domains) -> Result<(), &[u16]> {
        while domains.spread(&self.peers) {
            let Some(filter) = domains.next_filter() else {
                return Ok(());
            };
            if !self.filters[filter].run(domains) {
                return Err(self.filters[filter].variables());
            } else if matches!(self.filters[filter], Filter::Sets(_) | Filter::Pair(..)) {
                // These leave nothing, or too little, for a second run to find in their own work.
                domains.excuse(filter);
            }
        }
        Err(&[])
    }

    /// The bit of a value, or none if no variable can have it.
    pub fn bit(&self, value: i32) -> u16 {
        match usize::try_from(i64::from(value) - i64::from(self.least)) {
            Ok(index @ ..VALUES) => 1 << index,
            _ => 0,
        }
    }

    fn word(&self, values: &[i32]) -> u16 {
        values.iter().fold(0, |word, &value| word | self.bit(value))
    }

    fn add_rule(&mut self, model: &Model, rule: &Rule, differences: &Differences) -> Result<()> {
        match (rule, Equation::of(rule), rule.constant()) {
            (_, Some(sum), _) => self.add_sum(&sum, differences),
            (_, _, Some(holds)) => self.is_hopeless |= !holds,
            (Rule::AllDifferent { variables, sets }, ..) => match sets {
                Some(sets) => {
                    let words = sets.iter().map(|set| self.word(set)).collect_vec();
                    self.add_sets(variables, words.into_iter());
                }
                None => self.is_hopeless |= variables.len() > VALUES,
            },
            (Rule::Table { variables, rows }, ..) if variables.len() == 2 => {
                let mut partners = [[0; VALUES]; 2];
                let (a, b) = (variables[0], variables[1]);
                let rows = rows.iter().map(|row| (self.bit(row[0]), self.bit(row[1])));
                for (x, y) in rows.filter(|(x, y)| x != y || !differences.differ(a, b)) {
                    bits(x).for_each(|value| partners[0][value] |= y);
                    bits(y).for_each(|value| partners[1][value] |= x);
                }
                (self.filters).push(Filter::Pair([a as u16, b as u16], partners));
            }
            _ => self.add_path(Layers::of(model, rule)?),
        }
        Ok(())
    }

    fn add_sets(&mut self, variables: &[usize], sets: impl Iterator<Item = u16>) {
        let sets = sets.filter(|set| set.count_ones() as usize == variables.len());
        let sets = sets.unique().collect_vec();
        self.is_hopeless |= sets.is_empty();
        if !sets.is_empty() && !variables.is_empty() {
            let sets = Sets::new(short(variables), &sets, &self.peers);
            self.filters.push(Filter::Sets(sets.into()));
        }
    }

    fn add_sum(&mut self, sum: &Equation, differences: &Differences) {
        let weights: i64 = sum.terms.iter().map(|term| term.1).sum();
        let total = sum.total - weights * i64::from(self.least);
        if sum.is_cage(differences) {
            let size = sum.terms.len() as u32;
            let sets = (0..1u16 << VALUES).filter(|set| set.count_ones() == size);
            let sets = sets.filter(|&set| bits(set).sum::<usize>() as i64 == total);
            return self.add_sets(&sum.variables(), sets);
        }
        let mut groups = Vec::new();
        let terms = sum.terms.iter().sorted_by_key(|term| term.1);
        for (weight, terms) in &terms.chunk_by(|term| term.1) {
            let parts = differences.groups(terms.map(|term| term.0).collect());
            let parts = parts.iter().flat_map(|part| part.chunks(VALUES));
            groups.extend(parts.map(|part| (weight, short(part))));
        }
        (self.filters).push(Filter::Sum(Sum::new(groups, total).into()));
    }

    fn add_path(&mut self, Layers(layers): Layers) {
        let (variables, mut layers): (Vec<_>, Vec<_>) = layers.into_iter().unzip();
        let (mut first, mut nodes) = (0, 1);
        for edges in &mut layers {
            let next = nodes;
            for edge in edges {
                edge.value -= self.least;
                (edge.from, edge.to) = (edge.from + first, edge.to + next);
                nodes = nodes.max(edge.to + 1);
            }
            first = next;
        }
        (self.filters).push(Filter::Path(short(&variables), layers, nodes as usize));
    }
}
