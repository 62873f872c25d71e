//! `table`: the least removal for a range of sizes.

use std::fmt;

use itertools::Itertools;
use puzzle_core::{
    Result,
    cli::{Output, Run, Status},
    question::least::Flags,
    search::Ending,
};
use serde::Serialize;

use super::{puzzle::Family, size::Sizes, solve::Bounds};

/// Solve a grid at each of a range of sizes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  matchstick table --size 1-8
  matchstick table --grid rectangle --size 3x1-6 --spoil rectangles
  matchstick table --size 13-20 --method local")]
pub struct Table {
    #[command(flatten)]
    family: Family,

    /// The sizes, such as 1-8 or 2,4,6; in 3x1-8 the columns run
    #[arg(
        long = "size",
        alias = "sizes",
        value_name = "RANGE",
        value_delimiter = ',',
        default_value = "1-7"
    )]
    sizes: Vec<Sizes>,

    #[command(flatten)]
    search: Flags,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Row {
    side: usize,
    /// The other side, of a rectangle.
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<usize>,
    #[serde(flatten)]
    bounds: Bounds,
    #[serde(skip)]
    label: String,
    #[serde(skip)]
    first: bool,
}

impl Table {
    pub fn run(self) -> Result<Status> {
        let sizes = self.sizes.iter().flat_map(Sizes::iter);
        let puzzles: Vec<_> = sizes
            .map(|size| self.family.of_size(size).map(|puzzle| (size, puzzle)))
            .try_collect()?;
        let runner = self.run.runner();
        let mut list = self.output.list("rows");
        let mut ending = Ending::default();
        for (size, puzzle) in puzzles {
            if list.entries() > 0 && runner.should_stop() {
                ending = ending.or(runner.stopped());
                break;
            }
            let answer = puzzle.solve(&self.search.options(), &runner)?;
            ending = ending.or(answer.ending().stop());
            list.push(&Row {
                side: size.side,
                height: size.rows,
                bounds: Bounds::new(&puzzle, &answer),
                label: size.to_string(),
                first: list.entries() == 0,
            })?;
        }
        list.finish_lines(&(), &ending)?;
        Ok(Status::of(&ending, true))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first {
            writeln!(f, " size  matches   shapes  remove")?;
        }
        let (bounds, least) = (&self.bounds, self.bounds.lower_bound);
        let (matches, shapes, size) = (bounds.matches, bounds.shapes, bounds.size);
        write!(f, "{:>5}{matches:>9}{shapes:>9}{size:>8}  ", self.label)?;
        match self.bounds.optimal {
            true => writeln!(f, "proved least"),
            false => writeln!(f, "upper bound; at least {least}"),
        }
    }
}
