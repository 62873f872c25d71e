//! `polytope`: the relaxed 0/1 program, as a fractional vertex or as LP text.

use std::fmt;

use puzzle_core::question::{self, Asker, Destination, Either, Extent, Question, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::BoxShape;
use sudoku_uniform::polytope::{Program, Vertex};

use super::flags::Size;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen polytope --box 2x3 --seed 1
  sudoku-gen polytope --lp -o sudoku.lp")]
pub struct Polytope {
    #[command(flatten)]
    #[serde(flatten)]
    size: Size,
    /// Write the program in LP format instead
    #[arg(long)]
    #[serde(default)]
    lp: bool,
    /// Make the LP's variables 0 or 1, instead of anything between
    #[arg(long)]
    #[serde(default)]
    binary: bool,
    #[command(flatten)]
    #[serde(flatten)]
    destination: Destination,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Question for Polytope {
    type Report = Either<(), Report>;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Either<(), Report>>> {
        let program = Program::new(self.size.with_boxes()?);
        if self.lp {
            asker.write(self.destination.path(), |out| {
                program.write_lp(self.binary, out)
            })?;
            return Ok(Outcome::new(Either::Left(()), None));
        } else if self.binary || self.destination.output.is_some() {
            return Err(
                Error::new("only the LP is written to a file, or made binary")
                    .with_help("give --lp"),
            );
        }
        let found = Vertex::find(&program, asker.seed(&self.seed), &asker.runner());
        Ok(found.map(|vertex| {
            Either::Right(Report {
                r#box: self.size.shape,
                variables: program.variables(),
                equations: program.equations(),
                vertex,
            })
        }))
    }
}

#[derive(Serialize)]
pub struct Report {
    r#box: BoxShape,
    variables: usize,
    equations: usize,
    vertex: Option<Vertex>,
}

impl question::Report for Report {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        writeln!(
            f,
            "{} variables, {} equations",
            self.variables, self.equations
        )?;
        let Some(vertex) = &self.vertex else {
            return Ok(());
        };
        writeln!(
            f,
            "A vertex that is no grid. Two digits in a cell are ½ each.\n"
        )?;
        write!(f, "{vertex}")
    }
}
