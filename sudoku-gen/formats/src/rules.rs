//! The text form of rules.
//!
//! ```text
//! rules = (name (number | cells | r3 | c5 | row 3 | column 5)* | "jigsaw" letters)*
//! ```
//!
//! Case and hyphens don't matter in a name, and it may be two words.

use itertools::Itertools;
use sudoku_board::grid::cell_name;
use sudoku_board::rules::{Kind, Layout, MOST_RULES, Number, Rule, regions_of};
use sudoku_board::{BoxShape, Grid, Puzzle};

use crate::Fault;
use crate::line::is_separator;

/// The names that stand for several rules. With cells, `x` is the mark for 10 instead.
const BUNDLES: [(&[&str], &[Kind]); 2] = [
    (
        &["x", "diagonal", "diagonals"],
        &[Kind::Falling, Kind::Rising],
    ),
    (&["negative-kropki"], &[Kind::NonConsecutive, Kind::NoRatio]),
];

pub(crate) fn letters(word: &str) -> impl Iterator<Item = char> {
    let letters = word.chars().filter(|c| !"-_".contains(*c));
    letters.map(|letter| letter.to_ascii_lowercase())
}

fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| letters(name).eq(letters(word)))
}

pub(crate) fn takes_regions(word: &str) -> bool {
    is_among(word, &["jigsaw", "regions"])
}

/// The name with which some words begin, and the number of its words.
fn name(words: &[&str]) -> Option<(String, usize)> {
    let is_known = |name: &str| {
        Kind::all().any(|kind| is_among(name, kind.spec().names))
            || BUNDLES.iter().any(|bundle| is_among(name, bundle.0))
            || takes_regions(name)
    };
    let names = [2, 1]
        .into_iter()
        .filter_map(|n| Some((words.get(..n)?.concat(), n)));
    let mut names = names.filter(|_| words[0].starts_with(|c: char| c.is_ascii_alphabetic()));
    names.find(|(name, _)| is_known(name))
}

pub(crate) fn is_name(words: &[&str]) -> bool {
    name(words).is_some()
}

fn words(text: &str) -> Vec<&str> {
    let words = text
        .split('#')
        .next()
        .unwrap_or(text)
        .split(|c| is_separator(c) || c == '=');
    words
        .filter(|word| word.contains(char::is_alphanumeric))
        .collect()
}

/// The rows and columns, from 1, of a word such as `r1c2`, `R1C2R1C3` or `r1c2-r1c3`.
pub(crate) fn places(word: &str) -> Option<Vec<(usize, usize)>> {
    let place = |part: &str| {
        let (row, column) = part
            .trim_end_matches(['-', '>', '~'])
            .split_once(['c', 'C'])?;
        Some((row.parse().ok()?, column.parse().ok()?))
    };
    word.strip_prefix(['r', 'R'])?
        .split(['r', 'R'])
        .map(place)
        .collect()
}

/// Whether a text is meant as rules, and is no title that begins with the name of one.
pub(crate) fn are_meant(shape: BoxShape, text: &str) -> bool {
    let words = words(text);
    let has_cells = words
        .iter()
        .any(|word| places(word).is_some() || word.len() > shape.cells() / 2);
    is_name(&words) && (has_cells || add(&mut Grid::blank(shape).into(), text).is_ok())
}

/// Adds the rules of a text to a puzzle.
pub(crate) fn add(puzzle: &mut Puzzle, text: &str) -> Result<(), Fault> {
    let (shape, words) = (puzzle.grid.shape(), words(text));
    let mut rest = &words[..];
    while let Some(first) = rest.first() {
        let (name, length) = name(rest).ok_or_else(|| format!("{first:?} is no known rule"))?;
        let end = (length..rest.len()).find(|&end| is_name(&rest[end..]));
        let (own, later) = rest.split_at(end.unwrap_or(rest.len()));
        let rules = &mut puzzle.details_mut().rules;
        if takes_regions(&name) {
            let names = own[length..].concat().to_uppercase().chars().collect_vec();
            rules.regions = regions_of(shape, &names)?;
        } else {
            one(shape, &name, &own[length..])?
                .into_iter()
                .for_each(|rule| rules.add(rule));
        }
        if rules.list.len() > MOST_RULES {
            return Err(format!("a puzzle has at most {MOST_RULES} rules"));
        }
        rest = later;
    }
    Ok(())
}

fn one(shape: BoxShape, name: &str, words: &[&str]) -> Result<Vec<Rule>, Fault> {
    let kind = Kind::all().find(|kind| is_among(name, kind.spec().names));
    let bundle = BUNDLES.iter().find(|bundle| is_among(name, bundle.0));
    let kind = match (kind, bundle, words) {
        (_, Some((_, kinds)), []) => {
            return Ok(kinds.iter().map(|&it| Rule::new(it, [], None)).collect());
        }
        (kind, ..) => kind.ok_or_else(|| format!("{name} takes no cells and no number"))?,
    };
    let (cells, numbers) = arguments(shape, kind, words)?;
    let layout = kind.spec().layout;
    if layout == Layout::Cell && !cells.is_empty() {
        let rule = |&cell: &usize| Rule::checked(shape, kind, vec![cell], numbers.clone());
        return cells.iter().map(rule).collect();
    }
    let rule = Rule::checked(shape, kind, cells, numbers)?;
    let line = match layout {
        Layout::Line => &rule.cells[..],
        Layout::Arrow if rule.numbers.is_empty() => &rule.cells,
        Layout::Arrow => &rule.cells[rule.number(shape) as usize..],
        _ => &[],
    };
    // The cells that a leap passes over could be meant as part of the line.
    let side = shape.side();
    let leaps = |&&[a, b]: &&[usize; 2]| {
        (a / side)
            .abs_diff(b / side)
            .max((a % side).abs_diff(b % side))
            != 1
    };
    match line
        .array_windows()
        .find(leaps)
        .map(|two| two.map(|it| cell_name(shape, it)))
    {
        Some([a, b]) => Err(format!(
            "{a} and {b} of this {} do not touch: give every cell",
            kind.name()
        )),
        None => Ok(vec![rule]),
    }
}

fn arguments(shape: BoxShape, kind: Kind, words: &[&str]) -> Result<(Vec<usize>, Vec<u32>), Fault> {
    let (side, mut cells, mut numbers) = (shape.side(), Vec::new(), Vec::new());
    let mut words = words.iter().map(|word| word.to_lowercase());
    while let Some(mut word) = words.next() {
        if ["row", "column", "col"].contains(&&*word) {
            word = format!("{}{}", &word[..1], words.next().unwrap_or_default());
        }
        let lane = |letter| word.strip_prefix(letter)?.parse::<usize>().ok();
        let lane = (lane('r').map(|row| vec![(row, 1), (row, 2)]))
            .or(lane('c').map(|column| vec![(1, column), (2, column)]));
        if let Some(places) = places(&word).or(lane.filter(|_| kind.spec().layout == Layout::Lane))
        {
            let is_inside = |line| (1..=side).contains(&line);
            if !places
                .iter()
                .all(|&(row, column)| is_inside(row) && is_inside(column))
            {
                return Err(format!("{word} is outside the {side}×{side} grid"));
            }
            cells.extend(
                places
                    .iter()
                    .map(|(row, column)| (row - 1) * side + column - 1),
            );
        } else if let Ok(number) = word.parse() {
            match kind.spec().number {
                Number::Digits => numbers.extend(word.chars().filter_map(|c| c.to_digit(10))),
                _ => numbers.push(number),
            }
        } else {
            let name = kind.name();
            return Err(format!(
                "{word:?} after {name} is not a cell, a number or a known rule"
            ));
        }
    }
    Ok((cells, numbers))
}
