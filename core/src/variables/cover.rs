//! A model as exact cover, with exactly one cover for each solution.
//!
//! A variable is an item, and each of its values an option. Variables that must differ share an
//! item for each value. Where their values must make up one of some sets, as in a sum, a further
//! option chooses the set, and covers the values that it leaves out. Any other rule reads its
//! variables' values as colours: a table has an option for each row, and an automaton one for
//! each transition at each place, which colours the states before and after it.

use std::{fmt, hash::Hash};

use itertools::Itertools;

use super::differences::Differences;
use super::implied::{self, Equation};
use super::layers::Layers;
use super::{Model, Rule};
use crate::exact_cover::{Builder, Problem};
use crate::{Result, puzzle};

/// A sum of different values is a choice of their set if it draws on at most this many.
const MOST_IN_SETS: usize = 16;

/// What the options compete for. Implied rules are numbered after the model's own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    /// This variable has one value.
    Variable(usize),
    /// The value of this variable, as a colour.
    Value(usize),
    /// In this rule, this value is used once, or at most once.
    Use(usize, i32),
    /// This rule takes one step at this place: a set, a row or a transition.
    Step(usize, usize),
    /// The state of this rule before this place, as a colour.
    State(usize, usize),
}

/// Its name in DLX text.
impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(variable) => write!(f, "x{variable}"),
            Self::Value(variable) => write!(f, "v{variable}"),
            Self::Use(rule, value) => write!(f, "k{rule}d{value}"),
            Self::Step(rule, place) => write!(f, "k{rule}p{place}"),
            Self::State(rule, place) => write!(f, "k{rule}s{place}"),
        }
    }
}

/// What an option stands for. The variables' options come first, in the order of the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// This variable takes this value.
    Value(usize, i32),
    /// A step of a rule, which follows from the values. They are numbered from 0.
    Step(usize),
}

/// A choice that displays as `a=3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    /// What it stands for.
    pub choice: Choice,
    name: String,
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A rule in the form in which it is encoded.
enum Part<'a> {
    Different(&'a [usize]),
    Sets(Vec<usize>, Vec<Vec<i32>>),
    Rows(&'a [usize], &'a [Vec<i32>]),
    Path(Layers),
    /// A rule that no values obey, or that all do.
    Constant(bool),
}

impl Model {
    /// The exact cover problem, or what is wrong with the model.
    pub fn problem(&self) -> Result<Problem<Item, Named>> {
        self.problem_with(std::convert::identity, |choice| {
            let name = match choice {
                Choice::Value(v, value) => format!("{}={value}", self.variables[v].name),
                Choice::Step(number) => format!("#{number}"),
            };
            Named { choice, name }
        })
    }

    /// The same, with a puzzle's own values for the items and the options.
    pub fn problem_with<I: Hash + Eq + Clone + fmt::Debug, O>(
        &self,
        item: impl Fn(Item) -> I,
        payload: impl Fn(Choice) -> O,
    ) -> Result<Problem<I, O>> {
        self.validate()?;
        let parts = self.parts()?;
        let mut builder = Builder::new();
        let (uses, is_read) = self.declare(&mut builder, &parts, &item);
        for (v, variable) in self.variables.iter().enumerate() {
            for (&value, color) in variable.values.iter().zip(0..) {
                let uses = uses[v].iter().map(|&rule| item(Item::Use(rule, value)));
                let items = [item(Item::Variable(v))].into_iter().chain(uses);
                let colored = is_read[v].then_some((item(Item::Value(v)), color));
                builder.colored_option(payload(Choice::Value(v, value)), items, colored);
            }
        }
        let mut numbers = 0..;
        let mut step = || payload(Choice::Step(numbers.next().unwrap_or_default()));
        let color = |(&variable, value): (&usize, &i32)| {
            let index = self.domain(variable).iter().position(|own| own == value)?;
            Some((item(Item::Value(variable)), index as u32))
        };
        for (rule, part) in parts.iter().enumerate() {
            match part {
                Part::Different(_) | Part::Constant(_) => {}
                Part::Sets(variables, sets) => {
                    let values = self.values_of(variables);
                    let sets = sets.iter().map(|set| set.iter().sorted().collect_vec());
                    for set in sets.unique() {
                        let absent = values.iter().filter(|value| !set.contains(value));
                        let absent = absent.map(|&value| item(Item::Use(rule, value)));
                        builder.option(step(), absent.chain([item(Item::Step(rule, 0))]));
                    }
                }
                Part::Rows(variables, rows) => {
                    let colors = |row| variables.iter().zip(row).map(color).collect();
                    for colors in rows.iter().unique().filter_map::<Vec<_>, _>(colors) {
                        builder.colored_option(step(), [item(Item::Step(rule, 0))], colors);
                    }
                }
                Part::Path(Layers(layers)) => {
                    for (place, (variable, edges)) in layers.iter().enumerate() {
                        for edge in edges {
                            let before = (item(Item::State(rule, place)), edge.from);
                            let after = (item(Item::State(rule, place + 1)), edge.to);
                            let colors = color((variable, &edge.value)).into_iter();
                            let colors = colors.chain([before, after]);
                            builder.colored_option(step(), [item(Item::Step(rule, place))], colors);
                        }
                    }
                }
            }
        }
        builder.build()
    }

    fn parts(&self) -> Result<Vec<Part<'_>>> {
        let differences = Differences::new(self);
        let cage = |sum: &Equation| {
            let variables = sum.variables();
            let values = self.values_of(&variables);
            (values.len() <= MOST_IN_SETS && sum.is_cage(&differences)).then(|| {
                let total = |set: &Vec<i32>| set.iter().copied().map(i64::from).sum::<i64>();
                let sets = values.into_iter().combinations(variables.len());
                let sets = sets.filter(|set| total(set) == sum.total).collect();
                Part::Sets(variables, sets)
            })
        };
        let mut parts = Vec::new();
        for rule in &self.rules {
            parts.push(match (rule, Equation::of(rule)) {
                (_, Some(sum)) => match cage(&sum) {
                    Some(sets) => sets,
                    None => Part::Path(Layers::of_sum(self, &sum)?),
                },
                (Rule::AllDifferent { variables, sets }, _) => match sets {
                    Some(sets) => Part::Sets(variables.clone(), sets.clone()),
                    None => Part::Different(variables),
                },
                (Rule::Table { variables, rows }, _) => Part::Rows(variables, rows),
                _ => match rule.constant() {
                    Some(holds) => Part::Constant(holds),
                    None => Part::Path(Layers::of(self, rule)?),
                },
            });
        }
        parts.extend(implied::sums(self, &differences).iter().filter_map(cage));
        Ok(parts)
    }

    /// Declares the items. For each variable, it gives the rules whose values it uses up, and
    /// whether any rule reads its value.
    fn declare<I: Hash + Eq + Clone + fmt::Debug, O>(
        &self,
        builder: &mut Builder<I, O>,
        parts: &[Part],
        item: impl Fn(Item) -> I,
    ) -> (Vec<Vec<usize>>, Vec<bool>) {
        let count = self.variables.len();
        let (mut uses, mut is_read) = (vec![Vec::new(); count], vec![false; count]);
        (0..count).for_each(|variable| _ = builder.primary(item(Item::Variable(variable))));
        for (rule, part) in parts.iter().enumerate() {
            let mut share = |variables: &[usize], has_sets: bool| {
                variables.iter().for_each(|&v| uses[v].push(rule));
                let values = self.values_of(variables);
                for &value in &values {
                    match has_sets || values.len() == variables.len() {
                        true => builder.primary(item(Item::Use(rule, value))),
                        false => builder.secondary(item(Item::Use(rule, value))),
                    };
                }
            };
            let steps = match part {
                Part::Different(variables) => {
                    share(variables, false);
                    0
                }
                Part::Sets(variables, _) => {
                    share(variables, true);
                    1
                }
                Part::Rows(variables, _) => {
                    variables.iter().for_each(|&v| is_read[v] = true);
                    1
                }
                Part::Path(Layers(layers)) => {
                    layers.iter().for_each(|layer| is_read[layer.0] = true);
                    (0..=layers.len())
                        .for_each(|at| _ = builder.secondary(item(Item::State(rule, at))));
                    layers.len()
                }
                Part::Constant(holds) => usize::from(!holds),
            };
            (0..steps).for_each(|place| _ = builder.primary(item(Item::Step(rule, place))));
        }
        for variable in is_read.iter().positions(|&is_read| is_read) {
            builder.secondary(item(Item::Value(variable)));
        }
        (uses, is_read)
    }
}

impl puzzle::Puzzle for Model {
    type Choice = Named;
    /// Each variable's value, if it has one yet.
    type Answer = Vec<Option<i32>>;

    fn decode(&self, choices: &[&Named]) -> Self::Answer {
        let mut values = vec![None; self.variables.len()];
        for named in choices {
            if let Choice::Value(variable, value) = named.choice {
                values[variable] = Some(value);
            }
        }
        values
    }

    fn check(&self, answer: &Self::Answer) -> bool {
        self.is_solution(&answer.iter().copied().flatten().collect_vec())
    }

    fn draw(&self, answer: &Self::Answer) -> String {
        let pairs = self.variables.iter().zip(answer);
        let mut words = pairs.filter_map(|(v, value)| Some(format!("{}={}", v.name, (*value)?)));
        words.join(" ") + "\n"
    }
}

impl puzzle::ExactCover for Model {
    type Item = Item;

    fn encode(&self) -> Result<Problem<Item, Named>> {
        self.problem()
    }

    /// A clue is the value of a variable that has a choice of values.
    fn clue_groups(&self, problem: &Problem<Item, Named>) -> Vec<Vec<usize>> {
        let is_clue = |named: &Named| match named.choice {
            Choice::Value(variable, _) => self.domain(variable).len() > 1,
            Choice::Step(_) => false,
        };
        let options = problem.options().iter().positions(is_clue);
        options.map(|option| vec![option]).collect()
    }
}
