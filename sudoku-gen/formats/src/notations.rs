//! The one-line notations that say more than a grid: HoDoKu's positions, jigsaws and killers.
//! Each is taken out of its line, and leaves a plain grid there for the usual reading.

use itertools::Itertools;
use sudoku_board::grid::symbol;
use sudoku_board::puzzle::Details;
use sudoku_board::rules::regions_of;
use sudoku_board::{BoxShape, Variant};

use crate::{Fault, Options, cages, marks, rules};

const SUMO_CUE: &str = "SumoCueV1";

/// The line as a plain one and what was taken out of it, or `None` if it is plain already.
pub(crate) fn split(options: &Options, text: &str) -> Result<Option<(String, Details)>, Fault> {
    let (shape, is_jigsaw) = (options.shape, options.variants.contains(&Variant::Jigsaw));
    let has_signs = memchr::memchr3(b':', b'^', b'=', text.as_bytes()).is_some();
    if !has_signs && !is_jigsaw {
        return Ok(None);
    }
    if let Some(position) = marks::hodoku(shape, text.trim()) {
        return position.map(Some);
    }
    let (mut text, mut details) = (text.to_owned(), Details::default());
    if let Some(word) = find(&text, |word| word.contains(":k:")) {
        cages::numbered(shape, word, &mut details.rules)?;
        text = without(shape, &text, word);
    } else if let Some(word) = cages::find_arrows(shape, &text) {
        details.rules.list = cages::arrows(shape, word)?;
        text = without(shape, &text, word);
    }
    let mut pairs = words(&text).tuple_windows();
    let is_named = pairs.any(|(a, b)| rules::takes_regions(a) && b.len() == shape.cells());
    drop(pairs);
    if let Some(word) = find(&text, |word| word.starts_with(SUMO_CUE)) {
        let (grid, regions) = sumo_cue(shape, &word[SUMO_CUE.len()..])?;
        details.rules.regions = regions;
        text = text.replacen(word, &grid, 1);
    } else if let Some(word) = find_regions(shape, &text).filter(|_| is_jigsaw && !is_named) {
        let names = word.to_ascii_uppercase().chars().collect_vec();
        details.rules.regions = regions_of(shape, &names)?;
        text = without(shape, &text, word);
    }
    Ok((!details.is_plain()).then_some((text, details)))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|\"".contains(c))
}

fn find(text: &str, test: impl Fn(&str) -> bool) -> Option<&str> {
    words(text).find(|word| test(word))
}

/// The text without one of its words. A blank grid takes its place unless the line gives the clues.
fn without(shape: BoxShape, text: &str, word: &str) -> String {
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    let (before, after) = (&text[..start], &text[start + word.len()..]);
    let is_long = |word: &&str| word.len() > shape.cells() * 3 / 4;
    let has_clues = words(before).any(|word| is_long(&word))
        || words(after)
            .filter(is_long)
            .any(|word| word.contains(['.', '0', '_', '*']));
    let blanks = ".".repeat(if has_clues { 0 } else { shape.cells() });
    format!("{before}{blanks}{after}")
}

/// The last word that is meant as regions. It has no blanks, and unlike a solution, it repeats a
/// name within its first row. It may adjoin the puzzle.
fn find_regions(shape: BoxShape, text: &str) -> Option<&str> {
    let (side, cells) = (shape.side(), shape.cells());
    let ends = words(text).filter_map(|word| match word.len() {
        length if length == 2 * cells => word.get(cells..),
        length => (length.abs_diff(cells) <= side / 2).then_some(word),
    });
    let mut maps = ends.filter(|word| {
        word.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !word.bytes().take(side).all_unique()
            && word.bytes().filter(|&byte| byte == b'0').count() <= side + side / 2
    });
    maps.next_back()
}

/// SumoCue gives each cell as `=`, its clue or 0, `J` and its region.
fn sumo_cue(shape: BoxShape, text: &str) -> Result<(String, Vec<u8>), Fault> {
    if text.contains('+') {
        return Err("this is SumoCue's form of a killer; JSudoku's, with `:k:`, is read".into());
    }
    let cell = |(index, field): (usize, &str)| {
        let parts = field.split_once(['J', 'j']);
        let parts =
            parts.and_then(|(clue, region)| Some((clue.parse().ok()?, region.parse().ok()?)));
        let parts = parts.filter(|&(clue, _): &(u8, u8)| usize::from(clue) <= shape.side());
        parts.ok_or_else(|| {
            format!(
                "cell {} of this SumoCue jigsaw is {field:?}, not a clue, J and a region",
                index + 1
            )
        })
    };
    let cells: Vec<(u8, u8)> = text
        .split('=')
        .skip(1)
        .enumerate()
        .map(cell)
        .try_collect()?;
    let grid = cells.iter().map(|&(clue, _)| char::from(symbol(clue)));
    let names = cells.iter().map(|&(_, region)| region).collect_vec();
    Ok((grid.collect(), regions_of(shape, &names)?))
}
