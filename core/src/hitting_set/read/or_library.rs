//! Set covering as OR-Library keeps it. A row is a set, and a column an element.

use itertools::Itertools;

use super::words::{self, Words};
use crate::{
    Result,
    hitting_set::{MAX_ELEMENTS, MAX_MEMBERS, Problem, lists::Lists},
    input::Source,
};

/// The numbers of rows and columns, the columns' costs, and for each row a count and its columns.
pub fn read_rows(source: &Source) -> Result<Problem> {
    let (mut text, mut sets) = (words::from_counts(source), Lists::default());
    let (rows, columns) = (
        text.count("rows", MAX_MEMBERS)?,
        text.count("columns", MAX_ELEMENTS)?,
    );
    let costs = (0..columns).map(|_| text.cost()).try_collect()?;
    (0..rows).try_for_each(|_| counted(&mut text, "columns in a row", columns, &mut sets))?;
    text.end("the file after its last row")?;
    Problem::of_lists(columns, &sets)?.with_costs(costs)
}

/// The numbers of rows and columns, and for each column its cost, a count and its rows.
pub fn read_columns(source: &Source) -> Result<Problem> {
    let (mut text, mut costs, mut holders) =
        (words::from_counts(source), Vec::new(), Lists::default());
    let (top, rows, columns) = (
        text,
        text.count("rows", MAX_MEMBERS)?,
        text.count("columns", MAX_ELEMENTS)?,
    );
    for _ in 0..columns {
        costs.push(text.cost()?);
        counted(&mut text, "rows in a column", rows, &mut holders)?;
    }
    text.end("the file after its last column")?;
    if rows > holders.total() {
        return Err(top.error(format!("the columns hold fewer than {rows} rows")));
    }
    Problem::of_lists(columns, &holders.transposed(rows))?.with_costs(costs)
}

/// A count, and that many numbers of at most `most`.
fn counted(text: &mut Words, what: &str, most: usize, lists: &mut Lists) -> Result<()> {
    let members = (0..text.count(what, MAX_MEMBERS)?).map(|_| text.element(most));
    members.process_results(|members| lists.push(members.map(|e| e as u32)))
}

/// The numbers of elements and sets, then three elements a line.
pub fn read_triples(source: &Source) -> Result<Problem> {
    let (text, mut sets) = (words::from_counts(source), Lists::default());
    let mut lines = text.lines().filter(|line| line.has_more());
    let mut header = lines.next().unwrap_or(text);
    let elements = header.count("elements", MAX_ELEMENTS)?;
    for mut line in lines {
        let mut element = || line.element(elements).map(|e| e as u32);
        sets.push([element()?, element()?, element()?]);
        line.end("the triple")?;
    }
    header.promise("sets", &[sets.len()])?;
    header.end("the header")?;
    Problem::of_lists(elements, &sets)
}

pub fn is_system(triples: &Problem) -> bool {
    let n = triples.element_count() as u64;
    n >= 7 && n * (n - 1) == 6 * triples.set_count() as u64
}
