//! An explanation, as data and as text.

use std::fmt;

use cryptarithm_language::Assignment;
use serde::Serialize;

/// The steps from a puzzle to its solutions. As text, they are numbered lines.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// In order.
    pub steps: Vec<Step>,
    /// Whether the last step is a search.
    pub searched: bool,
    /// The solutions in rising order, or the least 10,000. A hint gives none away.
    #[serde(skip)]
    pub solutions: Vec<Assignment>,
    #[serde(skip)]
    is_solvable: bool,
}

impl Explanation {
    pub(crate) fn new(steps: Vec<Step>, solutions: Vec<Assignment>) -> Self {
        let searched = steps
            .last()
            .is_some_and(|step| step.kind == StepKind::Search);
        Self {
            steps,
            searched,
            is_solvable: !solutions.is_empty(),
            solutions,
        }
    }

    /// The words of its argument, which leaves out what is given.
    pub fn length(&self) -> usize {
        self.steps
            .iter()
            .filter(|step| step.kind != StepKind::Given)
            .map(Step::length)
            .sum()
    }
    /// Whether a solution was found.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }
}

/// One step of an explanation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The kind of reasoning.
    pub kind: StepKind,
    /// The step in words. For a case, it is the supposition.
    pub text: String,
    /// For what is given, each sum that the steps work on, in columns with its carries.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// The steps from a supposition: to a contradiction in a case, and to solutions in a branch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub case: Vec<Step>,
    /// For a case, what follows from its failure.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub conclusion: String,
    /// The equations and bounds that the text states on the way, as constraints.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<String>,
    /// What the step establishes.
    pub facts: Vec<Fact>,
}

/// The kinds of reasoning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepKind {
    /// The rules of the puzzle, and of carrying.
    Given,
    /// Which digits are taken.
    Digits,
    /// One column of a sum.
    Column,
    /// The sizes or values of whole numbers.
    Range,
    /// A supposition that fails.
    Case,
    /// A search by computer.
    Search,
    /// The last digits of a product.
    LastDigits,
    /// A side condition, or the look of a partial product.
    Condition,
    /// A supposition that leads to some of several solutions.
    Branch,
}

/// A letter or a carry has one of these values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fact {
    /// An unknown, or `c1`, `c2`, … for the carry out of each column from the right. Further
    /// sums have `d1`, `e1`, and so on.
    pub name: String,
    /// In rising order. None at all is a contradiction.
    pub values: Vec<i64>,
}

impl Step {
    pub(super) fn new(kind: StepKind, text: String, facts: Vec<Fact>) -> Self {
        Self {
            kind,
            text,
            columns: Vec::new(),
            case: Vec::new(),
            conclusion: String::new(),
            claims: Vec::new(),
            facts,
        }
    }

    fn length(&self) -> usize {
        let words = [&self.text, &self.conclusion]
            .into_iter()
            .flat_map(|text| text.split(' '));
        words
            .filter(|word| word.contains(char::is_alphanumeric))
            .count()
            + self.case.iter().map(Self::length).sum::<usize>()
    }

    /// A case of one step stays on one line, and a longer one is indented.
    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        let is_short = self.case.len() < 2 && self.case.iter().all(|step| step.case.is_empty());
        f.write_str(&self.text)?;
        for drawing in &self.columns {
            writeln!(f)?;
            drawing
                .lines()
                .try_for_each(|line| write!(f, "\n{:indent$}{line}", ""))?;
            writeln!(f)?;
        }
        for step in &self.case {
            if is_short {
                f.write_str(" ")
            } else {
                write!(f, "\n{:1$}", "", indent + 2)
            }?;
            step.write(f, indent + 2)?;
        }
        match is_short {
            _ if self.conclusion.is_empty() => Ok(()),
            true => write!(f, " {}", self.conclusion),
            false => write!(f, "\n{:indent$}{}", "", self.conclusion),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().enumerate().try_for_each(|(index, step)| {
            write!(f, "{:>2}. ", index + 1)?;
            step.write(f, 4)?;
            writeln!(f)
        })
    }
}
