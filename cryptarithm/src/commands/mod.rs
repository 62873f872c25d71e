//! One module a subcommand: arguments in, library call, report out.

mod answers;
mod count;
mod explain;
mod export;
mod generate;
mod input;
mod keyed;
mod merge;
mod shown;
mod solve;

use clap::Parser;
use puzzle_core::{Result, cli::Status};

/// Solve, explain and generate alphametics and other letter puzzles
#[derive(Parser)]
#[command(name = "cryptarithm", version, after_help = [LANGUAGE, &cryptarithm::functions::help(), EXAMPLES].join("\n"))]
pub enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Explain(explain::Explain),
    Generate(generate::Generate),
    Export(export::Export),
    Merge(merge::Merge),
}

const LANGUAGE: &str = "\
Constraints:
  A word is a run of letters, each one digit; `?` is a hidden digit.
  Arithmetic:   + - * / // % ^ ! √ ( ), exact on numbers of any size
  Comparisons:  = != < <= > >=, which may be chained; x in (a, b), x not in (a, b)
  Logic:        and, or, not, at_least(k, ...), exactly(k, ...)
  With working: SLEEP * BED = RLPOVD + RBDBRR + OPLCS = COVERED
                DADDY / AKA = KM - DYNA = ARMY - ARKA = RA
                AB'CD gives root EF; - G = HCD; - IJK = LM
";

const EXAMPLES: &str = "\
Examples:
  cryptarithm solve \"SEND + MORE = MONEY\"
  cryptarithm count \"square(ABCDEFGHIJ)\"
  cryptarithm explain \"DONALD + GERALD = ROBERT\"
  cryptarithm generate --doubly-true --addends 5
  cryptarithm export \"square(ONE)\" \"square(TWO) or cube(TWO)\"
  cryptarithm merge part1.json part2.json";

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Merge(command) => command.run(),
        }
    }
}
