//! `table`: the least removal for a range of sizes.

use std::fmt;

use itertools::Itertools;
use puzzle_core::Result;
use puzzle_core::question::least::{Flags, Least, Sets};
use puzzle_core::question::{Asker, Entry, Question};
use puzzle_core::search::{Ending, Outcome};
use serde::{Deserialize, Serialize};

use super::figure::Grid;
use super::size::{Size, Sizes};
use super::solve::{Bounds, Shapes};
use super::terms::Spoil;

/// Solve a grid at each of a range of sizes
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  matchstick table --size 1-8
  matchstick table --grid rectangle --size 3x1-6 --spoil rectangles
  matchstick table --size 13-20 --method local")]
pub struct Table {
    /// The kind of grid [default: triangle]
    #[arg(long, value_enum, ignore_case = true)]
    grid: Option<Grid>,

    #[command(flatten)]
    #[serde(flatten)]
    shapes: Spoil,

    /// The sizes, such as 1-8 or 2,4,6; in 3x1-8 the columns run [default: 1-7]
    #[arg(long, alias = "sizes", value_name = "RANGE", value_delimiter = ',')]
    #[serde(default)]
    size: Vec<Sizes>,

    #[command(flatten)]
    #[serde(flatten)]
    flags: Flags,
}

impl Question for Table {
    type Report = ();

    fn answer(self, asker: &mut Asker) -> Result<Outcome<()>> {
        let usual = (1..=7).map(|side| Size { rows: None, side });
        let sizes = self.size.iter().flat_map(Sizes::iter);
        let sizes = sizes.chain(usual.filter(|_| self.size.is_empty()));
        let grid = self.grid.unwrap_or(Grid::Triangle);
        let figures: Vec<_> = sizes
            .map(|size| grid.figure(size).map(|it| (size, it)))
            .try_collect()?;
        let (runner, mut ending) = (asker.runner(), Ending::default());
        asker.list_data("rows", None);
        for (size, figure) in figures {
            if asker.entries() > 0 && runner.should_stop() {
                ending = ending.or(runner.stopped());
                break;
            }
            let shapes = Shapes::new(self.shapes.on(figure), false)?;
            let best = shapes.problem().solve(&self.flags.options(), &runner)?;
            ending = ending.or(best.ending.stop());
            let row = Row {
                side: size.side,
                height: size.rows,
                bounds: shapes.bounds(Least::new(&shapes, best.value)?),
                is_first: asker.entries() == 0,
            };
            if asker.offer(&row).is_break() {
                break;
            }
        }
        Ok(Outcome::new((), ending))
    }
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
    is_first: bool,
}

impl Entry for Row {}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_first {
            writeln!(f, " size  matches   shapes  remove")?;
        }
        let Bounds {
            matches,
            shapes,
            least,
            ..
        } = &self.bounds;
        let label = Size {
            rows: self.height,
            side: self.side,
        };
        let [size, bound] = [least.size, least.lower_bound].map(Option::unwrap_or_default);
        write!(f, "{label:>5}{matches:>9}{shapes:>9}{size:>8}  ")?;
        match least.optimal {
            true => writeln!(f, "proved least"),
            false => writeln!(f, "upper bound; at least {bound}"),
        }
    }
}
