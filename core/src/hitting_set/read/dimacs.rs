//! The family of DIMACS and PACE: comments begin with `c`, and the header with `p KIND`.

use itertools::Itertools;

use super::words::{self, Words, is_number};
use crate::{
    Error, Result,
    hitting_set::{GraphQuestion, MAX_ELEMENTS, Problem, lists::Lists},
    input::Source,
};

fn is_header(mut line: Words) -> bool {
    let is_kind = |kind: &str| kind.len() > 1 && !is_number(kind);
    line.skip("p") && (line.skip("hs") || (is_kind(line.word()) && is_number(line.word())))
}

/// The header's word for its kind of problem, in lower case.
pub fn kind(source: &Source) -> Option<String> {
    let header = words::lines(source).find(|line| is_header(*line))?;
    header.iter().nth(1).map(str::to_lowercase)
}

/// The header after its `p`, and the lines below. Words above them are a title.
fn parts(source: &Source) -> (Option<Words<'_>>, impl Iterator<Item = Words<'_>> + Clone) {
    let is_item = |line: &Words| match line.iter().next_tuple() {
        Some(("e" | "E" | "n" | "N" | "h" | "H", second)) => is_number(second),
        _ => line.first().is_some_and(is_number),
    };
    let mut lines = words::data(source)
        .skip_while(move |line| !is_header(*line) && !is_item(line))
        .peekable();
    let mut header = lines.next_if(|line| is_header(*line));
    header.as_mut().map(Words::next);
    (header, lines)
}

/// PACE 2025: `p hs ELEMENTS SETS`, then one set a line.
pub fn read_sets(source: &Source) -> Result<Problem> {
    const HEADER: &str = "expected the header `p hs ELEMENTS SETS`";
    let (header, lines) = parts(source);
    let mut header = header.ok_or_else(|| words::from_counts(source).error(HEADER))?;
    if !header.skip("hs") {
        return Err(header.error(format!("this is another kind of problem: {HEADER}")));
    }
    let (elements, mut sets) = (header.count("elements", MAX_ELEMENTS)?, Lists::default());
    for mut line in lines {
        let members = std::iter::from_fn(|| line.has_more().then(|| line.element(elements)));
        members.process_results(|members| sets.push(members.map(|e| e as u32)))?;
    }
    header.promise("sets", &[sets.len()])?;
    header.end("the header")?;
    Problem::of_lists(elements, &sets)
}

/// What a graph's header asks.
pub fn question(source: &Source) -> Result<GraphQuestion> {
    match (kind(source).as_deref(), parts(source).0) {
        (Some("ds"), _) => Ok(GraphQuestion::DominatingSet),
        (Some("edge" | "edges" | "col" | "clq" | "td" | "vc"), _) | (_, None) => {
            Ok(GraphQuestion::VertexCover)
        }
        (_, Some(header)) => Err(header.error("this is another kind of problem").with_help(
            "for a graph, pass `--question vertex-cover` or `--question dominating-set`",
        )),
    }
}

/// `p KIND VERTICES EDGES`, then `e U V` or PACE's `U V` for each edge, and `n V COST`.
pub fn read_graph(source: &Source) -> Result<Problem> {
    let (mut header, lines) = parts(source);
    let vertices = header
        .as_mut()
        .map(|header| {
            header
                .next()
                .map_or(Ok(0), |_| header.count("vertices", MAX_ELEMENTS))
        })
        .transpose()?;
    let (most, mut costs) = (
        vertices.unwrap_or(MAX_ELEMENTS),
        vec![0; vertices.unwrap_or(0)],
    );
    let (mut edges, mut has_marks, mut is_geometric) = (Lists::default(), false, false);
    for mut line in lines {
        // After `d`, a `v` line places a vertex; without, it is the weighted benchmarks' `n`.
        is_geometric |= line.clone().skip("d");
        if header.is_some()
            && (line.skip("d") || line.skip("x") || (is_geometric && line.skip("v")))
        {
            continue;
        }
        let is_cost = line.skip("n") || line.skip("v");
        let is_marked = is_cost || line.skip("e") || (header.is_some() && line.skip("a"));
        if !is_marked && header.is_none() {
            return Err(line.error("expected `e` and an edge"));
        }
        let (at, one) = (line, line.element(most)?);
        let other = if is_cost { one } else { line.element(most)? };
        costs.resize(costs.len().max(one.max(other) + 1), 0);
        if !is_cost {
            edges.push([one.min(other) as u32, one.max(other) as u32]);
            has_marks |= is_marked;
            line.first()
                .filter(|_| is_marked)
                .map(|_| line.value())
                .transpose()?;
        } else if std::mem::replace(&mut costs[one], line.cost()?) != 0 {
            return Err(at.error("this vertex has a cost already"));
        }
        line.end("the line")?;
    }
    if let Some(mut header) = header {
        // The archive's files may count each edge at both its ends, or list it at both.
        let (listed, mut again) = (edges.len(), header);
        if again.promise("edges", &[listed]).is_err() {
            let distinct = edges.iter().unique().count();
            header.promise(
                "edges",
                &[listed, distinct, 2 * listed][..if has_marks { 3 } else { 2 }],
            )?;
        }
        again
            .first()
            .filter(|_| has_marks)
            .map(|_| again.value())
            .transpose()?;
        again.end("the header")?;
    } else if edges.len() == 0 {
        return Err(Error::new(format!("{} has no edges", source.name())));
    }
    Problem::of_lists(costs.len(), &edges)?
        .with_costs(costs.iter().map(|&cost| cost.max(1)).collect())
}

/// Whether a line is what only WCNF has: `h 1 2 0`, or `7 -1 0`.
pub fn has_clause(source: &Source) -> bool {
    let is_marked = |line: &Words| line.rest.contains(['h', 'H', '-']);
    words::lines(source).filter(is_marked).any(|mut line| {
        let is_hard = line.skip("h");
        let mut numbers = line.iter().map(str::parse::<i64>);
        let size = numbers.clone().take_while(Result::is_ok).count();
        let begins = is_hard
            || numbers
                .clone()
                .nth(1)
                .is_some_and(|it| it.is_ok_and(|it| it < 0));
        begins && size > 1 && numbers.nth(size - 1) == Some(Ok(0)) && numbers.next().is_none()
    })
}

/// Weighted CNF, in the form of 2022 (`h` marks a hard clause) or the older one (`p wcnf VARIABLES
/// CLAUSES TOP`). A hard clause is a set, and a soft clause `COST -V 0` gives an element its cost.
pub fn read_clauses(source: &Source) -> Result<Problem> {
    let (header, lines) = parts(source);
    let (mut most, mut top, mut costs) = (MAX_ELEMENTS, None, Vec::new());
    if let Some(mut header) = header {
        if !header.skip("wcnf") {
            let error =
                header.error("this is a CNF formula or another problem with nothing to minimise");
            return Err(error.with_help("write it as WCNF, with a soft clause for each variable"));
        }
        most = header.count("variables", MAX_ELEMENTS)?;
        header.promise("clauses", &[lines.clone().count()])?;
        (top, costs) = (
            Some(header.count("the top weight", usize::MAX)?),
            vec![0; most],
        );
        header.end("the header")?;
    }
    let mut sets = Lists::default();
    for mut line in lines {
        let other =
            |at: Words, what| at.error(format!("this WCNF is no hitting-set problem: {what}"));
        let (mut weight, mut members) = (line, Vec::new());
        let word = line.word();
        let is_hard = word.eq_ignore_ascii_case("h")
            || top.is_some_and(|top| word.parse().is_ok_and(|it: usize| it >= top));
        while !line.skip("0") {
            let literal = line
                .first()
                .ok_or_else(|| line.error("expected a clause that ends in 0"))?;
            match literal.starts_with('-') {
                true if is_hard => return Err(other(line, "a hard clause has a negative literal")),
                true if members.is_empty() => {
                    line.rest = line.rest.split_once('-').unwrap_or_default().1
                }
                false if is_hard => {}
                _ => return Err(other(line, "a soft clause must be one negative literal")),
            }
            members.push(line.element(most)?);
        }
        line.end("the clause")?;
        costs.resize(
            members.iter().fold(costs.len(), |most, e| most.max(e + 1)),
            0,
        );
        match members[..] {
            _ if is_hard => sets.push(members.iter().map(|&e| e as u32)),
            [variable] => costs[variable] += weight.cost()?,
            _ => return Err(other(weight, "a soft clause must be one negative literal")),
        }
    }
    let name = source.name();
    if let Some(free) = sets
        .iter()
        .flatten()
        .find(|&&e| costs[e as usize] == 0)
        .map(|e| e + 1)
    {
        let error = Error::new(format!("{name}: in this WCNF, variable {free} has no cost"));
        return Err(error.with_help(format!("add a soft clause such as `1 -{free} 0`")));
    } else if costs.is_empty() && sets.len() == 0 {
        return Err(Error::new(format!("{name} has no clauses")));
    }
    Problem::of_lists(costs.len(), &sets)?
        .with_costs(costs.iter().map(|&cost| cost.max(1)).collect())
}
