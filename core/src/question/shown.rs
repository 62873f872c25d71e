//! Some choices of a puzzle, on their way to the output, which leads past the checker.

use std::{fmt, sync::Arc};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Entry;
use crate::{Error, ErrorKind, Result, puzzle::Puzzle};

/// Some choices, decoded. In JSON it is the answer, and in text its drawing and their names.
pub struct Shown<P: Puzzle> {
    puzzle: Arc<P>,
    /// The names of the choices, with commas between.
    names: String,
    /// The line above it, where there are two to tell apart.
    pub(super) heading: &'static str,
    /// What the choices add up to.
    pub answer: P::Answer,
}

impl<P: Puzzle> Shown<P> {
    /// A solution, or a part of one.
    pub fn new(puzzle: &Arc<P>, choices: &[&P::Choice]) -> Self {
        Self {
            puzzle: Arc::clone(puzzle),
            names: choices.iter().join(","),
            heading: "",
            answer: puzzle.decode(choices),
        }
    }
}

impl<P: Puzzle> Entry for Shown<P> {
    fn check(&self) -> Result<()> {
        if self.puzzle.check(&self.answer) {
            return Ok(());
        }
        let refusal = format!("the checker refuses the solution {}", self.names);
        Err(Error::new(refusal)
            .with_kind(ErrorKind::Internal)
            .with_help("the program is at fault: its encoding and its checker disagree"))
    }

    fn picture(&self) -> Option<String> {
        Some(
            self.puzzle
                .drawing(&self.answer)?
                .padded(2.0)
                .enlarged(1.5)
                .svg(P::TITLE),
        )
    }
}

impl<P: Puzzle> Serialize for Shown<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.answer.serialize(serializer)
    }
}

impl<P: Puzzle> fmt::Display for Shown<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.heading)?;
        f.write_str(&self.puzzle.draw(&self.answer))?;
        writeln!(f, "Choices: {}\n", self.names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Numbers that add up to ten.
    struct Ten;

    impl Puzzle for Ten {
        type Choice = u8;
        type Answer = u8;

        fn decode(&self, choices: &[&u8]) -> u8 {
            choices.iter().copied().sum()
        }

        fn check(&self, sum: &u8) -> bool {
            *sum == 10
        }

        fn draw(&self, sum: &u8) -> String {
            format!("{sum}\n")
        }
    }

    #[test]
    fn only_what_the_checker_accepts_is_shown() {
        let shown = |choices: &[&u8]| {
            let shown = Shown::new(&Arc::new(Ten), choices);
            shown.check().map(|()| shown.to_string())
        };
        assert_eq!(shown(&[&3, &7]).unwrap(), "10\nChoices: 3,7\n\n");
        let refusal = shown(&[&3, &8]).unwrap_err();
        assert_eq!(refusal.message(), "the checker refuses the solution 3,8");
    }
}
