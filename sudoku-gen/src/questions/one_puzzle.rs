//! One puzzle of a file, as the core's questions take it.

use std::num::NonZeroU32;
use std::ops::ControlFlow;

use itertools::Itertools;
use puzzle_core::exact_cover::{Solver, Symmetry};
use puzzle_core::question::cover::{Cover, Encoded, Heading, Pose};
use puzzle_core::question::{Asker, At, Load, Shown};
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::Puzzle;
use sudoku_board::encode::Placement;
use sudoku_formats::Accept;

use super::flags::PuzzleFile;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct OnePuzzle {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
    /// Which puzzle of the file, from 1 [needed if it has several]
    #[arg(long, value_name = "N")]
    puzzle: Option<NonZeroU32>,
}

impl Load for OnePuzzle {
    type Puzzle = Puzzle;

    fn load(&self) -> Result<Puzzle> {
        let mut reader = self.file.open(self.file.options(Accept::Marks))?;
        let (name, number) = (reader.name().to_owned(), self.puzzle.map_or(1, u32::from));
        let entry = reader
            .by_ref()
            .take(number as usize)
            .zip(1..)
            .try_fold(None, |_, (entry, nth)| {
                entry.map(|entry| Some(entry).filter(|_| nth == number))
            })?;
        let entry = entry.ok_or_else(|| Error::new(format!("{name} has no puzzle {number}")))?;
        let puzzle = entry.puzzle.map_err(|fault| fault.to_error(&name))?;
        match self
            .puzzle
            .is_none()
            .then(|| reader.next())
            .flatten()
            .transpose()?
        {
            None => Ok(puzzle),
            Some(next) => Err(match next.puzzle {
                Ok(_) => Error::new(format!("{name} has more than one puzzle"))
                    .with_help("choose one with --puzzle N"),
                Err(fault) => fault.to_error(&name),
            }),
        }
    }
}

/// A puzzle's exact cover, of which only the digits are shown.
pub struct Digits {
    encoded: Encoded<Puzzle>,
    solver: Solver<Placement>,
}

impl Digits {
    fn new(encoded: Encoded<Puzzle>) -> Self {
        let solver = encoded.solver();
        Self { encoded, solver }
    }
}

impl Cover for Digits {
    type Choice = Placement;
    type Shown = Shown<Puzzle>;
    type Name = String;

    fn solver(&self) -> Solver<Placement> {
        self.solver.clone()
    }

    fn symmetry(&self) -> Result<Option<Symmetry>> {
        Ok(None)
    }

    fn show(&self, heading: Heading, options: &[usize]) -> Shown<Puzzle> {
        let is_digit = |option: &usize| self.solver.options()[*option].digit().is_some();
        (self.encoded).show(
            heading,
            &options.iter().copied().filter(is_digit).collect_vec(),
        )
    }

    fn name(&self, option: usize) -> String {
        self.encoded.name(option)
    }

    fn option(&self, name: &str) -> Result<usize> {
        self.encoded.option(name)
    }

    fn clue_groups(&self) -> Vec<Vec<usize>> {
        self.encoded.clue_groups()
    }
}

#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Position {
    #[command(flatten)]
    #[serde(flatten)]
    at: At<OnePuzzle>,
}

impl Pose for Position {
    type Cover = Digits;

    fn pose(&self, asker: &mut Asker) -> Result<Digits> {
        self.at.pose(asker).map(Digits::new)
    }
}

/// A position that is cut down to two of its solutions first, if it has marks. The search on
/// variables finds them far sooner than exact cover would.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Narrowed {
    #[command(flatten)]
    #[serde(flatten)]
    at: At<OnePuzzle>,
}

impl Pose for Narrowed {
    type Cover = Digits;

    fn pose(&self, asker: &mut Asker) -> Result<Digits> {
        let whole = self.at.pose(asker).map(Digits::new)?;
        let (mut puzzle, options) = (whole.encoded.puzzle().clone(), whole.solver.options());
        if puzzle.rules().only_differ() {
            return Ok(whole);
        }
        for (numbers, flip) in self.at.numbers(options)?.into_iter().zip([0, u32::MAX]) {
            for option in numbers {
                match options[option]
                    .digit()
                    .filter(|it| puzzle.grid.cells()[it.0] == 0)
                {
                    Some((cell, digit)) => puzzle.restrict(cell, 1 << (digit - 1) ^ flip),
                    None => return Ok(whole),
                }
            }
        }
        let (mut digits, mut found) = (vec![0; puzzle.grid.cells().len()], 0);
        let stop =
            sudoku_solver::Solver::new().for_each(&puzzle, &asker.runner(), &mut |solution| {
                solution
                    .filled()
                    .for_each(|(cell, digit)| digits[cell] |= 1 << (digit - 1));
                found += 1;
                if found < 2 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        if stop.is_some() && found < 2 {
            return Ok(whole);
        }
        digits
            .into_iter()
            .enumerate()
            .for_each(|(cell, own)| puzzle.restrict(cell, own));
        Encoded::new(puzzle).map(Digits::new)
    }
}
