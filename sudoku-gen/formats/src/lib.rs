//! Reads puzzles from a file of any length, in the forms that people use, and writes f-puzzles.
//!
//! ```text
//! file    = between (grids between)*
//! grids   = a line that holds a puzzle | a run of rows | a document of f-puzzles or OpenSudoku
//! between = (blank | rules | saved progress | caption)*
//! ```
//!
//! All of a file must fit. What does not becomes a malformed entry, which spoils no other.
//!
//! ```
//! use sudoku_formats::{Options, Reader};
//!
//! let text = "12..34..2.4....1\n12..34..2.4....\n\n12|..\n34|..\n--+--\n2.|4.\n..|.1\nodd r1c1";
//! let options = Options::new("2x2".parse().unwrap());
//! let entries = Reader::new("a.txt", text.as_bytes(), options)?.collect::<Result<Vec<_>, _>>()?;
//! let fault = entries[1].puzzle.as_ref().unwrap_err();
//! assert_eq!(fault.to_string(), "line 2: 15 cells, where a puzzle has 16");
//! assert_eq!(entries[2].puzzle.as_ref().unwrap().to_string(), "12..34..2.4....1 odd r1c1");
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod between;
mod cages;
mod cells;
mod documents;
pub mod fpuzzles;
mod header;
mod line;
mod lines;
mod marks;
mod notations;
mod notes;
mod rows;
mod rules;
mod words;

use std::collections::VecDeque;
use std::fmt;
use std::io::BufRead;

use puzzle_core::{Error, Result};
use sudoku_board::rules::{Kind, LARGEST_MARKED};
use sudoku_board::{BoxShape, Grid, Puzzle, Variant};

use between::Heading;
use line::Line;
use lines::Lines;

/// Why some text is not a puzzle.
type Fault = String;

/// What to expect of a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The boxes, unless a puzzle says what its own are.
    pub shape: BoxShape,
    /// Rules that every puzzle has.
    pub variants: Vec<Variant>,
    /// What the caller can use. Anything more makes an entry malformed.
    pub accept: Accept,
    /// Keeps each puzzle's label.
    pub keeps_labels: bool,
    /// Passes over prose and drawings that could be rules.
    pub ignores_notes: bool,
}

/// How much of a puzzle a caller can use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Accept {
    /// A plain grid. Of a puzzle and its solution, it is the solution that is read.
    Solutions,
    /// A plain grid.
    Grids,
    /// Its rules too.
    Rules,
    /// Its pencil marks too.
    #[default]
    Marks,
}

impl Options {
    /// Any puzzles with these boxes.
    pub fn new(shape: BoxShape) -> Self {
        Self {
            shape,
            ..Self::default()
        }
    }

    /// Whether this is the half that is wanted of a puzzle and its solution.
    fn prefers(&self, grid: &Grid) -> bool {
        grid.is_full() == (self.accept == Accept::Solutions)
    }

    /// Adds the variants' rules, and refuses a puzzle that says more or less than was expected.
    fn admit(&self, puzzle: &mut Puzzle) -> Result<(), Fault> {
        if !self.variants.is_empty() {
            let mut checks = self.variants.iter().map(|v| v.check(puzzle.grid.shape()));
            checks.try_for_each(|check| check.map_err(|error| error.to_string()))?;
            puzzle.details_mut().rules.assume(&self.variants);
        }
        let (rules, is) = (puzzle.rules(), |variant| self.variants.contains(&variant));
        Err(if is(Variant::Jigsaw) && rules.regions.is_empty() {
            "a jigsaw needs its regions on the puzzle's line".into()
        } else if is(Variant::Killer) && !rules.has(Kind::Cage) {
            "a killer needs its cages".into()
        } else if puzzle.grid.shape().side() > LARGEST_MARKED && puzzle.details().marks.is_some() {
            "pencil marks are read up to 9×9".into()
        } else if self.accept < Accept::Marks && puzzle.details().marks.is_some() {
            "this position has pencil marks, which this command cannot use".into()
        } else if self.accept < Accept::Rules && !rules.is_plain() {
            let families = rules.families().join(", ");
            format!("this command is for plain Sudoku, and this puzzle is not: {families}")
        } else if self.accept < Accept::Rules && !puzzle.grid.shape().has_boxes() {
            "this command is for grids with boxes".into()
        } else {
            return Ok(());
        })
    }
}

/// One puzzle of a file, or what stands in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// It need not have a solution.
    pub puzzle: Result<Puzzle, Malformed>,
}

impl Entry {
    fn new(line: u64, puzzle: Result<Puzzle, Fault>) -> Self {
        let puzzle = puzzle.map_err(|cause| Malformed { line, cause });
        Self { line, puzzle }
    }

    /// Changes the puzzle by what stands on a line, or else becomes malformed there.
    fn amend(&mut self, line: u64, change: impl FnOnce(&mut Puzzle) -> Result<(), Fault>) {
        if let Ok(Err(cause)) = self.puzzle.as_mut().map(change) {
            self.puzzle = Err(Malformed { line, cause });
        }
    }
}

/// Text that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    line: u64,
    cause: Fault,
}

impl Malformed {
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

/// The entries of a file, in order. An error ends them: the file could not be read, it has no
/// entry, or it has a rule that could belong to more than one puzzle.
pub struct Reader<'a> {
    name: String,
    lines: Lines<'a>,
    ready: VecDeque<Entry>,
    /// What stands above the next grid.
    heading: Heading,
    has_entries: bool,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    /// Reads UTF-8 text, which messages call `name`.
    pub fn new(name: &str, text: impl BufRead + Send + 'a, options: Options) -> Result<Self> {
        (options.variants.iter()).try_for_each(|variant| variant.check(options.shape))?;
        Ok(Self {
            name: name.into(),
            lines: Lines::new(Box::new(text), options),
            ready: VecDeque::new(),
            heading: Heading::default(),
            has_entries: false,
            has_ended: false,
        })
    }

    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads the next grids and all that stands below them. It tells whether more may follow.
    fn advance(&mut self) -> Result<bool, Malformed> {
        if rows::begins(&mut self.lines) {
            self.ready.extend(rows::grids(&mut self.lines)?);
        } else if let Some(Line::Puzzle(_)) = self.lines.peek(0)
            && let Some((number, Line::Puzzle(puzzle))) = self.lines.pop()
        {
            self.ready.push_back(Entry::new(number, puzzle));
        }
        if !self.heading.is_empty() || !matches!(self.lines.peek(0), Some(Line::Puzzle(_))) {
            self.read_between()?;
        }
        for entry in &mut self.ready {
            entry.amend(entry.line, |puzzle| self.lines.options.admit(puzzle));
        }
        Ok(self.lines.peek(0).is_some())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            match self.advance() {
                Ok(has_more) => self.has_ended = !has_more,
                Err(fault) => {
                    self.ready.clear();
                    (self.has_ended, self.has_entries) = (true, true);
                    return Some(Err(fault.to_error(&self.name)));
                }
            }
        }
        let had_entries = std::mem::replace(&mut self.has_entries, true);
        if let Some(entry) = self.ready.pop_front() {
            return Some(Ok(entry));
        }
        let name = &self.name;
        match self.lines.failure.take() {
            Some(cause) => {
                let error = Error::new(format!("cannot read {name}: {cause}"));
                Some(Err(error.with_kind(puzzle_core::ErrorKind::File)))
            }
            None if had_entries => None,
            None => Some(Err(Error::new(format!("{name} holds no puzzle")))),
        }
    }
}
