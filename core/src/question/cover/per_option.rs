//! How many solutions use each option.

use std::fmt;

use serde::Serialize;

use super::Cover;
use crate::{
    Count,
    exact_cover::Solver,
    question::{Asker, Extent, Report},
    search::Outcome,
};

/// Counts the solutions of `solver` that use each option of `cover`.
pub fn per_option<C: Cover>(
    cover: C,
    solver: &Solver<C::Choice>,
    asker: &mut Asker,
) -> Outcome<Uses<C>> {
    solver.on(&asker.runner()).per_option().map(|counts| Uses {
        count: counts.solutions,
        choices: (0..counts.options.len()).map(|it| cover.name(it)).collect(),
        per_option: counts.options,
        cover,
    })
}

/// The report of [`per_option`].
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Uses<C: Cover> {
    /// All solutions.
    pub count: Count,
    /// The name of each option.
    pub choices: Vec<C::Name>,
    /// The solutions that use each.
    pub per_option: Vec<Count>,
    #[serde(skip)]
    cover: C,
}

impl<C: Cover> Report for Uses<C> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        if self.is_found() {
            let names: Vec<String> = self.choices.iter().map(ToString::to_string).collect();
            let lengths = names.iter().map(|name| name.chars().count());
            let left = lengths.fold("Option".len(), usize::max);
            let right = (extent.figure(self.count.clone()).len()).max("Solutions".len());
            writeln!(f, "{:>left$}  {:>right$}", "Option", "Solutions")?;
            for (option, (name, uses)) in names.iter().zip(&self.per_option).enumerate() {
                let mark = match extent.is_whole() {
                    true if uses.is_zero() => "dead",
                    true if *uses == self.count => "forced",
                    _ => "",
                };
                let (uses, words) = (extent.figure(uses.clone()), self.cover.describe(option));
                let line = format!("{name:>left$}  {uses:>right$}  {mark:6} {words}");
                writeln!(f, "{}", line.trim_end())?;
            }
        }
        writeln!(f, "{}", C::total(&self.count, false, extent))
    }

    fn is_found(&self) -> bool {
        !self.count.is_zero()
    }
}
