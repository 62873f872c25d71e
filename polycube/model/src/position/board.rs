//! The lines of a position: what stands on each cell of the target, and the legend.

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::input::Source;
use puzzle_core::{Error, Result, counted};

use crate::Puzzle;
use crate::render::letters;

const FORM: &str = "a position is a solution as `solve` prints it, with `?` in the open cells; `//` starts a title or comment";

pub(super) struct Board<'a> {
    /// For each place of the target.
    pub signs: Vec<&'a str>,
    /// The name of the piece that each label stands for.
    pub legend: HashMap<String, &'a str>,
}

pub(super) fn read<'a>(puzzle: &Puzzle, source: &'a Source) -> Result<Board<'a>> {
    let target = puzzle.target();
    let (low, high) = target.frame();
    // The columns of each row, as places of the target or gaps. Staggered rows skip every other.
    let widths = target.layers(1, |_| '#');
    let columns = |y: i32, z: i32| {
        let drawn = widths[(z - low.z) as usize][(y - low.y) as usize].chars();
        let shown = (low.x..).zip(drawn).filter(|&(_, sign)| sign != ' ');
        shown
            .map(|(x, _)| target.place(Cell::new(x, y, z)))
            .collect_vec()
    };
    let rows = (low.y..=high.y)
        .filter(|&y| !columns(y, low.z).is_empty())
        .collect_vec();
    let mut lines = source.text().lines().filter_map(content).peekable();
    let (mut signs, mut z) = (vec![""; target.len()], low.z);
    while z <= high.z {
        while let Some(heading) = lines.next_if(|line| is_heading(line)) {
            check_layer_number(source, heading, z - low.z + 1)?;
        }
        let across = lines
            .peek()
            .map_or(1, |line| line.split('|').count() as i32);
        for &y in &rows {
            // Where a layer has no cell in a row, leaving out the dots leaves nothing.
            let is_bare = |z| z <= high.z && columns(y, z).iter().all(Option::is_none);
            let is_dots = |line: &&str| line.chars().all(|c| ".|".contains(c) || c.is_whitespace());
            if (z..z + across).all(is_bare) && !lines.peek().is_some_and(is_dots) {
                continue;
            }
            let Some(line) = lines.next() else {
                let (row, layer) = (y - low.y + 1, z - low.z + 1);
                let message = format!("{} ends before row {row} of layer {layer}", source.name());
                return Err(Error::new(message).with_help(FORM));
            };
            let parts = line.split('|').count() as i32;
            if parts > across || !(z + parts..z + across).all(is_bare) || z + across > high.z + 1 {
                let layers = counted((high.z - low.z + 1) as u64, "layer", "layers");
                let message =
                    format!("the layers in this row do not fit the target, which has {layers}");
                return Err(source.error_at(line, message).with_help(FORM));
            }
            for (z, row) in (z..).zip(line.split('|')) {
                read_row(source, row, &columns(y, z), &mut signs)?;
            }
        }
        z += across;
    }
    let legend = lines.next_if(|line| line.contains(": ") && entry(source, line).is_ok());
    let entries = legend.into_iter().flat_map(|line| line.split("   "));
    let entries: Vec<_> = entries.map(|text| entry(source, text)).try_collect()?;
    let legend = entries.into_iter().flatten().collect();
    match lines.find(|line| !is_sentence(line)) {
        Some(line) => Err(source
            .error_at(line, "the position has ended before this line")
            .with_help(FORM)),
        None => Ok(Board { signs, legend }),
    }
}

/// A line without its margins and comment, unless that leaves nothing or a rule.
fn content(line: &str) -> Option<&str> {
    let line = line.split_once("//").map_or(line, |(line, _)| line).trim();
    Some(line).filter(|line| !Grid::is_rule(line) && !line.starts_with("# "))
}

/// Words above a drawing or a layer. They can be no row, since no label has three letters.
fn is_heading(line: &str) -> bool {
    let is_word = |word: &str| word.chars().take_while(|c| c.is_alphabetic()).count() > 2;
    let is_phrase = line.contains(' ') && line.split(' ').any(is_word) && !line.contains('?');
    is_phrase || ["solution", "card"].contains(&line.to_lowercase().as_str())
}

fn check_layer_number(source: &Source, heading: &str, layer: i32) -> Result<()> {
    let mut words = heading.split([' ', ':']);
    let is_layer = words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("layer"));
    match words.next().and_then(|word| word.parse::<i32>().ok()) {
        Some(number) if is_layer && number != layer => {
            Err(source.error_at(heading, format!("expected layer {layer} here")))
        }
        _ => Ok(()),
    }
}

/// As `solve` and `cards` put below a drawing.
fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 2 && word.bytes().all(|c| c.is_ascii_lowercase());
    line.ends_with('.') && line.split(' ').filter(is_word).count() > 1
}

/// Signs stand apart, or else each is one character. The gaps may be left out, but only all of them.
fn read_row<'a>(
    source: &Source,
    row: &'a str,
    columns: &[Option<usize>],
    signs: &mut [&'a str],
) -> Result<()> {
    let words = row.split(|c: char| c.is_whitespace() || "/\\,;".contains(c));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let characters = match words[..] {
        [word] => word.split_inclusive(|_| true).collect(),
        _ => words.clone(),
    };
    let cells = columns
        .iter()
        .copied()
        .filter(Option::is_some)
        .collect_vec();
    let is_label = |word: &&str| *word == "." || !word.contains('.');
    let readings = [&words, &characters]
        .into_iter()
        .filter(|words| words.iter().all(is_label) || words.len() > 1)
        .cartesian_product([columns, &cells]);
    let Some((words, columns)) = readings.clone().find(|(words, at)| words.len() == at.len())
    else {
        let places = if row.contains('.') { columns } else { &cells };
        let (here, wanted) = (characters.len(), places.len());
        let message = format!("this row has {here} places, but the target's has {wanted}");
        return Err(source.error_at(row.trim(), message).with_help(FORM));
    };
    for (&word, &place) in words.iter().zip(columns) {
        match (place, word == ".") {
            (Some(place), false) => signs[place] = word,
            (None, true) => {}
            (Some(_), true) => {
                let error = source.error_at(word, "the target has a cell here");
                return Err(error.with_help("an open cell is `?`, and one that stays empty is `+`"));
            }
            (None, false) => return Err(source.error_at(word, "the target has no cell here")),
        }
    }
    Ok(())
}

/// `A: name`, or `A-C: name` for several copies.
fn entry<'a>(source: &Source, text: &'a str) -> Result<Vec<(String, &'a str)>> {
    let malformed = || source.error_at(text, "expected a legend such as `A: tripod   B-D: rod`");
    let (labels, name) = text.trim().split_once(':').ok_or_else(malformed)?;
    let (first, last) = labels.split_once('-').unwrap_or((labels, labels));
    let labels = match (first.parse::<u16>(), last.parse::<u16>()) {
        (Ok(first), Ok(last)) => (first..=last).map(|number| number.to_string()).collect(),
        _ => {
            let place = |label| {
                letters()
                    .position(|letter| letter == label)
                    .ok_or_else(malformed)
            };
            letters()
                .take(place(last)? + 1)
                .skip(place(first)?)
                .collect_vec()
        }
    };
    Ok(labels
        .into_iter()
        .map(|label| (label, name.trim()))
        .collect())
}
