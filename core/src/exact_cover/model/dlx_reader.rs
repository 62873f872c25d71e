//! Reading Knuth's DLX text: a line of items, then a line for each option.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::{
    Entry, NO_COLOR, Problem,
    matrix::{Bounds, MAX_COSTS},
    problem::Draft,
};
use crate::{Error, Result, input::Source};

const ITEM_LINE: &str = "the first line that is not a comment lists the items, with spaces \
                         between them; a comment starts with `|` or `//`";
const COST: &str = "a cost is a whole number straight after a bar, as in `a b |7`; a comment \
                    needs a line of its own";

/// A problem whose options carry their places in its text.
pub type Text = Problem<String, Range<usize>>;

/// `//` starts a comment, unless the text is sound with it as a name. A `strict` reading refuses
/// what the format allows, but is more often a slip.
pub fn read(source: &Source, strict: bool) -> Result<Text> {
    let has_slashes = source.text().contains("//");
    let sound =
        |problem: &Text| !has_slashes || !unheld(problem).iter().any(|name| name.starts_with("//"));
    let problem = match read_lines(source, |line| line) {
        Ok(problem) if sound(&problem) => problem,
        Err(error) if !has_slashes => return Err(error),
        _ => read_lines(source, before_slashes)?,
    };
    match strict.then(|| slip(source, &problem)).flatten() {
        Some(error) => Err(error),
        None => Ok(problem),
    }
}

fn before_slashes(line: &str) -> &str {
    let begins_word = |&at: &usize| at == 0 || line[..at].ends_with(char::is_whitespace);
    &line[..line
        .match_indices("//")
        .map(|(at, _)| at)
        .find(begins_word)
        .unwrap_or(line.len())]
}

fn read_lines(source: &Source, uncommented: fn(&str) -> &str) -> Result<Text> {
    let lines = source.text().lines().map(|line| uncommented(line).trim());
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('|'));
    let Some(items) = lines.next() else {
        return Err(Error::new(format!("{} has no items", source.name())).with_help(ITEM_LINE));
    };
    let mut reader = Reader::new(source);
    reader.read_items(items)?;
    lines.try_for_each(|line| reader.read_option(line))?;
    Ok(reader.finish())
}

/// Whether other formats start a comment with this word.
pub fn is_comment_mark(word: &str) -> bool {
    matches!(word, "#" | "%" | ";" | "--") || word.starts_with("//")
}

/// The items that must be covered, and that no option holds.
pub fn unheld(problem: &Text) -> Vec<&str> {
    let mut held = FixedBitSet::with_capacity(problem.items.len());
    held.extend(
        problem
            .matrix
            .entries
            .iter()
            .map(|entry| entry.item as usize),
    );
    let needed = held
        .zeroes()
        .filter(|&item| problem.matrix.items[item].lower > 0);
    needed.map(|item| problem.items[item].as_str()).collect()
}

fn slip(source: &Source, problem: &Text) -> Option<Error> {
    let is_option = |line: &&str| {
        let is_item = |word: &str| {
            word.split(':')
                .next()
                .is_some_and(|name| problem.indices.contains_key(name))
        };
        let cost = line
            .strip_prefix('|')
            .and_then(|rest| rest.split_once(char::is_whitespace));
        cost.is_some_and(|(cost, items)| {
            cost.parse::<i64>().is_ok() && items.split_whitespace().all(is_item)
        })
    };
    let (place, readings, how) =
        if let Some(line) = source.text().lines().map(str::trim).find(is_option) {
            (
                line,
                "an option with its cost, or a comment",
                "put a cost after an item, or a space after a comment's bar",
            )
        } else {
            let mark = unheld(problem)
                .into_iter()
                .find(|name| is_comment_mark(name))?;
            let place = source
                .text()
                .split_whitespace()
                .find(|word| *word == mark)?;
            (
                place,
                "the start of a comment, or an item that no option holds",
                "start a comment with `//`",
            )
        };
    let error = source.error_at(place, format!("this is ambiguous: it could be {readings}"));
    Some(error.with_help(format!("{how}; `--format dlx` reads it as written")))
}

pub fn bounds(source: &Source, word: &str, times: [u32; 2]) -> Result<Bounds> {
    match times {
        [_, 0] => Err(source.error_at(word, "the upper bound must be at least 1")),
        [lower, upper] if lower > upper => {
            Err(source.error_at(word, "the lower bound is above the upper bound"))
        }
        [lower, upper] => Ok(Bounds::primary(lower, upper)),
    }
}

/// Builds a problem from the words of any format, with errors that point at them.
pub struct Reader<'a> {
    source: &'a Source,
    problem: Draft<String, Range<usize>>,
    colors: HashMap<&'a str, u32>,
    /// For each item, the last option that held it.
    last_holder: Vec<u32>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            problem: Draft::new(),
            colors: HashMap::new(),
            last_holder: Vec::new(),
        }
    }

    pub fn finish(self) -> Text {
        self.problem.finish()
    }

    pub fn declare(&mut self, name: &str, bounds: Bounds) -> Result<()> {
        let index = self.problem.items.len() as u32;
        if self
            .problem
            .indices
            .insert(name.to_owned(), index)
            .is_some()
        {
            return Err(self
                .source
                .error_at(name, format!("item `{name}` is declared twice")));
        }
        self.problem.items.push(name.to_owned());
        self.problem.matrix.items.push(bounds);
        self.last_holder.push(u32::MAX);
        Ok(())
    }

    pub fn item(&self, name: &str) -> Result<u32> {
        let item = self.problem.indices.get(name).copied();
        item.ok_or_else(|| {
            self.source
                .error_at(name, format!("item `{name}` is not declared"))
        })
    }

    /// Adds an item to the option at hand.
    pub fn enter(&mut self, word: &str, item: u32, color: Option<&'a str>) -> Result<()> {
        let (name, option) = (
            &self.problem.items[item as usize],
            self.problem.options.len() as u32,
        );
        if color.is_some() && self.problem.matrix.items[item as usize].primary {
            return Err(self.source.error_at(
                word,
                format!("the primary item `{name}` cannot have a colour"),
            ));
        } else if std::mem::replace(&mut self.last_holder[item as usize], option) == option {
            return Err(self
                .source
                .error_at(word, format!("this option holds `{name}` twice")));
        }
        let fresh = self.colors.len() as u32 + 1;
        let color = color.map_or(NO_COLOR, |color| *self.colors.entry(color).or_insert(fresh));
        self.problem.matrix.entries.push(Entry { item, color });
        Ok(())
    }

    /// Adds to the cost of the option at hand.
    pub fn cost(&mut self, word: &str, cost: &str) -> Result<()> {
        let digits = cost.strip_prefix(['-', '+']).unwrap_or(cost);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self
                .source
                .error_at(word, format!("`{word}` is not a cost"))
                .with_help(COST));
        }
        let option = self.problem.options.len();
        if cost
            .parse()
            .is_ok_and(|cost| self.problem.matrix.add_cost(option, cost))
        {
            return Ok(());
        }
        let message = format!("the costs add up to more than the limit of {MAX_COSTS}");
        Err(self.source.error_at(word, message))
    }

    /// Ends the option at hand, whose text runs from `first` to `last`.
    pub fn close(&mut self, first: &str, last: &str) {
        self.problem.matrix.close_option();
        self.problem
            .options
            .push(self.source.offset(first)..self.source.offset(last) + last.len());
    }

    fn read_items(&mut self, line: &'a str) -> Result<()> {
        let mut secondary = false;
        for mut word in line.split_whitespace() {
            if let Some(rest) = word.strip_prefix('|') {
                if std::mem::replace(&mut secondary, true) {
                    return Err(self.source.error_at(word, "the item line has a second `|`"));
                } else if rest.is_empty() {
                    continue;
                }
                word = rest;
            }
            let (bounds, name) = match word.split_once('|') {
                None if secondary => (Bounds::SECONDARY, word),
                None => (Bounds::primary(1, 1), word),
                Some((times, name)) => (self.read_bounds(word, times, secondary)?, name),
            };
            if name.is_empty() || name.contains([':', '|']) {
                let message = format!("`{word}` is not an item: a name is text without `:` or `|`");
                return Err(self.source.error_at(word, message).with_help(ITEM_LINE));
            }
            self.declare(name, bounds)?;
        }
        Ok(())
    }

    fn read_bounds(&self, word: &str, times: &str, secondary: bool) -> Result<Bounds> {
        let (lower, upper) = times.split_once(':').unwrap_or((times, times));
        let lower = if lower.is_empty() { "0" } else { lower };
        match (lower.parse(), upper.parse()) {
            (Ok(_), Ok(_)) if secondary => Err(self
                .source
                .error_at(word, "a secondary item cannot have a multiplicity")),
            (Ok(lower), Ok(upper)) => bounds(self.source, word, [lower, upper]),
            _ => {
                let message = format!("`{word}` needs whole numbers up to {} before `|`", u32::MAX);
                Err(self.source.error_at(word, message).with_help(
                    "write `2|a` or `2:3|a`; the `|` before the secondary items follows a space",
                ))
            }
        }
    }

    fn read_option(&mut self, line: &'a str) -> Result<()> {
        for word in line.split_whitespace() {
            let fail = |cause| self.source.error_at(word, format!("`{word}` {cause}"));
            if let Some(&item) = self.problem.indices.get(word) {
                self.enter(word, item, None)?;
            } else if let Some(cost) = word.strip_prefix('|') {
                self.cost(word, cost)?;
            } else if word.contains('|') {
                return Err(fail("is neither an item nor a cost").with_help(COST));
            } else {
                let (name, color) = word.split_once(':').unwrap_or((word, ""));
                let item = self
                    .item(name)
                    .map_err(|error| error.with_help(ITEM_LINE))?;
                if color.is_empty() || color.contains(':') {
                    return Err(fail("needs one colour after the `:`"));
                }
                self.enter(word, item, Some(color))?;
            }
        }
        self.close(line, line);
        Ok(())
    }
}
