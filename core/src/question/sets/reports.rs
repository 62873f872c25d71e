//! The fields and the wording that `hitting-set` adds.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::stated::Stated;
use crate::{
    counted,
    hitting_set::{GraphQuestion, Method, Solution},
    question::{
        Extent, Report,
        least::{Elements, Least, Sets},
    },
};

/// A report that names its question, if it is about a graph.
#[derive(Serialize)]
pub struct About<R> {
    #[serde(flatten)]
    report: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<GraphQuestion>,
}

impl<R> About<R> {
    pub fn new(sets: &Stated, report: R) -> Self {
        let question = sets.question;
        Self { report, question }
    }
}

impl<R: Report> Report for About<R> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        self.report.text(f, extent)?;
        (self.question.iter()).try_for_each(|question| writeln!(f, "The question was {question}."))
    }

    fn is_found(&self) -> bool {
        self.report.is_found()
    }
}

#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    least: Least,
    elements: Option<Elements>,
    methods: Vec<Method>,
    order: Elements,
    /// The numbers of elements and sets.
    #[serde(skip)]
    whole: [usize; 2],
    #[serde(skip)]
    is_up_to_symmetry: bool,
    #[serde(skip)]
    obstacle: String,
}

impl Solved {
    pub fn new(sets: &Stated, least: Least) -> Self {
        let best = least.best.as_ref();
        Self {
            elements: best.map(|best| sets.show(best.elements())),
            methods: best.map_or(&[][..], Solution::methods).to_vec(),
            order: sets.show(best.map_or(&[], Solution::order)),
            whole: [sets.problem().element_count(), sets.problem().set_count()],
            is_up_to_symmetry: sets.symmetry.is_some(),
            obstacle: sets.obstacle(),
            least,
        }
    }
}

impl Report for Solved {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let (Some(elements), Some(bound)) = (&self.elements, self.least.lower_bound) else {
            return writeln!(f, "{}", self.obstacle);
        };
        let orbits = if self.is_up_to_symmetry {
            " up to symmetry"
        } else {
            ""
        };
        match self.least.count.clone() {
            None => write!(f, "{elements}")?,
            Some(count) => writeln!(
                f,
                "Found {}{orbits}.",
                extent.counted(count, "minimum", "minima")
            )?,
        }
        let all = counted(self.whole[0], "element", "elements");
        let sets = counted(self.whole[1], "set", "sets");
        write!(f, "{} of {all} hit {sets}", elements.indices.len())?;
        (self.least.cost.iter()).try_for_each(|cost| write!(f, " at a cost of {cost}"))?;
        match (self.least.optimal, &self.methods[..]) {
            (false, _) => writeln!(f, ": not proved least; the lower bound is {bound}."),
            (true, []) => writeln!(f, ": proved least."),
            (true, methods) => writeln!(
                f,
                ": proved least by {}.",
                methods.iter().format(" and by ")
            ),
        }
    }

    fn is_found(&self) -> bool {
        self.least.is_found()
    }
}

#[derive(Serialize)]
pub struct Counted {
    #[serde(flatten)]
    least: Least,
    #[serde(skip)]
    obstacle: String,
}

impl Counted {
    pub fn new(sets: &Stated, least: Least) -> Self {
        let obstacle = sets.obstacle();
        Self { least, obstacle }
    }
}

impl Report for Counted {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let Least {
            size: Some(size),
            lower_bound: Some(bound),
            cost,
            count: Some(count),
            optimal,
            ..
        } = &self.least
        else {
            return writeln!(f, "{}", self.obstacle);
        };
        let least = cost.map_or_else(
            || counted(*size, "element", "elements"),
            |cost| format!("cost {cost}"),
        );
        match optimal {
            true => writeln!(
                f,
                "Found {} of {least}.",
                extent.counted(count.clone(), "minimum", "minima")
            ),
            false => writeln!(
                f,
                "Not counted: the best found has {least}; the lower bound is {bound}."
            ),
        }
    }

    fn is_found(&self) -> bool {
        self.least.is_found()
    }
}
