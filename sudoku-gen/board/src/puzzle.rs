//! A grid with all that may come with it: a variant's rules, pencil marks and an identifier.

use std::fmt;

use crate::Grid;
use crate::variant::{Rules, Variant};

/// A puzzle of any variant, or a position in one.
///
/// It prints as one line: the grid, a letter for each cell's region if it is a jigsaw, and the
/// cages if it is a killer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub grid: Grid,
    /// Boxed and mostly absent, since a million plain puzzles a second pass through the reader.
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    pub rules: Rules,
    pub marks: Option<Marks>,
    /// The filled cells that are known to be a solver's entries, and not clues.
    pub entered: Vec<usize>,
    pub label: Option<String>,
}

/// The digits that each cell may still take, a bit each from bit 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    pub digits: Vec<u32>,
    /// The solver listed the candidates that are left, and not those that are struck out.
    pub are_listed: bool,
}

impl Details {
    pub const NONE: &Self = &Self {
        rules: Rules {
            diagonals: false,
            windows: false,
            knights: false,
            regions: Vec::new(),
            cages: Vec::new(),
        },
        marks: None,
        entered: Vec::new(),
        label: None,
    };

    /// Whether the grid alone decides the solutions.
    pub fn is_plain(&self) -> bool {
        self.marks.is_none() && self.rules.is_plain()
    }

    /// The digits that the pencil marks leave a cell, a bit each from bit 0.
    pub fn allowed(&self, cell: usize) -> u32 {
        self.marks
            .as_ref()
            .map_or(u32::MAX, |marks| marks.digits[cell])
    }
}

impl Puzzle {
    pub fn with_rules(grid: Grid, rules: Rules) -> Self {
        let mut puzzle = Self::from(grid);
        if !rules.is_plain() {
            puzzle.details_mut().rules = rules;
        }
        puzzle
    }

    /// Its filled cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The variants whose rules it has.
    pub fn variants(&self) -> impl Iterator<Item = Variant> + use<> {
        self.rules().variants()
    }

    /// Whether it has no variant's rules and no pencil marks, so that its grid says everything.
    pub fn is_plain(&self) -> bool {
        self.details.as_deref().is_none_or(Details::is_plain)
    }

    /// The other words of its line, or its caption, if the reader was asked to keep them.
    pub fn label(&self) -> Option<&str> {
        self.details().label.as_deref()
    }

    pub fn rules(&self) -> &Rules {
        &self.details().rules
    }

    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(Details::NONE)
    }

    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        let details = None;
        Self { grid, details }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, rules) = (self.grid.shape(), self.rules());
        self.grid.fmt(f)?;
        if !rules.regions.is_empty() {
            let letters = rules
                .regions
                .iter()
                .map(|&region| char::from(b'A' + region));
            write!(f, " {}", String::from_iter(letters))?;
        }
        if rules.cages.is_empty() {
            return Ok(());
        }
        // JSudoku's form: each cell has 256 times its cage's sum, plus a number for the cage.
        let mut codes = Vec::from_iter(0..shape.cells() as u32);
        for cage in &rules.cages {
            for &cell in &cage.cells {
                codes[cell] = 256 * cage.sum + cage.cells[0] as u32;
            }
        }
        write!(f, " {shape}:{}:k:", if rules.diagonals { "d" } else { "" })?;
        codes.iter().try_for_each(|code| write!(f, "{code}:"))
    }
}

impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
