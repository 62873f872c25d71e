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

/// Two names a line, and perhaps further columns that say nothing of the graph's shape.
pub fn read(source: &Source, reading: Reading) -> Result<(Problem, Option<Error>)> {
    let (mut graph, mut title, mut width) = (Written::new(source), None, None);
    let mut is_table = reading.format.is_some();
    Parting::of(source, lines(source)).each(source, lines(source), |line, names| {
        let is_value = |name: &&str| name.parse::<f64>().is_ok();
        let is_edge = names.len() >= 2 && (is_table || names[2..].iter().all(is_value));
        let heads = |headings: &[&str; 2]| {
            names.len() >= 2
                && names
                    .iter()
                    .zip(headings)
                    .all(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        if width.is_none() && [["source", "target"], ["from", "to"]].iter().any(heads) {
            is_table = true;
        } else if width.is_none() && !is_edge && !names.iter().any(is_value) {
            title.get_or_insert(line);
        } else if !is_edge || (*width.get_or_insert(names.len()) != names.len() && !is_table) {
            let error = source.error_at(
                line,
                "expected an edge: two vertices, and as many numbers as the first edge has",
            );
            return Err(error.with_help(
                "quote a name that holds a space; `--format edge-list` skips any further columns",
            ));
        } else {
            width = Some(names.len());
            graph.push(line, &names[..2])?;
        }
        Ok(())
    })?;
    let mut problem = graph.problem("edges")?;
    if let Some(title) = title.filter(|_| !graph.names.iter().all(|name| is_number(name))) {
        return Err(source
            .error_at(title, "expected an edge: two vertices")
            .with_help("start a title with `#`"));
    }
    if reading.question.is_some() {
        problem.forget_numbers();
    }
    if reading.format.is_some() {
        return Ok((problem, None));
    }
    if let Some(mut header) = snap_header(source) {
        let help = "`--format edge-list` reads the edges as written";
        let (listed, distinct) = (problem.set_count(), problem.sets().unique().count());
        // A vertex without an edge has no name here, and only a dominating set needs it.
        let nodes = header.promise("vertices", &[problem.element_count()]);
        let nodes = nodes.or_else(|fault| {
            if reading.question == Some(GraphQuestion::DominatingSet) {
                Err(fault)
            } else {
                Ok(())
            }
        });
        header.next();
        nodes
            .and(header.promise("edges", &[listed, distinct, 2 * listed]))
            .map_err(|fault| fault.with_help(help))?;
        return Ok((problem, None));
    }
    Ok((
        problem,
        doubts::of_edges(&graph, is_table || title.is_some())?,
    ))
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

/// A vertex, perhaps a colon, and its neighbours. Unless the format or ending is given, each vertex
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
    if reading.format.is_none() && !source.name().to_lowercase().contains(".adjlist") && !is_whole()
    {
        return Err(source.error(0..0, "expected each vertex to begin one line"));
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
