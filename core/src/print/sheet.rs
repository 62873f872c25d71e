//! What a puzzle hands over to be printed.

use super::Drawing;

/// One puzzle and its answer. Its texts are printed as they stand, so they come from
/// [`Words`](super::Words).
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// What the solver is given.
    pub question: Drawing,
    /// What the key shows.
    pub answer: Drawing,
    /// Its difficulty, or nothing. In a book, a run of sheets with one grade is a section.
    pub grade: String,
    /// More for its caption, such as its variant or its date.
    pub kind: Vec<String>,
    /// A sentence above the question, if the rules alone do not say what to do.
    pub task: String,
    /// Paragraphs, each of which is printed once for all the sheets that have it.
    pub rules: Vec<String>,
    /// The rules that set it apart from others of its family. They stand under its question.
    pub own_rules: Vec<String>,
    /// The puzzle in its family's notation, for the list of those that were printed.
    pub text: String,
}
