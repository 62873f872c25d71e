//! The words of a line that are whole grids, and which of them the line stands for.
//!
//! A puzzle and its solution may share a line, in either order. Any other pair is refused, since
//! to read one would be to drop the other in silence.

use itertools::Itertools;
use sudoku_board::{BoxShape, Grid};

use super::Prefer;
use super::cells::{self, Fault};
use super::line::is_separator;

const SEVERAL: &str = "this line holds several puzzles: give one to a line";
pub(super) const JIGSAW: &str = "give --variant jigsaw if it has a jigsaw's regions";

/// The grid of some fields of one line, or `None` if no word of theirs is meant as one.
pub(super) fn grid<'a>(
    shape: BoxShape,
    prefer: Prefer,
    fields: impl Iterator<Item = &'a str> + Clone,
) -> Option<Result<Grid, Fault>> {
    let (mut grids, mut damage) = (Vec::new(), None);
    for field in fields.clone() {
        scan(shape, field, &mut grids, &mut damage);
    }
    match damage {
        Some((0, fault)) => return Some(Err(fault)),
        Some((_, fault)) => return Some(Err(format!("after the first grid: {fault}"))),
        None => {}
    }
    let preferred = grids.iter().position(|grid| prefer.fits(grid));
    // A rounded word may be the very grid that was wanted.
    if preferred.is_none()
        && let Some(fault) = fields.clone().find_map(|field| rounded(shape, field))
    {
        return Some(Err(fault));
    }
    let mut words = fields.flat_map(|field| field.split(is_separator));
    if !grids.is_empty()
        && let Some(fault) = words.find_map(|word| stray(shape, word))
    {
        return Some(Err(fault));
    }
    let chosen = (!grids.is_empty()).then(|| grids.swap_remove(preferred.unwrap_or(0)))?;
    let belongs = |other: &Grid| completes(other, &chosen) || completes(&chosen, other);
    Some(match &grids[..] {
        others if others.iter().all(belongs) => Ok(chosen),
        [other] if is_full(other) != is_full(&chosen) => Err(format!(
            "{SEVERAL}, or name the columns in a header if one is a wrong solution, or {JIGSAW}"
        )),
        _ => Err(format!("{SEVERAL}, or {JIGSAW}")),
    })
}

/// Adds the grids of a text, and notes the first damaged one with the number of grids before it.
fn scan(
    shape: BoxShape,
    mut text: &str,
    grids: &mut Vec<Grid>,
    damage: &mut Option<(usize, Fault)>,
) {
    while may_hold_grid(shape, text) {
        let length = if let Some(grid) = cells::leading_grid(shape, text) {
            grids.push(grid);
            shape.cells()
        } else {
            let word = text.split(is_separator).next().unwrap_or(text);
            match is_meant(shape, word).then(|| cells::grids(shape, word)) {
                Some(Ok(found)) => grids.extend(found),
                Some(Err(fault)) => _ = damage.get_or_insert((grids.len(), fault)),
                None => {}
            }
            word.len()
        };
        let mut rest = text[length..].chars();
        rest.next();
        text = rest.as_str().trim_start_matches(is_separator);
    }
}

/// Whether a text is long enough for a word that is meant as a grid.
pub(super) fn may_hold_grid(shape: BoxShape, text: &str) -> bool {
    text.len() > shape.cells() / 2 || (text.len() >= shape.side() && text.contains(".."))
}

/// Why a word beside a grid cannot be passed over as a name or a rating, if it cannot.
fn stray(shape: BoxShape, word: &str) -> Option<Fault> {
    let (side, cells) = (shape.side(), shape.cells());
    // It may adjoin the grid.
    let tail = word.get(cells..).filter(|tail| tail.len() > cells / 2);
    let word = tail.unwrap_or(word);
    if word.len() < side {
        return None;
    }
    if word.chars().all(|c| cells::value(shape, c).is_some()) {
        return (word.len() <= cells / 2 && word.contains(".."))
            .then(|| format!("{word:?} beside the puzzle looks like a part of another grid"));
    }
    let is_map = word.len().abs_diff(cells) <= side / 2
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (word.bytes().unique().count() <= side + 1 || (word.len() == cells && side > 6));
    is_map.then(|| format!("a second word has a letter for each cell: {JIGSAW}"))
}

/// The words of a line that are no grid, if one is.
pub(super) fn label(shape: BoxShape, text: &str) -> Option<String> {
    let (mut has_grid, mut others) = (false, Vec::new());
    for mut word in text.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)) {
        let length = word
            .chars()
            .take_while(|&c| cells::value(shape, c).is_some())
            .map(char::len_utf8)
            .sum();
        if length >= shape.cells() {
            (has_grid, word) = (true, &word[length..]);
        }
        others.extend(Some(word).filter(|word| !word.is_empty()));
    }
    (has_grid && !others.is_empty()).then(|| others.join(" "))
}

fn is_meant(shape: BoxShape, word: &str) -> bool {
    let length = word.chars().count();
    let cells = || word.chars().filter_map(|c| cells::value(shape, c)).count();
    (length == shape.cells() && cells() >= shape.side())
        || (length > shape.cells() / 2 && cells() * 10 >= length * 9)
}

/// Finds a number such as 4.3E+78, of about as many digits as a grid has cells.
fn rounded(shape: BoxShape, text: &str) -> Option<Fault> {
    if !text.contains('+') {
        return None;
    }
    let digits = shape.cells() / 2..shape.cells();
    let is_rounded = |word: &str| {
        let exponent = word.split_once('+').and_then(|(_, end)| end.parse().ok());
        exponent.is_some_and(|power| digits.contains(&power)) && word.parse::<f64>().is_ok()
    };
    text.split(is_separator).any(is_rounded).then(|| {
        "a spreadsheet has rounded this grid to a number: \
         import the original again, with the column formatted as text"
            .into()
    })
}

pub(super) fn is_full(grid: &Grid) -> bool {
    !grid.cells().contains(&0)
}

/// Whether `full` is `puzzle` with its blanks filled in, or the same grid again.
fn completes(full: &Grid, puzzle: &Grid) -> bool {
    let pairs = full.cells().iter().zip(puzzle.cells());
    let agrees = pairs.fold(true, |all, (&a, &b)| all & ((a == b) | (b == 0)));
    agrees && (is_full(full) || full == puzzle)
}
