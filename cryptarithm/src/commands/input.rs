//! The arguments that state a puzzle.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use cryptarithm::{Method, Puzzle, Rules, Solver, limits};
use puzzle_core::{Count, Result, cli, input::Source};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct PuzzleArgs {
    /// Constraints that must all hold, such as "SEND + MORE = MONEY"
    #[arg(value_name = "CONSTRAINT", required_unless_present = "file")]
    constraints: Vec<String>,

    /// Read constraints, or a sum, long multiplication, division or root in columns
    #[arg(long, short, value_name = "FILE", help_heading = "Puzzle")]
    file: Option<PathBuf>,

    #[command(flatten)]
    digits: DigitArgs,

    /// Let different letters be the same digit
    #[arg(long, help_heading = "Puzzle")]
    no_distinct: bool,

    /// A hidden digit is never the digit of a letter
    #[arg(long, help_heading = "Puzzle")]
    hidden_differ: bool,

    /// Keep small and capital letters apart
    #[arg(long, help_heading = "Puzzle")]
    case_sensitive: bool,

    /// Fix letters, as in M=1,S=9 or SEND=9567
    #[arg(long, value_name = "LETTER=DIGIT", help_heading = "Puzzle")]
    assign: Vec<String>,
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct DigitArgs {
    /// The base of the words, from 2 to 36 [default: 10]
    #[arg(long, value_name = "B", help_heading = "Puzzle")]
    pub base: Option<u32>,

    /// The digits that letters may take, such as 1-9 or 2,3,5,7 [default: all]
    #[arg(long, value_name = "LIST", help_heading = "Puzzle")]
    digits: Option<String>,

    /// Let a word of two or more letters start with 0
    #[arg(long, help_heading = "Puzzle")]
    leading_zeros: bool,
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct MethodArg {
    /// How to find the solutions
    #[arg(long, value_enum, default_value_t = MethodName::Plan, help_heading = "Search")]
    method: MethodName,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum MethodName {
    /// Plan a search from the form of the constraints
    #[value(alias = "auto")]
    Plan,
    /// List each condition's digit assignments, and join them by exact cover
    Merge,
}

impl DigitArgs {
    pub fn rules(&self) -> Result<Rules> {
        let rules = Rules::in_base(self.base.unwrap_or(10))?.with_leading_zeros(self.leading_zeros);
        self.digits
            .as_ref()
            .map_or(Ok(rules), |digits| rules.with_digits(digits))
    }
}

impl PuzzleArgs {
    pub fn load(&self) -> Result<Puzzle> {
        let rules = self
            .digits
            .rules()?
            .with_distinct(!self.no_distinct)
            .with_hidden_differ(self.hidden_differ)
            .with_case_sensitive(self.case_sensitive);
        let read = |path: &std::path::Path| Source::read_at_most(path, limits::TEXT_BYTES as u64);
        let mut sources = Vec::from_iter(self.file.as_deref().map(read).transpose()?);
        for (index, text) in self.constraints.iter().enumerate() {
            let name = format!("constraint {}", index + 1);
            sources.push(if text == "-" && self.constraints.len() == 1 {
                read(text.as_ref())?
            } else {
                Source::new(name, text)
            });
        }
        let mut puzzle = cryptarithm::read(sources, rules).map_err(|error| {
            match self
                .constraints
                .iter()
                .find(|text| text.contains('.') && std::path::Path::new(text).is_file())
            {
                Some(path) => error.with_help(format!("to read a file, write --file {path}")),
                None => error,
            }
        })?;
        puzzle.doubts().iter().for_each(cli::warn);
        for list in &self.assign {
            puzzle.assign(&Source::new("--assign", list))?;
        }
        Ok(puzzle)
    }
}

impl MethodArg {
    /// The solver and, for the merge method, its number of combinations.
    pub fn solver(&self, puzzle: &Puzzle) -> Result<(Solver, Option<Count>)> {
        let solver = Solver::new(puzzle)?;
        Ok(match self.method {
            MethodName::Plan => (solver, None),
            MethodName::Merge => {
                let combinations = solver.combinations();
                (solver.with_method(Method::Merge), Some(combinations))
            }
        })
    }
}
