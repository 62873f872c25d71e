//! What a puzzle asks, and its words.

use itertools::Itertools;
use puzzle_core::print::Words;
use serde::Serialize;

use crate::Class;

/// What is done with the matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// They are taken away.
    Remove,
    /// They are taken, and laid in places that were empty.
    Move,
    /// New ones are laid.
    Add,
}

/// A puzzle but for its figure and its kind of shape.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Goal {
    /// What is done.
    pub change: Change,
    /// With exactly this many matches.
    pub matches: usize,
    /// Exactly this many shapes are left, of all sizes together.
    pub shapes: usize,
    /// Whether they must all be equal.
    #[serde(skip)]
    pub equal: bool,
    /// Whether a match may lie on none of them.
    #[serde(skip)]
    pub loose: bool,
}

/// Every word of a printed puzzle.
pub fn words() -> Words {
    let sentences = Words::new([
        ("remove", "Remove {k} {matches} to leave {n} {shapes}."),
        ("move", "Move {k} {matches} to leave {n} {shapes}."),
        ("add", "Add {k} {matches} to make {n} {shapes}."),
        ("equal", "equal {shapes}"),
        (
            "every-size",
            "Shapes of every size count, and there must be no more than are asked for.",
        ),
        (
            "none-loose",
            "Every match must lie on a side of one of them.",
        ),
        (
            "on-the-grid",
            "A match is laid end to end with others, on the same grid.",
        ),
    ]);
    let shapes = <Class as clap::ValueEnum>::value_variants().iter();
    let shapes = shapes.flat_map(|class| [class.singular().to_owned(), class.to_string()]);
    sentences
        .and_plain(["match", "matches", "or"])
        .and_plain(shapes)
}

impl Goal {
    /// How many matches are taken, and how many are laid.
    pub fn removed_and_added(self) -> [usize; 2] {
        [Change::Add, Change::Remove].map(|other| {
            if self.change == other {
                0
            } else {
                self.matches
            }
        })
    }

    /// The puzzle in a sentence.
    pub fn task(self, classes: &[Class], words: &Words) -> String {
        let name = |class: &Class| match self.shapes {
            1 => words.get(class.singular()).to_owned(),
            _ => words.get(&class.to_string()).to_owned(),
        };
        let mut shapes = classes
            .iter()
            .map(name)
            .join(&format!(" {} ", words.get("or")));
        if self.equal && self.shapes > 1 {
            shapes = words.filled("equal", &[("shapes", &shapes)]);
        }
        let matches = words.get(if self.matches == 1 {
            "match"
        } else {
            "matches"
        });
        let sentence = format!("{:?}", self.change).to_lowercase();
        let (k, n) = (&self.matches, &self.shapes);
        words.filled(
            &sentence,
            &[
                ("k", k),
                ("n", n),
                ("matches", &matches),
                ("shapes", &shapes),
            ],
        )
    }

    /// The rules that hold for it.
    pub fn rules(self, words: &Words) -> Vec<String> {
        let is_laid = self.change != Change::Remove;
        let rules = [
            ("every-size", true),
            ("none-loose", !self.loose),
            ("on-the-grid", is_laid),
        ];
        let rules = rules.into_iter().filter(|rule| rule.1);
        rules.map(|rule| words.get(rule.0).to_owned()).collect()
    }
}
