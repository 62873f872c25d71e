//! `polytope`: the relaxed 0/1 program, as a fractional vertex or as LP text.

use std::fmt;
use std::path::PathBuf;

use puzzle_core::Result;
use puzzle_core::cli::{self, Extent, Output, Run, Seed, Status};
use puzzle_core::search::Outcome;
use serde::Serialize;
use sudoku_gen::BoxShape;
use sudoku_gen::polytope::{Program, Vertex};

use super::BoxFlag;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudoku-gen polytope --box 2x3 --seed 1
  sudoku-gen polytope --lp -o sudoku.lp")]
pub struct Args {
    #[command(flatten)]
    size: BoxFlag,
    /// Write the program in LP format instead
    #[arg(long, conflicts_with = "json")]
    lp: bool,
    /// Make the LP's variables 0 or 1, instead of anything between
    #[arg(long, requires = "lp")]
    binary: bool,
    /// Write the LP to this file [default: standard output]
    #[arg(
        short = 'o',
        long = "output",
        value_name = "FILE",
        requires = "lp",
        help_heading = "Output"
    )]
    file: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status> {
    let program = Program::new(args.size.shape);
    if args.lp {
        cli::write_to(args.file.unwrap_or("-".into()), |out| {
            program.write_lp(args.binary, out)
        })?;
        return Ok(Status::Answered);
    }
    let Outcome {
        value: vertex,
        ending,
    } = Vertex::find(&program, args.seed.get(), &args.run.runner());
    let (variables, equations) = (program.variables(), program.equations());
    args.output.print(
        &Report {
            r#box: args.size.shape,
            variables,
            equations,
            vertex,
        },
        &ending,
    )?;
    Ok(Status::of(&ending, true))
}

#[derive(Serialize)]
struct Report {
    r#box: BoxShape,
    variables: usize,
    equations: usize,
    vertex: Option<Vertex>,
}

impl cli::Report for Report {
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
