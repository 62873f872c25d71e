//! `check`: whether the user's own elements hit every set.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    elements::{Elements, Name},
    nouns::{Pose, Sets},
};
use crate::{
    Error, Result, counted,
    question::{Asker, Effort, Entry, Extent, Input, Question, Report},
    search::Outcome,
};

/// Test whether some elements hit every set
#[derive(clap::Args, Serialize, Deserialize)]
#[command(
    after_help = "Examples:\n  {bin} check sets.txt Ann Bob\n  {bin} check sets.hgr --solution sets.sol"
)]
pub struct Check<P: Pose> {
    /// The puzzle.
    #[command(flatten)]
    #[serde(flatten)]
    pub puzzle: P,

    /// The chosen elements, by their names
    #[arg(value_name = "ELEMENT", required_unless_present = "solution")]
    #[serde(default)]
    elements: Vec<Name>,

    /// Read the chosen elements from a file in PACE's solution format
    #[arg(long, value_name = "FILE", conflicts_with = "elements")]
    solution: Option<Input>,
}

/// The report of [`Check`].
#[derive(Debug, Serialize)]
pub struct Checked {
    /// Whether the elements are a solution.
    pub valid: bool,
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    /// The chosen elements that the position forbids.
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden: Option<Elements>,
    missed: Option<Missed>,
}

#[derive(Debug, Serialize)]
struct Missed {
    /// There is no number for an element that the position forces.
    set: Option<usize>,
    elements: Elements,
}

impl<P: Pose> Check<P> {
    /// Tests the request's elements against what its puzzle poses.
    pub fn judge(&self, sets: &P::Sets) -> Result<Checked> {
        let [with, without] = sets.position();
        let problem = sets.named()?.restricted(with, without)?;
        let mut chosen = match &self.solution {
            Some(file) if self.elements.is_empty() => problem.read_solution(&file.read()?)?,
            Some(_) => return Err(Error::new("give either elements or a solution")),
            None => Elements::look_up(&problem, &self.elements)?,
        };
        chosen.sort_unstable();
        let missed = problem.first_missed(&chosen).and_then(|set| {
            Some(Missed {
                set: (set < sets.problem().set_count()).then_some(set + 1),
                elements: Elements::new(&problem, problem.sets().nth(set)?),
            })
        });
        let forbidden = Vec::from_iter(
            without
                .iter()
                .copied()
                .filter(|e| chosen.binary_search(e).is_ok()),
        );
        let valid = missed.is_none() && forbidden.is_empty();
        valid.then(|| sets.show(&chosen).check()).transpose()?;
        Ok(Checked {
            valid,
            size: chosen.len(),
            cost: problem.costs().map(|_| problem.cost_of(&chosen)),
            forbidden: (!forbidden.is_empty()).then(|| Elements::new(&problem, &forbidden)),
            missed,
        })
    }
}

impl<P: Pose> Question for Check<P> {
    type Report = Checked;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Checked>> {
        Ok(Outcome::new(self.judge(&self.puzzle.pose()?)?, None))
    }
}

impl Report for Checked {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        match (&self.forbidden, &self.missed) {
            (Some(forbidden), _) => write!(f, "Chosen but forbidden: {forbidden}"),
            (
                _,
                Some(Missed {
                    set: Some(set),
                    elements,
                }),
            ) => write!(f, "Set {set} is missed: {elements}"),
            (_, Some(Missed { elements, .. })) => write!(f, "Demanded but not chosen: {elements}"),
            (None, None) => {
                let cost = self.cost.map(|cost| format!(" at a cost of {cost}"));
                let size = counted(self.size, "element", "elements");
                writeln!(
                    f,
                    "Every set is hit, by {size}{}.",
                    cost.unwrap_or_default()
                )
            }
        }
    }

    fn is_found(&self) -> bool {
        self.valid
    }
}
