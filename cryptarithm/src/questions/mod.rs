//! One module a question: a request in, a report out.
//!
//! ```
//! use cryptarithm::questions::Request;
//! use puzzle_core::question::reply;
//!
//! let reply = reply::<Request>(r#"{"count": {"puzzle": "AB + 16 = BA", "base": 8, "numbers": "base"}}"#)?;
//! assert_eq!(reply.json, r#"{"count":5,"complete":true}"#);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod answers;
mod count;
mod explain;
mod export;
mod generate;
mod keyed;
mod lines;
mod merge;
mod posed;
#[cfg(feature = "print")]
mod print;
mod selection;
mod shown;
mod solve;

pub use self::{count::Count, explain::Explain, solve::Solve};

puzzle_core::questions! {
    /// Solve, explain and generate alphametics and other letter puzzles
    #[command(name = "cryptarithm", version, after_help = [LANGUAGE, &crate::functions::help(), EXAMPLES].join("\n"))]
    pub enum Request {
        Solve(solve::Solve),
        Count(count::Count),
        Explain(explain::Explain),
        Generate(generate::Generate),
        Print(print::Print) if "print",
        Export(export::Export),
        Merge(merge::Merge),
    }
}

const LANGUAGE: &str = "\
Constraints:
  A word is a run of letters, each one digit; `?` is a hidden digit.
  Arithmetic:   + - * / // % ^ ! √ ( ), exact on numbers of any size
  Comparisons:  = != < <= > >=, which may be chained; x in (a, b), x not in (a, b)
  Logic:        and, or, not, at_least(k, ...), exactly(k, ...); x is odd, x is not a square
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
  cryptarithm print \"SEND + MORE = MONEY\" -o money.svg
  cryptarithm export \"square(ONE)\" \"square(TWO) or cube(TWO)\"
  cryptarithm merge part1.json part2.json";
