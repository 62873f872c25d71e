//! Graphs as people, SNAP and networkx write them: a line for each edge, or for each vertex.

use itertools::Itertools;

use super::{
    doubts,
    format::Reading,
    list::{Parting, Written},
    words::{self, Words, is_number},
};
use crate::{
    Error, Result,
    hitting_set::{GraphQuestion, MAX_ELEMENTS, Problem},
    input::Source,
};

/// What follows `# Nodes:` in the comments at the top.
pub fn snap_header(source: &Source) -> Option<Words<'_>> {
    let mut comments = words::lines(source)
        .take_while(|line| line.first().is_none_or(|word| word.starts_with('#')));
    comments.find_map(|mut line| {
        (line.skip("#") && line.skip("Nodes:") && line.iter().nth(1) == Some("Edges:"))
            .then_some(line)
    })
}

/// The lines without `%` comments, and without networkx's attributes in braces.
fn lines(source: &Source) -> impl Iterator<Item = &str> + Clone {
    let lines = source.text().lines().filter(|line| !line.starts_with('%'));
    lines.map(|line| match line.split_once('{') {
        Some((edge, data)) if !edge.trim().is_empty() && data.trim_end().ends_with('}') => edge,
        _ => line,
    })
}

/// Whether it has the time stamp of networkx's adjacency lists.
pub fn is_from_networkx(source: &Source) -> bool {
    (source.text().lines().nth(1)).is_some_and(|line| line.starts_with("# GMT "))
}

/// Two names a line, and perhaps further columns that say nothing of the graph's shape.
pub fn read(source: &Source, reading: Reading) -> Result<(Problem, Option<Error>)> {
    const EDGE: &str = "expected an edge: two vertices, and as many numbers as the first edge has";
    const HELP: &str = "start a title with `#`, and quote a name that holds a space; \
                        `--format edge-list` skips any further columns";
    let no_edge = |line| source.error_at(line, EDGE).with_help(HELP);
    let (mut graph, mut title, mut first) = (Written::new(source), None, None);
    let mut is_table = reading.format.is_some();
    Parting::of(source, lines(source)).each(source, lines(source), |line, names| {
        let is_value = |name: &&str| name.parse::<f64>().is_ok();
        let (ends, rest) = names.split_at(names.len().min(2));
        let is_edge = ends.len() == 2 && (is_table || rest.iter().all(is_value));
        let heading = first.is_none().then(|| ends.join(",").to_lowercase());
        if matches!(heading.as_deref(), Some("source,target" | "from,to")) {
            is_table = true;
        } else if first.is_none() && !is_edge && !names.iter().any(is_value) {
            title.get_or_insert(line);
        } else if !is_edge
            || (*first.get_or_insert(names.len()) != names.len() && !is_table)
            || has_empty_cell(source, line, ends)
        {
            return Err(no_edge(line));
        } else {
            graph.push(line, ends)?;
        }
        Ok(())
    })?;
    let is_numbered = first.is_some() && graph.names.iter().all(|name| is_number(name));
    if let Some(title) = title.filter(|_| !is_numbered) {
        return Err(no_edge(title));
    }
    let mut problem = graph.problem("edges")?;
    let number = |name: &&str| {
        name.parse::<usize>()
            .ok()
            .filter(|it| it.to_string() == *name)
    };
    let numbers: Vec<usize> = graph
        .names
        .iter()
        .map(number)
        .collect::<Option<_>>()
        .unwrap_or_default();
    let (least, most) = numbers
        .iter()
        .copied()
        .minmax()
        .into_option()
        .unwrap_or_default();
    // Vertices from 1 keep their numbers where those that are skipped can do no harm.
    let is_harmless = |question| question == GraphQuestion::VertexCover || most == numbers.len();
    if least > 0 && most <= MAX_ELEMENTS && reading.question.is_some_and(is_harmless) {
        problem = Problem::new(
            most,
            graph
                .sets
                .iter()
                .map(|edge| edge.iter().map(|&end| numbers[end] - 1)),
        )?;
    }
    if reading.format.is_some() {
        return Ok((problem, None));
    } else if let Some(header) = snap_header(source) {
        let help = "`--format edge-list` reads the edges as written";
        check_counts(header, &problem, reading).map_err(|fault| fault.with_help(help))?;
        return Ok((problem, None));
    }
    // Headings have neither a weight nor attributes.
    let after = &source.text()[source.offset(graph.lines[0]) + graph.lines[0].len()..];
    let begins_with_edge = is_table || title.is_some() || first > Some(2) || after.starts_with('{');
    let has_gaps = (numbers.len() + 1..=2 * numbers.len())
        .contains(&most.saturating_add(usize::from(least == 0)));
    let is_open = has_gaps
        && !after.starts_with('{')
        && reading.question == Some(GraphQuestion::DominatingSet);
    Ok((
        problem,
        doubts::of_edges(&graph, begins_with_edge, is_open)?,
    ))
}

/// A missing vertex would let the weight take its place.
fn has_empty_cell(source: &Source, line: &str, ends: &[&str]) -> bool {
    let delimiters = |text: &str| text.matches([',', ';']).count();
    let before = &source.text()[source.offset(line)..source.offset(ends[1])];
    delimiters(before) > delimiters(ends[0]) + 1
}

fn check_counts(mut header: Words, graph: &Problem, reading: Reading) -> Result<()> {
    let vertices = header.promise("vertices", &[graph.element_count()]);
    // A vertex without an edge has no name here, and only a dominating set needs it.
    if reading.question == Some(GraphQuestion::DominatingSet) {
        vertices?;
    }
    let (listed, distinct) = (graph.set_count(), graph.sets().unique().count());
    header.next();
    header.promise("edges", &[listed, distinct, 2 * listed])
}

/// The numbers of vertices and edges, then two vertices a line, from 0 or from 1.
pub fn read_counted(source: &Source) -> Result<Problem> {
    let mut lines = words::lines(source).filter(|line| {
        line.first()
            .is_some_and(|word| !word.starts_with(['#', '%']))
    });
    let mut header = lines.next().unwrap_or(words::from_counts(source));
    let vertices = header.count("vertices", MAX_ELEMENTS)?;
    header.promise("edges", &[lines.clone().count()])?;
    header.end("the header")?;
    let from_zero = lines.clone().any(|line| line.iter().take(2).contains(&"0"));
    let edges = lines.map(|mut line| {
        let mut end = || match line.first().and_then(|word| word.parse().ok()) {
            Some(vertex) if from_zero && vertex < vertices => Ok((line.next(), vertex).1),
            _ if from_zero => Err(line.error(format!("expected a vertex below {vertices}"))),
            _ => line.element(vertices),
        };
        let edge = [end()?, end()?];
        line.first().map(|_| line.value()).transpose()?;
        line.end("the edge").map(|()| edge)
    });
    let problem = edges.process_results(|edges| Problem::new(vertices, edges))??;
    if !from_zero {
        return Ok(problem);
    }
    problem.with_names((0..vertices).map(|vertex| vertex.to_string()).collect())
}

/// A vertex, perhaps a colon, and its neighbours. Unless the format is given, each vertex
/// must begin one line.
pub fn read_neighbours(source: &Source, reading: Reading) -> Result<Problem> {
    let mut graph = Written::new(source);
    Parting::of(source, lines(source)).each(source, lines(source), |line, names| {
        let names = names
            .iter()
            .flat_map(|name| name.splitn(2, ": "))
            .map(|name| name.trim_end_matches(':').trim());
        graph.push(line, &names.filter(|name| !name.is_empty()).collect_vec())
    })?;
    let is_own = |row: &[usize]| !row.is_empty() && row.iter().all_unique();
    let is_whole = || {
        graph.sets.len() == graph.names.len()
            && graph.sets.iter().all(is_own)
            && graph.sets.iter().map(|row| row[0]).all_unique()
    };
    if reading.format.is_none() && !is_whole() {
        let error = source.error(0..0, "expected each vertex to begin one line");
        return Err(error.with_help("`--format adjacency-list` reads it as written"));
    }
    let edges = graph.sets.iter().flat_map(|row| {
        row.iter()
            .skip(1)
            .map(|&end| [row[0].min(end), row[0].max(end)])
    });
    graph.sets = edges.unique().collect();
    let mut problem = graph.problem("edges")?;
    problem.forget_numbers();
    Ok(problem)
}
