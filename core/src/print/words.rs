//! Every word that is printed has a name, by which a user can replace it.

use std::fmt::Display;

use itertools::Itertools;

use crate::{Error, Result};

/// The words of the pages themselves.
const OWN: [&str; 6] = [
    "contents",
    "puzzles",
    "rules",
    "solutions",
    "solution",
    "page",
];

/// A family's words and sentences, and those of the pages, as the user wants them printed.
///
/// ```
/// let words = puzzle_core::print::Words::new([("task", "Take {k}.")]).and_plain(["easy"]);
/// assert_eq!(words.get("easy"), "easy");
/// assert_eq!(words.filled("task", &[("k", &3)]), "Take 3.");
/// ```
#[derive(Clone, Debug)]
pub struct Words(Vec<(String, String)>);

impl Words {
    /// Names with their English texts, in which `{k}` leaves a blank called `k`.
    pub fn new<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let texts = OWN.map(|word| (word, word)).into_iter().chain(texts);
        let owned = texts.map(|(name, text)| (name.into(), text.into()));
        Self(owned.collect())
    }

    /// Adds words that are their own names.
    #[must_use]
    pub fn and_plain(mut self, words: impl IntoIterator<Item: ToString>) -> Self {
        let words = words.into_iter().map(|word| word.to_string());
        self.0.extend(words.map(|word| (word.clone(), word)));
        self
    }

    /// The text of this name, or the name itself if it has none.
    pub fn get<'a>(&'a self, name: &'a str) -> &'a str {
        let entry = self.0.iter().find(|entry| entry.0 == name);
        entry.map_or(name, |entry| &entry.1)
    }

    /// The text of this name, with its blanks filled.
    pub fn filled(&self, name: &str, blanks: &[(&str, &dyn Display)]) -> String {
        filled(self.get(name), blanks)
    }

    pub(super) fn heading(&self, name: &str) -> String {
        capitalised(self.get(name))
    }

    pub(super) fn replace(&mut self, name: &str, text: &str) -> Result<()> {
        let is_named = |own: &str| own.to_lowercase() == name.to_lowercase();
        let Some(entry) = self.0.iter_mut().find(|entry| is_named(&entry.0)) else {
            let names = self.0.iter().map(|entry| &entry.0).unique().join(", ");
            let error = Error::new(format!("these pages print no word {name:?}"));
            return Err(error.with_help(format!("its words are: {names}")));
        };
        check_blanks(text, &blanks(&entry.1).collect_vec())?;
        text.clone_into(&mut entry.1);
        Ok(())
    }
}

fn blanks(text: &str) -> impl Iterator<Item = &str> {
    let opened = text.split('{').skip(1);
    opened.filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// Fails if `text` leaves a blank that nothing will fill.
pub(super) fn check_blanks(text: &str, known: &[&str]) -> Result<()> {
    let Some(stray) = blanks(text).find(|blank| !known.contains(blank)) else {
        return Ok(());
    };
    let help = match known {
        [] => "this text takes no blanks".to_owned(),
        _ => format!("its blanks are: {{{}}}", known.join("}, {")),
    };
    Err(Error::new(format!("nothing fills {{{stray}}} in {text:?}")).with_help(help))
}

pub(super) fn filled(text: &str, blanks: &[(&str, &dyn Display)]) -> String {
    blanks.iter().fold(text.to_owned(), |text, (name, value)| {
        text.replace(&format!("{{{name}}}"), &value.to_string())
    })
}

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect()
}
