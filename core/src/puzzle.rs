//! What a puzzle tells the core about itself.
//!
//! A puzzle supplies the nouns: how it is read, encoded, decoded, checked and drawn. The core has
//! the verbs, and with the `questions` feature each of them is a request. The
//! folder `examples/` holds three whole puzzles.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
};

use serde::Serialize;

use crate::{
    Result,
    exact_cover::{Problem, Symmetry},
    hitting_set::Model,
    input::Source,
    print::{Drawing, Sheet, Words},
    random::Generator,
};

/// The rules of a puzzle, and the look of its answers.
pub trait Puzzle {
    /// One decision, such as a piece in a place. Its text is its name on the command line, so it
    /// should be short, its own, and free of commas.
    type Choice: Display;
    /// What some choices add up to, such as a board. It is printed as JSON too.
    type Answer: Serialize;

    /// The heading of its printed pages.
    const TITLE: &'static str = "Puzzles";
    /// Its rules, as they are printed.
    const RULES: &'static str = "";

    /// The answer that these choices make. They may be only a part of a solution.
    fn decode(&self, choices: &[&Self::Choice]) -> Self::Answer;

    /// Whether `answer` is a solution, by the rules alone. It must share nothing with the
    /// encoding, whose mistakes it is there to catch.
    fn check(&self, answer: &Self::Answer) -> bool;

    /// `answer` as text, in whole lines.
    fn draw(&self, answer: &Self::Answer) -> String;

    /// `answer` as a picture, for paper, notebooks and pages. Without one, its text is printed.
    fn drawing(&self, _answer: &Self::Answer) -> Option<Drawing> {
        None
    }

    /// The words of its [`sheet`](Self::sheet), which a user can translate.
    fn words(&self) -> Words {
        Words::new([("instructions", Self::RULES)])
    }

    /// The puzzle on paper: `given` is the question, and `solution` its key.
    fn sheet(&self, given: &Self::Answer, solution: &Self::Answer, words: &Words) -> Sheet {
        let drawing = |it| (self.drawing(it)).unwrap_or_else(|| Drawing::of_text(&self.draw(it)));
        Sheet {
            question: drawing(given),
            answer: drawing(solution),
            rules: vec![words.get("instructions").to_owned()],
            text: self.draw(given),
            ..Sheet::default()
        }
    }
}

/// A puzzle that users write in a file.
pub trait Read: Sized {
    /// Reads all of `source`, or fails at the place that it does not understand.
    fn read(source: &Source) -> Result<Self>;
}

/// A puzzle whose solutions are the exact covers of a problem.
pub trait ExactCover: Puzzle {
    /// What the choices compete for.
    type Item: Hash + Eq + Clone + Debug;

    /// The problem, with an option for each choice.
    fn encode(&self) -> Result<Problem<Self::Item, Self::Choice>>;

    /// The symmetries under which solutions count as the same, if there are any.
    fn symmetry(&self, _problem: &Problem<Self::Item, Self::Choice>) -> Result<Option<Symmetry>> {
        Ok(None)
    }

    /// The groups of options that are given as clues together or not at all. An option in no
    /// group is never a clue. By default each option is a group.
    fn clue_groups(&self, problem: &Problem<Self::Item, Self::Choice>) -> Vec<Vec<usize>> {
        let options = 0..problem.options().len();
        options.map(|option| vec![option]).collect()
    }
}

/// A puzzle that asks for the fewest, or cheapest, choices that meet every demand.
pub trait HittingSet: Puzzle {
    /// The problem, with an element for each choice and a set for each demand.
    fn encode(&self) -> Result<Model<Self::Choice>>;
}

/// A puzzle that can be made at random. The core keeps the proposals that have one solution.
pub trait Propose: ExactCover + Display + Sized {
    /// A random puzzle of this size, whose text [`Read`] reads. It need not have a solution.
    fn propose(size: usize, rng: &mut Generator) -> Result<Self>;
}
