use std::fmt;

use itertools::Itertools;
use puzzle_core::question::{Asker, Extent, Input, Load, Question, Report};
use puzzle_core::search::{Outcome, Runner, Stop};
use puzzle_core::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};

use super::start::{Start, read_sound_board};
use crate::{BlockBox, Board, BoxPosition, check::finishes, encode, render::NamedBlock};

/// Name a block to lay next, or the fewest blocks to take back
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box hint --board mine.txt --given clues.txt")]
pub struct Hint {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// The blocks of the board that were given, and cannot be taken back
    #[arg(long, value_name = "FILE")]
    given: Option<Input>,
}

impl Question for Hint {
    type Report = Advice;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Advice>> {
        let start = self.start.load()?;
        let (blocks, board) = (&*start.blocks, &start.board);
        let given = self
            .given
            .map(|file| read_sound_board(&file, blocks))
            .transpose()?;
        let given = given.unwrap_or_else(|| Board::empty(blocks.order()));
        if let Some((row, column, _)) = given.blocks().find(|at| board.at(at.0, at.1) != Some(at.2))
        {
            let square = square([row + 1, column + 1]);
            return Err(Error::new(format!(
                "the board lacks the given block in {square}"
            )));
        }
        let found = nearest(blocks, board, &given, &asker.runner());
        let (stop, solution) = (found.as_ref().err().copied(), found.ok().flatten());
        if solution.iter().any(|it| !finishes(blocks, &given, it)) {
            return Err(Error::new("the checker refuses the hint").with_kind(ErrorKind::Internal));
        }
        let take_back = solution.as_ref().map(|solution| {
            let wrong = board
                .blocks()
                .filter(|at| solution.at(at.0, at.1) != Some(at.2));
            wrong
                .map(|(row, column, _)| [row + 1, column + 1])
                .collect_vec()
        });
        let next =
            (solution.iter().flat_map(Board::blocks)).find(|at| board.at(at.0, at.1).is_none());
        let next = next.filter(|_| take_back.iter().all(Vec::is_empty));
        let next = next.map(|(row, column, block)| Next {
            square: [row + 1, column + 1],
            block: NamedBlock::new(blocks, block),
        });
        let advice = Advice {
            take_back,
            next,
            solution: solution.map(|solution| start.with(solution)),
        };
        Ok(Outcome::new(advice, stop))
    }
}

/// A solution that has all of `given`, and as many as possible of the other blocks of `board`.
fn nearest(
    blocks: &BlockBox,
    board: &Board,
    given: &Board,
    runner: &Runner,
) -> Result<Option<Board>, Stop> {
    let finish = |board: &Board| {
        let Outcome { value, ending } = crate::first(blocks, board, runner);
        ending
            .stop()
            .filter(|_| value.is_none())
            .map_or(Ok(value), Err)
    };
    // The puzzle's own search is far quicker than the core's on an open tray.
    if let Some(solution) = finish(board)? {
        return Ok(Some(solution));
    } else if board == given || finish(given)?.is_none() {
        return Ok(None);
    }
    let solver = encode::every_square(blocks, given, false, None)
        .solver()
        .on(runner);
    let options = solver.options();
    let laid = options
        .iter()
        .positions(|it| board.at(it.0, it.1) == Some(it.2));
    let laid = laid.filter(|&it| given.at(options[it].0, options[it].1).is_none());
    let laid = laid.collect_vec();
    let gone = solver.fewest_to_take_back(&laid)?.unwrap_or_default();
    let kept = laid.iter().filter(|it| !gone.contains(it));
    finish(&encode::decode(given, kept.map(|&it| &options[it])))
}

fn square([row, column]: [usize; 2]) -> String {
    format!("row {row}, column {column}")
}

#[derive(Serialize)]
struct Next {
    square: [usize; 2],
    block: NamedBlock,
}

#[derive(Serialize)]
pub struct Advice {
    /// Rows and columns, from 1.
    take_back: Option<Vec<[usize; 2]>>,
    next: Option<Next>,
    /// Where that leads.
    solution: Option<BoxPosition>,
}

impl Report for Advice {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        match (self.take_back.as_deref(), &self.next) {
            (None, _) => writeln!(f, "{}", extent.none_found()),
            (_, Some(next)) => writeln!(f, "Lay {} in {}.", next.block, square(next.square)),
            (Some([]), None) => writeln!(f, "The board is correct."),
            (Some(squares), None) => {
                writeln!(
                    f,
                    "The board cannot be finished. The fewest blocks to take back are in:"
                )?;
                squares
                    .iter()
                    .try_for_each(|&it| writeln!(f, "  {}", square(it)))
            }
        }
    }

    fn is_found(&self) -> bool {
        self.solution.is_some()
    }
}
