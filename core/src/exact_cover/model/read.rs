//! Which grammar reads an exact cover text, and the formats other than DLX.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Problem,
    dlx_reader::{self, Reader, Text},
    matrix::{Bounds, MAX_SIZE},
    miniexact,
};
use crate::{Error, Result, input::Source, zero_one};

/// A format to read a problem from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Knuth's DLX, as written: a line of items, then a line for each option
    Dlx,
    /// A row of 0 and 1 for each option, with a column for each item
    Matrix,
    /// miniexact's `< a b > a; b;`, or its `p xc PRIMARY SECONDARY`
    Miniexact,
}

impl Problem<String, Range<usize>> {
    /// Reads a problem. The items are their names, and each option carries the bytes of the text
    /// that state it. Without a `format`, a text that has two plausible readings is refused.
    ///
    /// ```
    /// use puzzle_core::{exact_cover::Problem, input::Source};
    ///
    /// let source = Source::new("tiny.csv", "1,0,1\n0,1,0\n1,1,0\n");
    /// let problem = Problem::read(&source, None)?;
    /// assert_eq!(problem.items(), ["1", "2", "3"]);
    /// assert_eq!(&source.text()[problem.options()[1].clone()], "0,1,0");
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn read(source: &Source, format: Option<Format>) -> Result<Self> {
        if source.text().len() > MAX_SIZE {
            return Err(Error::new(format!(
                "{} is past the limit of 256 MiB",
                source.name()
            )));
        }
        match format {
            Some(Format::Dlx) => dlx_reader::read(source, false),
            Some(Format::Matrix) => read_matrix(source),
            Some(Format::Miniexact) => miniexact::read(source),
            None => read_any(source),
        }
    }

    /// Reads Knuth's DLX text, as written.
    pub fn from_dlx(source: &Source) -> Result<Self> {
        Self::read(source, Some(Format::Dlx))
    }

    /// What the reader of an answer may want explained: options that can never be chosen, and
    /// items that no option holds. `source` is the text that this problem was read from.
    pub fn remarks(&self, source: &Source) -> Vec<Error> {
        let more = |count| match count {
            0 => String::new(),
            count => format!(" (and {count} more like it)"),
        };
        let mut idle = (0..self.options.len()).filter(|&option| !self.is_usable(option));
        let idle = idle.next().map(|first| {
            let message = format!(
                "this option has no primary item, so it is dropped{}",
                more(idle.count())
            );
            source.error(self.options[first].clone(), message)
        });
        let mut unheld = dlx_reader::unheld(self).into_iter();
        let unheld = unheld.next().map(|name| {
            let message = format!(
                "no option holds the primary item `{name}`{}",
                more(unheld.len())
            );
            // It has a place if the first line names it.
            let lines = source
                .text()
                .lines()
                .filter(|line| !line.trim_start().starts_with('|'));
            let word = lines
                .take(1)
                .flat_map(str::split_whitespace)
                .find(|word| *word == name);
            source.error_at(word.unwrap_or(name), message)
        });
        idle.into_iter().chain(unheld).collect()
    }
}

fn read_any(source: &Source) -> Result<Text> {
    let dlx = dlx_reader::read(source, true);
    if miniexact::is_announced(source)
        && !dlx
            .as_ref()
            .is_ok_and(|it| dlx_reader::unheld(it).is_empty())
    {
        let help = "the file begins as miniexact's do; `--format dlx` reads it as DLX";
        return miniexact::read(source).map_err(|error| error.with_help(help));
    }
    match (dlx, read_matrix(source)) {
        (Ok(_), Ok(matrix)) if matrix.items.len() > 1 => {
            let doubt = "this is ambiguous: it could be DLX text, or a row of a matrix";
            let error = source.error(matrix.options[0].clone(), doubt);
            Err(error.with_help("pass `--format dlx` or `--format matrix`"))
        }
        (Err(_), Ok(matrix)) if matrix.items.len() > 1 => Ok(matrix),
        (Err(dlx), Err(mut matrix)) if zero_one::is_meant(source) => {
            matrix.0.message += &format!("; nor is this DLX text: {}", dlx.message());
            Err(matrix)
        }
        (dlx, _) => dlx,
    }
}

fn read_matrix(source: &Source) -> Result<Text> {
    let (table, mut reader) = (zero_one::read(source)?, Reader::new(source));
    let names = table
        .names
        .unwrap_or_else(|| (1..=table.width).map(|it| it.to_string()).collect_vec());
    for name in &names {
        reader.declare(name, Bounds::primary(1, 1))?;
    }
    for (row, ones) in table.rows {
        ones.into_iter()
            .try_for_each(|item| reader.enter(row, item as u32, None))?;
        reader.close(row, row);
    }
    Ok(reader.finish())
}
