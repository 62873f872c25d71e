//! One answer: its check, its text and its pictures.

use std::{fmt, sync::Arc};

use itertools::Itertools;
use puzzle_core::print::{Drawing, Sheet, Words};
use puzzle_core::question::Entry;
use puzzle_core::{Error, ErrorKind, Result};
use serde::Serialize;

use super::{Goal, Table, words};
use crate::render::{Picture, captioned, listed};
use crate::{Match, check};

/// A way to reach a goal.
#[derive(Clone, Debug, Serialize)]
pub struct Way {
    /// The matches that are taken, by their names on the table.
    pub removed: Vec<Match>,
    /// The places where matches are laid.
    pub added: Vec<Match>,
    /// What is left, as a figure's file has it.
    pub drawing: String,
    #[serde(skip)]
    table: Arc<Table>,
    #[serde(skip)]
    goal: Goal,
}

impl Way {
    /// `empty` is sorted.
    pub(super) fn new(table: &Arc<Table>, goal: Goal, empty: &[Match]) -> Self {
        let only_in = |some: &[Match], others: &[Match]| {
            let some = some.iter().filter(|it| others.binary_search(it).is_err());
            some.copied().collect()
        };
        Self {
            removed: only_in(empty, &table.empty),
            added: only_in(&table.empty, empty),
            drawing: Picture::new(&table.places, &[]).without(empty).drawing(),
            table: Arc::clone(table),
            goal,
        }
    }

    fn question(&self) -> Picture<'_> {
        Picture::new(&self.table.places, &[]).without(&self.table.empty)
    }

    fn answer(&self) -> Picture<'_> {
        let picture = Picture::new(&self.table.places, &self.removed);
        picture.without(&self.table.empty).marking(&self.added)
    }

    /// The puzzle on paper, with this way as its key.
    pub fn sheet(&self, words: &Words) -> Sheet {
        let Goal { equal, loose, .. } = self.goal;
        let task = |words| self.goal.task(self.table.classes(), words);
        let figure = self.table.places.trimmed(&self.table.empty);
        let flags = [(equal, " Equal."), (loose, " Loose.")].map(|it| if it.0 { it.1 } else { "" });
        Sheet {
            question: self.question().on_paper(),
            answer: self.answer().on_paper(),
            task: task(words),
            rules: self.goal.rules(words),
            text: format!("# {}{}\n{figure}", task(&super::words()), flags.concat()),
            ..Sheet::default()
        }
    }

    /// The question beside the answer, above the task.
    pub fn svg(&self) -> String {
        let ([left, right], gap) = (
            [self.question(), self.answer()].map(|it| it.on_paper()),
            30.0,
        );
        let height = left.height.max(right.height);
        let mut both = Drawing::new(left.width + gap + right.width, height);
        both.place(&left, (0.0, (height - left.height) / 2.0), 1.0);
        both.place(
            &right,
            (left.width + gap, (height - right.height) / 2.0),
            1.0,
        );
        captioned(&both, &self.goal.task(self.table.classes(), &words()))
    }
}

impl Entry for Way {
    fn check(&self) -> Result<()> {
        let (table, goal) = (&self.table, self.goal);
        let stays_empty = table.empty.iter().filter(|it| !self.added.contains(it));
        let empty = stays_empty.chain(&self.removed).copied().collect_vec();
        let shapes = check::shapes(&table.places, table.classes(), &empty);
        let used = shapes
            .iter()
            .flat_map(|shape| shape.matches())
            .unique()
            .count();
        let is_right = [self.removed.len(), self.added.len()] == goal.removed_and_added()
            && shapes.len() == goal.shapes
            && (!goal.equal || shapes.iter().map(check::Survivor::form).all_equal())
            && (goal.loose || used + empty.len() == table.places.matches().len());
        let refusal = || Error::new(format!("the checker refuses the answer\n{}", self.drawing));
        (is_right.then_some(())).ok_or_else(|| refusal().with_kind(ErrorKind::Internal))
    }

    fn picture(&self) -> Option<String> {
        Some(self.svg())
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (question, answer) = (self.question().to_string(), self.answer().to_string());
        let width = question.lines().map(str::len).max().unwrap_or(0) + 6;
        for (before, after) in question.lines().zip(answer.lines()) {
            writeln!(f, "{}", format!("{before:width$}{after}").trim_end())?;
        }
        let (removed, added) = (
            listed("Remove:", &self.removed),
            listed("Add:", &self.added),
        );
        writeln!(f, "\n{removed}{added}")
    }
}
