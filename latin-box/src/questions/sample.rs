//! An empty tray has n!(n−1)! boards for each reduced one, too many to count. So a reduced board is
//! drawn, and its rows and columns are shuffled. Every board comes from equally many such draws.

use std::sync::Arc;

use itertools::Itertools;
use puzzle_core::exact_cover::{Solver, Symmetry};
use puzzle_core::question::cover::{self, Cover, Drawn, Encoded, Heading, Pose};
use puzzle_core::question::{Asker, At, Question, Seed, Shown};
use puzzle_core::{Result, random, search::Outcome};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Start;
use crate::{BoxPosition, encode::Placement};

/// Draw boards, each exactly as likely as any other
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box sample -n 3 --seed 1")]
pub struct Sample {
    #[command(flatten)]
    #[serde(flatten)]
    position: At<Start>,

    /// How many to draw. The draws are independent, so they can repeat [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Question for Sample {
    type Report = Drawn;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Drawn>> {
        let (cover, count) = (self.position.pose(asker)?, self.count.unwrap_or(1));
        let (solver, puzzle) = (cover.solver(), cover.puzzle());
        if !puzzle.board.is_empty()
            || self
                .position
                .numbers(solver.options())?
                .iter()
                .any(|it| !it.is_empty())
        {
            return cover::sample(&cover, &solver, count, &self.seed, asker);
        }
        let seed = asker.seed(&self.seed);
        let shuffled = Shuffled {
            reduced: crate::encode::squares(&puzzle.blocks, &puzzle.board, None).solver(),
            puzzle: puzzle.clone().into(),
            whole: cover,
            seed,
        };
        let seed = Seed { seed: Some(seed) };
        cover::sample(&shuffled, &shuffled.reduced, count, &seed, asker)
    }
}

/// The reduced boards, each of which is shown with its lines in a random order.
struct Shuffled {
    reduced: Solver<Placement>,
    puzzle: Arc<BoxPosition>,
    whole: Encoded<BoxPosition>,
    seed: u64,
}

impl Cover for Shuffled {
    type Choice = Placement;
    type Shown = Shown<BoxPosition>;
    type Name = String;

    fn solver(&self) -> Solver<Placement> {
        self.reduced.clone()
    }

    fn symmetry(&self) -> Result<Option<Symmetry>> {
        Ok(None)
    }

    fn show(&self, heading: Heading, options: &[usize]) -> Self::Shown {
        let number = if let Heading::Sample(number) = heading {
            number
        } else {
            0
        };
        // The draws have the streams of the seed itself.
        let mut rng = random::rng(!self.seed, number);
        let [rows, columns] = [(); 2].map(|()| {
            let mut lines = (0..self.puzzle.board.order()).collect_vec();
            lines.shuffle(&mut rng);
            lines
        });
        let placements = options
            .iter()
            .map(|&option| &self.reduced.options()[option]);
        let moved = placements.map(|it| Placement(rows[it.0], columns[it.1], it.2));
        let moved = moved.sorted_by_key(|it| (it.0, it.1)).collect_vec();
        Shown::new(&self.puzzle, &moved.iter().collect_vec())
    }

    fn name(&self, option: usize) -> String {
        self.whole.name(option)
    }

    fn option(&self, name: &str) -> Result<usize> {
        self.whole.option(name)
    }

    fn clue_groups(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }
}
