use std::fmt;

use puzzle_core::question::{Asker, Effort, Extent, Question, Report, Seed};
use puzzle_core::{Result, random, search::Outcome};
use serde::{Deserialize, Serialize};

use crate::{BlockBox, render::BoxView};

/// Make a random box that can be solved
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box random --order 7 --seed 1")]
pub struct Random {
    /// The number of colours, from 2 to 12 [default: 6]
    #[arg(long, value_name = "N")]
    order: Option<usize>,

    /// Print a table of counts instead of lists
    #[arg(long, help_heading = "Output")]
    #[serde(default)]
    table: bool,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Question for Random {
    type Report = RandomBox;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<RandomBox>> {
        let (order, seed) = (self.order.unwrap_or(6), asker.seed(&self.seed));
        let report = RandomBox {
            order,
            seed,
            r#box: crate::random_box(order, &mut random::rng(seed, 0))?,
            is_table: self.table,
        };
        Ok(Outcome::new(report, None))
    }
}

#[derive(Serialize)]
pub struct RandomBox {
    order: usize,
    seed: u64,
    r#box: BlockBox,
    #[serde(skip)]
    is_table: bool,
}

impl Report for RandomBox {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        match self.is_table {
            true => write!(f, "{}", BoxView::table(&self.r#box)),
            false => write!(f, "{}", BoxView::list(&self.r#box)),
        }
    }
}
