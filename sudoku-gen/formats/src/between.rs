//! What stands between grids. Rules and saved progress belong to the grid above them, and a caption
//! to the grid below. A rule that could belong to another puzzle ends the reading.

use sudoku_board::{Grid, Puzzle};

use crate::line::Line;
use crate::{Accept, Entry, Fault, Malformed, Reader, cells, notes, rows, rules};

/// The most lines of a title.
const TITLE_LINES: usize = 12;
/// The most lines that are held at once, which is more than any puzzle has rules.
const MOST_LINES: usize = 4096;

/// Lines with their numbers.
type Texts = Vec<(u64, String)>;

/// What stands above a grid.
#[derive(Default)]
pub(crate) struct Heading {
    /// Only at the start of a file.
    rules: Texts,
    captions: Texts,
    /// It is the heading of the whole file.
    is_first: bool,
    is_above_rows: bool,
}

impl Heading {
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.captions.is_empty()
    }
}

fn stray(line: u64) -> Malformed {
    let cause = "it is not clear which grid this rule belongs to: \
                 put it right below its grid, or give --variant for all of them";
    let cause = cause.into();
    Malformed { line, cause }
}

/// A name for a second grid that is no puzzle of its own.
fn section(text: &str) -> Option<&'static str> {
    let name = text.trim_matches(|c: char| !c.is_alphanumeric());
    let mut names = ["state", "solution", "answer"].into_iter();
    names.find(|own| own.eq_ignore_ascii_case(name))
}

impl Reader<'_> {
    /// Gives the grids that were just read what stands above and below them.
    pub(crate) fn read_between(&mut self) -> Result<(), Malformed> {
        let is_start = !self.has_entries && self.ready.is_empty() && self.heading.is_empty();
        let above = std::mem::take(&mut self.heading);
        for (line, text) in &above.rules {
            self.add_rules(*line, text);
        }
        let (mut below, mut is_parted) = (Heading::default(), false);
        // The first caption that a blank line parts from the grid, and a rule that it does.
        let (mut touching, mut loose_rule) = (None, None);
        for _ in 0..MOST_LINES {
            if rows::begins(&mut self.lines) || matches!(self.lines.peek(0), Some(Line::Puzzle(_)))
            {
                break;
            }
            match self.lines.pop() {
                None => break,
                Some((line, Line::Rules(text))) if is_start => below.rules.push((line, text)),
                Some((line, Line::Rules(text))) => {
                    if self.ready.is_empty() || !below.captions.is_empty() {
                        return Err(stray(line));
                    }
                    self.add_rules(line, &text);
                    loose_rule = is_parted.then_some(line);
                }
                Some((line, Line::Move(entry))) => self.add_move(line, entry),
                Some((line, Line::Text(text))) if self.add_section(line, &text)? => {}
                Some((line, Line::Text(text))) => below.captions.push((line, text)),
                Some(_) => {
                    (is_parted, loose_rule) = (true, None);
                    touching.get_or_insert(below.captions.len());
                }
            }
        }
        let has_more = self.lines.peek(0).is_some();
        if let Some(line) = loose_rule.filter(|_| has_more && below.captions.is_empty()) {
            return Err(stray(line));
        } else if let Some(rule) = above
            .rules
            .first()
            .filter(|_| has_more || self.ready.len() > 1)
        {
            return Err(stray(rule.0));
        }
        self.add_captions(&above)?;
        if !below.rules.is_empty() && !has_more {
            let blank = Grid::blank(self.lines.options.shape).into();
            self.ready
                .push_back(Entry::new(below.rules[0].0, Ok(blank)));
            self.heading = below;
            return self.read_between();
        }
        let is_caption = below.captions.len() <= TITLE_LINES
            && match self.lines.peek(0) {
                Some(Line::Puzzle(_)) => is_start,
                next => next.is_some(),
            };
        // Words that touch the grid above, or have none below, could be its rules.
        let doubtful = touching.filter(|_| is_caption).unwrap_or(usize::MAX);
        for (line, text) in below.captions.iter().take(doubtful) {
            let (last, options) = (self.ready.back_mut(), &self.lines.options);
            last.into_iter()
                .for_each(|last| last.amend(*line, |it| notes::check(text, it, options)));
        }
        let is_prose = |text: &str| text.contains(char::is_alphabetic);
        let is_above_rows = rows::begins(&mut self.lines);
        for (line, text) in std::mem::take(&mut below.captions) {
            if is_caption
                && (is_above_rows || is_prose(&text))
                && !text.contains(['\0', '\u{fffd}'])
            {
                below.captions.push((line, text));
            } else {
                let fault = describe(
                    &text,
                    self.lines.options.shape.cells(),
                    is_start && has_more,
                );
                self.ready.push_back(Entry::new(line, Err(fault)));
            }
        }
        (below.is_first, below.is_above_rows) = (is_start, is_above_rows);
        self.heading = below;
        Ok(())
    }

    fn add_rules(&mut self, line: u64, text: &str) {
        if let Some(last) = self.ready.back_mut() {
            last.amend(line, |puzzle| rules::add(puzzle, text));
        }
    }

    fn add_captions(&mut self, heading: &Heading) -> Result<(), Malformed> {
        let options = &self.lines.options;
        for (line, text) in &heading.captions {
            for entry in &mut self.ready {
                let was_sound = entry.puzzle.is_ok();
                entry.amend(*line, |puzzle| notes::check(text, puzzle, options));
                // A file's title speaks of all its puzzles.
                if let (Err(fault), true) = (&entry.puzzle, was_sound && heading.is_first) {
                    return Err(fault.clone());
                }
            }
        }
        let caption = heading
            .captions
            .last()
            .filter(|_| options.keeps_labels && heading.is_above_rows);
        if let (
            Some((_, text)),
            Some(Entry {
                puzzle: Ok(puzzle), ..
            }),
        ) = (caption, self.ready.front_mut())
        {
            puzzle.details_mut().label = Some(text.trim().to_owned());
        }
        Ok(())
    }

    /// Simple Sudoku saves each move on a line. Struck candidates are not kept.
    fn add_move(&mut self, line: u64, entry: Option<(usize, u8)>) {
        let Some(last) = self.ready.back_mut() else {
            let fault = "this move of a saved game follows no grid";
            return self.ready.push_back(Entry::new(line, Err(fault.into())));
        };
        last.amend(line, |puzzle| {
            let mut progress = puzzle
                .details()
                .progress
                .as_ref()
                .unwrap_or(&puzzle.grid)
                .clone();
            if let Some((cell, digit)) = entry {
                let place = progress.cells_mut().get_mut(cell);
                *place.ok_or("this move is outside the grid")? = digit;
            }
            puzzle.details_mut().progress = Some(progress);
            Ok(())
        });
    }

    /// Reads the grid below `[State]` or `Solution` as part of the puzzle above, if it is that.
    fn add_section(&mut self, line: u64, text: &str) -> Result<bool, Malformed> {
        let Some(name) = section(text).filter(|_| !self.ready.is_empty()) else {
            return Ok(false);
        };
        if matches!(self.lines.peek(0), Some(Line::Blank)) {
            self.lines.pop();
        }
        let grids = if rows::begins(&mut self.lines) {
            rows::grids(&mut self.lines)?
        } else if let Some(Line::Puzzle(puzzle)) = self.lines.peek(0) {
            let puzzle = puzzle.clone();
            Vec::from_iter(self.lines.pop().map(|(line, _)| Entry::new(line, puzzle)))
        } else {
            return Ok(false);
        };
        let wants_solution = self.lines.options.accept == Accept::Solutions;
        let merge = |puzzle: &mut Puzzle| {
            let second = match &grids[..] {
                [
                    Entry {
                        puzzle: Ok(only), ..
                    },
                ] if only.rules().is_plain() => &only.grid,
                _ => return Err(format!("the {name} is not one grid")),
            };
            if !second.extends(&puzzle.grid) {
                return Err(format!("the {name} lacks a clue of the puzzle above it"));
            } else if wants_solution {
                puzzle.grid = second.clone();
            } else if name == "state" {
                puzzle.details_mut().progress = Some(second.clone());
            }
            Ok(())
        };
        if let Some(last) = self.ready.back_mut() {
            last.amend(line, merge);
        }
        Ok(true)
    }
}

fn describe(text: &str, cells: usize, may_be_title: bool) -> Fault {
    if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return "this is not UTF-8 text".into();
    }
    let start: String = text.trim().chars().take(24).collect();
    let more = if start.len() < text.trim().len() {
        "…"
    } else {
        ""
    };
    let fault = format!("{start:?}{more} is neither a puzzle of {cells} cells nor a known rule");
    match may_be_title {
        true => cells::with_title_hint(fault),
        false => fault,
    }
}
