//! Reads puzzles from a file of any length, in the layouts that people use.
//!
//! Each line is classified alone, and a look ahead then tells a title from a mistake and joins
//! rows into grids. A fault spoils only its entry, which for a missing row is the whole run of rows.
//!
//! ```
//! use sudoku_formats::Reader;
//!
//! let text = "id,puzzle\n7,12..34..2.4....1\n8,12..34..2.4....\n\n12|..\n34|..\n--+--\n2.|4.\n..|.1";
//! let entries = Reader::new("a.csv", text.as_bytes(), "2x2".parse().unwrap());
//! let entries = entries.collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(entries[0].grid, entries[2].grid);
//! let fault = entries[1].grid.as_ref().unwrap_err();
//! assert_eq!(fault.to_string(), "line 3: 15 cells, where a puzzle has 16");
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod cages;
mod cells;
mod header;
mod line;
mod lines;
mod marks;
mod notations;
mod rows;
mod words;

use std::fmt;
use std::io::BufRead;
use std::path::Path;

use puzzle_core::{Error, Result, input};
use sudoku_board::puzzle::Details;
use sudoku_board::variant::Rules;
use sudoku_board::{BoxShape, Grid, Puzzle, Variant};

use line::Line;
use lines::Lines;
use rows::Above;

/// The most lines, blank ones included, that a title may take.
const TITLE_LINES: usize = 12;

/// Which grid to read from a line that holds a puzzle and its solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prefer {
    /// The one with blanks.
    #[default]
    Puzzle,
    /// The one without.
    Complete,
}

impl Prefer {
    fn fits(self, grid: &Grid) -> bool {
        words::is_full(grid) == (self == Self::Complete)
    }
}

/// One puzzle of a file, or what stands in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its cells, which need not obey the rules.
    pub grid: Result<Grid, Malformed>,
    details: Option<Box<Details>>,
}

impl Entry {
    fn new(line: u64, puzzle: Result<Puzzle, Malformed>) -> Self {
        let (grid, details) = match puzzle {
            Ok(Puzzle { grid, details }) => (Ok(grid), details),
            Err(fault) => (Err(fault), None),
        };
        Self {
            line,
            grid,
            details,
        }
    }

    /// Its grid, with the rules, pencil marks and label that the reader was asked for.
    pub fn into_puzzle(self) -> Result<Puzzle, Malformed> {
        let details = self.details;
        self.grid.map(|grid| Puzzle { grid, details })
    }
}

/// Text that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    line: u64,
    cause: String,
}

impl Malformed {
    fn new(line: u64, cause: String) -> Self {
        Self { line, cause }
    }

    /// The fault as an error in the input called `name`.
    pub fn to_error(&self, name: &str) -> Error {
        Error::new(format!("{name}:{}: {}", self.line, self.cause))
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for Malformed {}

/// The entries of a file, in order. An error, which ends them, means that the file could not be
/// read or has no entry at all.
pub struct Reader<R = Box<dyn BufRead + Send>> {
    name: String,
    shape: BoxShape,
    lines: Lines<R>,
    /// The rest of the grids of a run of rows.
    ready: std::vec::IntoIter<Entry>,
    started: bool,
    title: Option<u64>,
    variants: Vec<Variant>,
    takes_marks: bool,
}

impl Reader {
    /// Reads a file. The path `-` is standard input.
    pub fn open(path: impl AsRef<Path>, shape: BoxShape) -> Result<Self> {
        Ok(Self::new(input::name_of(&path), input::open(&path)?, shape))
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads UTF-8 text, which messages call `name`.
    pub fn new(name: impl Into<String>, text: R, shape: BoxShape) -> Self {
        Self {
            name: name.into(),
            shape,
            lines: Lines::new(text, shape),
            ready: Default::default(),
            started: false,
            title: None,
            variants: Vec::new(),
            takes_marks: false,
        }
    }

    /// Sets which grid to read where a puzzle stands beside its solution.
    #[must_use]
    pub fn preferring(mut self, prefer: Prefer) -> Self {
        self.lines.prefer = prefer;
        self
    }

    /// Reads puzzles of these variants. At first, regions and cages make an entry malformed.
    pub fn with_variants(mut self, variants: &[Variant]) -> Result<Self> {
        variants
            .iter()
            .try_for_each(|variant| variant.check(self.shape))?;
        self.lines.is_jigsaw = variants.contains(&Variant::Jigsaw);
        self.variants = variants.to_vec();
        Ok(self)
    }

    /// Reads pencil marks, which at first make an entry malformed.
    #[must_use]
    pub fn with_marks(mut self) -> Self {
        self.takes_marks = true;
        self
    }

    /// Keeps each puzzle's [label](Puzzle::label).
    #[must_use]
    pub fn with_labels(mut self) -> Self {
        self.lines.keeps_labels = true;
        self
    }

    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first line that was passed over as the title of the file, once it has been read.
    /// The header of a table and the captions of grids don't count.
    pub fn title_line(&self) -> Option<u64> {
        self.title
    }

    /// Adds the variants' rules, and refuses an entry that says more or less than was expected.
    fn admit(&self, entry: &mut Entry) {
        if entry.grid.is_err() || (entry.details.is_none() && self.variants.is_empty()) {
            return;
        }
        let details = entry.details.get_or_insert_default();
        let (asked, rules) = (Rules::of(&self.variants), &mut details.rules);
        rules.diagonals |= asked.diagonals;
        (rules.windows, rules.knights) = (asked.windows, asked.knights);
        let has = |variant| rules.variants().any(|own| own == variant);
        let parts = [(Variant::Jigsaw, "regions"), (Variant::Killer, "cages")];
        let fault = parts.into_iter().find_map(|(variant, parts)| {
            match (self.variants.contains(&variant), has(variant)) {
                (true, false) => Some(format!(
                    "a {variant} needs its {parts} on the puzzle's line"
                )),
                (false, true) => Some(format!(
                    "this puzzle has {parts}, which only --variant {variant} reads"
                )),
                _ => None,
            }
        });
        let unused =
            "this position has pencil marks, which only solve, count, rate, hint and export use";
        let is_unused = details.marks.is_some() && !self.takes_marks;
        if let Some(fault) = fault.or(is_unused.then(|| unused.into())) {
            *entry = Entry::new(entry.line, Err(Malformed::new(entry.line, fault)));
        }
    }

    fn entry(&mut self) -> Option<Entry> {
        let mut caption = None;
        let mut above = Above {
            empty_rows: 0,
            follows_entry: self.started,
        };
        loop {
            if let Some(mut entry) = self.ready.next() {
                if caption.is_some() && self.lines.keeps_labels {
                    entry.details.get_or_insert_default().label = caption;
                }
                return Some(entry);
            }
            if let Line::Row(_) = self.lines.peek(0)? {
                self.ready = rows::grids(&mut self.lines, self.shape, above).into_iter();
                continue;
            }
            let (number, line) = self.lines.pop()?;
            let grid = match line {
                Line::Puzzle(grid) => grid,
                Line::Text(text) if !self.is_title(number, &text) => Err(self.describe(&text)),
                Line::EmptyFields => {
                    above.empty_rows += 1;
                    continue;
                }
                other => {
                    if let Line::Text(text) = other {
                        caption = Some(text.trim().to_owned());
                    }
                    (above.empty_rows, above.follows_entry) = (0, false);
                    continue;
                }
            };
            return Some(Entry::new(
                number,
                grid.map_err(|fault| Malformed::new(number, fault)),
            ));
        }
    }

    /// Words are a title above a grid's rows, or above the first puzzle of the file.
    fn is_title(&mut self, number: u64, text: &str) -> bool {
        let is_heading = |line: &Line| matches!(line, Line::Text(_)) || rows::is_gap(line);
        let below = (0..TITLE_LINES).find(|&ahead| !self.lines.peek(ahead).is_some_and(is_heading));
        let Some(below) = below else { return false };
        match self.lines.peek(below) {
            Some(Line::Puzzle(_)) if !self.started && text.contains(char::is_alphabetic) => {
                if !header::is_header(text) {
                    self.title.get_or_insert(number);
                }
                true
            }
            Some(Line::Row(_)) => self
                .lines
                .peek(below + 1)
                .is_some_and(|next| rows::is_sound_row(next) || rows::is_gap(next)),
            _ => false,
        }
    }

    fn describe(&mut self, text: &str) -> String {
        if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return "this is not UTF-8 text".into();
        }
        let start: String = text.trim().chars().take(24).collect();
        let more = if start.len() < text.trim().len() {
            "…"
        } else {
            ""
        };
        let size = self.shape.cells();
        let fault = format!("{start:?}{more} is not a puzzle of {size} cells");
        if self.started || self.lines.peek(0).is_none() {
            return fault;
        }
        cells::with_title_hint(fault)
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.entry();
        let started = std::mem::replace(&mut self.started, true);
        if let Some(mut entry) = entry {
            self.admit(&mut entry);
            return Some(Ok(entry));
        }
        let name = &self.name;
        match self.lines.failure.take() {
            Some(cause) => Some(Err(Error::new(format!("cannot read {name}: {cause}")))),
            None if started => None,
            None => Some(Err(Error::new(format!("{name} holds no puzzle")))),
        }
    }
}
