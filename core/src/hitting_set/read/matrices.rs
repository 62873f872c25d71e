//! Graphs and sets as matrices: dense, in Matrix Market's coordinates, or by rows as METIS has them.

use itertools::Itertools;

use super::{
    format::{Format, Reading},
    words::{self, Words},
};
use crate::{
    Error, Result,
    hitting_set::{GraphQuestion, MAX_ELEMENTS, Problem},
    input::Source,
    zero_one,
};

/// The row and column of each entry that is not 0.
type Entries = Vec<[usize; 2]>;

/// The first line of a Matrix Market file, after its first word.
pub fn banner(source: &Source) -> Option<Words<'_>> {
    let mut line = words::lines(source).find(|line| line.has_more())?;
    (line.skip("%%MatrixMarket") || line.skip("%MatrixMarket")).then_some(line)
}

pub fn read(source: &Source, format: Format, reading: Reading) -> Result<Problem> {
    let fault = |cause: &str| source.error(0..0, cause);
    let ([rows, columns], mut entries, names) = match banner(source) {
        Some(banner) => read_coordinates(source, banner)?,
        None if format == Format::Matrix => {
            let table = zero_one::read(source)?;
            let entries = (0..)
                .zip(&table.rows)
                .flat_map(|(row, (_, ones))| ones.iter().map(move |&one| [row, one]));
            (
                [table.rows.len(), table.width],
                entries.collect(),
                table.names,
            )
        }
        None => {
            return Err(fault(
                "expected the banner `%%MatrixMarket matrix coordinate`",
            ));
        }
    };
    entries.sort_unstable();
    let is_symmetric = || {
        entries
            .iter()
            .all(|&[a, b]| entries.binary_search(&[b, a]).is_ok())
    };
    let problem = if reading.question.is_none() && reading.format == Some(Format::Matrix) {
        let row = |row| {
            entries[entries.partition_point(|it| it[0] < row)..]
                .iter()
                .take_while(move |it| it[0] == row)
        };
        Problem::new(columns, (0..rows).map(|at| row(at).map(|it| it[1])))?
    } else if rows != columns || (rows < 3 && reading.format.is_none() && format == Format::Matrix)
    {
        let error = fault("a graph needs a square matrix");
        return Err(error.with_help("`--format matrix` alone reads each row as a set"));
    } else if reading.question.is_none() && !is_symmetric() {
        let error = fault(
            "this is ambiguous: a matrix that is not symmetric could be a graph, or a set in each row",
        );
        return Err(error.with_help(
            "pass `--question vertex-cover`, `--question dominating-set` or `--format matrix`",
        ));
    } else if reading.loops.is_none()
        && reading.question != Some(GraphQuestion::DominatingSet)
        && entries.iter().any(|[a, b]| a == b)
    {
        let error = fault(
            "this is ambiguous: the diagonal could be loops, which a cover must hold, or no edges",
        );
        return Err(error.with_help("pass `--loops keep` or `--loops drop`"));
    } else {
        Problem::new(
            rows,
            entries
                .iter()
                .map(|&[a, b]| [a.min(b), a.max(b)])
                .sorted_unstable()
                .dedup(),
        )?
    };
    match names {
        Some(names) => problem.with_names(names),
        None => Ok(problem),
    }
}

fn read_coordinates(
    source: &Source,
    mut banner: Words,
) -> Result<([usize; 2], Entries, Option<Vec<String>>)> {
    if !(banner.skip("matrix") && banner.skip("coordinate")) {
        return Err(banner
            .error("expected `matrix coordinate`: Matrix Market's other layouts are not read"));
    }
    let values = if banner.skip("complex") {
        2
    } else {
        usize::from(!banner.word().eq_ignore_ascii_case("pattern"))
    };
    let is_mirrored = ["symmetric", "skew-symmetric", "hermitian"]
        .iter()
        .any(|kind| banner.skip(kind));
    if !is_mirrored && !banner.skip("general") {
        return Err(banner.error("expected `general` or `symmetric`"));
    }
    let mut lines =
        words::lines(source).filter(|line| line.first().is_some_and(|word| !word.starts_with('%')));
    let mut header = lines
        .next()
        .ok_or_else(|| Error::new(format!("{} has no line of sizes", source.name())))?;
    let (top, rows, columns) = (
        header,
        header.count("rows", MAX_ELEMENTS)?,
        header.count("columns", MAX_ELEMENTS)?,
    );
    if is_mirrored && rows != columns {
        return Err(top.error("a symmetric matrix must be square"));
    }
    header.promise("entries", &[lines.clone().count()])?;
    header.end("the sizes")?;
    let mut entries = Vec::new();
    for mut line in lines {
        let [a, b] = [line.element(rows)?, line.element(columns)?];
        let parts: Vec<f64> = (0..values).map(|_| line.value()).try_collect()?;
        line.end("the entry")?;
        if values == 0 || parts.iter().any(|&part| part != 0.0) {
            entries.extend(&[[a, b], [b, a]][..=usize::from(is_mirrored)]);
        }
    }
    Ok(([rows, columns], entries, None))
}

/// `VERTICES EDGES [FORMAT [WEIGHTS]]`, then a line for each vertex, blank if it has no neighbour.
/// The digits of the format say whether vertices have sizes, vertices weights, and edges weights.
pub fn read_metis(source: &Source) -> Result<Problem> {
    let text = words::from_counts(source);
    let mut lines = text
        .lines()
        .filter(|line| !line.rest.trim_start().starts_with('%'));
    let mut header = lines.next().unwrap_or(text);
    let (mut top, vertices) = (header, header.count("vertices", MAX_ELEMENTS)?);
    let (mut promise, edges) = (header, header.count("edges", usize::MAX)?);
    let format = header
        .first()
        .filter(|it| it.len() <= 3 && it.bytes().all(|b| b"01".contains(&b)))
        .and_then(|_| header.next());
    let has = |digit| format.is_some_and(|format| format.bytes().nth_back(digit) == Some(b'1'));
    header.skip("1");
    header.end("the header `VERTICES EDGES FORMAT`, with at most one weight a vertex")?;
    let is_full = lines.clone().filter(|line| line.has_more()).count() == vertices;
    let (mut arcs, mut costs) = (Entries::new(), Vec::new());
    for (vertex, mut line) in lines.filter(|line| !is_full || line.has_more()).enumerate() {
        if vertex >= vertices {
            line.end("the file after its last vertex")?;
            continue;
        }
        has(2).then(|| line.value()).transpose()?;
        costs.push(if has(1) { line.cost()? } else { 1 });
        while line.has_more() {
            if arcs.len() / 2 >= edges {
                return Err(line.error(format!("the header promises only {edges} edges")));
            }
            arcs.push([vertex, line.element(vertices)?]);
            has(0).then(|| line.value()).transpose()?;
        }
    }
    // Blank lines at the end are easily lost, unless each vertex has a weight.
    if has(1) {
        top.promise("vertices", &[costs.len()])?;
    }
    arcs.sort_unstable();
    if let Some([a, b]) = arcs
        .iter()
        .find(|&&[a, b]| a == b || arcs.binary_search(&[b, a]).is_err())
    {
        let (a, b) = (a + 1, b + 1);
        return Err(text.error(format!(
            "vertex {a} lists {b}, which must be another vertex that lists {a}"
        )));
    }
    arcs.retain(|[a, b]| a < b);
    promise.promise("edges", &[arcs.len()])?;
    costs.resize(vertices, 1);
    Problem::new(vertices, arcs)?.with_costs(costs)
}
