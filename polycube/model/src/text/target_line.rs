//! What follows `target` on its line: a box, whose sides may grow with `N` or wrap.

use puzzle_core::grid::{Block, Cell, Grid};
use puzzle_core::{Error, Result};

use super::heading::{DASHES, TIMES, Words, checked_box, keyword};
use crate::puzzle::{MAX_CELLS, shape_fault};
use crate::{Mark, Puzzle, Shape};

/// The words after `target`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TargetLine {
    /// Those of the box, for N = 1.
    pub sides: Option<Cell>,
    /// What each side gains from one N to the next.
    pub growth: Cell,
    pub optional: bool,
    pub wraps: [bool; 3],
}

impl TargetLine {
    pub fn read(mut words: Words) -> Result<Self> {
        let (mut line, mut torus, mut written) = (Self::default(), false, 0);
        while let Some(word) = words.next() {
            let sides: Option<Vec<_>> = word.split(TIMES).map(side).collect();
            match (keyword(word).as_str(), sides) {
                ("optional", _) => line.optional = true,
                ("torus", _) => torus = true,
                ("wrap", _) => line.read_axes(&mut words)?,
                ("cylinder", _) => {
                    let error = words.error(word, "either side could go round this cylinder");
                    return Err(error.with_help("write `wrap x` for the first side, or `wrap y`"));
                }
                (_, Some(sides)) if line.sides.is_none() && sides.len() > 1 => {
                    written = sides.len();
                    if written > 3 {
                        return Err(words
                            .error(word, "a box has two or three sides, such as 6x10 or 3x3x3"));
                    }
                    let [x, y, z] = [0, 1, 2].map(|axis| *sides.get(axis).unwrap_or(&(0, 1)));
                    let first = checked_box([x.1, y.1, z.1]);
                    line.sides = Some(first.map_err(|error| words.error(word, error.message()))?);
                    line.growth = Cell::new(x.0, y.0, z.0);
                }
                _ => {
                    let error = words.error(
                        word,
                        "expected one box such as 3x3x3, `optional`, `wrap` or `torus`",
                    );
                    return Err(error
                        .with_help("a box has no spaces in it, and a title goes after `puzzle`"));
                }
            }
        }
        if torus {
            line.wraps[..written.max(2)].fill(true);
        }
        Ok(line)
    }

    fn read_axes(&mut self, words: &mut Words) -> Result<()> {
        let is_axes = |word: &&str| word.chars().all(|c| "xyzXYZ".contains(c));
        if words.peek().filter(is_axes).is_none() {
            let word = words.expect("the sides that wrap: x, y or z")?;
            return Err(words.error(word, "expected the sides that wrap: x, y or z"));
        }
        while let Some(word) = words.peek().filter(is_axes) {
            (word.to_ascii_lowercase().bytes())
                .for_each(|it| self.wraps[usize::from(it - b'x')] = true);
            words.next();
        }
        Ok(())
    }
}

/// What a side such as `5`, `N` or `2N+1` gains with each N, and its length for N = 1.
fn side(text: &str) -> Option<(i32, i32)> {
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(i32::MAX))
    };
    let Some((times, rest)) = text.split_once(['N', 'n']) else {
        return Some((0, number(text)?));
    };
    let times = if times.is_empty() { 1 } else { number(times)? };
    let added = match (rest.strip_prefix('+'), rest.strip_prefix(DASHES)) {
        (Some(digits), _) => number(digits)?,
        (_, Some(digits)) => -number(digits)?,
        _ => rest.is_empty().then_some(0)?,
    };
    Some((times, times.saturating_add(added)))
}

/// Refuses a box that its grid cannot have.
pub(super) fn check_block(block: Block) -> Result<()> {
    let grid: Grid = block.grid;
    if grid.is_flat() && (block.sides.z > 1 || block.wraps[2]) {
        return Err(Error::new(format!("the grid of {grid} has only one layer")));
    }
    match (0..3).all(|axis| !block.wraps[axis] || block.repeats(axis, block.sides[axis])) {
        true => Ok(()),
        false => Err(Error::new(format!(
            "on grid {grid} only a side of even length can wrap"
        ))),
    }
}

/// The puzzles of a file whose target grows with N, as in `target Nx4`.
#[derive(Clone, Debug)]
pub struct Family {
    pub(super) first: Puzzle,
    pub(super) block: Block,
    pub(super) growth: Cell,
}

impl Family {
    /// The puzzle for N = 1, whose pieces and rules all the others have.
    pub fn first(&self) -> &Puzzle {
        &self.first
    }

    /// Its target.
    pub fn block(&self) -> Block {
        self.block
    }

    /// What each side gains from one N to the next.
    pub fn growth(&self) -> Cell {
        self.growth
    }

    /// The puzzle for N = `n`, from 1, unless it is past a limit.
    pub fn at(&self, n: usize) -> Result<Puzzle> {
        let steps = i32::try_from(n.saturating_sub(1)).unwrap_or(i32::MAX);
        let side = |axis| {
            steps
                .saturating_mul(self.growth[axis])
                .saturating_add(self.block.sides[axis])
        };
        let fault = |error: Error| Error::new(format!("for N = {n}, {}", error.message()));
        let sides = checked_box([0, 1, 2].map(side)).map_err(fault)?;
        let block = Block {
            sides,
            ..self.block
        };
        check_block(block).map_err(fault)?;
        let mark: Mark = self.first.target().marks()[0];
        let target = Shape::marked(
            block.grid,
            block.cells().take(MAX_CELLS + 1).map(|it| (it, mark)),
        );
        if let Some(what) = shape_fault(&target) {
            return Err(fault(Error::new(format!("the target {what}"))));
        }
        let puzzle = self.first.with_parts(target, self.first.pieces().to_vec());
        Ok(puzzle.with_wrap(block))
    }
}
