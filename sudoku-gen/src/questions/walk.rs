//! `walk`: where the swap walk can and cannot go.

use std::fmt;

use itertools::Itertools;
use puzzle_core::question::{Asker, Either, Entry, Extent, Input, Question, Report, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Count, Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::check::Violation;
use sudoku_board::{BoxShape, Grid};
use sudoku_formats::Accept;
use sudoku_uniform::walk::{self, Component, Split};

use super::flags::Size;
use super::sampling::{each_grid, grid_argument};

#[derive(clap::Args, Serialize, Deserialize)]
#[command(
    after_help = "A grid is entwined if every two digits form a single cycle, so that the walk \
can only relabel it.

Examples:
  sudoku-gen walk --box 2x3      the components, up to 6×6
  sudoku-gen walk --seed 1       find an entwined grid, at 8×8 or 9×9
  sudoku-gen walk grids.txt      test grids of any size"
)]
pub struct Walk {
    /// Test the complete grids in this file
    file: Option<Input>,
    /// Test this grid, given as one line
    #[arg(long)]
    grid: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    size: Size,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Question for Walk {
    type Report = Either<Tests, Either<Components, Search>>;

    fn answer(
        self,
        asker: &mut Asker,
    ) -> Result<Outcome<Either<Tests, Either<Components, Search>>>> {
        let shape = self.size.with_boxes()?;
        if self.file.is_some() || self.grid.is_some() {
            return Ok(self.test(asker)?.map(Either::Left));
        } else if shape.side() <= 6 {
            return Ok(Outcome::new(
                Either::Right(Either::Left(Components::new(shape)?)),
                None,
            ));
        }
        let Outcome { value, ending } =
            walk::find_entwined(shape, asker.seed(&self.seed), &asker.runner())?;
        let search = Search {
            r#box: shape,
            found: value.as_ref().map(Tested::new).transpose()?,
        };
        Ok(Outcome::new(Either::Right(Either::Right(search)), ending))
    }
}

impl Walk {
    fn test(self, asker: &mut Asker) -> Result<Outcome<Tests>> {
        let (shape, runner, mut entwined) = (self.size.shape, asker.runner().child(), 0);
        asker.list_data("grids", None);
        let mut show = |grid: &Grid| {
            let tested = Tested::new(grid)?;
            entwined += u64::from(tested.entwined);
            if asker.offer(&tested).is_break() {
                runner.interrupt();
            }
            Ok(())
        };
        let stop = match (&self.file, &self.grid) {
            (Some(file), None) => each_grid(file, shape, &runner, show)?,
            (None, Some(line)) => {
                let refusal = |fault| Error::new(format!("--grid is not a complete grid: {fault}"));
                show(&grid_argument("--grid", line, shape, Accept::Solutions)?).map_err(refusal)?;
                None
            }
            _ => return Err(Error::new("give either a file or a grid")),
        };
        Ok(Outcome::new(Tests { entwined }, stop))
    }
}

#[derive(Serialize)]
pub struct Tests {
    entwined: u64,
}

impl Report for Tests {
    fn text(&self, _: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        Ok(())
    }
}

#[derive(Serialize)]
struct Tested {
    grid: Grid,
    entwined: bool,
    splits: Vec<Split>,
}

impl Tested {
    fn new(grid: &Grid) -> Result<Self, Violation> {
        let splits = walk::splits(grid)?;
        Ok(Self {
            grid: grid.clone(),
            entwined: splits.is_empty(),
            splits,
        })
    }
}

impl Entry for Tested {}

impl fmt::Display for Tested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.grid.shape().side();
        let pairs = side * (side - 1) / 2;
        match self.splits.first() {
            None => writeln!(
                f,
                "entwined: each of the {pairs} pairs of digits is a single cycle"
            ),
            Some(Split {
                digits: [a, b],
                cycles,
                ..
            }) => writeln!(
                f,
                "not entwined: {a} and {b} form {cycles} cycles; {} of the {pairs} pairs split",
                self.splits.len()
            ),
        }
    }
}

#[derive(Serialize)]
pub struct Search {
    r#box: BoxShape,
    found: Option<Tested>,
}

impl Report for Search {
    fn is_found(&self) -> bool {
        self.found.is_some()
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        match &self.found {
            Some(found) => write!(f, "{}\n{found}", found.grid),
            None if extent.is_whole() => {
                writeln!(f, "No grid with boxes of {} is entwined.", self.r#box)
            }
            None => writeln!(f, "No entwined grid was found."),
        }
    }
}

#[derive(Serialize)]
pub struct Components {
    r#box: BoxShape,
    grids: u64,
    entwined: u64,
    components: Vec<Component>,
    polytope_components: usize,
}

impl Components {
    fn new(shape: BoxShape) -> Result<Self> {
        let components = walk::components(shape, walk::Walk::Swap)?;
        Ok(Self {
            r#box: shape,
            grids: components.iter().map(|component| component.grids).sum(),
            entwined: components
                .iter()
                .filter(|c| c.entwined)
                .map(|c| c.grids)
                .sum(),
            components,
            polytope_components: walk::components(shape, walk::Walk::Polytope)?.len(),
        })
    }
}

impl Report for Components {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        let (grids, side) = (Count::from(self.grids), self.r#box.side());
        writeln!(f, "The swap walk on the {grids:#} grids of {side}×{side}\n")?;
        writeln!(f, "components  grids in each  least grid")?;
        for (alike, first) in self
            .components
            .iter()
            .dedup_by_with_count(|a, b| a.grids == b.grids)
        {
            let size = format!("{:#}", Count::from(first.grids));
            writeln!(f, "{alike:10}  {size:>13}  {}", first.least)?;
        }
        writeln!(f, "\nEntwined grids: {:#}", Count::from(self.entwined))?;
        writeln!(
            f,
            "Components of the polytope walk: {}",
            self.polytope_components
        )
    }
}
