//! Elements as their problem names them.

use std::fmt;

use hashbrown::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Result, hitting_set::Problem, question::Entry};

/// An element in a request.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected an element's name or number")]
pub enum Name {
    /// A name, or several with commas between.
    Text(String),
    /// A name that is a number, as those of unnamed elements are.
    Number(u64),
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// Some elements, shown as names or as numbers from 1.
#[derive(Debug)]
pub struct Elements {
    problem: Problem,
    /// Their numbers, from 0.
    pub indices: Vec<usize>,
}

impl Elements {
    /// These elements of `problem`.
    pub fn new(problem: &Problem, indices: &[usize]) -> Self {
        Self {
            problem: problem.clone(),
            indices: indices.to_vec(),
        }
    }

    /// The numbers of the elements that have these names.
    pub fn look_up(problem: &Problem, wanted: &[Name]) -> Result<Vec<usize>> {
        let names = problem.names().filter(|_| !wanted.is_empty());
        let known: Option<HashMap<String, _>> = names.map(|names| {
            names
                .iter()
                .map(|name| name.nfc().collect())
                .zip(0..)
                .collect()
        });
        let find = |name: &str| match &known {
            Some(known) => known.get(&String::from_iter(name.nfc())).copied(),
            None => (name.parse::<usize>().ok()?.checked_sub(1))
                .filter(|&e| e < problem.element_count()),
        };
        let mut elements = Vec::new();
        for name in wanted {
            let text = match name {
                Name::Text(text) => text,
                Name::Number(number) => &number.to_string(),
            };
            if let Some(element) = find(text) {
                elements.push(element);
                continue;
            }
            for name in text.split(',').map(str::trim) {
                let missing = || Error::new(format!("the problem has no element {name:?}"));
                elements.push(find(name).ok_or_else(missing)?);
            }
        }
        Ok(elements.into_iter().unique().collect())
    }
}

/// The problem's own checker has seen every solution that it gives.
impl Entry for Elements {}

impl Serialize for Elements {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let indices = self.indices.iter();
        match self.problem.names() {
            Some(_) => serializer.collect_seq(indices.map(|&element| self.problem.name(element))),
            None => serializer.collect_seq(indices.map(|element| element + 1)),
        }
    }
}

impl fmt::Display for Elements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.indices.iter().map(|&e| self.problem.quoted_name(e));
        writeln!(f, "{}", names.format(" "))
    }
}
