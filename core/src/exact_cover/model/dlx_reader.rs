//! Reading Knuth's DLX text: a line of items, then a line for each option.

use std::ops::Range;

use hashbrown::HashMap;

use super::{
    Entry, NO_COLOR, Problem,
    matrix::{Bounds, MAX_COSTS, MAX_SIZE},
    problem::Draft,
};
use crate::{Error, Result, input::Source};

const ITEM_LINE: &str = "the first line that is not a comment lists the items, with spaces \
                         between them; a comment starts with `|`";
const COST: &str = "a cost is a whole number straight after a bar, as in `a b |7`; a comment \
                    needs a line of its own";

impl<'a> Problem<&'a str, Range<usize>> {
    /// Reads DLX text. The items are their names, and each option carries the bytes of the text
    /// that state it.
    ///
    /// ```
    /// use puzzle_core::{exact_cover::Problem, input::Source};
    ///
    /// let source = Source::new("tiny.dlx", "a b | x\na x:red\nb x:blue\nb x:red\n");
    /// let problem = Problem::from_dlx(&source)?;
    /// let solution = problem.solver().first().unwrap();
    /// assert_eq!(solution.indices(), [0, 2]);
    /// assert_eq!(&source.text()[problem.options()[2].clone()], "b x:red");
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn from_dlx(source: &'a Source) -> Result<Self> {
        if source.text().len() > MAX_SIZE {
            return Err(Error::new(format!(
                "{} is past the limit of 256 MiB",
                source.name()
            )));
        }
        let lines = source.text().lines().map(str::trim);
        let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('|'));
        let Some(items) = lines.next() else {
            return Err(Error::new(format!("{} has no items", source.name())).with_help(ITEM_LINE));
        };
        let mut reader = Reader {
            source,
            problem: Draft::new(),
            colors: HashMap::new(),
            last_holder: Vec::new(),
        };
        reader.read_items(items)?;
        lines.try_for_each(|line| reader.read_option(line))?;
        Ok(reader.problem.finish())
    }
}

struct Reader<'a> {
    source: &'a Source,
    problem: Draft<&'a str, Range<usize>>,
    colors: HashMap<&'a str, u32>,
    /// For each item, the last option that held it.
    last_holder: Vec<u32>,
}

impl<'a> Reader<'a> {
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
            let index = self.problem.items.len() as u32;
            if self.problem.indices.insert(name, index).is_some() {
                return Err(self
                    .source
                    .error_at(name, format!("item `{name}` is declared twice")));
            }
            self.problem.items.push(name);
            self.problem.matrix.items.push(bounds);
        }
        self.last_holder = vec![u32::MAX; self.problem.items.len()];
        Ok(())
    }

    fn read_bounds(&self, word: &str, times: &str, secondary: bool) -> Result<Bounds> {
        let (lower, upper) = times.split_once(':').unwrap_or((times, times));
        let lower = if lower.is_empty() { "0" } else { lower };
        let fault = match (lower.parse::<u32>(), upper.parse::<u32>()) {
            (Ok(_), Ok(_)) if secondary => "a secondary item cannot have a multiplicity",
            (Ok(_), Ok(0)) => "the upper bound must be at least 1",
            (Ok(lower), Ok(upper)) if lower > upper => "the lower bound is above the upper bound",
            (Ok(lower), Ok(upper)) => return Ok(Bounds::primary(lower, upper)),
            _ => {
                let message = format!("`{word}` needs whole numbers up to {} before `|`", u32::MAX);
                return Err(self.source.error_at(word, message).with_help(
                    "write `2|a` or `2:3|a`; the `|` before the secondary items follows a space",
                ));
            }
        };
        Err(self.source.error_at(word, fault))
    }

    fn read_option(&mut self, line: &'a str) -> Result<()> {
        let option = self.problem.options.len() as u32;
        for word in line.split_whitespace() {
            if let Some(cost) = word.strip_prefix('|') {
                self.read_cost(word, cost)?;
                continue;
            }
            let entry = self.read_entry(word)?;
            if std::mem::replace(&mut self.last_holder[entry.item as usize], option) == option {
                let name = self.problem.items[entry.item as usize];
                return Err(self
                    .source
                    .error_at(word, format!("this option holds `{name}` twice")));
            }
            self.problem.matrix.entries.push(entry);
        }
        self.problem.matrix.close_option();
        let start = line.as_ptr().addr() - self.source.text().as_ptr().addr();
        self.problem.options.push(start..start + line.len());
        Ok(())
    }

    fn read_cost(&mut self, word: &str, cost: &str) -> Result<()> {
        let digits = cost.strip_prefix(['-', '+']).unwrap_or(cost);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let message = format!("`{word}` is not a cost");
            return Err(self.source.error_at(word, message).with_help(COST));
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

    fn read_entry(&mut self, word: &'a str) -> Result<Entry> {
        if let Some(&item) = self.problem.indices.get(word) {
            return Ok(Entry {
                item,
                color: NO_COLOR,
            });
        }
        let fail = |message: String| self.source.error_at(word, message);
        if word.contains('|') {
            return Err(fail(format!("`{word}` is neither an item nor a cost")).with_help(COST));
        }
        let (name, color) = word.split_once(':').unwrap_or((word, ""));
        let Some(&item) = self.problem.indices.get(name) else {
            return Err(fail(format!("item `{name}` is not declared")).with_help(ITEM_LINE));
        };
        if self.problem.matrix.items[item as usize].primary {
            return Err(fail(format!(
                "the primary item `{name}` cannot have a colour"
            )));
        }
        if color.is_empty() || color.contains(':') {
            return Err(fail(format!("`{word}` needs one colour after the `:`")));
        }
        let fresh = self.colors.len() as u32 + 1;
        Ok(Entry {
            item,
            color: *self.colors.entry(color).or_insert(fresh),
        })
    }
}
