//! The fields that state a box, and a tray to start from.

use puzzle_core::question::{Input, Load};
use puzzle_core::{Error, Result, input::Source};
use serde::{Deserialize, Serialize};

use crate::{BlockBox, Board, BoxPosition};

/// A box or a board of order 12 takes a few kilobytes.
const LARGEST_FILE: u64 = 1 << 20;

fn read(file: &Input) -> Result<Source> {
    file.read_at_most(LARGEST_FILE)
}

pub(super) fn read_board(file: &Input, blocks: &BlockBox) -> Result<Board> {
    Board::read(&read(file)?, blocks)
}

/// Reads a board that a player is to keep, and so must break no rule.
pub(super) fn read_sound_board(file: &Input, blocks: &BlockBox) -> Result<Board> {
    let board = read_board(file, blocks)?;
    let Some(fault) = crate::check(blocks, &board).into_iter().next() else {
        return Ok(board);
    };
    let error = Error::new(format!("{} breaks a rule: {}", file.name(), fault.message));
    Err(error.with_help("`check --board` marks every square at fault"))
}

#[derive(clap::Args, Serialize, Deserialize)]
pub(super) struct BoxChoice {
    /// A file with a line for each colour, such as `red: 1 2 3 5 6 6` [default: Father's Puzzle]
    #[arg(value_name = "BOX")]
    file: Option<Input>,

    /// Use Euler's box of this order, with one block of each kind
    #[arg(long, value_name = "N", conflicts_with = "file")]
    euler: Option<usize>,
}

impl BoxChoice {
    pub fn load(&self) -> Result<BlockBox> {
        match (&self.file, self.euler) {
            (Some(_), Some(_)) => Err(Error::new("give either a box or the order of Euler's")),
            (Some(file), None) => BlockBox::read(&read(file)?),
            (None, Some(order)) => BlockBox::euler(order),
            (None, None) => Ok(BlockBox::father()),
        }
    }
}

/// A box and a tray.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Start {
    #[command(flatten)]
    #[serde(flatten)]
    blocks: BoxChoice,

    /// A partly filled board to start from
    #[arg(long, value_name = "FILE")]
    board: Option<Input>,
}

impl Start {
    pub(super) fn load_by(
        &self,
        read: fn(&Input, &BlockBox) -> Result<Board>,
    ) -> Result<BoxPosition> {
        let blocks = self.blocks.load()?;
        let board = match &self.board {
            Some(file) => read(file, &blocks)?,
            None => Board::empty(blocks.order()),
        };
        let blocks = blocks.into();
        Ok(BoxPosition { blocks, board })
    }
}

impl Load for Start {
    type Puzzle = BoxPosition;

    fn load(&self) -> Result<BoxPosition> {
        self.load_by(read_board)
    }
}
