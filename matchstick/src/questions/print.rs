//! `print`: the puzzles of a figure on paper.

use std::ops::ControlFlow;

use puzzle_core::print::{Family, Layout, Press, Printed};
use puzzle_core::question::{Asker, Question};
use puzzle_core::{Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::Puzzles;
use crate::leave::words;

/// Print what `puzzles` lists, as matches, with a key
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  matchstick print squares --size 3 -o worksheet.pdf
  matchstick print squares --size 3 --remove 4 --leave 5 --solvable -o puzzle.svg")]
pub struct Print {
    #[command(flatten)]
    #[serde(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    #[serde(flatten)]
    layout: Layout,
}

impl Question for Print {
    type Report = Printed;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Printed>> {
        let mut press = Press::open(self.layout, Family::new("Matchsticks", words()), asker)?;
        let (search, mut sheets) = (self.puzzles.search()?, Vec::new());
        let stop = search(&asker.runner(), &mut |made| {
            let sheet = made.solution.sheet(&press.words);
            sheets.extend(press.admit(&sheet.text).then_some(sheet));
            ControlFlow::Continue(())
        })?;
        if sheets.is_empty() && stop.is_none() {
            asker.inform(
                "No new puzzle has just one solution; --solvable takes those with several.",
            );
        }
        press.print(&sheets, stop.into(), asker)
    }
}
