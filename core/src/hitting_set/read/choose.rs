//! Which grammar reads a text: the one that `--format`, a header or the file's ending names, or
//! else the only one that fits.

use itertools::Itertools;

use super::{
    dimacs, doubts, edges,
    format::{
        Format::{self, *},
        Reading,
    },
    list::{Parting, Written},
    matrices, or_library, words,
};
use crate::{Error, Result, hitting_set::Problem, input::Source};

/// The formats that have no header, with the most lenient last.
const SETS: &[Format] = &[OrLibrary, OrColumns, Steiner, Metis, Dimacs, List];
const GRAPHS: &[Format] = &[Dimacs, Metis, Matrix, AdjacencyList, CountedEdges, EdgeList];

/// Files that are not read: what they are, their endings, and how a line of theirs starts.
const OTHERS: &[(&str, &[&str], &[&str])] = &[
    (
        "a linear program in LP format",
        &["lp"],
        &["Subject To", "subject to"],
    ),
    ("a linear program in MPS format", &["mps"], &["ENDATA"]),
    (
        "a pseudo-Boolean problem in OPB format",
        &["opb"],
        &["* #variable=", "min: "],
    ),
    (
        "a proof in VeriPB's format",
        &["pbp"],
        &["pseudo-Boolean proof"],
    ),
    ("a solution", &["sol"], &["s vc "]),
    (
        "JSON, or the report of a search",
        &["json"],
        &["{\"size\":", "{\"solutions\":"],
    ),
    (
        "a graph in graph6 or sparse6",
        &["g6", "s6"],
        &[">>graph6", ">>sparse6"],
    ),
    (
        "a graph in XML",
        &["graphml", "gexf"],
        &["<?xml", "<graphml"],
    ),
    (
        "a graph in GML or DOT",
        &["gml", "dot", "gv"],
        &["graph [", "graph {", "digraph "],
    ),
    ("a graph of Pajek", &["paj"], &["*Vertices", "*vertices"]),
];

pub fn is_graph(format: Format) -> bool {
    format == MatrixMarket || GRAPHS.contains(&format)
}

pub fn read(source: &Source, reading: Reading) -> Result<(Format, Problem)> {
    if let Some(format) = reading.format {
        return Ok((format, parse(source, format, reading)?.0));
    }
    let (mut fits, mut faults) = (Vec::new(), Vec::new());
    let formats = announced(source, reading)?;
    for &format in formats {
        match parse(source, format, reading) {
            // A whole system has each pair in one triple, which is no accident.
            Ok((triples, _)) if format == Steiner && or_library::is_system(&triples) => {
                return Ok((format, triples));
            }
            Ok((problem, _)) if formats.len() > 1 && problem.set_count() == 0 => {}
            Ok((problem, doubt)) => fits.push((format, problem, doubt)),
            Err(fault) => faults.push((format, fault)),
        }
    }
    if fits.len() > 1 && !fits.iter().map(|fit| meaning(&fit.1)).all_equal() {
        let names = || fits.iter().map(|fit| name(fit.0));
        let first = words::from_counts(source);
        let flags = names()
            .map(|name| format!("`--format {name}`"))
            .join(" or ");
        let keep = reading
            .question
            .map(|asked| format!(", with `--question {}`", name(asked)));
        let error = first.error(format!(
            "this is ambiguous: it fits the formats {}",
            names().join(" and ")
        ));
        return Err(error.with_help(format!("pass {flags}{}", keep.unwrap_or_default())));
    }
    if let Some((format, problem, doubt)) = fits.pop() {
        return doubt.map_or(Ok((format, problem)), Err);
    }
    // A damaged file with counts is best explained by the grammar that read furthest into it.
    let (last, mut fault) = faults
        .pop()
        .ok_or_else(|| Error::new(format!("{} has no sets", source.name())))?;
    let top = words::from_counts(source).lines().next();
    let has_counts = top.is_some_and(|top| top.iter().map(words::is_number).eq([true; 2]));
    let further = faults
        .iter()
        .filter(|(_, other)| has_counts && other.position() > fault.position());
    for (format, other) in further.max_set_by_key(|(_, other)| other.position()) {
        fault.0.message += &format!("; nor does it fit {}: {other}", name(format));
    }
    let hint = || {
        format!(
            "the file is read as {}; `--format` chooses another",
            name(last)
        )
    };
    fault.0.help.get_or_insert_with(hint);
    Err(fault)
}

/// The formats that a header or the ending leaves.
fn announced(source: &Source, reading: Reading) -> Result<&'static [Format]> {
    let is_graph = reading.question.is_some();
    let name = source.name().to_lowercase();
    let ending = name
        .trim_end_matches(".gz")
        .rsplit_once('.')
        .map_or("", |(_, ending)| ending);
    Ok(match (dimacs::kind(source).as_deref(), ending) {
        _ if matrices::banner(source).is_some() => &[MatrixMarket],
        (Some("hs"), _) if !is_graph => &[Hgr],
        (Some("wcnf" | "cnf"), _) | (None, "wcnf") => &[Wcnf],
        (Some(_), _) => &[Dimacs],
        (_, "hgr") => &[Hgr],
        (_, "mtx") => &[MatrixMarket],
        (_, "graph" | "metis") => &[Metis],
        (_, "adjlist") => &[AdjacencyList],
        (_, "edges" | "edgelist" | "el") => &[CountedEdges, EdgeList],
        _ if edges::snap_header(source).is_some() => &[EdgeList],
        _ if edges::is_from_networkx(source) => &[AdjacencyList],
        _ if !is_graph && dimacs::has_clause(source) => &[Wcnf],
        _ => {
            refuse_others(source, ending)?;
            if is_graph { GRAPHS } else { SETS }
        }
    })
}

fn refuse_others(source: &Source, ending: &str) -> Result<()> {
    let starts = OTHERS
        .iter()
        .flat_map(|&(what, _, starts)| starts.iter().map(move |start| (what, start)));
    let by_line = source.text().lines().find_map(|line| {
        Some((
            starts
                .clone()
                .find(|(_, start)| line.starts_with(*start))?
                .0,
            line,
        ))
    });
    let by_ending = OTHERS.iter().find(|other| other.1.contains(&ending));
    let mut data = words::data(source).map(|line| line.rest.trim());
    let solution = data
        .next()
        .filter(|size| data.clone().all(words::is_number) && size.parse() == Ok(data.count()));
    let by_size = solution.map(|size| ("a solution in PACE's format", size));
    match by_line
        .or(by_size)
        .or(by_ending.map(|other| (other.0, &source.text()[..0])))
    {
        None => Ok(()),
        Some((what, line)) => Err(source
            .error_at(
                line,
                format!("this is {what}, which cannot be read as a problem"),
            )
            .with_help("`--help` lists the formats; for one set a line pass `--format list`")),
    }
}

/// The problem, in which a graph has a set for each edge, and why a lenient grammar may misread it.
fn parse(source: &Source, format: Format, reading: Reading) -> Result<(Problem, Option<Error>)> {
    let problem = match format {
        List => return read_list(source, reading),
        EdgeList | VertexCover | DominatingSet => return edges::read(source, reading),
        CountedEdges => edges::read_counted(source),
        AdjacencyList => edges::read_neighbours(source, reading),
        Hgr => dimacs::read_sets(source),
        Wcnf => dimacs::read_clauses(source),
        Dimacs => dimacs::read_graph(source),
        OrLibrary => or_library::read_rows(source),
        OrColumns => or_library::read_columns(source),
        Steiner => or_library::read_triples(source),
        Metis => matrices::read_metis(source),
        Matrix | MatrixMarket => matrices::read(source, format, reading),
    };
    Ok((problem?, None))
}

fn read_list(source: &Source, reading: Reading) -> Result<(Problem, Option<Error>)> {
    let (mut list, parting) = (
        Written::new(source),
        Parting::of(source, source.text().lines()),
    );
    let is_strict = reading.format.is_none();
    parting.each(source, source.text().lines(), |line, names| {
        list.push(line, names)?;
        if is_strict {
            doubts::repeats(&list, false)
        } else {
            Ok(())
        }
    })?;
    let problem = list.problem("sets")?;
    if !is_strict {
        return Ok((problem, None));
    }
    doubts::repeats(&list, true)?;
    Ok((problem, doubts::of_list(&list, parting)))
}

/// What two readings must share to be the same.
fn meaning(problem: &Problem) -> impl PartialEq {
    let element = |&e: &usize| (problem.name(e), problem.cost_of(&[e]));
    let sets = problem
        .sets()
        .map(|set| set.iter().map(element).sorted().collect_vec());
    (problem.element_count(), sets.sorted().dedup().collect_vec())
}

/// A value as its flag spells it.
fn name(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value)
        .unwrap_or_default()
        .replace('"', "")
}
