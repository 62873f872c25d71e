//! A puzzle with `--with` and `--without`: where every question starts.

use std::fmt::Display;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Load;
use crate::{Error, Result};

/// The puzzle that `L` loads, with some of its choices forced or forbidden.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct At<L: Load> {
    /// The puzzle.
    #[command(flatten)]
    #[serde(flatten)]
    pub puzzle: L,

    /// Only solutions that make all of these choices
    #[arg(
        long,
        value_name = "CHOICES",
        value_delimiter = ',',
        help_heading = "Position"
    )]
    #[serde(default)]
    with: Vec<String>,

    /// Only solutions that make none of these choices
    #[arg(
        long,
        value_name = "CHOICES",
        value_delimiter = ',',
        help_heading = "Position"
    )]
    #[serde(default)]
    without: Vec<String>,
}

impl<L: Load> At<L> {
    /// The numbers of the forced and of the forbidden choices.
    pub fn numbers(&self, choices: &[impl Display]) -> Result<[Vec<usize>; 2]> {
        let numbers = |names: &[String]| -> Result<Vec<usize>> {
            let names = names.iter().map(|name| name.trim());
            let names = names.filter(|name| !name.is_empty());
            names.map(|name| number_of(name, choices)).try_collect()
        };
        let (with, without) = (numbers(&self.with)?, numbers(&self.without)?);
        if let Some(&both) = with.iter().find(|number| without.contains(number)) {
            let name = &choices[both];
            return Err(Error::new(format!("`{name}` is in --with and --without")));
        }
        Ok([with, without])
    }
}

/// The number of the choice that has this name.
pub(super) fn number_of(name: &str, choices: &[impl Display]) -> Result<usize> {
    let named = choices
        .iter()
        .positions(|choice| choice.to_string() == name);
    named.exactly_one().map_err(|others| match others.count() {
        0 => Error::new(format!("no choice is called `{name}`")).with_help(format!(
            "choices have names such as {}",
            choices.iter().take(3).join(", ")
        )),
        many => Error::new(format!("{many} choices are called `{name}`")),
    })
}
