//! Reading a problem in any of the field's formats.

mod costs;
mod detect;
mod doubts;
mod graph;
mod hgr;
mod list;
mod or_library;
mod solution;
mod wcnf;

use std::num::IntErrorKind;

use super::{MAX_COST, Problem, lists::Lists};
use crate::{Error, Result, input::Source};

/// A format to read a problem from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// PACE 2025: `p hs ELEMENTS SETS`, then one set of numbers a line
    Hgr,
    /// OR-Library set covering: the costs, then the columns of each row
    OrLibrary,
    /// One set of names a line
    List,
    /// OR-Library set covering by columns, as in the `rail` files
    OrColumns,
    /// Steiner triples: the numbers of elements and sets, then three elements a line
    Steiner,
    /// A graph whose vertices are to be dominated, such as PACE's `p ds`
    DominatingSet,
    /// A graph whose edges are to be covered, such as DIMACS's `p edge`
    VertexCover,
    /// Weighted CNF with positive hard clauses, and a soft clause against each variable
    Wcnf,
}

impl Problem {
    /// Reads a problem. Without a `format`, the text decides.
    ///
    /// ```
    /// use puzzle_core::{hitting_set::Problem, input::Source};
    ///
    /// let problem = Problem::read(&Source::new("clubs.txt", "Ann Bob\nBob Cy\n"), None)?;
    /// assert_eq!((problem.element_count(), problem.set_count()), (3, 2));
    /// assert_eq!(problem.name(1), "Bob");
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn read(source: &Source, format: Option<Format>) -> Result<Self> {
        Ok(Self::read_with_warnings(source, format)?.0)
    }

    /// Reads a problem, and warns of what a list may not mean: a title or a header read as a set,
    /// labels or brackets read as names, a name twice in a set, names that differ only in case.
    ///
    /// ```
    /// use puzzle_core::{hitting_set::Problem, input::Source};
    ///
    /// let source = Source::new("clubs.txt", "My clubs\nAnn Bob\nBob Cy\n");
    /// let (problem, warnings) = Problem::read_with_warnings(&source, None)?;
    /// assert_eq!(problem.set_count(), 3);
    /// assert!(warnings[0].message().contains("title"));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn read_with_warnings(
        source: &Source,
        format: Option<Format>,
    ) -> Result<(Self, Vec<Error>)> {
        let problem = match format.map_or_else(|| detect::format(source), Ok)? {
            Format::List => return list::read(source),
            Format::Hgr => hgr::read(source),
            Format::Steiner => hgr::read_triples(source),
            Format::OrLibrary => or_library::read_rows(source),
            Format::OrColumns => or_library::read_columns(source),
            Format::DominatingSet => graph::read(source)?.dominating_set(),
            Format::VertexCover => graph::read(source)?.vertex_cover(),
            Format::Wcnf => wcnf::read(source),
        };
        Ok((problem?, Vec::new()))
    }
}

fn problem(elements: usize, sets: &Lists) -> Result<Problem> {
    let sets = sets.iter().map(|set| set.iter().map(|&e| e as usize));
    Problem::new(elements, sets)
}

/// Fails unless a header's count of `what`, the word `promised`, is the number found.
fn check_count(source: &Source, promised: &str, what: &str, found: usize) -> Result<()> {
    match count(source, promised, what, usize::MAX)? {
        wanted if wanted == found => Ok(()),
        wanted => Err(source.error_at(
            promised,
            format!("the header promises {wanted} {what}, but the file has {found}"),
        )),
    }
}

/// A whole number, which a spreadsheet may have written as `3.00`. Three zeros could be thousands.
fn cost(source: &Source, word: &str) -> Result<u64> {
    let whole = [".0", ".00"]
        .iter()
        .find_map(|zeros| word.strip_suffix(zeros));
    let cost = whole.unwrap_or(word).parse().ok();
    cost.filter(|cost| (1..=MAX_COST).contains(cost))
        .ok_or_else(|| {
            source.error_at(
                word,
                format!("expected a cost: a whole number from 1 to {MAX_COST}"),
            )
        })
}

/// The lines that are not blank, from the first that begins with a number.
fn numeric_part(source: &Source) -> impl Iterator<Item = &str> + Clone {
    let lines = source
        .text()
        .lines()
        .filter(|line| words(line).next().is_some());
    lines.skip_while(|line| !starts_with_number(line))
}

fn starts_with_number(line: &str) -> bool {
    words(line).next().is_some_and(is_number)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn two_numbers(line: &str) -> Option<[usize; 2]> {
    let mut numbers = words(line).map(str::parse);
    let pair = [numbers.next()?.ok()?, numbers.next()?.ok()?];
    numbers.next().is_none().then_some(pair)
}

/// The words of a numeric format, however a spreadsheet parted or quoted them.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    parts.filter(|word| !word.is_empty())
}

/// A count of `what`, of at most `limit`.
fn count(source: &Source, word: &str, what: &str, limit: usize) -> Result<usize> {
    match word.parse::<usize>() {
        Ok(count) if count <= limit => Ok(count),
        Err(cause) if *cause.kind() != IntErrorKind::PosOverflow => {
            Err(source.error_at(word, format!("expected the number of {what}")))
        }
        _ => Err(source.error_at(
            word,
            format!("the number of {what} is past the limit of {limit}"),
        )),
    }
}

/// An element's number in the file, from 1, as its index.
fn element(source: &Source, word: &str, elements: usize) -> Result<usize> {
    let index = word
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1));
    index
        .filter(|&index| index < elements)
        .ok_or_else(|| source.error_at(word, format!("expected an element from 1 to {elements}")))
}
