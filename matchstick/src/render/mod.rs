//! Pictures of a figure, for the terminal and for paper.

mod paper;
mod text;

use std::fmt;

use itertools::Itertools;

use crate::{Figure, Match};
pub(crate) use paper::captioned;

/// A figure with some matches removed, and perhaps some marked.
///
/// ```
/// use matchstick::{Figure, render::Picture};
///
/// let figure = Figure::triangle(1)?;
/// let picture = Picture::new(&figure, &figure.matches()[..1]);
/// assert_eq!(picture.drawing(), "  *\n   \\\n*---*\n");
/// assert!(picture.svg("One match gone").contains("One match gone"));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    figure: &'a Figure,
    removed: &'a [Match],
    marked: &'a [Match],
    absent: Option<&'a [Match]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Present,
    Removed,
    Marked,
    Absent,
}

impl<'a> Picture<'a> {
    /// What remains of `figure`.
    pub fn new(figure: &'a Figure, removed: &'a [Match]) -> Self {
        Self {
            figure,
            removed,
            marked: &[],
            absent: None,
        }
    }

    /// Makes these matches stand out.
    #[must_use]
    pub fn marking(self, marked: &'a [Match]) -> Self {
        Self { marked, ..self }
    }

    /// Leaves these places empty, with no trace, unless they are marked. Bare points become dots.
    #[must_use]
    pub(crate) fn without(self, absent: &'a [Match]) -> Self {
        let absent = Some(absent);
        Self { absent, ..self }
    }

    fn looks(&self) -> impl Iterator<Item = (Match, Look)> {
        let sets = [self.removed, self.marked, self.absent.unwrap_or_default()];
        let [removed, marked, absent] = sets.map(|some| self.figure.among(some));
        (removed.zip(marked).zip(absent)).map(|(((stick, removed), (_, marked)), (_, absent))| {
            match (removed, marked, absent) {
                (true, ..) => (stick, Look::Removed),
                (_, true, _) => (stick, Look::Marked),
                (.., true) => (stick, Look::Absent),
                _ => (stick, Look::Present),
            }
        })
    }
}

/// The names of some matches after a label, ten to a line.
pub(crate) fn listed(label: &str, matches: &[Match]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        matches
            .chunks(10)
            .enumerate()
            .try_for_each(|(line, matches)| {
                let label = if line == 0 { label } else { "" };
                writeln!(f, "{label:<8}{}", matches.iter().format(" "))
            })
    })
}
