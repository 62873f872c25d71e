//! A grid with all that may come with it: a variant's rules, pencil marks and an identifier.

use std::fmt;

use crate::Grid;
use crate::rules::Rules;

/// A puzzle with any rules, or a position in one. It prints as one line: the grid, then the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its filled cells.
    pub grid: Grid,
    /// Boxed and mostly absent, since a million plain puzzles a second pass through the reader.
    details: Option<Box<Details>>,
}

/// All of a puzzle but its grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// What it adds to the rules of Sudoku.
    pub rules: Rules,
    /// They bind the blank cells.
    pub marks: Option<Marks>,
    /// The filled cells that are known to be a solver's entries, and not clues.
    pub entered: Vec<usize>,
    /// The grid as a saved game left it. Only a hint starts from there.
    pub progress: Option<Grid>,
    /// The other words of its line, or its caption, if the reader was asked to keep them.
    pub label: Option<String>,
}

/// Pencil marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// The digits that each cell may still take, a bit each from bit 0.
    pub digits: Vec<u32>,
    /// The solver listed the candidates that are left, and not those that are struck out.
    pub are_listed: bool,
}

impl Details {
    /// Those of a bare grid.
    pub const NONE: &Self = &Self {
        rules: Rules::NONE,
        marks: None,
        entered: Vec::new(),
        progress: None,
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
    /// A grid under some rules.
    pub fn with_rules(grid: Grid, rules: Rules) -> Self {
        let mut puzzle = Self::from(grid);
        if rules != Rules::NONE {
            puzzle.details_mut().rules = rules;
        }
        puzzle
    }

    /// Whether it has no further rules and no pencil marks, so that its grid says everything.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.details.as_deref().is_none_or(Details::is_plain)
    }

    /// What it adds to the rules of Sudoku.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.details().rules
    }

    /// All but its grid.
    #[inline]
    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(Details::NONE)
    }

    /// The same to change.
    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    /// Strikes from a cell all but these digits, a bit each from bit 0.
    pub fn restrict(&mut self, cell: usize, digits: u32) {
        let shape = self.grid.shape();
        let marks = self.details_mut().marks.get_or_insert_with(|| Marks {
            digits: vec![(1 << shape.side()) - 1; shape.cells()],
            are_listed: false,
        });
        marks.digits[cell] &= digits;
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
        self.grid.fmt(f)?;
        self.rules().write(self.grid.shape(), f)
    }
}

impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
