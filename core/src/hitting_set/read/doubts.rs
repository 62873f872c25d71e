//! Almost any text is a list of names, so that grammar alone vouches for nothing. These are the
//! other layouts that such lines can have. A text that fits one is refused, with both readings.

use hashbrown::HashMap;
use itertools::Itertools;

use super::list::{Parting, Written, is_braced, is_plain};
use crate::{Error, Result};

/// A place, what else it could be, and how to say so.
type Doubt<'a> = (&'a str, &'static str, &'static str);

const SET: &str = "part of a list of sets";
const COUNTS: &str = "a header of counts";
const AS_GRAPH: &str = "for a graph pass `--format vertex-cover` or `--format dominating-set`";

/// Fails if the last line has a number twice, or a `whole` list has a name twice in most lines.
pub fn repeats(list: &Written, whole: bool) -> Result<()> {
    let is_common = whole && list.repeats.len() > 1 && 2 * list.repeats.len() >= list.lines.len();
    let repeat = match is_common {
        true => list.repeats.first(),
        false => (list.repeats.last()).filter(|(_, name)| name.parse::<f64>().is_ok()),
    };
    let other = "a row of a matrix, or a line with a count or weight, since it has a name twice";
    let how = "pass `--format matrix`, or the file's own format";
    repeat.map_or(Ok(()), |&(line, _)| {
        Err(list.refusal((line, other, how), SET, "list"))
    })
}

pub fn of_list(list: &Written, parting: Parting) -> Option<Error> {
    let lines = Lines::of(list);
    let layout = || {
        lines
            .counts()
            .or_else(|| lines.columns())
            .or_else(|| lines.heading())
    };
    let doubt = lines
        .names(parting)
        .or_else(|| layout().filter(|_| !is_braced(list.lines[0])));
    let doubt = doubt.or_else(|| lines.letter_case())?;
    Some(list.refusal(doubt, SET, "list"))
}

/// Fails if the lines are no edges at all.
pub fn of_edges(graph: &Written, begins_with_edge: bool, has_gaps: bool) -> Result<Option<Error>> {
    let refuse = |doubt| {
        graph.refusal(
            doubt,
            "part of a plain edge list",
            "edge-list --question QUESTION",
        )
    };
    let lines = Lines::of(graph);
    if let Some(doubt) = lines.no_edges() {
        return Err(refuse(doubt));
    }
    let heading = lines.heading().filter(|_| !begins_with_edge);
    let other = "a graph whose skipped numbers are vertices too, and must be dominated";
    let gaps = lines
        .at(0, other, "write `p ds VERTICES EDGES` above it")
        .filter(|_| has_gaps);
    Ok(heading.or(gaps).or_else(|| lines.letter_case()).map(refuse))
}

impl Written<'_> {
    fn refusal(&self, (place, other, how): Doubt, one: &str, flag: &str) -> Error {
        let error = self.source.error_at(
            place,
            format!("this is ambiguous: it could be {other}, or {one}"),
        );
        error.with_help(format!("{how}; `--format {flag}` reads it as written"))
    }
}

struct Lines<'a> {
    list: &'a Written<'a>,
    /// The names that are whole numbers.
    values: Vec<Option<usize>>,
}

impl<'a> Lines<'a> {
    fn of(list: &'a Written) -> Self {
        let values = list.names.iter().map(|name| name.parse().ok()).collect();
        Self { list, values }
    }

    fn rows(&self, from: usize) -> impl ExactSizeIterator<Item = &'a [usize]> + Clone + use<'a> {
        self.list.sets.iter().skip(from)
    }

    fn at(&self, row: usize, other: &'static str, how: &'static str) -> Option<Doubt<'a>> {
        Some((self.list.lines[row], other, how))
    }

    /// How many numbers these are, if they are all those from 0 or 1 up to some last.
    fn gapless(&self, elements: impl Iterator<Item = &'a usize>) -> Option<usize> {
        let values: Vec<usize> = elements
            .unique()
            .map(|&e| self.values[e])
            .collect::<Option<_>>()?;
        let (least, most) = values.iter().minmax().into_option()?;
        (*least <= 1 && most - least == values.len() - 1).then_some(values.len())
    }

    fn names(&self, parting: Parting) -> Option<Doubt<'a>> {
        let bare = || {
            self.list
                .names
                .iter()
                .copied()
                .filter(|name| !self.list.is_quoted(name))
        };
        let is_numbers = |name: &&str| {
            name.contains(' ') && name.split_whitespace().all(|it| it.parse::<f64>().is_ok())
        };
        let is_spaced = |row: &[usize]| matches!(*row, [e] if self.list.names[e].contains(char::is_whitespace) && !self.list.is_quoted(self.list.names[e]));
        if parting == Parting::Coordinates {
            self.at(
                0,
                "names that commas part, where the separator seems to be a space",
                "quote each name, as in \"1,1\" \"1,2\", or put a space after each comma",
            )
        } else if let Some(name) = bare().find(|name| !is_plain(name)) {
            Some((
                name,
                "a label, a bracket or a sign",
                "write a set as a b or {a, b}, a label after `#`, and such a name in quotes",
            ))
        } else if let Some(name) = bare().find(is_numbers) {
            Some((
                name,
                "several numbers, though other names are parted by delimiters",
                "use one separator throughout",
            ))
        } else if let Some(row) = self.rows(0).position(is_spaced) {
            self.at(
                row,
                "several names or a title, since other lines use delimiters",
                "quote a name, put commas between names, or start a title with `#`",
            )
        } else {
            let is_joined = |name: &&str| {
                !name.chars().all(char::is_alphanumeric)
                    || (name.len() > 2 && name.chars().all(|c| "01".contains(c)))
            };
            let name = self
                .rows(0)
                .all(|row| row.len() == 1)
                .then(|| bare().find(is_joined))??;
            Some((
                name,
                "several names or a row of a matrix, since every line is one word",
                "put spaces between names, or pass `--format matrix`",
            ))
        }
    }

    /// One or two numbers at the top, which count the lines or bound the elements below.
    fn counts(&self) -> Option<Doubt<'a>> {
        let top = if self
            .rows(0)
            .take(3)
            .map(<[_]>::len)
            .tuples()
            .any(|(a, b, c)| a + b == 2 && c > 1)
        {
            2
        } else {
            1
        };
        let counts: Vec<usize> = self
            .rows(0)
            .take(top)
            .flatten()
            .map(|&e| self.values[e])
            .collect::<Option<_>>()?;
        let (below, width) = (self.rows(top).len(), self.rows(top).map(<[_]>::len).max()?);
        // The first or last column may be costs.
        let largest = |(left, right): (usize, usize)| {
            let inner = self
                .rows(top)
                .flat_map(|row| row.iter().skip(left).rev().skip(right));
            inner.filter_map(|&e| self.values[e]).max().unwrap_or(0)
        };
        let bounds = |count| {
            [(0, 0), (1, 0), (0, 1)][..if width > 2 { 3 } else { 1 }]
                .iter()
                .any(|&cut| largest(cut) <= count)
        };
        let stands_out = || {
            below > 1
                && width > counts.len()
                && self.rows(top).all(|row| row.len() == width)
                && counts.iter().any(|&count| largest((0, 0)) <= count)
        };
        let fits = match counts[..] {
            [a] => a == below || stands_out(),
            [a, b] => (a == below && bounds(b)) || (b == below && bounds(a)) || stands_out(),
            _ => false,
        };
        let how = "for sets write `p hs ELEMENTS SETS` and put costs in `--costs`; for a graph pass `--format vertex-cover` or `--format dominating-set`";
        self.at(0, COUNTS, how).filter(|_| fits)
    }

    /// A column that holds no elements.
    fn columns(&self) -> Option<Doubt<'a>> {
        let (lines, names) = (self.rows(0).len(), &self.list.names);
        let last = || self.rows(0).filter_map(<[_]>::last);
        let is_size = |at: usize| {
            lines > 2
                && self.rows(1).any(|row| row.len() > 2)
                && self.rows(1).all(|row| {
                    row.get(at)
                        .is_some_and(|&e| self.values[e] == Some(row.len() - at - 1))
                })
        };
        let is_triples = self
            .rows(0)
            .all(|row| matches!(*row, [_, _, e] if names[e].parse::<f64>().is_ok()));
        let ends = || self.rows(0).flat_map(|row| &row[..2]);
        let value = |&e: &usize| self.values[e];
        let is_apart = || {
            last().map(value).min() > ends().map(value).max()
                || last().map(value).max() < ends().map(value).min()
        };
        let is_weight = || {
            (lines > 1 && last().all_equal())
                || self.values.contains(&None)
                || (lines > 1
                    && self.gapless(self.rows(0).flatten()).is_none()
                    && (self.gapless(ends()).is_some() || is_apart()))
        };
        if lines > 1 && last().all(|&e| matches!(names[e], "0" | "-1")) && last().count() == lines {
            self.at(
                0,
                "a line whose last number marks its end",
                "delete these marks",
            )
        } else if is_size(0) || is_size(1) {
            self.at(
                1,
                "a line that gives its own size",
                "delete the sizes, or pass the file's own format",
            )
        } else {
            self.at(0, "an edge with a weight", AS_GRAPH)
                .filter(|_| is_triples && is_weight())
        }
    }

    /// A first line of another kind of names than all the others, or mostly of words of its own.
    fn heading(&self) -> Option<Doubt<'a>> {
        let (first, names) = (&self.list.sets[0], &self.list.names);
        // Numbers, symbols such as `b3`, and words.
        let kinds = names
            .iter()
            .map(|name| name.matches(char::is_alphabetic).take(2).count())
            .collect_vec();
        let kind = |row: &[usize]| row.iter().map(|&e| kinds[e]).max();
        let is_comment = |row: &&[usize]| row.first().is_some_and(|&e| names[e] == "c");
        let top = self.rows(0).take_while(is_comment).count().max(1);
        let below = |from| self.rows(from).filter_map(kind).max();
        let above = |others| first.iter().filter(|&&e| kinds[e] > others).count();
        let mut uses = vec![0u32; names.len()];
        self.rows(0).flatten().for_each(|&e| uses[e] += 1);
        let own = |row: &[usize]| row.iter().filter(|&&e| uses[e] == 1).count();
        let is_strange = own(first) == first.len()
            || (2 * own(first) > first.len() && self.rows(1).all(|row| own(row) < own(first)));
        let fits = below(1).is_some_and(|others| 2 * above(others) > others * first.len())
            || (top > 1 && below(top) == Some(0))
            || (kind(first) == Some(2) && self.rows(1).len() > 1 && is_strange);
        self.at(
            0,
            "a title, a comment or column headings",
            "start it with `#` if it is one",
        )
        .filter(|_| fits)
    }

    fn letter_case(&self) -> Option<Doubt<'a>> {
        let mut seen = HashMap::new();
        let mut capitalised = self
            .list
            .names
            .iter()
            .filter(|name| name.contains(char::is_uppercase));
        let name = capitalised.find(|&&name| {
            let lower = name.to_lowercase();
            (lower != name && self.list.numbers.contains_key(lower.as_str()))
                || seen.insert(lower, ()).is_some()
        })?;
        Some((
            name,
            "the same name as one in another letter case",
            "spell each name one way",
        ))
    }

    /// Lines of DIMACS, a matrix of weights, or counts that as an edge would be a loop, a repeat or
    /// leave a gap among the vertices.
    fn no_edges(&self) -> Option<Doubt<'a>> {
        let (first, size) = (&self.list.sets[0], self.rows(0).len());
        let cells = |row: usize| {
            self.list.lines[row]
                .split([' ', ',', ';', '\t'])
                .filter(|cell| !cell.is_empty())
        };
        let is_marked = |row: usize| matches!(cells(row).collect_tuple(), Some(("e" | "E" | "n" | "N", a, _)) if a.parse::<u32>().is_ok());
        let is_square = |row| {
            cells(row).count() == size
                && cells(row)
                    .nth(row)
                    .is_some_and(|cell| cell.parse() == Ok(0.0))
        };
        if (0..size).all(is_marked) {
            return self.at(0, "a line of DIMACS", "pass `--format dimacs`");
        } else if size > 2 && (0..size).all(is_square) {
            return self.at(0, "a row of a matrix", "write its entries as 0 and 1");
        }
        let (counts, vertices) = (
            [self.values[first[0]]?, self.values[first[1]]?],
            self.gapless(self.rows(1).flatten())?,
        );
        let is_repeat = first[0] == first[1]
            || self
                .rows(1)
                .any(|row| row.contains(&first[0]) && row.contains(&first[1]));
        let is_counts = |[n, m]: [usize; 2]| n >= vertices && m == size - 1;
        let has_gap = self.gapless(self.rows(0).flatten()).is_none();
        let fits = (is_counts(counts) && is_repeat)
            || (has_gap
                && (is_counts(counts)
                    || is_counts([counts[1], counts[0]])
                    || counts[0] == vertices));
        self.at(
            0,
            COUNTS,
            "a header gives the number of vertices, and then that of the edges below",
        )
        .filter(|_| fits)
    }
}
