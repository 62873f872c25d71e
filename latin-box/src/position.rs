//! A box and a tray as the core's puzzle, so that the core's questions can be asked of them.

use std::sync::Arc;

use puzzle_core::print::{Drawing, Sheet, Words};
use puzzle_core::puzzle::{ExactCover, Puzzle};
use puzzle_core::{Result, exact_cover::Problem};
use serde::{Serialize, Serializer};

use crate::encode::{self, Item, Placement};
use crate::render::{BoardView, Look};
use crate::{BlockBox, Board, check::finishes};

/// A box, and its tray with some blocks laid. In JSON it is the board.
#[derive(Clone)]
pub struct BoxPosition {
    /// The box.
    pub blocks: Arc<BlockBox>,
    /// The tray.
    pub board: Board,
}

impl BoxPosition {
    /// Another board of the same box.
    pub(crate) fn with(&self, board: Board) -> Self {
        let blocks = Arc::clone(&self.blocks);
        Self { blocks, board }
    }

    pub(crate) fn view(&self) -> BoardView<'_> {
        BoardView::new(&self.blocks, &self.board)
    }
}

impl Puzzle for BoxPosition {
    type Choice = Placement;
    type Answer = Self;

    const TITLE: &str = "Latin box";
    const RULES: &str = "Fill the tray with the blocks that are listed below it, so that every row and \
                         every column has each colour once and each number once.";

    fn decode(&self, choices: &[&Placement]) -> Self {
        self.with(encode::decode(&self.board, choices.iter().copied()))
    }

    fn check(&self, answer: &Self) -> bool {
        finishes(&self.blocks, &self.board, &answer.board)
    }

    fn draw(&self, answer: &Self) -> String {
        answer.view().to_string()
    }

    fn drawing(&self, answer: &Self) -> Option<Drawing> {
        Some(Look::new(&self.blocks, None).tray(answer.view()))
    }

    fn words(&self) -> Words {
        Words::new([("instructions", Self::RULES)]).and_plain(self.blocks.colours())
    }

    fn sheet(&self, given: &Self, solution: &Self, words: &Words) -> Sheet {
        let look = Look::new(&self.blocks, Some(words));
        Sheet {
            question: look.tray_and_blocks(given.view()),
            answer: look.tray(solution.view()),
            rules: vec![words.get("instructions").to_owned()],
            text: self.draw(given),
            ..Sheet::default()
        }
    }
}

impl ExactCover for BoxPosition {
    type Item = Item;

    fn encode(&self) -> Result<Problem<Item, Placement>> {
        Ok(encode::every_square(&self.blocks, &self.board, false, None))
    }
}

impl Serialize for BoxPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view().serialize(serializer)
    }
}
