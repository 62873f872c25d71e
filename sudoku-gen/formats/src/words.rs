//! A line with a word that is a whole grid. Its other words are rules, or else notes.
//!
//! A puzzle and its solution may share a line, in either order. Any other pair is refused, since
//! to read one would be to drop the other in silence.

use itertools::Itertools;
use sudoku_board::puzzle::Details;
use sudoku_board::{BoxShape, Grid, Puzzle};

use crate::line::is_separator;
use crate::{Fault, Options, cells, notes, rules};

const SEVERAL: &str = "this line holds several puzzles: give one to a line";
const JIGSAW: &str = "give --variant jigsaw if it has a jigsaw's regions";

/// A link's query and a comment part words too.
fn is_break(c: char) -> bool {
    is_separator(c) || "#?&=".contains(c)
}

/// The puzzle of a line, or `None` if no word of it is meant as a grid.
pub(crate) fn puzzle(
    options: &Options,
    text: &str,
    details: Option<Details>,
) -> Option<Result<Puzzle, Fault>> {
    let shape = options.shape;
    let mut words = text.split(is_break).filter(|word| !word.is_empty());
    let has_grid = words
        .clone()
        .zip([""].into_iter().chain(words.clone()))
        .any(|(word, before)| is_grid(shape, word, before));
    let read = has_grid.then(|| read(options, text, details));
    // A rounded word may be the very grid that was wanted.
    let is_wanted = read.iter().flatten().any(|it| options.prefers(&it.grid));
    if !is_wanted && words.any(|word| is_rounded(shape, word)) {
        let fault = "a spreadsheet has rounded this grid to a number: \
                     import the original again, with the column formatted as text";
        return Some(Err(fault.into()));
    }
    read
}

fn read(options: &Options, text: &str, details: Option<Details>) -> Result<Puzzle, Fault> {
    let (shape, mut grids, mut fields) = (options.shape, Vec::new(), Vec::new());
    for field in text.split([',', ';', '\t', '"']) {
        let mut others: Vec<&str> = Vec::new();
        for word in field.split(is_break).filter(|word| !word.is_empty()) {
            let before = others.last().copied().unwrap_or("");
            if !is_grid(shape, word, before) {
                check_stray(shape, word, before)?;
                others.push(word);
                continue;
            }
            // A solution may adjoin its puzzle.
            let halves = word
                .split_at_checked(shape.cells())
                .filter(|it| it.0.len() == it.1.len());
            for word in halves.map_or(vec![word], |(a, b)| vec![a, b]) {
                grids.push(cells::grid(shape, word).map_err(|fault| match grids.len() {
                    0 => fault,
                    _ if word.len() == shape.cells() => {
                        format!("after the first grid: {fault}; {JIGSAW}")
                    }
                    _ => format!("after the first grid: {fault}"),
                })?);
            }
            fields.push(std::mem::take(&mut others));
        }
        fields.push(others);
    }
    let mut puzzle = Puzzle::from(choose(options, grids)?);
    if let Some(details) = details {
        *puzzle.details_mut() = details;
    }
    let mut rest = Vec::new();
    for words in fields {
        let starts = (0..words.len()).filter(|&start| rules::is_name(&words[start..]));
        let start = starts
            .take(2)
            .find(|&it| rules::are_meant(shape, &words[it..].join(" ")));
        let (notes, stated) = words.split_at(start.unwrap_or(words.len()));
        rules::add(&mut puzzle, &stated.join(" "))?;
        rest.extend_from_slice(notes);
    }
    notes::check(&rest.join(" "), &puzzle, options).map(|()| puzzle)
}

fn choose(options: &Options, mut grids: Vec<Grid>) -> Result<Grid, Fault> {
    if grids.is_empty() {
        return Err("regions stand beside no whole puzzle".into());
    }
    let preferred = grids.iter().position(|grid| options.prefers(grid));
    let chosen = grids.swap_remove(preferred.unwrap_or(0));
    let completes = |full: &Grid, part: &Grid| full.is_full() && full.extends(part);
    let belongs = |it: &Grid| *it == chosen || completes(it, &chosen) || completes(&chosen, it);
    match &grids[..] {
        others if others.iter().all(belongs) => Ok(chosen),
        [other] if other.is_full() != chosen.is_full() => Err(format!(
            "{SEVERAL}, or name the columns in a header if one is a wrong solution, or {JIGSAW}"
        )),
        _ => Err(format!("{SEVERAL}, or {JIGSAW}")),
    }
}

/// Whether a word is meant as a grid, though it may be damaged.
fn is_grid(shape: BoxShape, word: &str, before: &str) -> bool {
    let length = word.chars().count();
    let cells = || word.chars().filter_map(|c| cells::value(shape, c)).count();
    let is_long = length > shape.cells() / 2 && !rules::takes_regions(before);
    let is_whole = length.is_multiple_of(shape.cells()) && cells() >= shape.side();
    is_long && (cells() * 10 >= length * 9 || (is_whole && rules::places(word).is_none()))
}

/// Refuses a word beside a grid that cannot be passed over as a name or a rating.
fn check_stray(shape: BoxShape, word: &str, before: &str) -> Result<(), Fault> {
    let (side, cells) = (shape.side(), shape.cells());
    let is_map = word.len().abs_diff(cells) <= side / 2
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (word.bytes().unique().count() <= side + 1 || (word.len() == cells && side > 6));
    if is_map && !rules::takes_regions(before) {
        return Err(format!(
            "a second word has a letter for each cell: {JIGSAW}"
        ));
    } else if word.len() >= side && word.contains("..") && cells::values(shape, word).is_ok() {
        return Err(format!(
            "{word:?} beside the puzzle looks like a part of another grid"
        ));
    }
    Ok(())
}

/// Whether a word is a number such as 4.3E+78, of about as many digits as a grid has cells.
fn is_rounded(shape: BoxShape, word: &str) -> bool {
    let exponent = word.split_once('+').and_then(|(_, end)| end.parse().ok());
    exponent.is_some_and(|power| (shape.cells() / 2..shape.cells()).contains(&power))
        && word.parse::<f64>().is_ok()
}

/// The words of a line that are no grid, if one is.
pub(crate) fn label(shape: BoxShape, text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || ",;|\"".contains(c));
    let (mut has_grid, mut others) = (false, Vec::new());
    for word in words {
        let rest = word.trim_start_matches(|c| cells::value(shape, c).is_some());
        let is_grid = word.len() - rest.len() >= shape.cells();
        has_grid |= is_grid;
        others.extend(Some(if is_grid { rest } else { word }).filter(|it| !it.is_empty()));
    }
    (has_grid && !others.is_empty()).then(|| others.join(" "))
}
