use std::fmt;

use puzzle_core::question::{Asker, Extent, Input, Question, Report};
use puzzle_core::{Error, Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::start::{Start, read_board, read_sound_board};
use crate::{BoxPosition, check::finishes, methods::replay};

/// Lay a solution block by block, with the wrong guesses that a few moves refute
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box replay --board started.txt")]
pub struct Replay {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// The full board to arrive at [default: the first that is found]
    #[arg(long, value_name = "FILE")]
    solution: Option<Input>,
}

impl Question for Replay {
    type Report = Steps;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Steps>> {
        let start = self.start.load_by(read_sound_board)?;
        let (blocks, board) = (&*start.blocks, &start.board);
        let goal = match &self.solution {
            Some(file) => Outcome::new(Some(read_board(file, blocks)?), None),
            None => crate::first(blocks, board, &asker.runner()),
        };
        if goal.value.iter().any(|goal| !finishes(blocks, board, goal)) {
            return Err(Error::new(
                "the solution is not a correct way to finish the board",
            ));
        }
        Ok(goal.map(|goal| {
            let steps = goal.map(|goal| replay(blocks, board, &goal).into_iter());
            let steps = steps.map(|steps| steps.map(|step| start.with(step)).collect());
            Steps { steps }
        }))
    }
}

#[derive(Serialize)]
pub struct Steps {
    /// The board after each step, if it can be finished.
    steps: Option<Vec<BoxPosition>>,
}

impl Report for Steps {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let Some(steps) = &self.steps else {
            return writeln!(f, "{}", extent.none_found());
        };
        for step in steps {
            writeln!(f, "{}", step.view().painted(true))?;
        }
        writeln!(f, "Steps: {}", steps.len())
    }

    fn is_found(&self) -> bool {
        self.steps.is_some()
    }
}
