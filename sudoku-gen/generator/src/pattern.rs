//! Clues in given cells. A grid seen through a sparse pattern has thousands of solutions, so the
//! clues are changed one or two at a time, towards fewer solutions, with a step back now and then.

use itertools::Itertools;
use puzzle_core::input::Source;
use puzzle_core::{Error, Result};
use rand::Rng;
use sudoku_board::{BoxShape, Grid, dice};

use super::attempt::{Attempt, Distance};

/// Changes tried before another grid is drawn: about a second's worth at 9×9.
const CHANGES: usize = 100_000;
/// The most solutions that are counted, in some tens of milliseconds: by the 9×9 solver, and by
/// the others.
const MOST: [u64; 2] = [100_000, 5000];

/// The cells that hold a puzzle's clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(super) shape: BoxShape,
    pub(super) cells: Vec<usize>,
}

impl Pattern {
    /// Reads a grid with `x` for a clue and `.` for a blank, on one line or several. A digit is a
    /// clue too, so any puzzle is a pattern. Lines that start with `#` are skipped.
    ///
    /// ```
    /// use puzzle_core::input::Source;
    /// use sudoku_generator::Pattern;
    ///
    /// let source = Source::new("p", "x..x\n.x..\n..x.\nx..");
    /// let error = Pattern::parse(&source, "2x2".parse().unwrap()).unwrap_err();
    /// assert!(error.to_string().contains("3 cells"));
    /// ```
    pub fn parse(source: &Source, shape: BoxShape) -> Result<Self> {
        let (side, mut is_clue) = (shape.side(), Vec::new());
        for line in source.text().split(['\n', '\r']) {
            if line.trim_start().starts_with('#') {
                continue;
            }
            let cells = cells_of(source, line, side)?;
            if !cells.len().is_multiple_of(side) {
                let message = format!("{} cells, where a row has {side}", cells.len());
                return Err(source.error_at(line, message));
            }
            is_clue.extend(cells);
        }
        if is_clue.len() != shape.cells() {
            let (name, rows) = (source.name(), is_clue.len() / side);
            return Err(Error::new(format!(
                "{name} has {rows} rows, where a pattern has {side}"
            )));
        }
        let cells = is_clue.into_iter().positions(|is_clue| is_clue).collect();
        Ok(Self { shape, cells })
    }

    /// Two blank lines of one band or stack, which could be swapped in any solution.
    pub(super) fn twin_lines(&self) -> Option<String> {
        let side = self.shape.side();
        let kinds = [
            ("rows", self.shape.box_rows(), side),
            ("columns", self.shape.box_columns(), 1),
        ];
        kinds.into_iter().find_map(|(kind, bundle, stride)| {
            let is_blank =
                |&line: &usize| self.cells.iter().all(|cell| cell / stride % side != line);
            let mut pairs = (0..side).filter(is_blank).tuple_windows();
            let (a, b) = pairs.find(|(a, b)| a / bundle == b / bundle)?;
            Some(format!("{kind} {} and {}", a + 1, b + 1))
        })
    }
}

/// Whether each cell of a line is a clue. In a spreadsheet's row, an empty field is a blank.
fn cells_of(source: &Source, line: &str, side: usize) -> Result<Vec<bool>> {
    let fields = line.split([',', ';', '\t']).collect_vec();
    let is_sheet = fields.len() == side;
    let mut cells = Vec::new();
    for field in fields {
        let before = cells.len();
        for (at, character) in field.char_indices() {
            match character {
                'x' | 'X' | '1'..='9' => cells.push(true),
                '.' | '0' | '_' => cells.push(false),
                '|' | '-' | '+' | '"' => {}
                _ if character.is_whitespace() => {}
                _ => {
                    let message =
                        format!("{character:?} is neither x for a clue nor . for a blank");
                    let error = source.error_at(&field[at..at + character.len_utf8()], message);
                    return Err(error.with_help("start a title with `#`"));
                }
            }
        }
        if is_sheet && cells.len() == before {
            cells.push(false);
        }
    }
    Ok(cells)
}

impl Attempt<'_> {
    /// Leaves the best puzzle that it finds with this pattern, and gives its distance.
    pub(super) fn fit(&mut self, pattern: &Pattern) -> Distance {
        let mut grid = Grid::blank(pattern.shape);
        for &cell in &pattern.cells {
            grid.cells_mut()[cell] = self.solution.cells()[cell];
        }
        let most = MOST[usize::from(!self.with_prover(|it| it.is_quick()))];
        let mut count = self.count(&grid, None, most);
        let mut best = (self.judge(&grid, count), grid.clone());
        for _ in 0..CHANGES * usize::from(!pattern.cells.is_empty()) {
            if best.0 == Distance::default() || self.is_spent() {
                break;
            }
            let mut changed = grid.clone();
            for _ in 0..1 + dice::below(self.rng, 2) {
                let cell = pattern.cells[dice::below(self.rng, pattern.cells.len())];
                changed.cells_mut()[cell] = 1 + dice::below(self.rng, pattern.shape.side()) as u8;
            }
            // Each further quarter more solutions is half as likely to be allowed.
            let quarters = u64::from(self.rng.next_u32().trailing_ones());
            let allowed = (count + (count * quarters + quarters) / 4).min(most);
            if changed == grid {
                continue;
            }
            let found = self.count(&changed, None, (allowed + 1).min(most));
            if (1..=allowed).contains(&found) {
                (grid, count) = (changed, found);
                let distance = self.judge(&grid, count);
                if distance < best.0 {
                    best = (distance, grid.clone());
                }
            }
        }
        self.puzzle.grid = best.1;
        best.0
    }

    fn judge(&mut self, grid: &Grid, solutions: u64) -> Distance {
        if solutions > 1 {
            return Distance {
                other_solutions: solutions - 1,
                ..Distance::default()
            };
        }
        self.puzzle.grid.clone_from(grid);
        self.distance()
    }
}
